import { expect, it } from 'vitest';
import { build, errorsOf } from './support.ts';

const open = (x, z) => ({ x, z, end: 'open' });
const errorsIn = (plan) => errorsOf(build({ terrain: { kind: 'none' }, ...plan }));

it.each([
  [0.01, 0.01],
  [0.03, 0.5],
])('keeps sidewalks off a road that runs alongside, from %d m to %d m away', (firstGapM, lastGapM) => {
  const road = { profile: 'residential', widthM: 7 };
  const nodes = { a: open(0, 0), b: open(0, -150), c: open(7 + firstGapM, -30), d: open(7 + lastGapM, -120) };
  const roads = { left: { from: 'a', to: 'b', ...road }, right: { from: 'c', to: 'd', ...road } };
  expect(errorsIn({ nodes, roads })).toEqual([]);
});

it('takes a road into a junction whose wide corner laps over it', () => {
  const nodes = {
    ...{ hub: { x: 0, z: 0, cornerRadiusM: 22 }, west: open(-90, 0), east: open(90, 0), north: open(0, -90) },
    ...{ near: open(8, -8), far: open(58, -58) },
  };
  const arms = ['west', 'east', 'north'].map((end) => [end, { from: 'hub', to: end }]);
  expect(errorsIn({ nodes, roads: { ...Object.fromEntries(arms), stub: { from: 'near', to: 'far' } } })).toEqual([]);
});
