// The rim of a paved surface: a curb wherever it does not meet a road, and the ring that the ground is cut to.

import { between, turnAt } from '../../core/geometry/polyline.ts';
import { distance, lerp } from '../../core/geometry/vector.ts';
import type { PartSet } from '../../roads/part-set.ts';
import { CREASE_RAD, sweepFacets } from '../../roads/roadside/sweeps.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Ring } from '../../world/built/footprint.ts';
import { direction, mitreOf, moved } from '../vicinity/rectangle.ts';
import { LOOKS } from './kinds.ts';
import type { Paved, Site } from './pave.ts';

const CURB = { heightM: 0.12, widthM: 0.2, taperM: 0.5 };

/** A corner of the rim, and the side that starts at it. */
interface RimCorner extends SurfacePoint {
  site: number;
  isOnRoad: boolean;
  hasCurb: boolean;
}

/** Puts a corner in near each end of a curb, so that it falls to nothing over a short way. */
function tapered(corners: readonly RimCorner[]): RimCorner[] {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const share = CURB.taperM / distance(from, to);
    if (!from.hasCurb || share > 0.4) return from;
    const shares = [...(corners.at(i - 1)?.hasCurb ? [] : [share]), ...(to.hasCurb ? [] : [1 - share])];
    return [from, ...shares.map((t) => ({ ...from, ...between(from, to, t), y: lerp(from.y, to.y, t) }))];
  });
}

/** The first and last corner of each stretch of sides that have something, within one site and with no sharp turn. */
function stretchesOf(corners: readonly RimCorner[], has: (corner: RimCorner) => boolean): [number, number][] {
  const stretches: [number, number][] = [];
  for (const [i, corner] of corners.entries()) {
    if (!has(corner)) continue;
    const last = stretches.at(-1);
    const goesOn =
      last?.[1] === i &&
      corners[i - 1].site === corner.site &&
      Math.abs(turnAt(corners[i - 1], corner, corners[(i + 1) % corners.length])) < CREASE_RAD;
    if (goesOn) last[1]++;
    else stretches.push([i, i + 1]);
  }
  return stretches;
}

/**
 * Adds the curbs to the parts of their sites, and gives the rings. Where the world has no ground, a skirt of `skirtM`
 * hangs from the rim in its place.
 */
export function layRim(
  { border, points, siteAt }: Paved,
  sites: readonly Site[],
  parts: PartSet[],
  skirtM: number,
): Ring[] {
  let first = 0;
  return border.map((loop) => {
    const corners = tapered(
      loop.map(({ along }, i): RimCorner => {
        const site = siteAt(between(loop[i], loop[(i + 1) % loop.length], 1 / 2));
        const isOnRoad = along !== undefined;
        return { ...points[first + i], site, isOnRoad, hasCurb: !isOnRoad && LOOKS[sites[site].place.kind].hasCurb };
      }),
    );
    first += loop.length;
    const rows = corners.map((corner, i) => {
      const [before, after] = [corners.at(i - 1) as RimCorner, corners[(i + 1) % corners.length]];
      const top = { x: corner.x, y: corner.y + (before.hasCurb && corner.hasCurb ? CURB.heightM : 0), z: corner.z };
      const foot = moved(corner, mitreOf(direction(before, corner), direction(corner, after)), -CURB.widthM);
      // The foot is sunk, since the surface may slope away from the rim.
      const curb = [{ ...foot, y: corner.y - CURB.heightM / 2 }, { ...foot, y: top.y }, top];
      return { top, curb, skirt: [top, { ...top, y: top.y - skirtM }] };
    });
    const sweep = (has: (corner: RimCorner) => boolean, key: 'curb' | 'skirt') => {
      for (const [from, to] of stretchesOf(corners, has))
        sweepFacets(
          parts[corners[from].site].mesh('curb', 'concrete'),
          [...rows.slice(from, to), rows[to % rows.length]].map((row) => row[key]),
        );
    };
    sweep(({ hasCurb }) => hasCurb, 'curb');
    sweep(({ isOnRoad }) => skirtM > 0 && !isOnRoad, 'skirt');
    return {
      points: corners.map(({ site }, i) => ({
        ...rows[i].top,
        outwardSlope: 0,
        edge: 'side',
        owner: sites[site].id,
      })),
    };
  });
}
