import { MAX_COORDINATE_M } from '../document/limits.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { type Divided, inOneGo } from '../model/divided.ts';
import type { Lane } from '../model/lanes.ts';
import { describeFaults } from './describe-faults.ts';
import { divideDriving } from './drive-lanes.ts';
import { type Fault, FaultLog } from './fault.ts';
import { groupByPlace } from './group-faults.ts';
import { findEndsWithoutExit } from './lane-ends.ts';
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
      const ends = new FaultLog();
      findEndsWithoutExit(built.world, lanes, built.junctions, ends);
      return [log.faults, driving.join(shares), ends.faults].flat();
    },
  };
}

/** Every fault, before those of one place are told as one. */
export const findFaults = (built: Checked) => inOneGo(divideFaults(built));

/** One error for each place that has faults. */
export const errorsOf = (faults: readonly Fault[]): Diagnostic[] => groupByPlace(faults).map(describeFaults);

/** Drives every lane and every joint of a built world on its own triangles. Gives one error for each place that fails. */
export const checkBuilt = (built: Checked) => errorsOf(findFaults(built));
