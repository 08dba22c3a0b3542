import { allCorners, boxOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { overlapM } from '../plan/ranges.ts';
import type { PlanReach } from '../plan/run-plan.ts';
import type { Reach, Run } from '../run.ts';
import { planReachOf } from '../run.ts';
import { type Claim, CONTACT_MARGIN_M } from './claims.ts';
import type { Quad, RunQuads } from './quads.ts';

/** A road that lies farther above or below a patch keeps a surface of its own. */
const STEP_M = 0.5;

/** A length of another road that a corner of a patch laps over, seen from above. */
export interface Bulge {
  reach: PlanReach;
  corner: Point;
  isInJunction: boolean;
}

/** Flares, rounded corners and the room for tight turns take a patch past the footprints in which contacts are sought. */
export function bulgesOf(reaches: readonly Reach[], region: Region, near: readonly RunQuads[]): Bulge[] {
  const corners = allCorners(region);
  const isOwn = ({ run, fromM, toM }: Quad) =>
    reaches.some((own) => own.run === run && overlapM(own, { fromM: fromM - 1, toM: toM + 1 }) > 0);
  const box = boxOf(corners);
  const bulges: Bulge[] = [];
  for (const quads of near) {
    for (const quad of quads.within(box)) {
      const corner = isOwn(quad) ? undefined : quads.firstTouched(quad, corners);
      if (corner) bulges.push({ reach: planReachOf(quad), corner, isInJunction: quad.junction !== undefined });
    }
  }
  return bulges;
}

/** Adds the road under a bulge to the patch of `reaches`, if the two are on one level. */
export function bulgeClaim(reaches: readonly Reach[], run: Run, { reach, corner, isInJunction }: Bulge): Claim[] {
  if (Math.abs(heightNear([{ ...reach, run }], corner) - heightNear(reaches, corner)) > STEP_M) return [];
  const marginM = isInJunction ? 0 : CONTACT_MARGIN_M;
  return [{ reaches: [reaches[0], { run, fromM: reach.fromM - marginM, toM: reach.toM + marginM }] }];
}

function heightNear(reaches: readonly Reach[], point: Point): number {
  const places = reaches.map(({ run, fromM, toM }) => {
    const alongM = run.path.nearest(point, fromM, toM);
    return { y: run.verticalProfile.heightAt(alongM), awayM: distance(run.path.at(alongM), point) };
  });
  return places.reduce((a, b) => (b.awayM < a.awayM ? b : a)).y;
}
