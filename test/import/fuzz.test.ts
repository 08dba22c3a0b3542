import { expect, it } from 'vitest';
import { FUZZERS, fuzzOnce } from './fuzz.ts';

const RUNS = 150;

it.each(Object.keys(FUZZERS))('damaged %s gives a world or a refusal', async (reader) => {
  const outcomes = [];
  for (let seed = 0; seed < RUNS; seed++) outcomes.push(await fuzzOnce(reader, seed));
  expect(outcomes).toContain('refusal');
  if (reader !== 'gzip') expect(outcomes).toContain('world');
});
