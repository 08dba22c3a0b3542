import { expect, it } from 'vitest';
import { createLandscape } from '../../src/generate/node-graph/landscape.ts';
import { FUZZERS, fuzzOnce } from './fuzz.ts';

it.each(Object.keys(FUZZERS))('%s, damaged or wired at random, gives finite values or a refusal', (reader) => {
  const outcomes = Array.from({ length: 60 }, (_, seed) => fuzzOnce(reader, seed));
  expect(new Set(outcomes)).toEqual(new Set(['world', 'refusal']));
});

it('hedges, which would take minutes to join, are refused', () => {
  const nodes = {
    y: { type: 'noise' },
    farm: { type: 'parcels' },
    lines: { type: 'connect', inputs: { points: 'farm' } },
  };
  const landscape = createLandscape({ version: 1, nodes, outputs: { height: 'y' } });
  expect(() => landscape.output('lines', 'splines')).toThrow(/nodes.lines: .*rows or hedges/);
});
