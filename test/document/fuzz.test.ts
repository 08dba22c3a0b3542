import { expect, it } from 'vitest';
import { FUZZERS, fuzzOnce } from './fuzz.ts';

const RUNS = 80;

it.each(Object.keys(FUZZERS))('a damaged %s gives sound data or a refusal', async (reader) => {
  const outcomes = new Set();
  for (let seed = 0; seed < RUNS; seed++) outcomes.add(await fuzzOnce(reader, seed));
  expect(outcomes).toEqual(new Set(['world', 'refusal']));
});
