import { levelFaults } from './rules/level.ts';
/**
 * Takes the text of a world file, or an object, and gives a checked world. Otherwise it throws an `InputError`.
 *
 * 1. Parse the JSON within limits of size, and refuse repeated keys.
 * 2. Check the version, and migrate an older file.
 * 3. Check each value against the schema (`schema/`), and then the rules that concern several values (`rules/`).
 */

import { decodeText } from '../../core/input/decode-text.ts';
import { type Fault, formatPath, type KeyPath, quote } from '../../core/input/fault.ts';
import { InputError, type InputFault } from '../../core/input/input-error.ts';
import { LIMITS } from './limits.ts';
import { lineFinder, parseJson } from './parse-json.ts';
import { landFaults } from './rules/land.ts';
import { isObject, outlineFaults } from './rules/outline.ts';
import { profileFaults } from './rules/profiles.ts';
import { anchorFaults, referenceFaults } from './rules/references.ts';
import { sizeFaults } from './rules/sizes.ts';
import { WORLD_VERSION, type World, worldSchema } from './schema/world.ts';
import { schemaFaults } from './schema-faults.ts';

type Stored = Record<string, unknown>;

/** Entry `n` turns a file of version `n + 1` into one of the version after. Raising `WORLD_VERSION` adds an entry. */
const MIGRATIONS: readonly ((stored: Stored) => Stored)[] = [];

/** What is wrong with a file's version, if anything. For a file from a later release, no other fault is reported. */
function versionFault({ version }: Stored): Fault | undefined {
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
function migrate(stored: Stored): Stored {
  const steps = MIGRATIONS.slice(Number(stored.version) - 1);
  return { ...steps.reduce((older, step) => step(older), stored), version: WORLD_VERSION };
}

/** How a world is read. */
export interface ParseOptions {
  /** The name of the file, for messages. */
  file?: string;
}

/** What the schema cannot say, since it concerns several values. */
const RULES: readonly ((world: World) => Iterable<Fault>)[] = [
  referenceFaults,
  anchorFaults,
  levelFaults,
  profileFaults,
  sizeFaults,
  landFaults,
];
const ENTRY_LIMITS = {
  most: LIMITS.entries,
  byKey: new Map((['nodes', 'roads'] as const).map((key) => [key, LIMITS[key]])),
};
const MOST_FAULTS = 10;
const SAMPLED_FROM = 20_000;

function* ruleFaults(world: World): Generator<Fault> {
  for (const rule of RULES) yield* rule(world);
}

/** A large world with only the first entries of each list and table; nothing for a small one. */
function sampleOf(stored: Record<string, unknown>): object | undefined {
  const cut = Object.entries(stored).flatMap(([key, entries]) => {
    if (Array.isArray(entries)) return entries.length > SAMPLED_FROM ? [[key, entries.slice(0, MOST_FAULTS)]] : [];
    if (!isObject(entries)) return [];
    const ids = Object.keys(entries);
    if (ids.length <= SAMPLED_FROM) return [];
    return [[key, Object.fromEntries(ids.slice(0, MOST_FAULTS).map((id) => [id, entries[id]]))]];
  });
  return cut.length > 0 ? { ...stored, ...Object.fromEntries(cut) } : undefined;
}

function validate(value: unknown, file?: string, lineOf?: (path: KeyPath) => number): World {
  const refuseAny = (faults: Iterable<Fault>) => {
    const shown: InputFault[] = [];
    for (const { path, cause, cure } of faults) {
      if (shown.length === MOST_FAULTS) {
        shown.push({ cause: 'There are more faults.', cure: 'Mend these first.' });
        break;
      }
      const place = [lineOf && `line ${lineOf(path)}`, formatPath(path)].filter(Boolean).join(', ');
      shown.push({ place, cause, cure });
    }
    if (shown.length > 0) throw new InputError(shown, file);
  };

  if (!isObject(value)) {
    const cure = 'A world is an object with "version", "nodes" and "roads".';
    throw new InputError({ cause: `Found ${quote(value)}.`, cure }, file);
  }
  const badVersion = versionFault(value);
  refuseAny(badVersion ? [badVersion] : outlineFaults(value));
  const current = migrate(value);
  // A sample is checked first: a program that wrote one entry wrongly wrote them all so, and the schema would describe
  // each.
  const sample = sampleOf(current);
  if (sample) refuseAny(schemaFaults(worldSchema, sample));
  const { data: world } = worldSchema.safeParse(current);
  refuseAny(world ? ruleFaults(world) : schemaFaults(worldSchema, current));
  return world as World;
}

/**
 * Checks a world made in code, and returns a copy of it. Throws an `InputError` that names each fault and its cure.
 *
 * @example
 * import { checkWorld } from 'roadloom';
 * const nodes = { quay: { x: 0, z: 0 }, hill: { x: 160, y: 6, z: -70 } };
 * const checked = checkWorld({ version: 1, nodes, roads: { climb: { from: 'quay', to: 'hill' } } });
 */
export function checkWorld(value: unknown, { file }: ParseOptions = {}): World {
  return validate(value, file);
}

/**
 * Reads a world file, as text or as bytes. Throws an `InputError` that names each fault, its line and its cure.
 *
 * @example
 * import { parseWorld } from 'roadloom';
 * const text = '{ "version": 1, "nodes": { "quay": { "x": 0, "z": 0 } }, "roads": {} }';
 * console.log(parseWorld(text, { file: 'quay.json' }).nodes.quay);
 */
export function parseWorld(source: string | Uint8Array, { file }: ParseOptions = {}): World {
  if (source.length > LIMITS.fileBytes) {
    const cause = `The file is beyond the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`;
    throw new InputError({ cause, cure: 'Split the world into several.' }, file);
  }
  const text = decodeText(source, file);
  return validate(parseJson(text, file, ENTRY_LIMITS), file, lineFinder(text));
}
