/**
 * Takes the lanes of a junction, and works out where each meets the others and which of them yields.
 *
 * 1. Sweep a car's box along each lane, and find where two boxes overlap by the separating axis test (`contacts.ts`).
 * 2. Class each contact as crossing, merging or diverging.
 * 3. Settle each pair by the rules of the road (`right-of-way.ts`).
 */

import type { Junction, JunctionArm, Lane, LaneGraph, Meeting } from '../../world/built/lanes.ts';
import { findContacts, type LaneContact } from './contacts.ts';
import { LanePaths, PathPose } from './lane-paths.ts';
import { type ConflictingPath, yields } from './right-of-way.ts';
import type { VehiclePlan } from './swept-boxes.ts';
import { type Topology, topologyOf } from './topology.ts';

/** The car that `meets` is measured for. */
const STANDARD_CAR: VehiclePlan = { lengthM: 4.4, widthM: 1.8 };
/** A contact this near to the ends of both lanes is at their ends. */
const AT_END_M = 1;

const areTwo = (lane: number, other: number) => lane !== other;

/** Fills `conflicts`, `yieldsTo` and `meets` of every junction's lanes. Stretches are those of the cars' centres. */
export function resolveConflicts(graph: LaneGraph): void {
  const byId = new Map(graph.lanes.map((lane) => [lane.id, lane]));
  const lanesOf = (ids: string[]) => ids.flatMap((id) => byId.get(id) ?? []);
  for (const junction of graph.junctions) {
    const incoming = lanesOf(junction.arms.flatMap((arm) => arm.incoming));
    resolveJunction(junction, lanesOf(junction.lanes), incoming, graph.driveOn);
  }
}

function resolveJunction(junction: Junction, lanes: Lane[], incoming: Lane[], driveOn: LaneGraph['driveOn']): void {
  for (const lane of lanes) Object.assign(lane, { conflicts: [], yieldsTo: [], meets: [] });
  if (lanes.length < 2) return;
  const topology = topologyOf(lanes);
  const paths = new LanePaths(lanes, topology.joints);
  const sources = sourcesOf(junction, lanes, incoming, topology);
  const approach = (index: number, meetsAtM: number): ConflictingPath => ({
    lane: lanes[index],
    arm: sources[index].arm,
    headingRad: paths.poseAt(index, 0, new PathPose()).headingRad,
    meetsAtM,
  });
  const contacts = findContacts(paths, topology.next, [...lanes.keys()], STANDARD_CAR, areTwo);
  for (const contact of contacts.sort((a, b) => a.lane - b.lane || a.other - b.other || a.fromM - b.fromM)) {
    const [lane, other] = [lanes[contact.lane], lanes[contact.other]];
    const kind = kindOf(contact, lanes, paths, sources);
    lane.meets?.push(meeting(other, kind, contact.fromM, contact.toM, contact.otherFromM, contact.otherToM));
    other.meets?.push(meeting(lane, kind, contact.otherFromM, contact.otherToM, contact.fromM, contact.toM));
    if (kind === 'diverging' || lane.conflicts?.includes(other.id)) continue;
    lane.conflicts?.push(other.id);
    other.conflicts?.push(lane.id);
    const [own, others] = [approach(contact.lane, contact.fromM), approach(contact.other, contact.otherFromM)];
    if (yields(own, others, junction.control, driveOn)) lane.yieldsTo?.push(other.id);
    else other.yieldsTo?.push(lane.id);
  }
}

interface LaneOrigin {
  arm?: JunctionArm;
  /** The lanes that lead straight into this one. */
  previous: Lane[];
}

function sourcesOf(junction: Junction, lanes: Lane[], incoming: Lane[], { indexOf }: Topology): LaneOrigin[] {
  const sources = lanes.map((): LaneOrigin => ({ previous: [] }));
  const follow = (from: Lane, arm: JunctionArm | undefined) => {
    for (const index of from.next.flatMap((id) => indexOf.get(id) ?? [])) {
      const source = sources[index];
      source.arm ??= arm;
      if (source.previous.push(from) === 1) follow(lanes[index], arm);
    }
  };
  for (const lane of incoming) {
    const arm = junction.arms.find((candidate) => candidate.incoming.includes(lane.id));
    follow(lane, arm);
  }
  return sources;
}

function kindOf(contact: LaneContact, lanes: Lane[], paths: LanePaths, sources: LaneOrigin[]): Meeting['kind'] {
  const { lane, other } = contact;
  const atEnds = Math.max(paths.lengthM[lane] - contact.toM, paths.lengthM[other] - contact.otherToM) < AT_END_M;
  if (atEnds && lanes[lane].next.some((id) => lanes[other].next.includes(id))) return 'merging';
  const atStarts = Math.max(contact.fromM, contact.otherFromM) < AT_END_M;
  const oneSource = sources[lane].previous.some((from) => sources[other].previous.includes(from));
  return atStarts && oneSource ? 'diverging' : 'crossing';
}

const toCm = (metres: number) => Math.round(metres * 100) / 100;

function meeting(
  other: Lane,
  kind: Meeting['kind'],
  fromM: number,
  toM: number,
  otherFromM: number,
  otherToM: number,
): Meeting {
  return {
    lane: other.id,
    kind,
    fromM: toCm(fromM),
    toM: toCm(toM),
    otherFromM: toCm(otherFromM),
    otherToM: toCm(otherToM),
  };
}
