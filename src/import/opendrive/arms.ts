// The ends of streets at a junction, and the lanes on them that its paths must keep off.

import { flattened } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { aheadOf, rightOf, shifted } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { DriveOn } from './source-lane.ts';
import type { StrandPose } from './strands.ts';
import { strandsOf } from './strands.ts';
import type { Street } from './streets.ts';

/** One end of a street at a junction. */
export interface StreetEnd {
  street: Street;
  atEnd: boolean;
  /** The station at its mouth. What lies beyond is the junction's. */
  mouth: number;
}

export const mouthOf = ({ street, mouth }: StreetEnd) => street.stations[mouth];

const FARTHEST_M = 120;
const PROBE_STEP_M = 0.5;
/** A car's corners in a bend reach this far from its path, and another's side this far from the middle of its lane. */
const SWEPT_M = { path: 1.15, lane: 1 };
const MOST_RISE_M = 2;

/** The middles of the lanes near some ends. */
export class ArmLanes {
  readonly #index: BoxIndex<{ end: StreetEnd; atM: number; pose: StrandPose }>;

  constructor(ends: readonly StreetEnd[], driveOn: DriveOn) {
    const middles = flattened(ends, (end) => {
      const { street } = end;
      return flattened(street.stations, ({ atM }, i) => {
        if (Math.abs(atM - mouthOf(end).atM) > FARTHEST_M) return [];
        const strands = street.ways.flatMap((way) => strandsOf(street, i, i, way, driveOn));
        return strands.map(({ start }) => ({ end, atM, pose: start }));
      });
    });
    this.#index = new BoxIndex(middles, ({ pose }) => boxOf([pose]));
  }

  /** The places on lanes that lie beside a point, within `apartM`. */
  at(point: Point & { y: number }, apartM: number) {
    return this.#index
      .near(point.x, point.z, apartM)
      .filter(
        ({ pose }) =>
          Math.abs(aheadOf(pose, point)) < 0.6 &&
          Math.abs(rightOf(pose, point)) < apartM &&
          Math.abs(pose.y - point.y) < MOST_RISE_M,
      );
  }

  /** The ends over whose own lanes, beyond their mouths, a car on a path would sweep. */
  sweptBy(path: Path, y: number): StreetEnd[] {
    return subdivided([0, path.lengthM], PROBE_STEP_M).flatMap((alongM) =>
      [-1, 1].flatMap((side) =>
        this.at({ ...shifted(path.at(alongM), 0, side * SWEPT_M.path), y }, SWEPT_M.lane).flatMap(({ end, atM }) =>
          (end.atEnd ? -1 : 1) * (atM - mouthOf(end).atM) >= 0 ? end : [],
        ),
      ),
    );
  }
}
