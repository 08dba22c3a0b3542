import { expect, it } from 'vitest';
import { fuzzOnce } from './fuzz.ts';

it('worlds on a coarse grid build soundly, or are refused', () => {
  const outcomes = Array.from({ length: 40 }, (_, seed) => fuzzOnce(seed));
  expect(outcomes.filter((outcome) => outcome === 'world').length).toBeGreaterThan(30);
});

it.each([1487, 2862])('a lane that its widths open with no taper has an id of its own, as in world %i', (seed) => {
  expect(fuzzOnce(seed)).toBe('world');
});
