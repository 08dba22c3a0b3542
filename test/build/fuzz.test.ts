import { expect, it } from 'vitest';
import { fuzzOnce } from './fuzz.ts';

it('worlds on a coarse grid build soundly, or are refused', () => {
  const outcomes = Array.from({ length: 40 }, (_, seed) => fuzzOnce(seed));
  expect(outcomes.filter((outcome) => outcome === 'world').length).toBeGreaterThan(30);
});
