import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { Junction, JunctionArm } from '../../world/built/lanes.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import { allArms } from '../junctions/planned-junction.ts';
import { type Arm, armPose, lanesInto } from '../run.ts';

/** Above any road's own. */
const RING_PRIORITY = 200;
const IN_LINE_RAD = 35 * DEG;

const givenSign = ({ road, atTo }: Arm) => (atTo ? road.stored.toSign : road.stored.fromSign);

/** How a junction is run: as the world says, or else as suits its roads. */
export function controlOf(junction: PlannedJunction): Junction['control'] {
  if (junction.kind === 'cul-de-sac') return 'none';
  const given = allArms(junction).map(({ node }) => node.stored.control);
  const chosen = (['signals', 'all-way-stop', 'priority'] as const).find((control) => given.includes(control));
  if (chosen) return chosen;
  const all = allArms(junction);
  if (all.some((arm) => arm.road.isRing)) return 'roundabout';
  const entries = junction.arms.filter((arm) => arm.lanesIn > 0);
  if (entries.length > 2 && entries.every((arm) => givenSign(arm) === 'stop')) return 'all-way-stop';
  // A map says where its signals are.
  const isMapped = all.some((arm) => arm.road.stored.fit === 'traced' || arm.links);
  return !isMapped && entries.filter((arm) => lanesInto(arm).length > 1).length > 2 ? 'signals' : 'priority';
}

/** The rank and the sign of each arm. One road through the junction is the major one, and all others give way. */
export function rankArms(
  junction: PlannedJunction,
  control: Junction['control'],
): Pick<JunctionArm, 'priority' | 'sign'>[] {
  const major = majorArms(junction);
  const entries = junction.arms.filter((arm) => arm.lanesIn > 0);
  const hasRingInside = [...junction.inner].some((run) => run.arms[0].road.isRing);
  const isContested = entries.length > 1 && (hasRingInside || entries.some((arm) => major.has(arm)));
  return junction.arms.map((arm) => {
    const isMajor = major.has(arm) && (arm.road.isRing || !hasRingInside);
    const priority = arm.road.isRing ? RING_PRIORITY : arm.road.priority + (isMajor ? 0.5 : 0);
    const usual = isContested && !isMajor ? 'give-way' : undefined;
    const sign = control === 'all-way-stop' ? 'stop' : (givenSign(arm) ?? usual);
    return arm.lanesIn > 0 && sign ? { priority, sign } : { priority };
  });
}

function majorArms({ arms }: PlannedJunction): Set<Arm> {
  const ring = arms.filter((arm) => arm.road.isRing);
  if (ring.length > 0) return new Set(ring);
  const unsigned = arms.filter((arm) => !givenSign(arm));
  const top = Math.max(...unsigned.map((arm) => arm.road.priority));
  const best = unsigned.filter((arm) => arm.road.priority === top);
  if (best.length <= 2) return new Set(best);
  const headingOf = (arm: Arm) => armPose(arm, arm.cornerM).headingRad;
  const offLineRad = (a: Arm, b: Arm) => Math.abs(wrapAngle(headingOf(a) - headingOf(b) - Math.PI));
  const lanesOf = (arm: Arm) => arm.lanesIn + arm.lanesOut;
  const merit = ([a, b]: Arm[]) => lanesOf(a) + lanesOf(b) - 6 * offLineRad(a, b);
  const pair = best
    .flatMap((a, i) => best.slice(0, i).map((b) => [a, b]))
    .reduce((p, q) => (merit(q) > merit(p) + 1e-6 ? q : p));
  // The two halves of a dual carriageway are one road.
  const isTwin = (arm: Arm) =>
    pair.some(
      (own) =>
        own.lanesIn * arm.lanesIn === 0 &&
        own.lanesOut * arm.lanesOut === 0 &&
        offLineRad(own, arm) > Math.PI - IN_LINE_RAD,
    );
  return new Set([...pair, ...best.filter(isTwin)]);
}
