import { InputError } from '../../../core/input/input-error.ts';
import { NONE } from '../network/lists.ts';
import { AUTOMATIC, FORCED_OPEN, FORCED_SHUT } from '../state/roads.ts';
import type { Simulation } from '../state/simulation.ts';

/** What a path shows to a car that wants to enter it. `free` has no signal; `closed` is a closed road. */
export type PathState = 'free' | 'green' | 'amber' | 'red' | 'closed';

const ASPECTS = ['red', 'amber', 'green'] as const;

export function pathStateOf({ net, roads, signals }: Simulation, lane: number): PathState {
  const link = net.links.firstOfLane[lane];
  if (roads.closed[link]) return 'closed';
  if (roads.forced[link] !== AUTOMATIC) return roads.forced[link] === FORCED_OPEN ? 'green' : 'red';
  const phase = signals.phaseOf(link);
  return phase === NONE ? 'free' : ASPECTS[signals.aspect[phase]];
}

export function forcePath({ net, roads }: Simulation, lane: number, open: boolean | undefined): void {
  roads.forced[net.links.firstOfLane[lane]] = open === undefined ? AUTOMATIC : open ? FORCED_OPEN : FORCED_SHUT;
}

export function setRoadOpen(sim: Simulation, road: string, open: boolean): void {
  const { links, graph } = sim.net;
  const own = [...links.lane.keys()].filter((link) => graph.lanes[links.lane[link]].road === road);
  if (own.length === 0) {
    throw new InputError({
      cause: `There is no road ${JSON.stringify(road)}.`,
      cure: 'Use the `road` of one of the lanes.',
    });
  }
  // Only the way in is closed: cars that are on the road drive out of it.
  for (const link of own) sim.roads.closed[link] = !open && links.offsetM[link] === 0 ? 1 : 0;
  sim.closuresChanged();
  sim.cars.pathPlanned.fill(NONE);
  sim.cars.wishRoad.fill(NONE);
}
