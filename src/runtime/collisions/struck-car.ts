import { Vector } from '../../core/geometry/mutable-vector.ts';
import { clamp, distance, wrapAngle } from '../../core/geometry/vector.ts';
import type { InTheWay } from '../control/autopilot.ts';
import { type LaneSource, lanesById, RoamingPilot } from '../control/roaming-pilot.ts';
import type { GroundSurface } from '../ground/surface.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import type { LooseCar, Traffic } from '../traffic/public.ts';
import { rideHeightOf } from '../vehicle/spec.ts';
import { Vehicle } from '../vehicle/vehicle.ts';
import type { Mover } from './impact.ts';
import type { SolidProp } from './solids.ts';
import { standing, type Tumbling } from './tumbling.ts';

/** A blow that changes its speed by less than the first does not make a driver stop. One over the second wrecks the car. */
const BLOW_MPS = { noticed: 2.5, wrecks: 9 };
const DAZED_S = 4;
/** It drives back only from this near to a lane, and this nearly along it. */
const LOST = { apartM: 6, askewRad: 1.2 };
const DRIVING_BACK_MPS = 4;
const UPRIGHT = 0.8;
const ASLEEP_AFTER_S = 1;
const STILL_MPS = 0.1;
const BRAKED = { brake: 1 };
const SIGHT_M = 80;
const POWER_W_PER_KG = 50;

function lanesOf(traffic: Traffic): LaneSource {
  return {
    get lanes() {
      return traffic.graph;
    },
    surface: {
      sample: () => false,
      nearestLane(x, y, z, hit) {
        if (traffic.graph.lanes.length === 0) return undefined;
        const { lane, distanceM } = traffic.nearestLane({ x, y, z });
        hit.distanceM = distanceM;
        return lanesById(traffic.graph).get(lane);
      },
    },
  };
}

/** A car of the traffic or a parked one, from when it is hit. It is a `Vehicle`, as the player's is. */
export class StruckCar {
  readonly vehicle: Vehicle;
  /** What it is in the traffic, or else the prop that it is drawn as. */
  readonly loose: LooseCar | undefined;
  readonly prop: Tumbling | undefined;
  /** How long it has been at rest, and how long since the last blow. */
  stillS = 0;
  calmS = 0;
  #blowMps = 0;
  #pilot: RoamingPilot | undefined;
  #isLost = false;

  constructor(ground: GroundSurface, mover: Mover, source: { loose: LooseCar } | { solid: SolidProp }) {
    const { x, y, z, headingRad, lengthM, widthM, heightM, massKg } = mover;
    this.loose = 'loose' in source ? source.loose : undefined;
    this.prop = 'solid' in source ? standing(source.solid) : undefined;
    const spec = { lengthM, widthM, heightM, massKg, powerW: POWER_W_PER_KG * massKg, grip: 0.9, assist: 0 };
    this.vehicle = new Vehicle(ground, { x, y, z, headingRad, speedMps: this.loose?.speedMps, ...spec });
  }

  /** Whether its driver is on the way back to a lane. */
  get isDriving(): boolean {
    return this.#pilot !== undefined;
  }

  noteBlow(changeMps: number): void {
    this.#blowMps = Math.max(this.#blowMps, changeMps);
    this.stillS = this.calmS = 0;
    if (changeMps > BLOW_MPS.noticed) this.#pilot = undefined;
    this.#isLost = false;
  }

  step(traffic: Traffic | undefined, player: () => InTheWay): void {
    const { vehicle } = this;
    const isReady = this.#blowMps < BLOW_MPS.noticed || (this.calmS > DAZED_S && this.#blowMps < BLOW_MPS.wrecks);
    if (traffic && this.loose && isReady && !this.#pilot && !this.#isLost) this.#driveBack(traffic, player);
    const input = this.#pilot?.drive(vehicle) ?? BRAKED;
    this.calmS += STEP_S;
    this.stillS = new Vector().copy(vehicle.velocity).size() < STILL_MPS ? this.stillS + STEP_S : 0;
    if (this.stillS < ASLEEP_AFTER_S || this.#pilot) vehicle.step(input);
    else vehicle.drawBetweenSteps(1);
  }

  /** Writes where it is drawn to what stands for it. */
  show(share: number): void {
    const { vehicle, loose, prop } = this;
    const { forward, right, up, headingRad, speedMps } = vehicle;
    if (this.stillS < ASLEEP_AFTER_S) vehicle.drawBetweenSteps(share);
    const { x, y, z } = new Vector().copy(vehicle.drawnPosition).add(up, -rideHeightOf(vehicle.spec));
    prop?.position.set(x, y, z);
    prop?.rotation.copy(vehicle.drawnRotation);
    const [pitchRad, rollRad] = [Math.asin(clamp(forward.y, -1, 1)), Math.atan2(-right.y, up.y)];
    if (loose) Object.assign(loose, { x, y, z, headingRad, pitchRad, rollRad, speedMps });
  }

  #driveBack(traffic: Traffic, player: () => InTheWay): void {
    const { position, headingRad, up, speedMps } = this.vehicle;
    const avoids = () => [player(), ...traffic.carsNear(position, SIGHT_M).filter(({ id }) => id !== this.loose?.id)];
    const pilot = new RoamingPilot(lanesOf(traffic), {
      maxSpeedMps: Math.max(DRIVING_BACK_MPS, speedMps),
      corneringMps2: 3,
      avoids,
    });
    const start = pilot.startNear({ x: position.x, y: position.y, z: position.z, headingRad });
    const isNear = start && distance(start, position) < LOST.apartM;
    this.#isLost = !isNear || up.y < UPRIGHT || Math.abs(wrapAngle(start.headingRad - headingRad)) > LOST.askewRad;
    if (!this.#isLost) this.#pilot = pilot;
  }
}
