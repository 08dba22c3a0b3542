// A profile's list of typed lanes, as the counts and strips that roads are built from.

import type { Profile, ProfileLane, Strip } from './schema/profile.ts';
import type { Road } from './schema/road.ts';

type Lanes = Required<Pick<Profile, 'lanes' | 'lanesForward' | 'lanesBackward'>>;

export const carriesCars = ({ kind }: ProfileLane) => kind === 'car' || kind === 'bus';
/** In a road with cars, these become lanes of the lane graph. */
export const isDriven = (lane: ProfileLane) => carriesCars(lane) || lane.kind === 'tram';
export const runsForward = ({ direction }: ProfileLane) => direction !== 'backward';

/** Whether a road is a way: a footway, a cycle path or a railway, which cars never meet in a junction. */
export function isWay(road: Road, { lanes, lanesForward, lanesBackward }: Lanes): boolean {
  const count = (road.lanesForward ?? lanesForward) + (road.lanesBackward ?? lanesBackward);
  return count === 0 && lanes.length > 0 && !lanes.some(carriesCars);
}

export function stripsOfLane({ kind, widthM, material }: ProfileLane): Strip[] {
  if (kind === 'sidewalk') return [{ kind: 'gutter' }, { kind: 'curb' }, { kind, widthM, material }];
  return [{ kind: kind === 'cycle' || kind === 'parking' ? kind : 'lane', widthM }];
}

/** The keys that a list stands for. With cars, `lanes` keeps only what lies from the first driven lane to the last. */
export function keysOfLanes(lanes: ProfileLane[], beyond: { left?: Strip[]; right?: Strip[] }) {
  if (!lanes.some(carriesCars)) return { lanes, lanesForward: 0, lanesBackward: 0, left: [], right: [] };
  const [first, last] = [lanes.findIndex(isDriven), lanes.findLastIndex(isDriven)];
  const driven = lanes.filter(isDriven);
  const lanesForward = driven.filter(runsForward).length;
  return {
    lanes: lanes.slice(first, last + 1),
    lanesForward,
    lanesBackward: driven.length - lanesForward,
    left: [...lanes.slice(0, first).toReversed().flatMap(stripsOfLane), ...(beyond.left ?? [])],
    right: [...lanes.slice(last + 1).flatMap(stripsOfLane), ...(beyond.right ?? [])],
  };
}

/**
 * The listed lanes of one direction, from the driver's left to right, with the cycle and parking lanes among them.
 * It is undefined where the road has another number of lanes that way than its profile lists.
 */
export function listedLanes({ lanes }: Lanes, isForward: boolean, count: number): ProfileLane[] | undefined {
  const isOwn = (lane: ProfileLane) => isDriven(lane) && runsForward(lane) === isForward;
  if (count === 0 || lanes.filter(isOwn).length !== count || !lanes.some(carriesCars)) return undefined;
  const own = lanes.slice(lanes.findIndex(isOwn), lanes.findLastIndex(isOwn) + 1);
  return isForward ? own : own.toReversed();
}

const WAY_WIDTHS_M: Partial<Record<ProfileLane['kind'], number>> = { rail: 4.2, tram: 2.8 };

/** The lanes of a way with their widths, which are scaled to the road's own where it gives one. */
export function lanesOfWay(road: Road, { lanes }: Lanes): (ProfileLane & { widthM: number })[] {
  const widthsM = lanes.map(({ kind, widthM }) => widthM ?? WAY_WIDTHS_M[kind] ?? 2);
  const totalM = widthsM.reduce((sum, widthM) => sum + widthM, 0);
  return lanes.map((lane, i) => ({ ...lane, widthM: (widthsM[i] * (road.widthM ?? totalM)) / totalM }));
}
