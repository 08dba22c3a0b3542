import { allCorners, type Box, boxOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import type { Reach } from '../run.ts';
import { type Claim, CONTACT_MARGIN_M } from './claims.ts';
import { overlapM } from './levels.ts';
import { type Quad, touches } from './quads.ts';

/** A road that lies farther above or below a patch keeps a surface of its own. */
const STEP_M = 0.5;

/**
 * Flares, rounded corners and the room for tight turns take a patch past the footprints in which contacts are sought.
 * These claims add the roads that it then laps over.
 */
export function bulgeClaims(
  { reaches, region }: { reaches: readonly Reach[]; region: Region },
  quadsIn: (box: Box) => Quad[],
): Claim[] {
  const corners = allCorners(region);
  const isOwn = ({ run, fromM, toM }: Quad) =>
    reaches.some((own) => own.run === run && overlapM(own, { fromM: fromM - 1, toM: toM + 1 }) > 0);
  return quadsIn(boxOf(corners)).flatMap((quad) => {
    const corner = isOwn(quad) ? undefined : corners.find((point) => touches(quad, point));
    if (!corner) return [];
    const { run, fromM, toM } = quad;
    const riseM = heightNear([quad], corner) - heightNear(reaches, corner);
    if (Math.abs(riseM) > STEP_M) return [];
    const marginM = quad.junction ? 0 : CONTACT_MARGIN_M;
    return [{ reaches: [reaches[0], { run, fromM: fromM - marginM, toM: toM + marginM }] }];
  });
}

function heightNear(reaches: readonly Reach[], point: Point): number {
  const places = reaches.map(({ run, fromM, toM }) => {
    const alongM = run.path.nearest(point, fromM, toM);
    return { y: run.verticalProfile.heightAt(alongM), awayM: distance(run.path.at(alongM), point) };
  });
  return places.reduce((a, b) => (b.awayM < a.awayM ? b : a)).y;
}
