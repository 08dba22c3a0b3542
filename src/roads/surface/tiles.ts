import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { DEG, distance, type Point } from '../../core/geometry/vector.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import type { Hub } from '../junctions/hubs.ts';
import { type Arm, alongArm, armPose, type Reach, type Run } from '../run.ts';
import { discAt } from './footprints.ts';
import { subdivided } from './stations.ts';

/** A short, convex piece of a road's footprint. */
export interface Tile extends Reach {
  /** Counts along the run. */
  index: number;
  /** Counter-clockwise seen from above. */
  corners: Point[];
  /** The hub that has this part of the run. */
  hub: Hub | undefined;
}

export type TilePair = readonly [Tile, Tile];

const LONGEST_M = 6;
/** Footprints that come this near count as touching. */
const TOUCH_M = 0.08;

export function indexTiles(runs: readonly Run[], hubs: readonly Hub[]): BoxIndex<Tile> {
  const hubAt = new Map(hubs.flatMap((hub) => [...hub.nodes.values()].flat().map((arm) => [arm, hub])));
  const tiles = runs.flatMap((run) => tilesOf(run, hubAt));
  return new BoxIndex(tiles, (tile) => boxOf(tile.corners));
}

/** All pairs of tiles that touch, but for neighbours along a run. The first of a pair comes first in the network. */
export function overlappingTiles(index: BoxIndex<Tile>): TilePair[] {
  const comesAfter = (b: Tile, a: Tile) => (b.run.index - a.run.index || b.index - a.index) > 0;
  return index.items.flatMap((a) =>
    index
      .within(
        boxOf(a.corners, TOUCH_M),
        (b) => comesAfter(b, a) && !areNeighbours(a, b) && !areApart(a, b.corners) && !areApart(b, a.corners),
      )
      .map((b): TilePair => [a, b]),
  );
}

function tilesOf(run: Run, hubAt: Map<Arm, Hub>): Tile[] {
  const bordersM = [0, run.arms[0].setbackM, run.lengthM - run.arms[1].setbackM, run.lengthM];
  const owners = [hubAt.get(run.arms[0]), undefined, hubAt.get(run.arms[1])];
  const shapes = owners.flatMap((hub, part) => {
    if (bordersM[part + 1] - bordersM[part] < 1e-6) return [];
    const bendsM = run.path.stations(bordersM[part], bordersM[part + 1], TOUCH_M / 2, 5, 20 * DEG);
    const stationsM = subdivided(bendsM, LONGEST_M);
    const edges = stationsM.map((alongM) => [-1, 1].map((side) => run.poseAt(alongM, side * run.halfWidthAt(alongM))));
    return stationsM.slice(1).map((toM, i) => {
      return { fromM: stationsM[i], toM, hub, corners: [edges[i][0], edges[i][1], edges[i + 1][1], edges[i + 1][0]] };
    });
  });
  const [startBulb, endBulb] = run.arms.map((arm) => {
    const hub = hubAt.get(arm);
    const atM = alongArm(arm, 0);
    if (hub?.kind !== 'cul-de-sac') return [];
    return [{ fromM: atM, toM: atM, hub, corners: discAt(armPose(arm, 0), bulbRadiusM(arm) + TOUCH_M, 20 * DEG) }];
  });
  return [...startBulb, ...shapes, ...endBulb].map(({ fromM, toM, hub, corners }, index) => ({
    fromM,
    toM,
    hub,
    corners,
    run,
    index,
  }));
}

function areNeighbours(a: Tile, b: Tile): boolean {
  if (a.run !== b.run) return false;
  const roundSeamM = a.run.isClosed ? a.fromM + a.run.lengthM - b.toM : Infinity;
  return Math.min(b.fromM - a.toM, roundSeamM) < 3 || (a.hub?.kind === 'cul-de-sac' && a.hub === b.hub);
}

export const touches = (tile: Tile, point: Point) => !areApart(tile, [point]);

/** Whether an edge of a tile has all the points outside it. */
function areApart({ corners }: Tile, points: readonly Point[]): boolean {
  for (let i = 0, j = corners.length - 1; i < corners.length; j = i++) {
    const [from, to] = [corners[j], corners[i]];
    const leastM2 = TOUCH_M * distance(from, to);
    if (points.every(({ x, z }) => (to.x - from.x) * (z - from.z) - (to.z - from.z) * (x - from.x) > leastM2))
      return true;
  }
  return false;
}
