import type { Xyz } from '../../core/geometry/mutable-vector.ts';
import { lerp } from '../../core/geometry/vector.ts';
import type { Circuit } from './track.ts';
import { Track, type TrackPlace } from './track.ts';

/** A lap that has been driven to its end. */
export interface LapTime {
  timeS: number;
  sectorsS: number[];
  /** Whether some part of the car stayed within the track limits all the way. */
  clean: boolean;
}

/** What a timer must know of its car. */
export interface LapTimerOptions {
  /** 1.8 by default. */
  widthM?: number;
}

/** A car that turns up this far ahead of where it left the track has taken a short cut. */
const SHORT_CUT_M = 150;

/**
 * Times one car round a circuit, from where it first is. The first lap runs from the first update, as from a standing start.
 *
 * @example
 * ```js fragment
 * import { LapTimer } from 'roadloom/query';
 * const timer = new LapTimer(circuit);
 * const lap = timer.update(car.position, timeS);
 * ```
 */
export class LapTimer {
  readonly laps: LapTime[] = [];
  /** The times of the sectors of the present lap, so far. */
  sectorsS: number[] = [];
  /** Whether all of the car is beyond the track limits. */
  offTrack = false;

  readonly #track: Track;
  readonly #halfWidthM: number;
  readonly #place: TrackPlace = { station: 0, rightM: 0 };
  #isClean = true;
  #timeS = Number.NaN;
  #sectorFromS = 0;

  constructor(circuit: Circuit, { widthM = 1.8 }: LapTimerOptions = {}) {
    this.#track = new Track(circuit);
    this.#halfWidthM = widthM / 2;
  }

  /** How far the car has come since the start line, over all laps. On the grid it is below 0. */
  get progressM(): number {
    return this.#place.station * this.#track.stepM;
  }

  /** How far the car is to the right of the middle of the track. */
  get rightM(): number {
    return this.#place.rightM;
  }

  /** The quickest clean lap. */
  get best(): LapTime | undefined {
    return this.laps.filter(({ clean }) => clean).sort((a, b) => a.timeS - b.timeS)[0];
  }

  /** Call it each step, with the time on any clock. Returns the lap that this step ended, if any. */
  update(position: Xyz, timeS: number): LapTime | undefined {
    const [track, place] = [this.#track, this.#place];
    const { lengthM, sectorsM, widthsM, closed } = track.circuit;
    const isFirst = Number.isNaN(this.#timeS);
    if (isFirst) [place.station, this.#sectorFromS] = [track.nearest(position, 0), timeS];
    const [beforeM, beforeS] = [this.progressM, isFirst ? timeS : this.#timeS];
    // After a short cut it has still to drive the lap that it cut.
    if (track.follow(place, position) && closed && this.progressM > beforeM + SHORT_CUT_M) place.station -= track.steps;
    this.#timeS = timeS;
    this.offTrack = Math.abs(place.rightM) - this.#halfWidthM > track.valueAt(widthsM, place.station) / 2;
    this.#isClean &&= !this.offTrack;

    for (;;) {
      const lineM = this.laps.length * lengthM + sectorsM[this.sectorsS.length];
      if (this.progressM < lineM) return undefined;
      const atS = beforeM < lineM ? lerp(beforeS, timeS, (lineM - beforeM) / (this.progressM - beforeM)) : timeS;
      this.sectorsS.push(atS - this.#sectorFromS);
      this.#sectorFromS = atS;
      if (this.sectorsS.length < sectorsM.length) continue;
      const lap = { timeS: this.sectorsS.reduce((a, b) => a + b), sectorsS: this.sectorsS, clean: this.#isClean };
      this.laps.push(lap);
      [this.sectorsS, this.#isClean] = [[], true];
      return lap;
    }
  }
}
