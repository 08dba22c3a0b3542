import { FAST_MPS } from '../../world/document/presets.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { controlOf, rankArms } from '../lanes/control.ts';
import type { Arm } from '../run.ts';

/** What a driver meets at the end of an arm. At a `merge` one gives way without stopping, so no line is painted. */
export type Halt = 'signals' | 'stop' | 'give-way' | 'merge';

/** The arms of a junction at which traffic may have to wait. Paint and signs both read this, so they agree with the lanes. */
export function haltsAt(junction: PlannedJunction, turns: readonly PlannedTurn[]): Map<Arm, Halt> {
  const control = controlOf(junction);
  // A circuit has no signs. A car that leaves the pits still yields, as its lanes say.
  if (control === 'priority' && junction.arms.filter(({ road }) => road.profile.kerbs).length > 1) return new Map();
  const ranks = rankArms(junction, control);
  const isSlipway = ({ from, to, turn, through }: PlannedTurn) =>
    turn === 'straight' &&
    from.lanesOut === 0 &&
    (to.lanesIn === 0 || to.road.speedMps >= FAST_MPS) &&
    ![to, ...through].some(({ road }) => road.isRing);
  const halts = new Map<Arm, Halt>();
  for (const [i, arm] of junction.arms.entries()) {
    const halt = control === 'signals' && arm.lanesIn > 0 ? control : ranks[i].sign;
    const merges =
      halt === 'give-way' && junction.arms.length === 3 && turns.every((turn) => turn.from !== arm || isSlipway(turn));
    if (halt) halts.set(arm, merges ? 'merge' : halt);
  }
  return halts;
}
