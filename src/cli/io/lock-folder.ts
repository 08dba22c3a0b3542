import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileError } from './file-error.ts';
import { progressNowAndThen } from './messages.ts';

const LOCK = '.roadloom.lock';
/** The holder renews its lock twice in this time, so one that is older was left by a kill. */
const STALE_MS = 10_000;
const RETRY_MS = 100;

async function waitForLock(folder: string): Promise<() => Promise<void>> {
  // Loading it makes Ctrl+C wait for running code to end, which is wanted only once files are being switched.
  const { lock } = (await import('proper-lockfile')).default;
  // Whoever takes a lock over removes the last holder's stage, so a holder that was only suspended fails to write.
  const options = { lockfilePath: join(folder, LOCK), stale: STALE_MS, onCompromised: () => {} };
  for (;;) {
    try {
      return await lock(folder, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw fileError(error, folder);
    }
    progressNowAndThen(`waiting for another build into ${folder}`);
    await sleep(RETRY_MS);
  }
}

/** Does some work while no other process does any in this folder. It waits for its turn. */
export async function withFolderLock(folder: string, work: () => Promise<void>): Promise<void> {
  const release = await waitForLock(folder);
  try {
    await work();
  } finally {
    // A lock that cannot be removed goes stale by itself.
    await release().catch(() => {});
  }
}
