import { fuzzOnce as fuzzBuilder } from '../../test/build/fuzz.ts';
import * as documents from '../../test/document/fuzz.ts';
import * as graphs from '../../test/graph/fuzz.ts';
import * as maps from '../../test/import/fuzz.ts';

type Outcome = 'world' | 'refusal';

/** Each tries one seed, and throws if the outcome is unsound. */
export const TARGETS = new Map<string, (seed: number) => Outcome | Promise<Outcome>>();

for (const { FUZZERS, fuzzOnce } of [maps, documents, graphs]) {
  for (const reader of Object.keys(FUZZERS)) TARGETS.set(reader, (seed) => fuzzOnce(reader, seed));
}
TARGETS.set('builder', fuzzBuilder);
