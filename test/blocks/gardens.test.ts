import { expect, it } from 'vitest';
import { build, facesOver, STREET } from './support.ts';

/** A house whose door looks north-west, at the south-east corner of the street's open end. */
function houseAt(x, z) {
  const outline = [
    [0, 6],
    [6, 0],
    [12, 6],
    [6, 12],
  ].map(([east, south]) => [x + east, z + south]);
  const profiles = { city: { extends: 'plain', sides: [] } };
  return build({ ...STREET, profiles, buildings: { house: { kind: 'house', outline } } });
}

it('a garden path leads to the street, and never over its corner', () => {
  const worlds = Array.from({ length: 16 }, (_, step) => houseAt(60.5 + step / 5, 6));
  const paths = worlds.map(({ parts }) => parts.filter(({ material }) => material === 'paving'));
  expect(paths.filter((path) => path.length > 0).length).toBeGreaterThan(3);
  const roadEdgeZ = Math.max(
    ...worlds[0].parts.find(({ surface }) => surface === 'road').positions.filter((_, i) => i % 3 === 2),
  );
  for (const path of paths) expect(facesOver(path, 59.85, roadEdgeZ - 0.15)).toEqual([]);
});
