import { expect, it } from 'vitest';
import { areaOf, contains, difference, union, windingRound } from '../../src/core/geometry/polygons.ts';
import { Random } from '../../src/core/random/random.ts';

it('a loop whose level edge doubles back has the area that it encloses', () => {
  const corners = [2, 1, 4, 4, 3].map((x, i) => ({ x: 10 * x, z: i === 3 ? 10 : 20 }));
  expect(areaOf(union([corners]))).toBe(50);
});

it('tangled loops on a coarse grid combine to what they wind round', () => {
  const random = new Random(1);
  const tangle = () => Array.from({ length: 3 + random.int(5) }, () => ({ x: random.int(4), z: random.int(3) }));
  const probe = { x: 1.37, z: 0.81 };
  for (let run = 0; run < 5000; run++) {
    const [loop, cut] = [tangle(), tangle()];
    const isInside = windingRound(loop, probe) !== 0 && windingRound(cut, probe) === 0;
    expect(contains(difference([loop], [cut]), probe), JSON.stringify([loop, cut])).toBe(isInside);
  }
});
