// Hardly any of the ground, the buildings and the props lies over or under a lane. Picking out what does is much cheaper
// than the test drive, which then need not be repeated when only the rest has changed.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { length2, lerp } from '../../core/geometry/vector.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { CheckTile } from './check-tile.ts';
import { DRIVABLE } from './drivable.ts';
import type { LaneStretch } from './lane-stretches.ts';
import { CLUSTER_STRIDE, clusterMeets, clustersOf } from './mesh-index.ts';
import { PLACEMENT_STRIDE, type PropCopies, type Solid, solidOf } from './solids.ts';

type Obstacles = Pick<CheckTile, 'solids' | 'props'>;

/** A short straight piece of a centre line: its middle, its direction and half its length. */
interface Chord {
  x: number;
  z: number;
  dx: number;
  dz: number;
  halfM: number;
  box: Box;
}

/** No wheel is farther than this from a centre line, even where it cuts a corner or crosses a joint's gap. */
const REACH_M = DRIVABLE.halfTrackM + 0.2;
const LONGEST_SEGMENT_M = 24;

export const OBSTACLE_STAGE: Stage<CheckTile, Obstacles> = {
  name: 'obstacles',
  make(tiles) {
    return tiles.map(({ box, stretches, own, solids, props }) => {
      const ids = new Set(own.flatMap((index) => [stretches[index].id, ...stretches[index].next]));
      const driven = stretches.filter(({ id }) => ids.has(id));
      const segments = new BoxIndex(segmentsOf(driven, box), (segment) => segment.box);
      return {
        solids: solids.flatMap((solid) => partInReach(solid, segments, box) ?? []),
        props: props.flatMap((copies) => copiesInReach(copies, segments, box) ?? []),
      };
    });
  },
};

function segmentsOf(stretches: readonly LaneStretch[], within: Box): Chord[] {
  const segments: Chord[] = [];
  for (const { points } of stretches) {
    for (let i = 1; i < points.length; i++) {
      const from = points[i - 1];
      const to = points[i];
      const lengthM = length2(to[0] - from[0], to[2] - from[2]);
      const count = Math.ceil(lengthM / LONGEST_SEGMENT_M);
      const dx = (to[0] - from[0]) / lengthM;
      const dz = (to[2] - from[2]) / lengthM;
      const halfM = lengthM / count / 2;
      const eastM = Math.abs(dx) * halfM + REACH_M;
      const southM = Math.abs(dz) * halfM + REACH_M;
      for (let k = 0.5; k < count; k++) {
        const x = lerp(from[0], to[0], k / count);
        const z = lerp(from[2], to[2], k / count);
        const box = { minX: x - eastM, minZ: z - southM, maxX: x + eastM, maxZ: z + southM };
        if (boxesMeet(box, within)) segments.push({ x, z, dx, dz, halfM, box });
      }
    }
  }
  return segments;
}

function partInReach(solid: Solid, segments: BoxIndex<Chord>, within: Box): Solid | undefined {
  const clusters = clustersOf(solid);
  const firsts: number[] = [];
  for (let i = 0; i < clusters.length; i += CLUSTER_STRIDE) {
    if (!clusterMeets(clusters, i, within)) continue;
    const box = { minX: clusters[i + 2], minZ: clusters[i + 3], maxX: clusters[i + 4], maxZ: clusters[i + 5] };
    const near = segments.within(box);
    for (let first = clusters[i]; near.length > 0 && first < clusters[i + 1]; first += 3) {
      if (isInReach(solid, first, near)) firsts.push(first);
    }
  }
  return firsts.length > 0 ? solidOf(solid, firsts) : undefined;
}

/** The separating axis test in plan, of a triangle against the rectangle round each segment. */
function isInReach({ positions: p, indices }: Solid, first: number, segments: readonly Chord[]): boolean {
  const a = indices[first] * 3;
  const b = indices[first + 1] * 3;
  const c = indices[first + 2] * 3;
  const isApart = ({ x, z, dx, dz, halfM }: Chord, axisX: number, axisZ: number) => {
    const atA = (p[a] - x) * axisX + (p[a + 2] - z) * axisZ;
    const atB = (p[b] - x) * axisX + (p[b + 2] - z) * axisZ;
    const atC = (p[c] - x) * axisX + (p[c + 2] - z) * axisZ;
    const reach = Math.abs(dx * axisX + dz * axisZ) * (halfM + REACH_M) + Math.abs(dx * axisZ - dz * axisX) * REACH_M;
    return (atA > reach && atB > reach && atC > reach) || (atA < -reach && atB < -reach && atC < -reach);
  };
  for (const segment of segments) {
    const isClear =
      isApart(segment, -segment.dz, segment.dx) ||
      isApart(segment, segment.dx, segment.dz) ||
      isApart(segment, p[a + 2] - p[b + 2], p[b] - p[a]) ||
      isApart(segment, p[b + 2] - p[c + 2], p[c] - p[b]) ||
      isApart(segment, p[c + 2] - p[a + 2], p[a] - p[c]);
    if (!isClear) return true;
  }
  return false;
}

function copiesInReach(
  { model, placements }: PropCopies,
  segments: BoxIndex<Chord>,
  within: Box,
): PropCopies | undefined {
  const kept: number[] = [];
  for (let i = 0; i < placements.length; i += PLACEMENT_STRIDE) {
    const at = { x: placements[i], z: placements[i + 2] };
    const reachM = model.reachM * Math.abs(placements[i + 4]);
    const isReached = ({ x, z, dx, dz }: Chord) => Math.abs((at.z - z) * dx - (at.x - x) * dz) <= reachM + REACH_M;
    const box = boxOf([at], reachM);
    if (boxesMeet(box, within) && segments.within(box).some(isReached))
      kept.push(...placements.subarray(i, i + PLACEMENT_STRIDE));
  }
  return kept.length > 0 ? { model, placements: new Float64Array(kept) } : undefined;
}
