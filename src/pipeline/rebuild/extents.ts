import { type Box, boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Reach } from '../../roads/run.ts';
import { subdivided } from '../../roads/surface/stations.ts';

/** Where some asphalt lies. */
export interface Extent {
  /** They cover it, and `box` covers them. */
  boxes: Box[];
  box: Box;
  /** Other asphalt within this distance may change the roadside, the props or the piers. */
  reachM: number;
}

const BOX_LENGTH_M = 32;
const STEP_M = 8;
/** For bends between two steps, and for corners and turns that reach past the roads' own widths. */
const SLACK_M = 4;

export function extentOf(boxes: Box[], reachM: number): Extent {
  const corners = boxes.flatMap(({ minX, minZ, maxX, maxZ }) => [
    { x: minX, z: minZ },
    { x: maxX, z: maxZ },
  ]);
  return { boxes, box: boxOf(corners), reachM };
}

export const boxAbout = (points: Point[], radiusM: number) => boxOf(points, radiusM + SLACK_M);

/** Short boxes, so that a road that runs aslant or winds does not take in the blocks beside it. */
export function boxesAlong({ run, fromM, toM }: Reach): Box[] {
  const bordersM = subdivided([fromM, toM], BOX_LENGTH_M);
  return bordersM.slice(1).map((endM, i) => {
    const stationsM = subdivided([bordersM[i], endM], STEP_M);
    const points = stationsM.map((alongM) => run.path.at(alongM));
    return boxAbout(points, Math.max(...stationsM.map((alongM) => run.halfWidthAt(alongM))));
  });
}

const areWithin = (a: Box, b: Box, gapM: number) =>
  a.minX - gapM <= b.maxX && b.minX - gapM <= a.maxX && a.minZ - gapM <= b.maxZ && b.minZ - gapM <= a.maxZ;

export function areNear(a: Extent, b: Extent): boolean {
  const gapM = Math.max(a.reachM, b.reachM);
  if (!areWithin(a.box, b.box, gapM)) return false;
  return a.boxes.some((own) => areWithin(own, b.box, gapM) && b.boxes.some((other) => areWithin(own, other, gapM)));
}

/** Those of `extents` that are near any of `others`. */
export function near<T extends Extent>(extents: Iterable<T>, others: readonly Extent[]): T[] {
  const all = extentOf(
    others.map(({ box }) => box),
    others.reduce((most, { reachM }) => Math.max(most, reachM), 0),
  );
  const found: T[] = [];
  for (const extent of extents) {
    if (!areWithin(extent.box, all.box, Math.max(extent.reachM, all.reachM))) continue;
    if (others.some((other) => areNear(extent, other))) found.push(extent);
  }
  return found;
}
