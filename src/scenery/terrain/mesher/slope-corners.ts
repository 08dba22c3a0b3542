import type { Push } from './bins.ts';
import type { Earthworks } from './earthworks.ts';
import { AX, AZ, BX, BZ, EDGE_SIZE, LENGTH, misses } from './edges.ts';
import type { Worksite } from './site.ts';

const FIRST_PROBE_M = 1.5;
const BISECTIONS = 2;
/** Of the short edges of a curve, one is probed in each length of this many cells. */
const LEAST_STEP_CELLS = 0.4;
/** On coarser ground than this, a shoulder is not worth its triangles. */
const SHOULDER_CELL_M = 4;

/** A line straight out from the middle of an edge. One is reused for all edges. */
class Probe {
  x = Number.NaN;
  y = Number.NaN;
  z = Number.NaN;
  eastward = Number.NaN;
  southward = Number.NaN;

  xAt(outM: number): number {
    return this.x + this.eastward * outM;
  }

  zAt(outM: number): number {
    return this.z + this.southward * outM;
  }
}

/** How far out a bank or a cutting meets the land, given that it has not at the first probe. */
function slopeWidthM({ land, reachM }: Worksite, ground: Earthworks, probe: Probe, push: Push): number {
  const riseAt = (outM: number) => land.heightAt(probe.xAt(outM), probe.zAt(outM)) - probe.y;
  const gapAt = (outM: number) => -push * riseAt(outM) - ground.slopeHeightM(outM, push);
  const onSlope = (outM: number) => gapAt(outM) > 0;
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

/** Offers corners along the foot of each bank and the brow of each cutting. A lattice alone would saw them into teeth. */
export function offerSlopeCorners(site: Worksite, ground: Earthworks, offer: (x: number, z: number) => void): void {
  const { box, edges, land, reachM } = site;
  const { cellM, shoulderM } = site.grading;
  const n = edges.numbers;
  const probe = new Probe();
  let unprobedM = 0;
  for (let edge = 0, at = 0; edge < edges.count; edge++, at += EDGE_SIZE) {
    if (!edges.isRoad(edge) || edges.kinds[edge] === 'portal') continue;
    unprobedM += n[at + LENGTH];
    if (unprobedM < LEAST_STEP_CELLS * cellM) continue;
    unprobedM = 0;
    probe.x = (n[at + AX] + n[at + BX]) / 2;
    probe.y = edges.yAt(edge, 0.5);
    probe.z = (n[at + AZ] + n[at + BZ]) / 2;
    probe.eastward = (n[at + AZ] - n[at + BZ]) / n[at + LENGTH];
    probe.southward = (n[at + BX] - n[at + AX]) / n[at + LENGTH];
    if (misses(box, probe.x, probe.z, probe.xAt(reachM), probe.zAt(reachM))) continue;
    const riseM = land.heightAt(probe.xAt(FIRST_PROBE_M), probe.zAt(FIRST_PROBE_M)) - probe.y;
    const push = riseM < 0 ? 1 : -1;
    if (!(Math.abs(riseM) > ground.slopeHeightM(FIRST_PROBE_M, push))) continue;
    const widthM = slopeWidthM(site, ground, probe, push);
    offer(probe.xAt(widthM), probe.zAt(widthM));
    if (cellM <= SHOULDER_CELL_M && widthM > 2 * shoulderM) offer(probe.xAt(shoulderM), probe.zAt(shoulderM));
  }
}
