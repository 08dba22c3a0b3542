import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldBuilder } from '../../pipeline/world-builder.ts';
import { buildLoaded } from '../build-input.ts';
import { BuildThreads, builderFor } from '../build-threads.ts';
import { printable, tell } from '../io/messages.ts';
import { loadInput } from '../load-input.ts';
import { refuseTooLargeGlb } from '../too-large.ts';
import type { BuildFlags } from './flags.ts';
import { splitBuild } from './split-build.ts';
import { writeBuild } from './write-build.ts';

/** Asking works on every file system, and for editors that save by renaming, which the system's own events do not. */
const POLL_MS = 150;
/** How much of a split build's jobs is kept for the next. */
const REMEMBERED_BYTES = 2 ** 29;

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return 'missing';
  }
}

/** Files, and how each stood when it was last read. */
class Watched {
  readonly #stamps = new Map<string, string>();

  add(file: string): void {
    if (!this.#stamps.has(file)) this.#stamps.set(file, stampOf(file));
  }

  /** Waits for a change, and then until the writing has stopped. */
  async saved(): Promise<void> {
    while (!this.#look()) await sleep(POLL_MS);
    do await sleep(POLL_MS);
    while (this.#look());
  }

  #look(): boolean {
    const before = [...this.#stamps.values()].join();
    for (const file of this.#stamps.keys()) this.#stamps.set(file, stampOf(file));
    return [...this.#stamps.values()].join() !== before;
  }
}

/** Builds, and builds again whenever the input or a file that it names is saved. A bad save keeps the last build. */
export async function watchBuild(input: string, flags: BuildFlags, release: string): Promise<never> {
  const watched = new Watched();
  let builder: WorldBuilder | undefined;
  let threads: BuildThreads | undefined;
  const build = async () => {
    const loaded = await loadInput(input, flags);
    for (const name of loaded.files.keys()) watched.add(resolve(input, '..', name.replaceAll('\\', '/')));
    if (flags.split) {
      threads ??= new BuildThreads(loaded.world, flags.workers, { budgetBytes: REMEMBERED_BYTES });
      return splitBuild(input, loaded, flags, threads, release);
    }
    refuseTooLargeGlb(loaded.world, input);
    builder ??= builderFor(loaded.world, flags.workers);
    await writeBuild(await buildLoaded(input, loaded, flags, builder.build.bind(builder)), flags);
  };

  for (const file of [input, ...(flags.elevation ?? [])]) watched.add(file);
  await build();
  tell(`Watching ${printable(input)}. Ctrl+C stops.`);
  for (;;) {
    await watched.saved();
    await build().catch((error) => {
      if (!(error instanceof InputError)) throw error;
      tell(`${printable(error.message)}\nThe last build stays.`);
    });
  }
}
