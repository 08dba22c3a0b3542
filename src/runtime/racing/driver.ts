// An opponent. Alone it follows the racing line, and so takes up the whole track. To pass or be passed it moves over to the
// best line within one half. Two cars run side by side only once each is in its own half; until then the one behind follows.
// A car that no driver steers, such as the player's, keeps no such rule, and is avoided by where it really is.

import { clamp, distance, lerp } from '../../core/geometry/vector.ts';
import { type Drivable, lookAheadM, pedalFor, REACTION_S, steerToward } from '../control/autopilot.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';
import type { RaceLines } from './race-lines.ts';
import { CLEAR_SHARE } from './race-lines.ts';
import type { TrackPlace } from './track.ts';

/** The left half of the track, the racing line, or the right half. */
type Side = -1 | 0 | 1;

/** A car on the track, as the drivers see it. */
export interface Rival extends TrackPlace {
  car: Drivable;
  /** How fast it is moving to the right. */
  acrossMps: number;
  driver?: Driver;
}

/** Behind another car it keeps so many car lengths and seconds, and enough room to shed their difference in speed. */
const FOLLOW = { cars: 1.6, timeS: 0.3, brakingMps2: 3.5 };
/** It keeps farther from a car that it cannot foresee, which also leaves it room to steer round one that has stopped. */
const WARY_CARS = 1.5;
/** It starts a pass from this many times its following distance, and gives it up at the second. */
const PASS_GAPS = { start: 1.4, end: 2.2 };
/** How fast it moves across, in car widths a second. */
const ACROSS_PER_S = 0.75;
/** The share of its speed that it keeps while it moves across, and while a quicker car is passing. */
const EASED = { moving: 0.96, passed: 0.93 };
const PASS_S = 8;
const CREEP_MPS = 2.5;

/** Where across the track a car will be, if it goes on as it does for this long. */
const FORESIGHT_S = 1;
const soonRightM = ({ rightM, acrossMps }: Rival) => rightM + FORESIGHT_S * acrossMps;

export class Driver {
  /** Its share of the speeds of the lines. */
  readonly pace: number;
  /** Where it means to be, and how far from the racing line toward a half it has come, from -1 to 1. */
  #side: Side;
  #share: number;
  /** Beside a car that no driver steers, it keeps at least `leastM` toward `side` of the middle, whatever its line does. */
  readonly #berth = { side: 0, leastM: -Infinity };
  readonly #race: RaceLines;
  readonly #target = { x: 0, y: 0, z: 0, headingRad: 0 };
  readonly #input = { throttle: 0, brake: 0, steer: 0 };

  /** It starts in the half in which it stands. */
  constructor(race: RaceLines, pace: number, rightM: number) {
    this.#race = race;
    this.pace = pace;
    this.#side = Math.sign(rightM) as Side;
    this.#share = this.#side;
  }

  /** The half that it has wholly moved into, or 0 while it may be anywhere. */
  get half(): Side {
    return this.#share === this.#side ? this.#side : 0;
  }

  /** The input for its car's next step. */
  drive(own: Rival, all: readonly Rival[]): VehicleInput {
    const { track } = this.#race;
    const speedMps = Math.max(0, own.car.speedMps);
    const soon = own.station + track.stationOf(REACTION_S * speedMps);
    this.#choose(own, all, soon);
    const isMoving = this.#moveAcross(own);
    this.#giveBerth(own, all);

    const onLinesMps = Math.min(this.#lineMps(this.#side, soon), this.#lineMps(Math.sign(this.#share), soon));
    let wantedMps = this.half === 0 ? Math.min(onLinesMps, this.#lineMps(0, soon)) : onLinesMps;
    // A berth runs beside the middle of the track, and so is about as slow as that.
    const hasBerth = this.#berth.leastM > -Infinity;
    if (hasBerth) wantedMps = Math.min(wantedMps, this.pace * track.valueAt(this.#race.middleMps, soon));
    if (isMoving || hasBerth) wantedMps *= EASED.moving;
    const freeMps = wantedMps;
    for (const other of all) {
      if (other === own) continue;
      wantedMps = Math.min(wantedMps, this.#behindMps(own, other));
      if (this.half !== 0 && this.#isPassing(other, own, PASS_GAPS.start))
        wantedMps = Math.min(wantedMps, EASED.passed * freeMps);
    }
    const aim = own.station + track.stationOf(lookAheadM(speedMps));
    const pedal = wantedMps < 0.3 ? -1 : pedalFor(own.car, wantedMps);
    this.#input.steer = steerToward(own.car, track.poseAt(aim, this.#rightM(aim), this.#target));
    this.#input.throttle = Math.max(0, pedal);
    this.#input.brake = Math.max(0, -pedal);
    return this.#input;
  }

  #lineMps(side: number, station: number): number {
    const { track, lines } = this.#race;
    // A stage's line starts from rest.
    return this.pace * track.valueAt(lines[side + 1].speedsMps, track.circuit.closed ? station : Math.max(1, station));
  }

  #onLineM(station: number, share: number): number {
    const { track, lines } = this.#race;
    const halfM = track.valueAt(lines[share < 0 ? 0 : 2].rightsM, station);
    return lerp(track.valueAt(lines[1].rightsM, station), halfM, Math.abs(share));
  }

  /** How far right of the middle it means to be at a station. */
  #rightM(station: number): number {
    const { side, leastM } = this.#berth;
    const lineM = this.#onLineM(station, this.#share);
    if (leastM === -Infinity) return lineM;
    return side * Math.min(Math.max(side * lineM, leastM), this.#race.track.valueAt(this.#race.roomM, station));
  }

  /** How far behind `ahead` a car should be. */
  #followingM(behind: Rival, ahead: Rival): number {
    const [ownMps, otherMps] = [Math.max(0, behind.car.speedMps), Math.max(0, ahead.car.speedMps)];
    const sheddingM = Math.max(0, ownMps ** 2 - otherMps ** 2) / (2 * FOLLOW.brakingMps2);
    return this.#leastGapM(ahead) + FOLLOW.timeS * ownMps + sheddingM;
  }

  #leastGapM({ driver }: Rival): number {
    return (FOLLOW.cars + (driver ? 0 : WARY_CARS)) * this.#race.car.lengthM;
  }

  /** Whether two cars are within so many following distances of each other. */
  #areNear(a: Rival, b: Rival, gaps: number): boolean {
    const aheadM = this.#race.track.aheadM(a.station, b.station);
    return Math.abs(aheadM) < gaps * (aheadM > 0 ? this.#followingM(a, b) : this.#followingM(b, a));
  }

  /** Whether one car is quicker than another, and close behind or beside it. A car with no driver is judged by its speed. */
  #isPassing(quick: Rival, slow: Rival, gaps: number): boolean {
    if (!quick.driver || this.#hasPassed(quick, slow)) return false;
    const isQuicker = slow.driver
      ? quick.driver.pace > slow.driver.pace
      : slow.car.speedMps < quick.driver.#passingMps(slow);
    return isQuicker && this.#areNear(quick, slow, gaps);
  }

  /** The speed that it can keep off its line, over the length of a pass. It does not go round a car that it would then hold up. */
  #passingMps({ station, car }: Rival): number {
    const { track, middleMps } = this.#race;
    let leastMps = Infinity;
    for (let inS = 0; inS <= PASS_S; inS++)
      leastMps = Math.min(
        leastMps,
        track.valueAt(middleMps, station + track.stationOf(inS * Math.max(0, car.speedMps))),
      );
    return EASED.moving * this.pace * leastMps;
  }

  #choose(own: Rival, all: readonly Rival[], soon: number): void {
    const { track, narrows } = this.#race;
    const gaps = this.#side === 0 ? PASS_GAPS.start : PASS_GAPS.end;
    let wanted: Side = 0;
    let nearestM = Infinity;
    for (const other of all) {
      const apartM = Math.abs(track.aheadM(own.station, other.station));
      if (other === own || apartM >= nearestM) continue;
      const isBeside = !other.driver && this.#isAbreast(own, other);
      if (!isBeside && !this.#isPassing(own, other, gaps) && !this.#isPassing(other, own, gaps)) continue;
      nearestM = apartM;
      wanted = this.#sideToward(own, other, apartM);
    }
    if (track.valueAt(narrows, own.station) > 0) wanted = 0;
    if (wanted === this.#side || own.car.speedMps > this.#lineMps(wanted, soon) / EASED.moving) return;
    for (const other of this.#side === 0 ? [] : all) {
      if (other === own || !this.#areNear(own, other, 1)) continue;
      // To leave its half is to take up the other too, so that must be free. It sees a pass of the player through.
      if (other.driver ? this.half !== 0 && other.driver.half !== this.half : this.#isClosingOn(own, other)) return;
    }
    this.#side = wanted;
  }

  #hasPassed(own: Rival, other: Rival): boolean {
    return this.#race.track.aheadM(other.station, own.station) > FOLLOW.cars * this.#race.car.lengthM;
  }

  #isClosingOn(own: Rival, other: Rival): boolean {
    const isFaster = own.car.speedMps > other.car.speedMps + CREEP_MPS;
    return this.#isAbreast(own, other) || (isFaster && !this.#hasPassed(own, other));
  }

  #isAbreast(own: Rival, other: Rival): boolean {
    return Math.abs(this.#race.track.aheadM(own.station, other.station)) < FOLLOW.cars * this.#race.car.lengthM;
  }

  /** The half to take for a pass. The car that is passed keeps its half, or takes the nearer, and the other goes round it. */
  #sideToward(own: Rival, other: Rival, apartM: number): Side {
    const nearer = own.rightM < 0 ? -1 : 1;
    if (other.driver) {
      if (other.driver.pace > this.pace)
        return this.#side || (other.driver.#side ? (-other.driver.#side as Side) : nearer);
      return other.driver.#side ? (-other.driver.#side as Side) : this.#side;
    }
    if (apartM < FOLLOW.cars * this.#race.car.lengthM) return own.rightM < other.rightM ? -1 : 1;
    const isInTheMiddle = Math.abs(other.rightM) < this.#race.car.widthM / 4;
    return isInTheMiddle ? this.#side || nearer : other.rightM < 0 ? 1 : -1;
  }

  /** Moves toward its side, and says whether it is still on its way. */
  #moveAcross({ station }: Rival): boolean {
    const { widthM } = this.#race.car;
    const toward = Math.sign(this.#share) || this.#side;
    const spanM = Math.max(widthM, Math.abs(this.#onLineM(station, toward) - this.#onLineM(station, 0)));
    const [most, left] = [(ACROSS_PER_S * widthM * STEP_S) / spanM, this.#side - this.#share];
    this.#share = Math.abs(left) <= most ? this.#side : this.#share + Math.sign(left) * most;
    return left !== 0;
  }

  /** Widens its berth toward what the cars with no driver need, or lets it go. */
  #giveBerth(own: Rival, all: readonly Rival[]): void {
    const { track, car, roomM } = this.#race;
    const [berth, mostM] = [this.#berth, 2 * ACROSS_PER_S * car.widthM * STEP_S];
    if (berth.leastM === -Infinity) berth.side = this.#side;
    let wantedM = -Infinity;
    for (const other of berth.side !== 0 && berth.side === this.#side ? all : []) {
      if (other.driver || this.#hasPassed(own, other) || !this.#areNear(own, other, PASS_GAPS.end)) continue;
      const otherM = Math.max(berth.side * other.rightM, berth.side * soonRightM(other));
      wantedM = Math.max(wantedM, otherM + car.widthM * (1 + CLEAR_SHARE));
    }
    const fromM =
      wantedM === -Infinity ? berth.leastM : Math.max(berth.leastM, Math.min(wantedM, berth.side * own.rightM));
    const ownRoomM = track.valueAt(roomM, own.station);
    berth.leastM = Math.min(clamp(wantedM, fromM - mostM, fromM + mostM), ownRoomM);
    if (berth.leastM < -ownRoomM) berth.leastM = -Infinity;
  }

  /** The speed at which it keeps its distance from another car, if that is ahead and in its way. */
  #behindMps(own: Rival, other: Rival): number {
    const { track, car, narrows } = this.#race;
    const aheadM = track.aheadM(own.station, other.station);
    // Squeezed by a car with no driver, it backs out unless it is well ahead.
    if (aheadM <= (other.driver ? 0 : -car.lengthM / 2)) return Infinity;
    let leastMps = 0;
    if (other.driver) {
      if (this.half * other.driver.half < 0 && track.valueAt(narrows, other.station) === 0) return Infinity;
    } else if (this.#side !== 0 || other.car.speedMps < CREEP_MPS) {
      // The racing line sweeps from side to side, so on that it is clear only of a car that stands still.
      const clearM = car.widthM * (1 + CLEAR_SHARE / 3);
      const meantM = this.#rightM(other.station);
      const willBeClear = Math.min(Math.abs(meantM - other.rightM), Math.abs(meantM - soonRightM(other))) > clearM;
      if (willBeClear && Math.abs(own.rightM - other.rightM) > clearM) return Infinity;
      if (willBeClear && aheadM > 1.2 * car.lengthM) leastMps = CREEP_MPS;
    }
    // On the inside of a hairpin, two cars are nearer than their stations are.
    const gapM = aheadM < 5 * car.lengthM ? Math.min(aheadM, distance(own.car.position, other.car.position)) : aheadM;
    const spareM = gapM - this.#leastGapM(other) - FOLLOW.timeS * Math.max(0, own.car.speedMps);
    const otherMps = Math.max(0, other.car.speedMps);
    const keepingMps = spareM > 0 ? Math.sqrt(otherMps ** 2 + 2 * FOLLOW.brakingMps2 * spareM) : otherMps + spareM / 2;
    return Math.max(leastMps, keepingMps);
  }
}
