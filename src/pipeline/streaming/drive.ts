import { polylineLength } from '../../core/geometry/polyline.ts';
import { rectanglesMeet } from '../../core/geometry/rectangles.ts';
import { planOf, shifted } from '../../core/geometry/vector.ts';
import { type CollisionOptions, Collisions } from '../../runtime/collisions/collisions.ts';
import type { Drivable } from '../../runtime/control/autopilot.ts';
import { RoamingPilot } from '../../runtime/control/roaming-pilot.ts';
import { createSurfaceHit, type SurfaceHit } from '../../runtime/ground/surface.ts';
import type { Placement } from '../../runtime/motion/placement.ts';
import { type NearCar, Traffic, type TrafficOptions } from '../../runtime/traffic/public.ts';
import type { VehicleInput } from '../../runtime/vehicle/driver-aids.ts';
import { rideHeightOf, type VehicleSpec } from '../../runtime/vehicle/spec.ts';
import { Vehicle } from '../../runtime/vehicle/vehicle.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { ChunkStream } from './chunk-stream.ts';

/** Where a drive takes place. A loaded build is one, and so is `{ stream, start }` of an endless world. */
export interface DriveWorld {
  /** It must be ready round `start`. */
  stream: ChunkStream;
  /** With a heading it is used as it is. Without, the car starts in the nearest lane. */
  start: Placement;
  places?: { parking: readonly ParkingBay[] };
  isAllLoaded?: boolean;
}

/** What is on the road with the player. */
export interface DriveOptions extends Pick<CollisionOptions, 'rapier' | 'isSeen'> {
  car?: Partial<VehicleSpec>;
  /** By default it is mixed, keeps to the player's surroundings, parks, and has as many people as suit the walks. */
  traffic?: Omit<TrafficOptions, 'area'>;
}

/** What drives a car in place of the player. An `Autopilot` and a `RoamingPilot` are two. */
export interface Pilot {
  /** Steers and works the pedals for one step. */
  drive(car: Drivable): VehicleInput;
  readonly indicator?: number;
}

const CARS = { carsPerKm: 6, maxCars: 120, mix: true };
const PEOPLE = { perKm: 20, most: 150 };
/** Traffic keeps within this share of the solid ground, and within this distance. */
const TRAFFIC = { share: 0.85, mostM: 350 };
/** The drive waits if the ground this near has not arrived. */
const NEEDED_M = 60;
const FALLEN_M = 30;
/** A car is put back after lying on its side this long, or after its autopilot has stood this long. */
const HELPLESS_S = 2.5;
const STUCK_S = 45;
const ON_ITS_SIDE = 0.35;
const SIGHT_M = 120;
/** It is put back this far from other cars, and farther from one that is coming: as far as that goes in so many seconds. */
const ROOM = { bumperM: 2, comingS: 3 };
/** The places along the lane that are tried. */
const TRIED_M = [0, -8, 8, -16, 16, -28, 28, -45, 45];

/**
 * A player's car in a streamed world, among traffic and people, with crashes. It draws nothing.
 *
 * @example
 * import { COUNTRYSIDE, EndlessWorld } from 'roadloom/generate';
 * import { Drive } from 'roadloom/query';
 * const [endless, start] = [new EndlessWorld(COUNTRYSIDE, { seed: 1 }), { x: 0, z: 0 }];
 * const stream = endless.stream({ solidM: 100, reachM: 100 });
 * stream.follow(start);
 * await stream.ready();
 * new Drive({ stream, start }).advance(1 / 60, { throttle: 1 });
 * await endless.close();
 */
export class Drive {
  readonly world: DriveWorld;
  readonly car: Vehicle;
  readonly traffic: Traffic;
  readonly collisions: Collisions;
  /** What drives in place of the player, until they steer or work a pedal. */
  pilot: Pilot | undefined;
  /** What the car was last told, for its lights and for sounds. */
  input: VehicleInput = {};
  readonly #roaming: RoamingPilot;
  readonly #people: number | undefined;
  readonly #under = createSurfaceHit();
  #isOverGround = false;
  #lanes: LaneGraph;
  #lastOnRoad: Placement;
  /** Where the car is to be put, once that place has arrived. */
  #bound: Placement | undefined;
  #helplessS = 0;

  constructor(world: DriveWorld, { car, traffic = {}, ...options }: DriveOptions = {}) {
    const { stream, start, places } = world;
    [this.world, this.#lanes, this.#people] = [world, stream.lanes, traffic.people];
    const avoids = () => this.traffic.carsNear(this.car.position, SIGHT_M);
    this.#roaming = new RoamingPilot(stream, { seed: traffic.seed, corneringMps2: 4, avoids });
    this.#lastOnRoad = (start.headingRad === undefined && this.#roaming.startNear(start)) || start;
    this.car = new Vehicle(stream.surface, { ...car, ...this.#lastOnRoad });
    const usual = { ...CARS, maxCars: Math.max(CARS.maxCars, traffic.cars ?? 0), parking: places?.parking };
    this.traffic = new Traffic(this.#lanes, { ...usual, people: this.#usualPeople(), ...traffic, area: this.#area() });
    this.collisions = new Collisions(this.car, { ...options, scenery: stream, traffic: this.traffic });
    this.#makeRoom(this.pose);
    this.#lookDown();
  }

  /** Where the car is on the ground, for `Gps` and `Minimap`. */
  get pose(): Required<Placement> {
    const { position, headingRad, spec } = this.car;
    return { x: position.x, y: position.y - rideHeightOf(spec), z: position.z, headingRad };
  }

  /** What is under the car, with its owner and its lane. */
  get under(): Readonly<SurfaceHit> | undefined {
    return this.#isOverGround ? this.#under : undefined;
  }

  get isOnRoad(): boolean {
    return this.under?.surface === 'road';
  }

  get isBraking(): boolean {
    const { throttle = 0, brake = 0, handbrake = false } = this.input;
    return handbrake || brake > 0.1 || throttle * this.car.speedMps < 0;
  }

  /** Whether the built-in autopilot roams. It starts from the nearest lane. */
  get hasAutopilot(): boolean {
    return this.pilot === this.#roaming;
  }

  set hasAutopilot(isOn: boolean) {
    this.pilot = isOn ? this.#roaming : undefined;
    if (isOn) this.putBack();
  }

  /** Puts the car in the lane nearest to a place, clear of traffic, once that place has arrived. By default it is where the car left the road. */
  putBack(place = this.#lastOnRoad): void {
    this.#bound = place;
  }

  /** Moves all on. It returns false, with nothing moved, while the ground is late. `reset` puts the car back. */
  advance(deltaS: number, input: VehicleInput & { reset?: boolean } = {}): boolean {
    const [{ car, traffic }, { stream }] = [this, this.world];
    if (input.reset) this.putBack();
    stream.follow(this.#bound ?? car.position);
    if (!stream.isReady(NEEDED_M)) return false;
    if (this.#lanes !== stream.lanes) {
      this.#lanes = stream.lanes;
      traffic.setGraph(this.#lanes);
      traffic.setPeople(this.#people ?? this.#usualPeople());
    }
    if (this.#bound) this.#place(this.#bound);
    if (input.throttle || input.steer) this.pilot = undefined;
    traffic.setArea(this.#area());
    this.collisions.advance(deltaS, () => {
      this.input = this.pilot?.drive(car) ?? input;
      return this.input;
    });

    this.#lookDown();
    const isOver = car.up.y < ON_ITS_SIDE;
    this.#helplessS = (isOver || this.pilot) && Math.abs(car.speedMps) < 1 ? this.#helplessS + deltaS : 0;
    const hasFallen = !this.#isOverGround && car.position.y < (this.#lastOnRoad.y ?? 0) - FALLEN_M;
    const isAtEnd = this.hasAutopilot && this.#helplessS > HELPLESS_S && this.under?.lane?.next.length === 0;
    if (isAtEnd) this.#turnRound();
    else if (hasFallen || this.#helplessS > (isOver ? HELPLESS_S : STUCK_S)) this.putBack();
    return true;
  }

  /** At the edge of a map. From a one-way street, it goes back to the start. */
  #turnRound(): void {
    const { pose } = this;
    const back = this.#roaming.startNear({ ...pose, headingRad: pose.headingRad + Math.PI });
    this.putBack(back && Math.cos(back.headingRad - pose.headingRad) < 0 ? back : this.world.start);
  }

  #lookDown(): void {
    const { x, y, z } = this.pose;
    this.#isOverGround = this.world.stream.surface.sample(x, z, this.#under, y);
    if (this.isOnRoad && this.car.grounded) this.#lastOnRoad = this.pose;
  }

  #area(at: Placement = this.car.position) {
    return { x: at.x, z: at.z, radiusM: Math.min(TRAFFIC.mostM, TRAFFIC.share * this.world.stream.solidM) };
  }

  #usualPeople(): number {
    const walksM = (this.#lanes.walks ?? []).reduce((sum, { points }) => sum + polylineLength(points.map(planOf)), 0);
    return Math.min(PEOPLE.most, Math.round((PEOPLE.perKm * walksM) / 1000));
  }

  #inTheWayOf(place: Required<Placement>): NearCar[] {
    const { lengthM, widthM } = this.car.spec;
    const own = { ...place, lengthM: lengthM + 2 * ROOM.bumperM, widthM };
    return this.traffic.carsNear(place, SIGHT_M).filter((other) => {
      const comingM = ROOM.comingS * Math.max(0, other.speedMps);
      return rectanglesMeet(own, {
        ...shifted(other, comingM / 2, 0),
        lengthM: other.lengthM + comingM,
        widthM: other.widthM,
      });
    });
  }

  #makeRoom(place: Required<Placement>): void {
    for (const { id } of this.#inTheWayOf(place)) this.traffic.removeCar(id, { replace: true });
  }

  #place(near: Placement): void {
    this.traffic.setArea(this.#area(near));
    const onLane = this.#roaming.startNear(near);
    const beside = (aheadM: number) => onLane && this.#roaming.startNear({ ...onLane, ...shifted(onLane, aheadM, 0) });
    const isFree = (place: Required<Placement> | undefined) => place && this.#inTheWayOf(place).length === 0;
    this.#lastOnRoad = beside(TRIED_M.find((aheadM) => isFree(beside(aheadM))) ?? 0) ?? near;
    this.car.place(this.#lastOnRoad);
    this.#makeRoom(this.pose);
    [this.#bound, this.#helplessS] = [undefined, 0];
  }
}
