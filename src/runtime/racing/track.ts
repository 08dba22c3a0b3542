// Places on a circuit. A station counts the circuit's points from the start line, and may lie between two, or on a later lap.

import type { Xyz } from '../../core/geometry/mutable-vector.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { clamp, length2, lerp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';

/** One lap, or a stage. It is plain data, and `racing.json` holds the same. */
export interface Circuit {
  /** Whether the last point leads on to the first. A stage does not. */
  closed: boolean;
  /** Along the middle of the track, seen from above. */
  lengthM: number;
  /** The middle of the track at even steps, from the start line on. */
  points: Vec3[];
  /** At each point, the width between the track limits, and the rise per metre to the right. */
  widthsM: number[];
  crossSlopes: number[];
  /** How far from the start line each sector ends. The last ends at the finish. */
  sectorsM: number[];
  /** Where the middle of each car stands, from pole back. */
  grid: { at: Vec3; headingDeg: number }[];
}

export interface TrackPlace {
  station: number;
  /** From the middle of the track. */
  rightM: number;
}

/** A car that is this much farther from its last place than the track is wide has been moved. */
const LOST_M = 40;

export class Track {
  readonly circuit: Circuit;
  /** How many steps it has from start to finish, and their length. */
  readonly steps: number;
  readonly stepM: number;
  /** At each point, the unit vector to the right. */
  readonly rightsX: number[];
  readonly rightsZ: number[];
  readonly #axes: number[][];

  constructor(circuit: Circuit) {
    const { points, closed, lengthM } = circuit;
    if (!(points?.length > 3 && lengthM > 0)) {
      const cure = 'Pass what `circuitOf` returns, or the parsed racing.json of a build.';
      throw new InputError({ cause: 'This circuit has no track.', cure });
    }
    this.circuit = circuit;
    this.steps = points.length - (closed ? 0 : 1);
    this.stepM = lengthM / this.steps;
    this.#axes = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
    const chords = points.map((_, i) => {
      const [a, b] = [points[this.indexOf(i - 1)], points[this.indexOf(i + 1)]];
      return { x: b[0] - a[0], z: b[2] - a[2] };
    });
    this.rightsX = chords.map(({ x, z }) => -z / length2(x, z));
    this.rightsZ = chords.map(({ x, z }) => x / length2(x, z));
  }

  stationOf(distanceM: number): number {
    return distanceM / this.stepM;
  }

  /** The point of a whole station. */
  indexOf(station: number): number {
    return this.circuit.closed
      ? station - this.steps * Math.floor(station / this.steps)
      : clamp(station, 0, this.steps);
  }

  /** Reads a list that has a value for each point. */
  valueAt(values: ArrayLike<number>, station: number): number {
    const whole = Math.floor(station);
    return lerp(values[this.indexOf(whole)], values[this.indexOf(whole + 1)], station - whole);
  }

  /** From one station to another, the shorter way round. */
  aheadM(from: number, to: number): number {
    const laps = this.circuit.closed ? Math.round((to - from) / this.steps) : 0;
    return (to - from - laps * this.steps) * this.stepM;
  }

  poseAt(station: number, rightM: number, out = { x: 0, y: 0, z: 0, headingRad: 0 }) {
    const rightX = this.valueAt(this.rightsX, station);
    const rightZ = this.valueAt(this.rightsZ, station);
    out.x = this.valueAt(this.#axes[0], station) + rightM * rightX;
    out.y = this.valueAt(this.#axes[1], station) + rightM * this.valueAt(this.circuit.crossSlopes, station);
    out.z = this.valueAt(this.#axes[2], station) + rightM * rightZ;
    out.headingRad = Math.atan2(rightZ, rightX);
    return out;
  }

  /** The station that is nearest to a place, within half a lap of `near`. */
  nearest({ x, y, z }: Xyz, near: number): number {
    let [best, leastM2] = [0, Infinity];
    for (const [i, point] of this.circuit.points.entries()) {
      const awayM2 = (point[0] - x) ** 2 + (point[1] - y) ** 2 + (point[2] - z) ** 2;
      if (awayM2 < leastM2) [best, leastM2] = [i, awayM2];
    }
    return near + this.stationOf(this.aheadM(near, best));
  }

  /** Moves a place along with a car. It says whether the car was far from it, and had to be sought. */
  follow(place: TrackPlace, position: Xyz): boolean {
    const [xs, , zs] = this.#axes;
    const awayM = length2(position.x - this.valueAt(xs, place.station), position.z - this.valueAt(zs, place.station));
    const isLost = awayM > LOST_M + this.valueAt(this.circuit.widthsM, place.station);
    if (isLost) place.station = this.nearest(position, place.station);
    for (let round = 0; round < 8; round++) {
      const dx = position.x - this.valueAt(xs, place.station);
      const dz = position.z - this.valueAt(zs, place.station);
      const rightX = this.valueAt(this.rightsX, place.station);
      const rightZ = this.valueAt(this.rightsZ, place.station);
      const aheadM = dx * rightZ - dz * rightX;
      place.rightM = dx * rightX + dz * rightZ;
      place.station += aheadM / this.stepM;
      if (!this.circuit.closed) place.station = clamp(place.station, 0, this.steps);
      if (Math.abs(aheadM) < 0.005) break;
    }
    return isLost;
  }
}
