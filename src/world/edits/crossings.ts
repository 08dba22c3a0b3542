import { grown } from '../../core/geometry/box-index.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import { DEG, lerp, type Point } from '../../core/geometry/vector.ts';
import type { World } from '../document/schema/world.ts';
import { shapesOf } from './shapes.ts';

/** Where a line crosses a road. */
export interface RoadIntersection extends Point {
  road: string;
  /** How far along the line it lies. */
  alongM: number;
}

const TOLERANCE_M = 0.05;
const MOST_TURN_RAD = 15 * DEG;
/** A road may swing out from its nodes and via points by half their spread, and a turning circle more. */
const SWING_M = 50;
const SAME_CROSSING_M = 0.5;

export const stationsOf = (path: Path) => path.stations(0, path.lengthM, TOLERANCE_M, 0, MOST_TURN_RAD);

export function roadsBeside(world: World, points: Point[]): string[] {
  const reach = boxOf(points);
  return Object.keys(world.roads).filter((id) => {
    const { from, to, via = [] } = world.roads[id];
    const box = boxOf([world.nodes[from], ...via, world.nodes[to]]);
    return boxesMeet(reach, grown(box, SWING_M + Math.max(box.maxX - box.minX, box.maxZ - box.minZ) / 2));
  });
}

/** Every place at which a road crosses another, in order along it. */
export function crossingsOf(world: World, id: string): RoadIntersection[] {
  const path = shapesOf(world, [id]).get(id);
  return path ? crossingsAlong(world, path, id) : [];
}

/** Like `crossingsOf`, for any line. `id` is the road that lies on it, if one does. */
export function crossingsAlong(world: World, path: Path, id?: string): RoadIntersection[] {
  const stationsM = stationsOf(path);
  const points = stationsM.map((atM) => path.at(atM));
  const others = roadsBeside(world, points).filter((other) => other !== id);
  const found: RoadIntersection[] = [];
  for (const [road, axis] of shapesOf(world, others)) {
    const theirsM = stationsOf(axis);
    const theirs = theirsM.map((atM) => axis.at(atM));
    for (let i = 1; i < points.length; i++) {
      for (let j = 1; j < theirs.length; j++) {
        const shares = crossing(points[i - 1], points[i], theirs[j - 1], theirs[j]);
        if (!shares) continue;
        const alongM = lerp(stationsM[i - 1], stationsM[i], shares[0]);
        const roadM = lerp(theirsM[j - 1], theirsM[j], shares[1]);
        const { x, z } = axis.at(roadM);
        found.push({ road, alongM, x, z });
      }
    }
  }
  const isInside = ({ alongM }: RoadIntersection) =>
    alongM > SAME_CROSSING_M && alongM < path.lengthM - SAME_CROSSING_M;
  return found.filter(isInside).sort((a, b) => a.alongM - b.alongM);
}
