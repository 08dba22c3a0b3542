// What a new graph shares with the last, so that only the lanes round a change are swept again.

import { grown } from '../../../core/geometry/box-index.ts';
import { findContacts, followingReachM, type LaneContact } from '../../../roads/conflicts/contacts.ts';
import type { LanePaths } from '../../../roads/conflicts/lane-paths.ts';
import type { VehiclePlan } from '../../../roads/conflicts/swept-boxes.ts';
import type { Topology } from '../../../roads/conflicts/topology.ts';
import { NONE } from './lists.ts';
import type { Locator } from './locator.ts';

/** The lanes of a network, before they are cut into links. */
export interface Geometry extends Topology {
  shapes: Int32Array;
  paths: LanePaths;
  locator: Locator;
}

/** For each lane, its index in the old graph, if a car on it or near its ends would move just as it did. */
export function keptLanes(old: Geometry, own: Geometry, body: VehiclePlan): Int32Array {
  const kept = new Int32Array(own.shapes.length).fill(NONE);
  const isGone = new Uint8Array(old.shapes.length).fill(1);
  for (const [id, lane] of own.indexOf) {
    const twin = old.indexOf.get(id);
    if (twin === undefined || old.shapes[twin] !== own.shapes[lane]) continue;
    kept[lane] = twin;
    isGone[twin] = 0;
  }
  // A lane's heading blends with those at its ends, and cars follow each other through short lanes.
  const touched = (geometry: Geometry, hasChanged: (lane: number) => boolean) => {
    const { joints, paths } = geometry;
    const marks = new Uint8Array(joints.length);
    const isTouched = (lane: number) => marks[joints[2 * lane]] + marks[joints[2 * lane + 1]] > 0;
    const spreads = (lane: number) => paths.lengthM[lane] < followingReachM(body) && isTouched(lane);
    for (const isSource of [hasChanged, spreads, spreads]) {
      for (const lane of [...paths.lengthM.keys()].filter(isSource))
        marks[joints[2 * lane]] = marks[joints[2 * lane + 1]] = 1;
    }
    return isTouched;
  };
  const wasTouched = touched(old, (lane) => isGone[lane] === 1);
  const isTouched = touched(own, (lane) => kept[lane] === NONE);
  return kept.map((twin, lane) => (twin === NONE || isTouched(lane) || wasTouched(twin) ? NONE : twin));
}

/** Every contact, in order of lane. Those between kept lanes are taken from `old`. */
export function contactsOf(own: Geometry, kept: Int32Array, old: readonly LaneContact[], body: VehiclePlan) {
  const { paths, next, locator } = own;
  const laneOf = new Map<number, number>();
  const [near, reachM] = [new Set<number>(), body.lengthM + body.widthM];
  const isFresh = kept.every((twin) => twin === NONE);
  kept.forEach((twin, lane) => {
    if (twin !== NONE) laneOf.set(twin, lane);
    else for (const other of isFresh ? [lane] : locator.lanesIn(grown(locator.boxes[lane], reachM))) near.add(other);
  });
  const isNew = (lane: number, other: number) => kept[lane] === NONE || kept[other] === NONE;
  const contacts = findContacts(
    paths,
    next,
    [...near].sort((a, b) => a - b),
    body,
    isNew,
  );
  for (const contact of old) {
    const [lane, other] = [laneOf.get(contact.lane), laneOf.get(contact.other)];
    if (lane !== undefined && other !== undefined) contacts.push({ ...contact, lane, other });
  }
  return contacts.sort((a, b) => a.lane - b.lane || a.other - b.other || a.fromM - b.fromM);
}
