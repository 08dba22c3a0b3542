import { flattened } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { distance, lerp, shifted, smoothstep } from '../../core/geometry/vector.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import type { PavedKind } from '../profile/section.ts';
import type { Arm } from '../run.ts';
import { alongArm, lanesInto, lanesOutOf, middleAt } from '../run.ts';
import type { Patch } from '../surface/patches.ts';
import { subdivided } from '../surface/stations.ts';
import { crossingOf } from './crossings.ts';

/** A median that runs on through a junction, since no movement crosses it. */
export interface ThroughMedian {
  kind: PavedKind;
  arms: Arm[];
  /** The innermost lane one way, and how far right of that the median's left and right borders lie. */
  path: Path;
  bordersAt(alongM: number): number[];
}

const PROBE_STEP_M = 1;
/** A path that keeps this far from a median does not cross it. */
const CLEAR_M = 1.2;

export const throughMediansOf = weaklyMemoized((patch: Patch) => flattened(patch.turns.values(), mediansAmong));

function mediansAmong(turns: readonly PlannedTurn[]): ThroughMedian[] {
  const isInnermost = ({ from, fromLane, to, toLane, turn }: PlannedTurn) =>
    turn === 'straight' &&
    (from.run.forwardSide > 0
      ? fromLane + toLane === 0
      : fromLane === lanesInto(from).length - 1 && toLane === lanesOutOf(to).length - 1);
  const inner = turns.filter(isInnermost);
  return inner.flatMap(({ from, fromLane, to, toLane, path }, i) => {
    const arms = [from, to];
    const middles = arms.map((arm) => middleAt(arm.run, alongArm(arm, arm.setbackM)));
    const hasWayBack = inner.slice(i + 1).some((other) => other.from === to && other.to === from);
    if (!hasWayBack || middles.some(({ widthM }) => widthM === 0) || arms.some(crossingOf)) return [];
    const side = -from.run.forwardSide;
    const [startM, endM] = [lanesInto(from)[fromLane], lanesOutOf(to)[toLane]].map(({ widthM }) => widthM / 2);
    const bordersAt = (alongM: number) => {
      const share = smoothstep(alongM / path.lengthM);
      const nearM = lerp(startM, endM, share);
      return [side * nearM, side * (nearM + lerp(middles[0].widthM, middles[1].widthM, share))].sort((a, b) => a - b);
    };
    const isClear = subdivided([0, path.lengthM], PROBE_STEP_M).every((alongM) => {
      const [leftM, rightM] = bordersAt(alongM);
      const middle = shifted(path.at(alongM), 0, (leftM + rightM) / 2);
      return turns.every(
        (other) => distance(other.path.at(other.path.nearest(middle)), middle) > (rightM - leftM) / 2 + CLEAR_M,
      );
    });
    const kind = middles[0].kind === middles[1].kind ? middles[0].kind : 'divider';
    return isClear ? { kind, arms, path, bordersAt } : [];
  });
}
