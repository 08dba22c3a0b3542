import type { Walk } from '../../src/index.ts';
import { type Obstacle, PERSON, POSE, type Traffic, VEHICLE_SIZES } from '../../src/query.ts';

const BODY_M = 0.25;

/** The least room between any person's body and a box, which is below zero where they touch. */
export function roomBetween(
  people: Float64Array,
  { x, y, z, headingRad, lengthM, widthM }: Required<Omit<Obstacle, 'speedMps' | 'canBeHit'>>,
) {
  let leastM = Infinity;
  for (let at = 0; at < people.length; at += PERSON.stride) {
    const [eastM, southM] = [people[at + PERSON.x] - x, people[at + PERSON.z] - z];
    if (Math.abs(eastM) > 8 || Math.abs(southM) > 8 || Math.abs(people[at + PERSON.y] - y) > 2) continue;
    const aheadM = Math.abs(eastM * Math.sin(headingRad) - southM * Math.cos(headingRad)) - lengthM / 2;
    const asideM = Math.abs(eastM * Math.cos(headingRad) + southM * Math.sin(headingRad)) - widthM / 2;
    leastM = Math.min(leastM, Math.hypot(Math.max(0, aheadM), Math.max(0, asideM)) - BODY_M);
  }
  return leastM;
}

/** Runs traffic, and measures it each half second from the poses alone, as a trace shows them. */
export function watchStreets(traffic: Traffic, seconds: number, onFrame = (_people: Float64Array) => {}) {
  const seen = { touches: 0, leastRoomM: Infinity, longestStandS: 0, longestCarWaitS: 0, crossings: 0, where: '' };
  const last = new Map();
  const standOf = (key: string | number, x: number, z: number, timeS: number) => {
    const known = last.get(key);
    if (!known || Math.hypot(known.x - x, known.z - z) > 0.3) last.set(key, { x, z, timeS });
    return timeS - last.get(key).timeS;
  };
  const walkOf = new Map();
  for (let timeS = 0; timeS < seconds; timeS += 0.5) {
    traffic.advance(0.5);
    const [cars, people] = [traffic.poses(), traffic.peoplePoses()];
    for (let at = 0; at < cars.length; at += POSE.stride) {
      const [x, y, z, headingRad] = cars.subarray(at);
      const roomM = roomBetween(people, { x, y, z, headingRad, ...VEHICLE_SIZES[cars[at + POSE.vehicle]] });
      if (roomM <= 0 && seen.touches++ === 0) seen.where = `${timeS} s at ${x.toFixed(1)},${z.toFixed(1)}`;
      seen.leastRoomM = Math.min(seen.leastRoomM, roomM);
      seen.longestCarWaitS = Math.max(seen.longestCarWaitS, standOf(`car ${cars[at + POSE.id]}`, x, z, timeS));
    }
    for (let at = 0; at < people.length; at += PERSON.stride) {
      const [id, walk] = [people[at + PERSON.id], (traffic.graph.walks as Walk[])[people[at + PERSON.walk]]];
      seen.longestStandS = Math.max(
        seen.longestStandS,
        standOf(id, people[at + PERSON.x], people[at + PERSON.z], timeS),
      );
      if (walk.kind === 'crossing' && walkOf.get(id) !== walk) seen.crossings++;
      walkOf.set(id, walk);
    }
    onFrame(people);
  }
  return seen;
}

/** The walks in groups that are joined, largest first. */
export function joinedWalks(walks: readonly Walk[]) {
  const left = new Map(walks.map((walk) => [walk.id, walk]));
  const groups = [];
  for (const first of left.values()) {
    const group = [first];
    left.delete(first.id);
    for (const { joins } of group) {
      for (const id of joins.filter((own) => left.has(own))) {
        group.push(left.get(id) as Walk);
        left.delete(id);
      }
    }
    groups.push(group);
  }
  return groups.sort((a, b) => b.length - a.length);
}
