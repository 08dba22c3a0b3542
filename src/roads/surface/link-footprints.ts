// The surface of a junction with stored paths. Each path takes along its lanes' share of the two mouths, shoulders and
// median included, so the edge of the junction runs from the edge of one road to that of the next.

import { flattened } from '../../core/collections/group-by.ts';
import { chordsAlong } from '../../core/geometry/curves/chords.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import type { Loop } from '../../core/geometry/polygons.ts';
import { union } from '../../core/geometry/polygons.ts';
import { distance, lerp, shifted, smoothstep } from '../../core/geometry/vector.ts';
import type { OpenLink } from '../junctions/given-junctions.ts';
import { STUB_M } from '../junctions/given-junctions.ts';
import type { Arm } from '../run.ts';
import { armEdgeM, lanesInto, lanesOutOf } from '../run.ts';
import { MAX_TURN_RAD, subdivided, TOLERANCE_M } from './stations.ts';

/** A path's asphalt starts this far inside its mouths, where the roads' own still lies. */
const INSET_M = STUB_M / 2;
const U_TURN_M = [1.2, 1.2];
const LONGEST_STEP_M = 4;

export function linkFootprints(links: readonly OpenLink[]): Loop[] {
  const ribbons = links.map(({ from, fromLane, to, toLane, path }) => {
    // A U-turn crosses the asphalt of the other paths, and adds only what a car needs.
    if (from === to && from.node.degree > 1) return ribbonOf(path, U_TURN_M, U_TURN_M);
    return ribbonOf(path, shareOfMouth(from, true, fromLane, links), shareOfMouth(to, false, toLane, links));
  });
  return union(ribbons);
}

/** How far a lane's share reaches to its driver's left, and right: to the edge, or half way to the next lane that has a path. */
function shareOfMouth(arm: Arm, isInto: boolean, lane: number, links: readonly OpenLink[]): number[] {
  const way = isInto ? -1 : 1;
  // These are seen from the junction outward.
  const allM = [...lanesInto(arm).map(({ rightM }) => -rightM), ...lanesOutOf(arm).map(({ rightM }) => rightM)];
  const usedM = !arm.links
    ? allM
    : flattened(links, ({ from, fromLane, to, toLane }) => [
        ...(from === arm ? [-lanesInto(arm)[fromLane].rightM] : []),
        ...(to === arm ? [lanesOutOf(arm)[toLane].rightM] : []),
      ]);
  const { rightM, widthM } = (isInto ? lanesInto(arm) : lanesOutOf(arm))[lane];
  const ownM = way * rightM;
  return [-way, way].map((side) => {
    const gapsM = usedM.map((otherM) => side * (otherM - ownM)).filter((gapM) => gapM > 0);
    const edgeM = armEdgeM(arm, arm.setbackM, side) - side * ownM;
    // Neighbours overlap, so that no hairline is left between them.
    return Math.min(edgeM, Math.max(Math.min(...gapsM), widthM) / 2 + INSET_M);
  });
}

function ribbonOf(path: Path, startM: number[], endM: number[]): Loop {
  const insetM = Math.min(INSET_M, path.lengthM / 3);
  const widestM = Math.max(...startM, ...endM);
  const bendsM = chordsAlong(path, insetM, path.lengthM - insetM, TOLERANCE_M, widestM, MAX_TURN_RAD);
  const isEven = startM.every((outM, i) => Math.abs(outM - endM[i]) < TOLERANCE_M);
  const stationsM = isEven ? bendsM : subdivided(bendsM, Math.min(LONGEST_STEP_M, path.lengthM / 8));
  const [left, right] = [-1, 1].map((side, i) =>
    stationsM.flatMap((alongM) => {
      const outM = lerp(startM[i], endM[i], smoothstep(alongM / path.lengthM));
      const point = shifted(path.at(alongM), 0, side * outM);
      // Inside a bend that is tighter than the ribbon is wide, its edge would run backward.
      const [fromM, toM] = [alongM - 2 * outM, alongM + 2 * outM];
      const isFolded =
        path.sharpestCurvature(fromM, toM) * outM > 0.9 &&
        distance(path.at(path.nearest(point, Math.max(0, fromM), Math.min(path.lengthM, toM))), point) < outM - 1e-3;
      return isFolded ? [] : point;
    }),
  );
  return [path.at(insetM), ...right, path.at(path.lengthM - insetM), ...left.reverse()];
}
