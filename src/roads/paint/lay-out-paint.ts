import type { RoadLayout } from '../lay-out-roads.ts';
import { reachesByRun } from '../roadside/face-reaches.ts';
import { haltsAt } from '../roadside/halts.ts';
import { medianReaches } from '../roadside/medians.ts';
import type { Arm } from '../run.ts';
import { type Approach, paintApproach } from './approaches.ts';
import { paintPatchEdges } from './edge-lines.ts';
import { paintGores } from './gores.ts';
import { paintLongMovements } from './long-junctions.ts';
import { kerbRanges, paintKerb, paintStartLines } from './racing.ts';
import { paintRunLines } from './run-lines.ts';
import { type Range, RunSheet } from './sheet.ts';
import { styleOf } from './style.ts';
import { paintThroughLines } from './through-lines.ts';

/** Fills the markings of every face of the carriageway. */
export function layOutPaint({ world, runs, junctions, turns, carriageway }: RoadLayout): void {
  const style = styleOf(world);
  const approaches = new Map<Arm, Approach>();
  for (const face of carriageway.faces) {
    if (!face.patch) continue;
    paintPatchEdges(face, style);
    for (const junction of face.patch.junctions.filter(({ kind }) => kind === 'junction')) {
      const own = turns.get(junction) ?? [];
      const halts = haltsAt(junction, own);
      const major = paintThroughLines(face, style, own, halts);
      paintLongMovements(face, style, own, major);
      paintGores(face, style, junction.arms, own);
      for (const arm of junction.arms) {
        approaches.set(arm, { arm, halt: halts.get(arm), turns: own.filter(({ from }) => from === arm) });
      }
    }
  }

  const inner = new Set(junctions.flatMap((junction) => [...junction.inner]));
  const reaches = reachesByRun(carriageway.faces);
  for (const run of runs.filter((run) => !inner.has(run))) {
    const sheet = new RunSheet(run, reaches.get(run) ?? []);
    const ends = run.arms.map((arm) => approaches.get(arm));
    for (const approach of ends) if (approach) paintApproach(sheet, style, approach);
    // A patch paints its own edge lines.
    const patches = carriageway.portionsOf(run).filter(({ patch }) => patch);
    const edgeGaps = new Map<number, Range[]>();
    for (const side of [-1, 1] as const) {
      const kerbs = kerbRanges(run, side);
      for (const kerb of kerbs) paintKerb(sheet, run, kerb, side);
      edgeGaps.set(side, [...patches, ...kerbs]);
    }
    const halts = ends.map((approach) => approach?.halt !== undefined && approach.halt !== 'merge');
    const medians = medianReaches(run, carriageway);
    paintRunLines({ run, sheet, style, halts, medians, edgeGaps: (side) => edgeGaps.get(side) ?? [] });
    paintStartLines(sheet, run);
  }
}
