import { listOf } from '../../core/collections/group-by.ts';
import { chordsAlong } from '../../core/geometry/curves/chords.ts';
import { simplify } from '../../core/geometry/polyline.ts';
import { DEG, lerp } from '../../core/geometry/vector.ts';
import { jumpStations } from '../heights/jumps.ts';
import type { Reach } from '../run.ts';
import { isFastAt, rideStations } from './ride.ts';

/** How far a chord may stray from its arc in plan. */
export const TOLERANCE_M = 0.02;
/** The same for the edge of a mesh, which nothing has to follow as a car does its lane. */
const MESH_TOLERANCE_M = { fast: 0.03, slow: 0.05 };
/** How far a row of triangles may stray from the true surface. A fast road needs more rows, which `ride.ts` gives. */
const SURFACE_TOLERANCE_M = 0.012;
/** The most that a lane or a line of paint turns from one chord to the next. */
export const MAX_TURN_RAD = 7 * DEG;
/** The same for a mesh. An outline that turned by much more would be taken for a corner, and rounded again. */
export const MESH_TURN_RAD = 8.8 * DEG;
/** Stations nearer than this would only make slivers. */
const LEAST_GAP_M = 0.03;
const PROBE_STEP_M = 2;
const KEYED_STEP_M = 1;
const TRANSITION_STEPS = 16;

/** Gives the stations that a reach's bends need, for its parallels up to `asideM` away. */
type BendStations = (reach: Reach, asideM: number) => number[];

const alongArcs: BendStations = ({ run, fromM, toM }, asideM) =>
  run.path.stations(fromM, toM, TOLERANCE_M, asideM, MAX_TURN_RAD);

const acrossJoints: BendStations = ({ run, fromM, toM }, asideM) =>
  chordsAlong(
    run.path,
    fromM,
    toM,
    MESH_TOLERANCE_M[isFastAt(run, (fromM + toM) / 2) ? 'fast' : 'slow'],
    asideM,
    MESH_TURN_RAD,
  );

/** Where cross-sections are needed to follow a reach's bends and changes of width, and those of `keptM` within it. */
export function planStations(reach: Reach, keptM: readonly number[] = []): number[] {
  return stationsOf(reach, keptM, false, alongArcs);
}

/** The same, and to follow its height and bank too. */
export function surfaceStations(reach: Reach, keptM: readonly number[] = []): number[] {
  return stationsOf(reach, keptM, true, alongArcs);
}

/** The same, as few as a mesh needs. Each is a row of road, curbs and sidewalks. */
export function meshStations(reach: Reach, keptM: readonly number[]): number[] {
  return stationsOf(reach, keptM, true, acrossJoints);
}

/** With more stations wherever two are over `longestM` apart. */
export function subdivided(stationsM: readonly number[], longestM: number): number[] {
  const all = [stationsM[0]];
  for (let i = 1; i < stationsM.length; i++) {
    const gapM = stationsM[i] - stationsM[i - 1];
    const steps = Math.ceil(gapM / longestM);
    for (let step = 1; step < steps; step++) all.push(stationsM[i - 1] + (gapM * step) / steps);
    all.push(stationsM[i]);
  }
  return all;
}

function stationsOf(reach: Reach, keptM: readonly number[], isSurface: boolean, bendsOf: BendStations): number[] {
  const { run, fromM, toM } = reach;
  const followsHeights = isSurface && !run.verticalProfile.isLevel;
  const isInside = (alongM: number) => alongM > fromM + LEAST_GAP_M && alongM < toM - LEAST_GAP_M;
  const kept = (followsHeights && run.strips.length > 0 ? [...keptM, ...jumpStations(run)] : keptM).filter(isInside);
  for (const stretch of run.stretches) if (isInside(stretch.fromM)) kept.push(stretch.fromM);
  const asideM = Math.max(run.farEdgeAt(fromM), run.farEdgeAt(toM));
  const isClear = (bendM: number) => isInside(bendM) && kept.every((atM) => Math.abs(bendM - atM) > LEAST_GAP_M);
  const insideM = bendsOf(reach, asideM).filter(isClear);
  const fixedM = [fromM];
  const fix = (alongM: number) => {
    if (isSurface)
      for (const atM of rideStations({ run, fromM: fixedM[fixedM.length - 1], toM: alongM })) fixedM.push(atM);
    fixedM.push(alongM);
  };
  for (const alongM of kept.length > 0 ? insideM.concat(kept).sort((a, b) => a - b) : insideM) {
    if (alongM - fixedM[fixedM.length - 1] > LEAST_GAP_M) fix(alongM);
  }
  fix(toM);

  const probeAt = (alongM: number) => {
    const bordersM = run.bordersAt(alongM);
    const y = followsHeights ? run.verticalProfile.heightAt(alongM) : 0;
    const slope = followsHeights ? run.verticalProfile.crossSlopeAt(alongM) : 0;
    return { alongM, bordersM, y, slope };
  };
  const stationsM = [fromM];
  for (let i = 1; i < fixedM.length; i++) {
    const startM = fixedM[i - 1];
    const endM = fixedM[i];
    const stretch = run.stretchAt((startM + endM) / 2);
    const isBlending = stretch.joint !== undefined;
    const fineM = Math.min(PROBE_STEP_M, run.verticalProfile.knotM / 4, stretch.keys ? KEYED_STEP_M : Infinity);
    const stepM = isBlending ? Math.min(fineM, (stretch.toM - stretch.fromM) / TRANSITION_STEPS) : fineM;
    const steps = isBlending || followsHeights || !run.keepsWidths(stretch) ? Math.ceil((endM - startM) / stepM) : 1;
    if (steps > 1) {
      const probes = listOf(steps + 1, (step) => probeAt(lerp(startM, endM - 1e-9, step / steps)));
      for (const probe of simplify(probes, SURFACE_TOLERANCE_M, strayM).slice(1, -1)) stationsM.push(probe.alongM);
    }
    stationsM.push(endM);
  }
  return stationsM;
}

interface Probe {
  alongM: number;
  bordersM: readonly number[];
  y: number;
  slope: number;
}

/** How far a cross-section lies from the ruled surface between two others, which is itself bent if they differ in bank. */
function strayM(a: Probe, b: Probe, probe: Probe): number {
  const t = (probe.alongM - a.alongM) / (b.alongM - a.alongM);
  const halfWidthM = Math.max(-probe.bordersM[0], probe.bordersM[probe.bordersM.length - 1]);
  const slopeStray = Math.abs(probe.slope - lerp(a.slope, b.slope, t)) + Math.abs(b.slope - a.slope) * t * (1 - t);
  let mostM = Math.abs(probe.y - lerp(a.y, b.y, t)) + halfWidthM * slopeStray;
  for (let i = 0; i < probe.bordersM.length; i++) {
    mostM = Math.max(mostM, Math.abs(probe.bordersM[i] - lerp(a.bordersM[i], b.bordersM[i], t)));
  }
  return mostM;
}
