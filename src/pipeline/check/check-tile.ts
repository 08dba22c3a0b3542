import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet } from '../../core/geometry/loops.ts';
import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import { findContacts } from '../../roads/conflicts/contacts.ts';
import { LanePaths, PathPose } from '../../roads/conflicts/lane-paths.ts';
import { type Topology, topologyOf } from '../../roads/conflicts/topology.ts';
import type { Stage } from '../../world/built/jobs.ts';
import { DRIVABLE } from './drivable.ts';
import { type Fault, FaultLog, ownerOf } from './fault.ts';
import type { LaneStretch } from './lane-stretches.ts';
import type { PropCopies, Solid } from './solids.ts';
import { countOf, inEqualSteps, type PathSteps, runBetween, stepsOf } from './steps.ts';
import { TestCar } from './test-car.ts';
import { WorldFaces } from './world-faces.ts';

/** Some lanes to drive, and all that lies in the box round them. */
export interface CheckTile {
  box: Box;
  /** In the order of the world's lanes. */
  stretches: LaneStretch[];
  /** The numbers of those that this tile drives. */
  own: number[];
  solids: Solid[];
  props: PropCopies[];
}

/** Faults along lanes, at their joints, and where two lanes meet. Each names its stretch as its lane. */
export type TileFaults = [lanes: Fault[], joints: Fault[], meetings: Fault[]];

/** How far past a stretch its check looks: along the start of a successor, and out to the wheels. */
export const CHECK_MARGIN_M = 5;
/** A joint is driven over this many points of each lane: enough to measure a bend right on it. */
const JOINT_POINTS = 12;
/** A lane shorter than this is a point in `lanes.json`, and has no direction. */
const SHORTEST_LANE_M = 0.0001;
/** A body of no length sweeps a strip with square ends, so a car that has entered a junction is that junction's concern. */
const STRIP = { lengthM: 0, widthM: 2 * DRIVABLE.halfTrackM };
/** The centre lines of two strips that touch are nearer than this. */
const TOUCHING_M = STRIP.widthM + 1;

export const CHECK_STAGE: Stage<CheckTile, TileFaults> = {
  name: 'test drive',
  make(tiles) {
    return tiles.map((tile) => {
      const topology = topologyOf(tile.stretches);
      const faces = new WorldFaces(tile.solids, tile.props, tile.box);
      return [...drive(tile, topology, faces), findUnorderedMeetings(tile, topology)];
    });
  },
};

const nameOf = ({ id, road, junction }: LaneStretch) => ({ id, road, junction });

/** Drives each stretch, and each joint between it and a successor. */
function drive({ stretches, own }: CheckTile, { indexOf }: Topology, faces: WorldFaces): [Fault[], Fault[]] {
  const [onLanes, atJoints] = [new FaultLog(), new FaultLog()];
  const [laneCar, jointCar] = [new TestCar(faces, onLanes), new TestCar(faces, atJoints)];
  const stepped: PathSteps[] = [];
  const stepsAlong = (index: number) => {
    stepped[index] ??= inEqualSteps(stepsOf(stretches[index].points));
    return stepped[index];
  };
  for (const index of own) {
    const { next, isCut } = stretches[index];
    const lane = nameOf(stretches[index]);
    onLanes.lane = atJoints.lane = lane;
    laneCar.drive(stepsAlong(index));
    const tail = stepsAlong(index).subarray(-JOINT_POINTS * 3);
    const [x, y, z] = tail.subarray(-3);
    for (const successor of next) {
      const other = indexOf.get(successor);
      const head = other === undefined ? undefined : stepsAlong(other).subarray(0, JOINT_POINTS * 3);
      if (!head || Math.hypot(head[0] - x, head[1] - y, head[2] - z) > DRIVABLE.maxGapM) {
        atJoints.faults.push({ kind: 'gap', at: [x, y, z], lane, successor, sources: [] });
        continue;
      }
      if (!isCut) measureKink(tail, head, atJoints);
      const across = new Float64Array(tail.length + head.length - 3);
      across.set(head, tail.length - 3);
      across.set(tail);
      jointCar.drive(inEqualSteps(across));
    }
  }
  return [onLanes.faults, atJoints.faults];
}

const headingAt = (steps: PathSteps, i: number) =>
  Math.atan2(steps[i * 3 + 3] - steps[i * 3], steps[i * 3 + 2] - steps[i * 3 + 5]);

function measureKink(tail: PathSteps, head: PathSteps, log: FaultLog): void {
  const [x, y, z] = tail.subarray(-3);
  const kinkDeg = Math.abs(wrapAngle(headingAt(head, 0) - headingAt(tail, countOf(tail) - 2))) / DEG;
  if (Math.min(runBetween(head, 0, 1), runBetween(tail, 0, 1)) < SHORTEST_LANE_M) log.add('kink', x, y, z);
  else if (kinkDeg > DRIVABLE.maxKinkDeg) log.add('kink', x, y, z, kinkDeg);
}

/** Where cars on two lanes could meet, and no junction says who goes first. A pair belongs to the tile of its first lane. */
function findUnorderedMeetings({ stretches, own }: CheckTile, { next, joints }: Topology): Fault[] {
  const isOwn = new Set(own);
  const isUnordered = (a: number, b: number) =>
    stretches[a].junction === undefined || stretches[a].junction !== stretches[b].junction;
  const compared = new Set<number>();
  for (const a of own) {
    const reach = grown(stretches[a].box, TOUCHING_M);
    for (let b = a; b < stretches.length; b++) {
      if (isUnordered(a, b) && boxesMeet(reach, stretches[b].box)) compared.add(a).add(b);
    }
  }
  const ascending = [...compared].sort((a, b) => a - b);
  const paths = new LanePaths(stretches, joints);
  const log = new FaultLog();
  const names = stretches.map(nameOf);
  for (const contact of findContacts(paths, next, ascending, STRIP, (a, b) => isOwn.has(a) && isUnordered(a, b))) {
    const { x, y, z } = paths.poseAt(contact.lane, (contact.fromM + contact.toM) / 2, new PathPose());
    log.lane = names[contact.lane];
    log.add('lanes-meet', x, y, z, undefined, { surface: 'road', owner: ownerOf(names[contact.other]) });
  }
  return log.faults;
}
