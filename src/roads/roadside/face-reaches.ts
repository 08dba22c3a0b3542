import { groupBy } from '../../core/collections/group-by.ts';
import type { Reach, Run } from '../run.ts';
import type { Face } from '../surface/face.ts';

/** The part of a run that lies in one face. */
export interface FaceReach extends Reach {
  face: Face;
}

/** The faces that each run passes through, in order. */
export function reachesByRun(faces: readonly Face[]): Map<Run, FaceReach[]> {
  const all = faces.flatMap((face) => face.reaches.map(({ run, fromM, toM }) => ({ run, fromM, toM, face })));
  return groupBy(
    all.sort((a, b) => a.fromM - b.fromM),
    (reach) => reach.run,
  );
}
