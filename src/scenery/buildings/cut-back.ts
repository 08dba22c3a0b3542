// Cuts outlines back from roads and from each other. Booleans are slow, so the common cases do without them.

import { allCorners, boxOf, piecesOf, simplifiedLoop } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import {
  areaOf,
  contains,
  difference,
  intersection,
  offset,
  signedArea,
  windingRound,
} from '../../core/geometry/polygons.ts';
import { between, crossing, distanceToSegment } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { direction, measured, rightward } from '../vicinity/rectangle.ts';
import { outset } from './roofs/outset.ts';

/** What a cut leaves is no building where it is narrower than twice this. */
const HALF_NARROWEST_M = 0.9;
const SMALLEST_M2 = 6;
/** Keeps a wall out of the plane of a retaining wall at the road's edge. */
const EDGE_GAP_M = 0.015;
export const UNTOUCHED_M2 = 0.02;
const STRAIGHTNESS_M = 0.04;
/** Past this many pairs of edges, a boolean is quicker than comparing them all. */
const MOST_PAIRS = 4096;
const OPPOSED_COS = Math.cos(135 * DEG);
const SAME_M = 1e-6;
/** A crossing is clean if it lies this share of both edges from their ends. */
const CLEAN_SHARE = 1e-6;

/** What is left of a region without `cut`, less its slivers, in pieces from the largest down. */
export function remainder(region: Region, cut: Region): Region[] {
  const meeting = cut.some((loop) => signedArea(loop) < 0) ? cut : cut.filter((loop) => meets(region, loop));
  if (meeting.reduce((sum, loop) => sum + Math.abs(signedArea(loop)), 0) < UNTOUCHED_M2) return [region];
  const bitten = region.length === 1 && meeting.length === 1 && withBite(region[0], meeting[0]);
  const left = bitten ? [bitten] : difference(region, meeting);
  return areaOf(left) > areaOf(region) - UNTOUCHED_M2 ? [region] : solidPieces(left);
}

/** False only where a loop is sure to lie clear of a region. That is most often so, and then no boolean is needed. */
export function meets(region: Region, cut: Loop): boolean {
  if (cut.length === 0) return false;
  if (cut.length * allCorners(region).length > MOST_PAIRS || contains(region, cut[0])) return true;
  const box = boxOf(cut);
  for (const loop of region) {
    if (windingRound(cut, loop[0]) !== 0) return true;
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      const a = loop[j];
      const b = loop[i];
      if (Math.min(a.x, b.x) > box.maxX || Math.max(a.x, b.x) < box.minX) continue;
      if (Math.min(a.z, b.z) > box.maxZ || Math.max(a.z, b.z) < box.minZ) continue;
      for (let m = 0, n = cut.length - 1; m < cut.length; n = m++) {
        if (crossing(a, b, cut[n], cut[m])) return true;
      }
    }
  }
  return false;
}

/** Where an edge of an outline crosses one of a cut, and the corners at which those edges start. */
interface Passing {
  at: Point;
  corner: number;
  share: number;
  cutCorner: number;
  cutShare: number;
}

/** An outline without a cut that crosses it cleanly, once in and once out, as a sidewalk does. Otherwise undefined. */
function withBite(loop: Loop, cut: Loop): Loop | undefined {
  if (loop.length * cut.length > MOST_PAIRS || signedArea(cut) < 0) return undefined;
  let entry: Passing | undefined;
  let exit: Passing | undefined;
  for (let corner = 0; corner < loop.length; corner++) {
    const [a, b] = [loop[corner], loop[(corner + 1) % loop.length]];
    for (let cutCorner = 0; cutCorner < cut.length; cutCorner++) {
      const [c, d] = [cut[cutCorner], cut[(cutCorner + 1) % cut.length]];
      const inward = (b.x - a.x) * (d.z - c.z) - (b.z - a.z) * (d.x - c.x);
      const share = ((c.x - a.x) * (d.z - c.z) - (c.z - a.z) * (d.x - c.x)) / inward;
      const cutShare = ((c.x - a.x) * (b.z - a.z) - (c.z - a.z) * (b.x - a.x)) / inward;
      const inside = Math.min(share, 1 - share, cutShare, 1 - cutShare);
      if (!(inside > -CLEAN_SHARE)) continue;
      if (inside < CLEAN_SHARE || (inward > 0 ? entry : exit)) return undefined;
      const passing = { at: between(a, b, share), corner, share, cutCorner, cutShare };
      if (inward > 0) entry = passing;
      else exit = passing;
    }
  }
  if (!entry || !exit) return undefined;
  const left = [exit.at];
  const kept = cornersBetween(exit.corner + exit.share, entry.corner + entry.share, loop.length);
  for (let i = 1; i <= kept; i++) left.push(loop[(exit.corner + i) % loop.length]);
  left.push(entry.at);
  const added = cornersBetween(exit.cutCorner + exit.cutShare, entry.cutCorner + entry.cutShare, cut.length);
  for (let i = added; i > 0; i--) {
    const corner = cut[(exit.cutCorner + i) % cut.length];
    // An earlier cut may have left a tiny twist in the outline, where in and out change places.
    if (windingRound(loop, corner) <= 0) return undefined;
    left.push(corner);
  }
  return left;
}

/** How many of a loop's `count` corners lie on the way from one place on it to another, both counted in edges. */
const cornersBetween = (from: number, to: number, count: number) =>
  Math.floor(to) - Math.floor(from) + (to < from ? count : 0);

export function solidPieces(region: Region): Region[] {
  const walls = straightened(region);
  return piecesOf(walls.length === 1 && !mayBeNarrow(walls[0]) ? walls : straightened(withoutSlivers(region))).filter(
    (piece) => areaOf(piece) >= SMALLEST_M2,
  );
}

function withoutSlivers(region: Region): Region {
  const core = offset(region, -HALF_NARROWEST_M, 'sharp');
  return intersection(offset(core, HALF_NARROWEST_M + STRAIGHTNESS_M, 'sharp'), region);
}

/** Whether two walls stand back to back, with too little between them. */
function mayBeNarrow(loop: Loop): boolean {
  if (loop.length ** 2 > MOST_PAIRS) return true;
  const ends = [...loop.slice(1), loop[0]];
  const outwards = loop.map((corner, i) => rightward(direction(corner, ends[i])));
  const isBehind = (i: number, point: Point) =>
    measured(point, loop[i], outwards[i]) < SAME_M && distanceToSegment(loop[i], ends[i], point) < 2 * HALF_NARROWEST_M;
  for (let i = 0; i < loop.length; i++) {
    for (let k = 0; k < loop.length; k++) {
      const isOpposed = outwards[i].x * outwards[k].x + outwards[i].z * outwards[k].z < OPPOSED_COS;
      if (isOpposed && (isBehind(i, loop[k]) || isBehind(i, ends[k]))) return true;
    }
  }
  return false;
}

/** A region whose edges follow a road, as walls: with fewer corners, and just off the road. */
export function straightened(region: Region): Region {
  const loops = region.map((loop) => simplifiedLoop(loop, STRAIGHTNESS_M)).filter((loop) => loop.length > 2);
  return outset(loops, -EDGE_GAP_M);
}
