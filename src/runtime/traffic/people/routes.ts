// Where people choose to go, and what they must cross on the way.

import type { Random } from '../../../core/random/random.ts';
import type { Walk } from '../../../world/built/walks.ts';
import { listOf, NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';
import { isGreenIn, phasesBeside } from '../network/phases.ts';
import type { Passage, Person } from './person.ts';
import { addSpan, type Leg, type Span, type WalkNetwork } from './walk-network.ts';

/** There must be this much safe walk after a hazard for somebody to stop there. */
const REFUGE_M = 0.7;
const LONGEST_PASSAGE_M = 45;
/** Nobody chooses to walk along a lane for farther than this, where there is another way. */
const ALONG_LANE_M = 12;
const VERGE_WIDTH_M = 1;

/** How gladly people take a walk. */
export function appealOf({ kind, widthM, building }: Walk): number {
  if (building !== undefined) return 0.06;
  return kind === 'sidewalk' ? 1 : kind === 'crossing' ? 0.6 : widthM < VERGE_WIDTH_M ? 0.1 : 0.6;
}

/** Whether a leg ends at a door. */
export const leadsIndoors = ({ walks }: WalkNetwork, leg: Leg) =>
  walks[leg >> 1].building !== undefined && (leg & 1) === 1;

/** How gladly somebody turns onto a leg. */
export function gladnessOf(walks: WalkNetwork, leg: Leg): number {
  const walk = walks.walks[leg >> 1];
  const isAlongLane =
    walk.kind !== 'crossing' && walks.hazardsOn(leg).some(({ fromM, toM }) => toM - fromM > ALONG_LANE_M);
  return appealOf(walk) * (isAlongLane ? 0.01 : 1);
}

/** At a dead end, people turn round. */
export function chooseOnward(walks: WalkNetwork, leg: Leg, random: Random): Leg {
  const choices = walks.onward(leg);
  const weights = choices.map((own) => gladnessOf(walks, own));
  let left = random.next() * weights.reduce((sum, weight) => sum + weight, 0);
  const chosen = weights.findIndex((weight) => {
    left -= weight;
    return left <= 0;
  });
  return choices[chosen] ?? leg ^ 1;
}

/** The phases in which no car comes out of a crossing's road, goes straight into it, or has a turn of its own into it. */
export function phasesToCross(
  { graph, links, phases }: TrafficNetwork,
  { junction, road }: Walk,
  spans: readonly Span[],
): number[] {
  const paths = spans
    .map(({ link }) => link)
    .filter((link) => phases.ofLink[link] !== NONE && graph.lanes[links.lane[link]].junction === junction);
  if (junction === undefined || paths.length === 0) return [];
  const all = phasesBeside(phases, phases.ofLink[paths[0]]);
  const own = all.filter((phase) => phases.kinds[phase] === 'people');
  const isBarred = (phase: number) =>
    paths.some((link) => {
      const comesOut = [...listOf(links.previous, link)].some(
        (before) => graph.lanes[links.lane[before]].road === road,
      );
      return (
        isGreenIn(phases, link, phase) &&
        (comesOut || phases.kinds[phase] === 'turns' || graph.lanes[links.lane[link]].turn === 'straight')
      );
    });
  return own.length > 0 ? own : all.filter((phase) => !isBarred(phase));
}

/**
 * Looks along the rest of a person's leg for the next passage, and chooses as much more of their route as that takes.
 * It is false if the passage would be too long to make.
 */
export function planPassage(net: TrafficNetwork, walks: WalkNetwork, person: Person, random: Random): boolean {
  const { route } = person;
  let passage: Passage | undefined;
  for (let i = 0, startM = person.odoM - person.atM; ; startM += walks.lengthM(route[i++])) {
    const walk = walks.walks[route[i] >> 1];
    const endM = startM + walks.lengthM(route[i]);
    for (const hazard of walks.hazardsOn(route[i])) {
      const [fromOdoM, toOdoM] = [startM + hazard.fromM, startM + hazard.toM];
      if (toOdoM <= person.odoM + 1e-6 || (passage && fromOdoM > passage.toOdoM + REFUGE_M)) continue;
      passage ??= {
        fromOdoM,
        toOdoM,
        spans: [],
        phases: [],
        isMarked: false,
        waitedS: 0,
        intent: 'watching',
        isBusy: true,
        yieldsUntilS: 0,
      };
      passage.toOdoM = toOdoM;
      passage.isMarked ||= walk.isMarked === true;
      for (const span of hazard.spans) addSpan(passage.spans, span);
      if (passage.phases.length === 0) passage.phases = phasesToCross(net, walk, hazard.spans);
    }
    if (passage && passage.toOdoM - passage.fromOdoM > LONGEST_PASSAGE_M) return false;
    // Without a passage, one must see far enough to stop before the next.
    const isSeen = endM > (passage?.toOdoM ?? person.odoM + REFUGE_M) + REFUGE_M;
    if (isSeen || leadsIndoors(walks, route[i])) {
      Object.assign(person, { passage, lookedOdoM: passage?.toOdoM ?? endM + (isSeen ? -REFUGE_M : REFUGE_M) });
      return true;
    }
    route[i + 1] ??= chooseOnward(walks, route[i], random);
  }
}
