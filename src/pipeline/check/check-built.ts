import type { Vec3 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { type Divided, inOneGo } from '../../world/built/divided.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import { describeFaults } from './describe-faults.ts';
import { divideDriving } from './drive-lanes.ts';
import { type Fault, FaultLog } from './fault.ts';
import { groupByPlace } from './group-faults.ts';
import { findEndsWithoutExit } from './lane-ends.ts';
import { findUnorderedMeetings } from './lane-meetings.ts';
import { type Solids, WorldFaces } from './world-faces.ts';

export type Checked = Pick<BuiltWorld, 'world' | 'lanes' | 'junctions'> & Solids;

/** A point beyond any world is as good as infinite, and the drive to it would never end. */
const isPlace = (point: Vec3) => point.every((value) => Math.abs(value) <= 2 * MAX_COORDINATE_M);

function soundLanes(lanes: readonly Lane[], log: FaultLog): Lane[] {
  return lanes.filter((lane) => {
    if (lane.points.length > 1 && lane.points.every(isPlace)) return true;
    log.lane = lane;
    log.add('non-finite', ...(lane.points.find(isPlace) ?? [0, 0, 0]));
    return false;
  });
}

export function divideFaults(built: Checked): Divided<Fault[], Fault[]> {
  const log = new FaultLog();
  const lanes = soundLanes(built.lanes, log);
  log.lane = undefined;
  const driving = divideDriving(lanes, new WorldFaces(built, log));
  return {
    ...driving,
    join(shares) {
      const ofGraph = new FaultLog();
      findEndsWithoutExit(built.world, lanes, built.junctions, ofGraph);
      findUnorderedMeetings(lanes, ofGraph);
      return [log.faults, driving.join(shares), ofGraph.faults].flat();
    },
  };
}

/** Every fault, before those of one place are told as one. */
export const findFaults = (built: Checked) => inOneGo(divideFaults(built));

/** One error for each place that has faults. Two roads that `known` says cross without a junction get no second one. */
export function errorsOf(faults: readonly Fault[], known: readonly Diagnostic[] = []): Diagnostic[] {
  const crossings = known.filter(({ code, severity }) => code === 'crossing-without-junction' && severity === 'error');
  const isTold = ({ kind, lane, sources }: Fault) =>
    kind === 'lanes-meet' &&
    crossings.some(({ ids }) => ids.includes(lane?.road ?? '') && ids.includes(sources[0].owner.id));
  return groupByPlace(faults.filter((fault) => !isTold(fault))).map(describeFaults);
}

/** Drives every lane and every joint of a built world on its own triangles. Gives one error for each place that fails. */
export const checkBuilt = (built: Checked) => errorsOf(findFaults(built));
