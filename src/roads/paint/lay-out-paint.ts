import type { RoadLayout, RoadUnit } from '../lay-out-roads.ts';
import { roadUnitOf } from '../lay-out-roads.ts';
import type { Range } from '../plan/ranges.ts';
import { reachesByRun } from '../roadside/face-reaches.ts';
import { haltsAt } from '../roadside/halts.ts';
import { medianReaches } from '../roadside/medians.ts';
import { throughMediansOf } from '../roadside/through-medians.ts';
import type { Arm } from '../run.ts';
import { type Approach, paintApproach } from './approaches.ts';
import { paintPatchEdges } from './edge-lines.ts';
import { paintGores } from './gores.ts';
import { paintLongMovements } from './long-junctions.ts';
import { paintKerbs, paintPitBoxes, paintStartLines } from './racing.ts';
import { paintRunLines } from './run-lines.ts';
import { RunSheet } from './sheet.ts';
import { styleOf } from './style.ts';
import { paintThroughLines, paintThroughMedian } from './through-lines.ts';

/** Fills the markings of the faces of some runs and patches. */
export function layOutPaint({ settings, runs, patches, carriageway }: RoadLayout, units: readonly RoadUnit[]): void {
  const style = styleOf(settings);
  const wanted = new Set(units);
  const approaches = new Map<Arm, Approach>();
  const faceOf = new Map(carriageway.faces.map((face) => [face.patch, face]));
  for (const patch of patches) {
    // A piece has no face, and brings its own paint.
    const face = wanted.has(patch) ? faceOf.get(patch) : undefined;
    if (face) {
      paintPatchEdges(face, style);
      for (const median of throughMediansOf(patch)) paintThroughMedian(face, style, median);
    }
    for (const [junction, turns] of patch.turns) {
      if (junction.kind !== 'junction') continue;
      const halts = haltsAt(junction, turns);
      for (const arm of junction.arms) {
        approaches.set(arm, { arm, halt: halts.get(arm), turns: turns.filter(({ from }) => from === arm) });
      }
      if (!face) continue;
      paintLongMovements(face, style, turns, paintThroughLines(face, style, turns, halts));
      paintGores(face, style, junction.arms, turns);
    }
  }
  const reaches = reachesByRun(carriageway.faces);
  for (const run of runs.filter(({ isInner }) => !isInner)) {
    const own = reaches.get(run)?.filter(({ face }) => wanted.has(roadUnitOf(face))) ?? [];
    if (own.length === 0) continue;
    const sheet = new RunSheet(run, own);
    const ends = run.arms.map((arm) => approaches.get(arm));
    for (const approach of ends) if (approach) paintApproach(sheet, style, approach);
    // A patch paints its own edge lines.
    const patched = carriageway.portionsOf(run).filter(({ patch }) => patch);
    const edgeGaps = new Map<number, Range[]>();
    for (const side of [-1, 1] as const) edgeGaps.set(side, [...patched, ...paintKerbs(sheet, run, side)]);
    const halts = ends.map((approach) => approach?.halt !== undefined && approach.halt !== 'merge');
    const medians = medianReaches(run, carriageway);
    paintRunLines({ run, sheet, style, halts, medians, edgeGaps: (side) => edgeGaps.get(side) ?? [] });
    paintStartLines(sheet, run);
    paintPitBoxes(sheet, run);
  }
}
