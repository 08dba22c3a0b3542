// What lies on a way or holds it up: treads, track and piers.

import { between, distancesAlong, runsOf } from '../../core/geometry/polyline.ts';
import { bearing, distance, lerp, type Point, shifted } from '../../core/geometry/vector.ts';
import type { PartSet } from '../../roads/part-set.ts';
import { sweepFacets } from '../../roads/roadside/sweeps.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Ground } from '../../world/built/footprint.ts';
import { direction, mitreOf, moved } from '../vicinity/rectangle.ts';
import type { Way } from './list-ways.ts';
import { straightened, type WayPoint, type WayShape } from './way-shape.ts';

/** Between the middles of the two rails of standard track. */
export const GAUGE_M = 1.5;
const RAIL = { halfWidthM: 0.04, topM: 0.17 };
const SLEEPERS = { halfWidthM: 1.3, topM: 0.04 };
/** Slopes gentler than this get no treads. */
const TREADS = { riseM: 0.16, leastGrade: 0.08 };
const PIER = { everyM: 14, halfM: 0.3, leastM: 1.2, sunkM: 2.5, depthWithoutGroundM: 6 };

/** The line that runs `rightM` to the right of another. */
export function besideLine(line: readonly Point[], rightM: number): Point[] {
  return line.map((point, i) => {
    const [before, after] = [line[i - 1], line[i + 1]];
    const first = before ? direction(before, point) : direction(point, after);
    return moved(point, mitreOf(first, after ? direction(point, after) : first), rightM);
  });
}

export function middlesOfLanes({ lanes, widthM }: Pick<Way, 'lanes' | 'widthM'>) {
  let leftM = -widthM / 2;
  return lanes.map((lane) => {
    leftM += lane.widthM;
    return { lane, rightM: leftM - lane.widthM / 2 };
  });
}

/** The rows of a section, given as metres right and up, along a line. */
function rowsAlong(line: readonly SurfacePoint[], rightM: number, section: number[][]): SurfacePoint[][] {
  const columns = section.map(([moreM]) => besideLine(line, rightM + moreM));
  return line.map(({ y }, i) => columns.map((column, k) => ({ ...column[i], y: y + section[k][1] })));
}

/** Sleepers and raised rails. In a road, and on a tramway, rails lie flush, and are laid once the streets are finished. */
export function addTracks(parts: PartSet, { way, points }: WayShape, isBuilt: (point: Point) => boolean): void {
  const isOpen = (a: WayPoint, b: WayPoint) =>
    !a.isOnRoad && !b.isOnRoad && [0.02, 0.5, 0.98].every((share) => isBuilt(between(a, b, share)));
  for (const { rightM } of middlesOfLanes(way).filter(({ lane }) => lane.kind === 'rail')) {
    for (const line of runsOf(points, isOpen).map(straightened)) {
      const sleepers = [-1, 1].map((side) => [side * SLEEPERS.halfWidthM, SLEEPERS.topM]);
      sweepFacets(parts.mesh('ground', 'sleepers'), rowsAlong(line, rightM, sleepers));
      const { halfWidthM, topM } = RAIL;
      const rail = [
        [-halfWidthM, 0],
        [-halfWidthM, topM],
        [halfWidthM, topM],
        [halfWidthM, 0],
      ];
      for (const side of [-1, 1])
        sweepFacets(parts.mesh('structure', 'metal'), rowsAlong(line, rightM + (side * GAUGE_M) / 2, rail), [1, 2]);
    }
  }
}

/** Each tread is a wedge on the slope, level with the slope at its back. */
export function addTreads(parts: PartSet, { way, points }: WayShape, isBuilt: (point: Point) => boolean): void {
  const mesh = parts.mesh('sidewalk', way.lanes[0].material ?? 'concrete');
  const line = straightened(points);
  for (let i = 1; i < line.length; i++) {
    const [low, high] = line[i - 1].y < line[i].y ? [line[i - 1], line[i]] : [line[i], line[i - 1]];
    if (high.y - low.y < TREADS.leastGrade * distance(low, high)) continue;
    const [count, headingRad] = [Math.ceil((high.y - low.y) / TREADS.riseM), bearing(low, high)];
    for (let tread = 0; tread < count; tread++) {
      const [footY, topY] = [tread, tread + 1].map((own) => lerp(low.y, high.y, own / count) + 0.01);
      const [front, back] = [tread, tread + 1].map((own) =>
        [-1, 1].map((side) =>
          shifted({ ...between(low, high, own / count), headingRad }, 0, side * (way.widthM / 2 - 0.03)),
        ),
      );
      // The first and the last tread end on the very border.
      if (![0, 1].every((side) => [0.1, 0.9].every((share) => isBuilt(between(front[side], back[side], share)))))
        continue;
      const at = ({ x, z }: Point, y: number) => mesh.vertex(x, y, z);
      mesh.quad(at(front[0], topY), at(front[1], topY), at(back[1], topY), at(back[0], topY));
      const riser = [at(front[0], footY), at(front[1], footY), at(front[1], topY), at(front[0], topY)];
      mesh.quad(riser[0], riser[1], riser[2], riser[3]);
      mesh.triangle(riser[0], riser[3], at(back[0], topY));
      mesh.triangle(riser[1], at(back[1], topY), riser[2]);
    }
  }
}

/** Piers keep off every road below. */
export function addPiers(
  parts: PartSet,
  { way, points, crossed }: WayShape,
  isBuilt: (point: Point) => boolean,
  ground: Ground | undefined,
  deckM: number,
): void {
  const alongM = distancesAlong(points);
  const halfWidthM = Math.max(PIER.halfM, way.widthM / 5);
  for (let i = 1, lastM = -PIER.everyM / 2; i < points.length - 1; i++) {
    const point = points[i];
    const groundY = ground?.heightAt(point.x, point.z) ?? point.y - PIER.depthWithoutGroundM;
    if (alongM[i] - lastM < PIER.everyM || point.y - groundY < PIER.leastM || !isBuilt(point)) continue;
    if (crossed.groundRoadY(point, halfWidthM + 1) !== undefined || crossed.spansAt(point, halfWidthM + 1).length > 0)
      continue;
    lastM = alongM[i];
    const pose = { ...point, headingRad: bearing(points[i - 1], points[i + 1]) };
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].map(([ahead, right]) => shifted(pose, ahead * PIER.halfM, right * halfWidthM));
    const rows = [point.y - deckM, groundY - PIER.sunkM].map((y) => corners.map(({ x, z }) => ({ x, y, z })));
    sweepFacets(parts.mesh('structure', 'concrete'), rows);
  }
}
