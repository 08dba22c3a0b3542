import { describe, expect, it } from 'vitest';
import { boxLoop, piecesOf, simplifiedLoop } from '../../src/core/geometry/loops.ts';
import { areaOf, type Region, union } from '../../src/core/geometry/polygons.ts';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { Random } from '../../src/core/random/random.ts';
import { skeletonOf } from '../../src/scenery/buildings/roofs/skeleton.ts';

const oblong = (minX: number, minZ: number, widthM: number, depthM: number) =>
  boxLoop({ minX, minZ, maxX: minX + widthM, maxZ: minZ + depthM });

/** Wings on a 1 m grid, so that many events fall together. */
function wings(random: Random): Region {
  const all = Array.from({ length: 2 + random.int(5) }, () =>
    oblong(random.int(14), random.int(14), 3 + random.int(10), 3 + random.int(10)),
  );
  return piecesOf(union(all))[0].map((loop) => simplifiedLoop(loop, 0.01));
}

describe('the plan of a hipped roof', () => {
  it('has a ridge down the middle of an oblong', () => {
    const slopes = skeletonOf([oblong(0, 0, 20, 8)], 10)?.slopes ?? [];
    expect(slopes.map((slope) => slope.length).sort()).toEqual([3, 3, 4, 4]);
    expect(Math.max(...slopes.flat().map(({ depthM }) => depthM))).toBeCloseTo(4, 2);
  });

  it('stops at a level top', () => {
    expect(areaOf(skeletonOf([oblong(0, 0, 20, 8)], 3)?.top ?? [])).toBeCloseTo(14 * 2, 1);
  });

  it('covers wings and courtyards, rising no faster than the distance from the eaves', () => {
    const random = new Random(1);
    for (let n = 0; n < 300; n++) {
      const region = wings(random);
      const skeleton = skeletonOf(region, 100);
      expect(skeleton, `shape ${n}`).toBeDefined();
      const overshootsM = (skeleton?.slopes.flat() ?? []).map((point) => {
        const edgesM = region.flatMap((loop) =>
          loop.map((a, i) => distanceToSegment(a, loop[(i + 1) % loop.length], point)),
        );
        return point.depthM - Math.min(...edgesM);
      });
      expect(Math.max(...overshootsM), `shape ${n}`).toBeLessThan(0.02);
    }
  });
});

it('refuses a roof that a tiny notch turns inside out, which would reach far beyond its walls', () => {
  const corners = [
    [-53.52133507158593, -24.473173625499694],
    [-53.63266586409036, -11.189216650671762],
    [-52.68942970217775, -10.963361680646077],
    [-52.84757403906619, -10.582239484573394],
    [-52.847477147413755, -11.25708984375],
    [-52.18765928641626, -11.25708984375],
    [-44.63373665761217, -18.755915836807517],
  ];
  expect(skeletonOf([corners.map(([x, z]) => ({ x, z }))], 4.4184812062595915)).toBeUndefined();
});
