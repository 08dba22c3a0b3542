// How finely a fast road must be meshed, so that a wheel feels its curves and not its triangles.
// A sprung wheel passes on what happens within about a twentieth of a second. If the mesh bends the wheel's path by e in that
// time, the jolt is e / (0.05 s)², or 0.04 g for each millimetre. Rows get one millimetre, and twisted triangles another.

import { listOf } from '../../core/collections/group-by.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { designSpeedMps } from '../design-speed.ts';
import type { Reach, Run } from '../run.ts';

const WINDOW_S = 0.05;
/** A chord that strays by this from its curve bends a wheel's path by twice as much at most, at any speed. */
export const RIDE_STRAY_M = 0.0005;
const TWIST_BEND_M = 0.0008;
const PROBE_STEP_M = 2.5;
const SHORTEST_M = 1;

/** Whether a run is driven fast at a place. */
export const isFastAt = (run: Run, alongM: number) => run.spanAt(alongM).road.speedMps >= FAST_MPS;

/** The stations inside a reach that its ride needs. */
export function rideStations({ run, fromM, toM }: Reach): number[] {
  if (!isFastAt(run, (fromM + toM) / 2)) return [];
  const { verticalProfile: profile, path } = run;
  const probes = Math.ceil((toM - fromM) / Math.min(PROBE_STEP_M, profile.stepM / 2));
  const stepM = (toM - fromM) / probes;
  const bends = listOf(probes, (i) => {
    const alongM = fromM + (i + 0.5) * stepM;
    const { crown } = run.stretchAt(alongM).from.profile;
    // A chord cuts inside its arc, and so lies lower or higher where the road slopes across.
    const coned = (Math.abs(profile.crossSlopeAt(alongM)) + crown) * Math.abs(path.curvatureAt(alongM));
    return profile.sharpestBendAt(alongM, run.farEdgeAt(alongM)) + coned;
  });
  // How many rows the reach needs up to each probe. A row may reach from a gentle curve into a sharp one beside it.
  const needs = [0];
  for (let i = 0; i < probes; i++) {
    const bend = Math.max(bends[i], bends[i - 1] ?? 0, bends[i + 1] ?? 0);
    needs.push(needs[i] + stepM * Math.min(1 / SHORTEST_M, Math.sqrt(bend / (8 * RIDE_STRAY_M))));
  }
  const rows = Math.ceil(needs[probes]);
  const stationsM: number[] = [];
  for (let row = 1, i = 0; row < rows; row++) {
    const need = (row * needs[probes]) / rows;
    while (needs[i + 1] < need) i++;
    stationsM.push(fromM + stepM * (i + (need - needs[i]) / (needs[i + 1] - needs[i])));
  }
  return stationsM;
}

/** The widest that the triangles between two rows may be, where the grade changes by `twist` for each metre across. */
export function rideColumnM({ run, fromM, toM }: Reach, twist: number): number {
  const drivenMps = designSpeedMps(run, (fromM + toM) / 2);
  // The two triangles of a twisted quad differ in grade by the twist times their width.
  return drivenMps < FAST_MPS ? Infinity : TWIST_BEND_M / (twist * Math.min(drivenMps * WINDOW_S, (toM - fromM) / 2));
}
