import { expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { topOf } from '../../src/scenery/terrain/ground-tiles.ts';
import { boundsOf } from '../../src/three/bounds.ts';
import { horizonOf } from '../../src/three/horizon.ts';
import { HILLS, probeOf, street } from '../level/support.ts';

const surfacesRound = (more) => horizonOf(buildWorld(street(more))).map(({ surface }) => surface);

it('lays only land round a world that a river passes through', () => {
  expect(
    surfacesRound({
      waterways: {
        brook: {
          line: [
            [-300, 40],
            [300, 40],
          ],
        },
      },
    }),
  ).toEqual(['ground']);
});

it('lays land and a sea round a world with a coast', () => {
  expect(surfacesRound({ terrain: { ...HILLS, waterY: 0 } })).toEqual(['ground', 'water']);
});

it('goes on from the heights of the edge, in few triangles', () => {
  const built = buildWorld(street({ terrain: HILLS }));
  const [[land], { min, max }, probe] = [horizonOf(built), boundsOf(built.parts), probeOf(built)];
  for (let x = min.x + 1; x < max.x; x += 17)
    expect(Math.abs(topOf(land, x, max.z + 0.5) - probe(x, max.z - 0.01).y)).toBeLessThan(0.8);
  expect(topOf(land, 30_000, 0)).toBeDefined();
  expect(land.indices.length / 3).toBeLessThan(8000);
});

it('is the colour of sand in an arid world', () => {
  const [lawn, desert] = [undefined, 'arid'].map((climate) => horizonOf(buildWorld(street({ climate })))[0].colors);
  expect([lawn[1] > lawn[0], desert[0] > desert[1]]).toEqual([true, true]);
});
