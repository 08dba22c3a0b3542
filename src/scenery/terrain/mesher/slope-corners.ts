import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { clipped } from '../../../core/geometry/segments.ts';
import type { Earthworks } from './earthworks.ts';
import type { RingEdge } from './edges.ts';
import type { Worksite } from './site.ts';

const FIRST_PROBE_M = 1.5;
const BISECTIONS = 2;
/** On coarser ground than this, a shoulder is not worth its triangles. */
const SHOULDER_CELL_M = 4;

/** How far out from the middle of the edge its bank or cutting meets the land; 0 where it has none to speak of. */
function slopeWidthM({ land, reachM }: Worksite, ground: Earthworks, edge: RingEdge): number {
  const edgeY = (edge.ay + edge.by) / 2;
  const riseAt = (outM: number) => land.heightAt(outX(edge, outM), outZ(edge, outM)) - edgeY;
  const firstRiseM = riseAt(FIRST_PROBE_M);
  const push = firstRiseM < 0 ? 1 : -1;
  const gapAt = (outM: number) => -push * riseAt(outM) - ground.slopeHeightM(outM, push);
  const onSlope = (outM: number) => gapAt(outM) > 0;
  if (!(Math.abs(firstRiseM) > ground.slopeHeightM(FIRST_PROBE_M, push))) return 0;
  let onM = FIRST_PROBE_M;
  while (2 * onM < reachM && onSlope(2 * onM)) onM *= 2;
  let offM = Math.min(2 * onM, reachM);
  for (let i = 0; i < BISECTIONS; i++) {
    const middleM = (onM + offM) / 2;
    if (onSlope(middleM)) onM = middleM;
    else offM = middleM;
  }
  const onGapM = gapAt(onM);
  return onM + ((offM - onM) * onGapM) / (onGapM - gapAt(offM));
}

const outX = (edge: RingEdge, outM: number) => (edge.ax + edge.bx) / 2 - ((edge.bz - edge.az) / edge.lengthM) * outM;
const outZ = (edge: RingEdge, outM: number) => (edge.az + edge.bz) / 2 + ((edge.bx - edge.ax) / edge.lengthM) * outM;

/** Offers corners along the foot of each bank and the brow of each cutting. A lattice alone would saw them into teeth. */
export function offerSlopeCorners(
  site: Worksite,
  ground: Earthworks,
  box: Box,
  offer: (x: number, z: number) => void,
): void {
  const { cellM, shoulderM } = site.grading;
  for (const edge of site.edges.within(grown(box, site.reachM))) {
    if (edge.kind === 'screen' || edge.kind === 'portal') continue;
    const outward = { ax: outX(edge, 0), az: outZ(edge, 0), bx: outX(edge, site.reachM), bz: outZ(edge, site.reachM) };
    if (!clipped(outward, box)) continue;
    const widthM = slopeWidthM(site, ground, edge);
    if (widthM === 0) continue;
    offer(outX(edge, widthM), outZ(edge, widthM));
    if (cellM <= SHOULDER_CELL_M && widthM > 2 * shoulderM) offer(outX(edge, shoulderM), outZ(edge, shoulderM));
  }
}
