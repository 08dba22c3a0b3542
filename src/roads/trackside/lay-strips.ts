import { groupBy } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import type { Span } from '../plan/run-plan.ts';
import type { LaidStrip } from '../profile/laid-strips.ts';
import { JOINED_M, joinedUp, laid } from '../profile/laid-strips.ts';
import { layPavedStrips } from '../profile/paved-strips.ts';
import type { Arm, Run } from '../run.ts';
import { circuitStrips } from './circuit.ts';
import { pitLaneStrips } from './pit-lane.ts';

/** The strips that a road lists, along its run. A road that the seam of a loop cuts in two has two spans. */
function givenStrips(spans: readonly Span[]): LaidStrip[] {
  return spans.flatMap((span, i) => {
    const { road, isReversed } = span;
    if (!road.stored.strips) return [];
    const other = spans[0].entry ? undefined : i === 0 ? spans.at(-1) : i === spans.length - 1 ? spans[0] : undefined;
    const otherM = other ? other.toM - other.fromM : 0;
    const whole = { fromM: span.fromM - (i === 0 ? otherM : 0), toM: span.toM + (i === 0 ? 0 : otherM) };
    const alongRunM = (alongM: number) =>
      isReversed ? Math.max(whole.fromM, whole.toM - alongM) : Math.min(whole.toM, whole.fromM + alongM);
    return road.stored.strips.flatMap(({ side = 'both', fromM = 0, toM = Infinity, taperM, ...look }) => {
      const [startM, endM] = [fromM, toM].map(alongRunM).sort((a, b) => a - b);
      const sides: (-1 | 1)[] = side === 'both' ? [-1, 1] : [(side === 'left') === isReversed ? 1 : -1];
      if (endM - startM < JOINED_M) return [];
      return sides.map((own) => ({ ...laid(look, own, { fromM: startM, toM: endM }, taperM), isReversed }));
    });
  });
}

/** Gives each run its strips: first the usual ones of a circuit or a pit lane, and over those what its roads list. */
export function layStrips(runs: readonly Run[]): void {
  const byNode = once(() =>
    groupBy(
      runs.flatMap(({ arms }) => arms),
      ({ node }) => node.id,
    ),
  );
  const armsAt = ({ node }: Arm) => byNode().get(node.id) ?? [];
  for (const run of runs) {
    const strips = [...circuitStrips(run), ...pitLaneStrips(run, armsAt), ...givenStrips(run.spans)];
    if (strips.length === 0) continue;
    run.setStrips(joinedUp(strips, run.lengthM, run.isClosed));
    layPavedStrips(run.spans, run.strips);
  }
}
