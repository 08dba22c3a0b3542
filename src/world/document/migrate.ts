import { type Fault, quote } from '../../core/input/fault.ts';
import { WORLD_VERSION } from './schema/world.ts';

type Stored = Record<string, unknown>;

/** Entry `n` turns a file of version `n + 1` into one of the version after. Raising `WORLD_VERSION` adds an entry. */
const MIGRATIONS: readonly ((stored: Stored) => Stored)[] = [];

/** What is wrong with a file's version, if anything. Nothing else is worth saying about a file from the future. */
export function versionFault({ version }: Stored): Fault | undefined {
  const path = ['version'];
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    if (typeof version === 'string' && /^\d+$/.test(version)) {
      return { path, cause: `Found ${quote(version)}.`, cure: `Write ${version}, without quotes.` };
    }
    const cause = version === undefined ? 'There is no "version".' : `${quote(version)} is not a version number.`;
    return { path, cause, cure: `A world file has "version": ${WORLD_VERSION}, "nodes" and "roads".` };
  }
  if (version <= WORLD_VERSION) return undefined;
  const cause = `This world has version ${version}, and the newest that can be read is version ${WORLD_VERSION}.`;
  return { path, cause, cure: 'Install a newer Roadloom.' };
}

/** Brings a file of any readable version up to the current one. */
export function migrate(stored: Stored): Stored {
  const steps = MIGRATIONS.slice(Number(stored.version) - 1);
  return { ...steps.reduce((older, step) => step(older), stored), version: WORLD_VERSION };
}
