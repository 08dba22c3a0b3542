import { BoxIndex, grown } from '../../../../core/geometry/box-index.ts';
import { boxesMeet, boxOf } from '../../../../core/geometry/loops.ts';
import { distanceToSegment, nearestShare } from '../../../../core/geometry/polyline.ts';
import { distance as distanceBetween, lerp, type Point, smoothstep } from '../../../../core/geometry/vector.ts';
import { defineNode, setting } from '../../define-node.ts';
import { boxOfGrid, fillGrid, type Grid } from '../../grid.ts';
import type { GraphSplinePoint, Splines } from '../../ports.ts';
import { byId } from '../../routing/layout.ts';

type SplineChord = [from: GraphSplinePoint, to: GraphSplinePoint];

/** Samples ask the R-tree in square blocks of this many a side. */
const BLOCK = 8;

/** Fills a grid from the segments that may lie within a distance of each sample, always in the same order. */
function fillNear(
  grid: Grid,
  splines: Splines,
  withinM: number,
  valueAt: (place: Point, near: SplineChord[], index: number) => number,
): Float32Array {
  const reach = grown(boxOfGrid(grid), withinM);
  const segments = splines
    .within(reach)
    .toSorted(byId)
    .flatMap(({ points }) => points.slice(1).map((to, i): SplineChord => [points[i], to]))
    .filter((segment) => boxesMeet(boxOf(segment), reach));
  const tree = new BoxIndex(segments, (segment) => boxOf(segment));
  const blocks: SplineChord[][] = [];
  return fillGrid(grid, (x, z, index) => {
    const column = index % grid.columns;
    const block = Math.floor(column / BLOCK);
    if (column % BLOCK === 0 && Math.floor(index / grid.columns) % BLOCK === 0) {
      const halfM = (BLOCK * grid.cellM) / 2;
      blocks[block] = tree.near(x + halfM, z + halfM, halfM + withinM);
    }
    return valueAt({ x, z }, blocks[block], index);
  });
}

export const distance = defineNode({
  type: 'distance',
  summary: 'How near the nearest spline is: as a mask that is 1 on it, and in metres.',
  inputs: { splines: 'splines' },
  outputs: { mask: 'mask', distance: 'height' },
  settings: {
    reachM: setting.number(50, 1, 5000).describe('Where the mask falls to 0, and the distance stops growing.'),
  },
  create({ splines }, { reachM }) {
    const distances = (grid: Grid) =>
      fillNear(grid, splines, reachM, (place, near) =>
        near.reduce((leastM, [from, to]) => Math.min(leastM, distanceToSegment(from, to, place)), reachM),
      );
    return { mask: (grid) => distances(grid).map((gapM) => Math.max(0, 1 - gapM / reachM)), distance: distances };
  },
});

export const flatten = defineNode({
  type: 'flatten',
  summary: 'Brings the ground to the height of the splines, but for bridges and tunnels.',
  inputs: { ground: 'height', splines: 'splines' },
  outputs: { height: 'height' },
  settings: {
    widthM: setting.number(10, 0, 200).describe('Of the strip that is level from side to side.'),
    falloffM: setting.number(20, 1, 500).describe('How far to each side of that the ground is eased.'),
  },
  create({ ground, splines }, { widthM, falloffM }) {
    function heightAt(place: Point, near: SplineChord[], groundY: number): number {
      let [sum, weights, strength] = [0, 0, 0];
      for (const [from, to] of near) {
        const gapM = distanceToSegment(from, to, place);
        const pull = smoothstep(1 - (gapM - widthM / 2) / falloffM);
        if (pull === 0) continue;
        const share = nearestShare(from, to, place);
        const onLineY =
          from.y === undefined || to.y === undefined
            ? ground.at(lerp(from.x, to.x, share), lerp(from.z, to.z, share))
            : lerp(from.y, to.y, share);
        // The nearest segment all but decides; the others keep the ground whole between the legs of a hairpin.
        const weight = (pull * Math.min(falloffM, distanceBetween(from, to))) / (gapM * gapM + 1) ** 3;
        sum += weight * (from.isOffGround || to.isOffGround ? groundY : onLineY);
        weights += weight;
        strength = Math.max(strength, pull);
      }
      return weights > 0 ? lerp(groundY, sum / weights, strength) : groundY;
    }
    return {
      height(grid) {
        const heights = ground.sample(grid);
        return fillNear(grid, splines, widthM / 2 + falloffM, (place, near, i) =>
          near.length > 0 ? heightAt(place, near, heights[i]) : heights[i],
        );
      },
    };
  },
});
