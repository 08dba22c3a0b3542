/**
 * Traffic. It takes a lane graph and the time that passes, and gives the pose of every car.
 *
 * `network/` prepares the graph once. It finds where cars on two lanes could touch, and cuts the lanes into links. A
 * bay is the stretch of a link where a car can stand in nobody's way, and its end is a gate. A passage runs from a gate
 * into the next bay. `state/` holds the cars and the links in flat arrays. Each fixed step (`step.ts`) then does this:
 *
 * 1. It updates the actuated signals, the obstacles and the number of cars.
 * 2. The first car before each gate asks for its passage, and is granted it by signals, priority and gap acceptance
 *    (`control/`). Grants are ordered reservations, so they cannot deadlock.
 * 3. Cars change lanes, and choose their speeds by the Intelligent Driver Model (`driving/`).
 *    A few leave the middle of their lane, to pass an obstacle, to swerve or to park (`state/manoeuvres.ts`).
 * 4. All cars move. Those with a destination follow a table from Dijkstra's search.
 *
 * People (`people/`) move before each step, and mark the lanes that they want to cross.
 */

import { clamp, type Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import { hashOf } from '../../core/random/random.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import { carryOver } from './carry-over.ts';
import { forcePath, type PathState, pathStateOf, setRoadOpen } from './control/paths.ts';
import { takeOff } from './driving/move.ts';
import { rejoin } from './driving/rejoin.ts';
import { readGraph, type TrafficGraph } from './network/check-graph.ts';
import { curbBaysOf, freeBays } from './network/curb-bays.ts';
import { NONE } from './network/lists.ts';
import { TrafficNetwork } from './network/network.ts';
import { checkArea, checkCount, checkObstacle, checkOptions, MAX_PEOPLE, type TrafficOptions } from './options.ts';
import { Crowd } from './people/crowd.ts';
import { PERSON } from './people/person.ts';
import { type LanePlace, type LaneRoute, linkPlaceOf, type NearestLane, nearestLane, routeBetween } from './places.ts';
import { Population, type TrafficArea } from './population.ts';
import { carsNear, looseCarOf, type NearCar, POSE, writePoses } from './poses.ts';
import { restoreState, saveState } from './snapshot.ts';
import type { LooseCar } from './state/manoeuvres.ts';
import type { Obstacle } from './state/obstacles.ts';
import { Simulation } from './state/simulation.ts';
import { slownessOf, statisticsOf, type TrafficStatistics } from './statistics.ts';
import { step } from './step.ts';
import { fleetOf, type VehicleSize } from './vehicles.ts';

const DEFAULT_STEP_S = 0.1;
const CARS_PER_KM = 10;
const SPARE_SLOTS = 64;
/** The number of slots where there are no lanes yet to estimate from, and no number is given. */
const STREAM_SLOTS = 1024;
/** The longest advance is a day. More is surely a clock reading passed by mistake, and running it would seem to hang. */
const LONGEST_ADVANCE_S = 86_400;
/** This slack keeps rounding in the sum of many frames from running one step too many. */
const ROUNDING_S = 1e-9;

const usualCars = (population: Population, carsPerKm = CARS_PER_KM) =>
  Math.min(population.spots().length, Math.ceil(population.laneM() * (carsPerKm / 1000)));

/**
 * Cars on a lane graph, and people on its walks, at a fixed step, from a seed. It needs no renderer.
 *
 * @example
 * import { POSE, Traffic } from 'roadloom/query';
 * const traffic = new Traffic(built, { seed: 7 });
 * traffic.advance(1 / 60);
 * const poses = traffic.poses();
 * for (let at = 0; at < poses.length; at += POSE.stride) console.log(poses[at + POSE.x], poses[at + POSE.z]);
 */
export class Traffic {
  /** Called after the step in which a car reached its destination. From there it roams, unless it is sent on. */
  onArrive: ((car: number) => void) | undefined;
  /** Called when a car begins to sound its horn. */
  onHorn: ((car: number) => void) | undefined;
  #sim: Simulation;
  readonly #bays: ReturnType<typeof freeBays> | undefined;
  /** Where each loose car was bound. */
  readonly #bound = new WeakMap<LooseCar, LanePlace>();
  #population: Population;
  readonly #crowd: Crowd;
  #peoplePoses = new Float64Array();
  readonly #obstacles = new Map<string, Obstacle>();
  readonly #poses: Float64Array;
  #posesInUse: Float64Array;
  /** How far the steps have run ahead of the time that the game has asked for. */
  #lagS = 0;
  /** Set while the number of cars follows the lanes, as it does by itself in traffic that starts with none. */
  #carsPerKm: number | undefined;

  /** Throws an `InputError` if `cars` do not fit. A graph with no lanes, as a stream's first, has room for any number. */
  constructor(graph: TrafficGraph, options: TrafficOptions = {}) {
    checkOptions(options);
    const { seed = 1, stepS = DEFAULT_STEP_S, mix = false } = options;
    const area = options.area && { ...options.area };
    const net = new TrafficNetwork(readGraph(graph), fleetOf(mix));
    const empty = new Population(new Simulation(net, 0, stepS, 0), area);
    const [fit, hasLanes] = [empty.spots().length, net.graph.lanes.length > 0];
    const cars = options.cars ?? Math.min(options.maxCars ?? fit, usualCars(empty, options.carsPerKm));
    if (options.cars === undefined) this.#carsPerKm = options.carsPerKm ?? (hasLanes ? undefined : CARS_PER_KM);
    if (cars > fit && !area && hasLanes) {
      throw new InputError({
        cause: `${cars} cars do not fit: this world has room for ${fit}.`,
        cure: `Ask for ${fit} or fewer.`,
      });
    }
    const capacity = options.maxCars ?? Math.max(this.#carsPerKm === undefined ? 0 : STREAM_SLOTS, cars + SPARE_SLOTS);
    this.#sim = new Simulation(net, capacity, stepS, hashOf('traffic', seed));
    this.#sim.totals.wanted = cars;
    this.#bays = options.parking && freeBays(options.parking);
    this.#sim.curbBays = this.#bays && curbBaysOf(net, this.#bays);
    this.#population = new Population(this.#sim, area);
    this.#population.scatter();
    this.#poses = new Float64Array(this.#sim.capacity * POSE.stride);
    this.#posesInUse = this.#poses;
    this.#crowd = new Crowd(this.#sim, hashOf('people', seed));
    this.#crowd.resize(options.people ?? 0, area);
  }

  get graph(): LaneGraph {
    return this.#sim.net.source;
  }

  get maxCars(): number {
    return this.#sim.capacity;
  }

  /** The time that the poses are for. */
  get timeS(): number {
    return this.#sim.totals.timeS - this.#lagS;
  }

  /** Runs as many steps as are due. Any lengths of frame give the same traffic. */
  advance(seconds: number): void {
    requireNumber('seconds', seconds ?? Number.NaN, 0);
    if (seconds > LONGEST_ADVANCE_S) {
      const cause = `It is ${seconds}, beyond the limit of a day.`;
      throw new InputError({ place: 'seconds', cause, cure: 'Give the time since the last call, in seconds.' });
    }
    for (this.#lagS -= seconds; this.#lagS < -ROUNDING_S; this.#lagS += this.#sim.stepS) {
      this.#sim.obstacles.setPeople(this.#crowd.step(this.#population.areas.area, this.#obstacles));
      step(this.#sim, this.#population);
      if (this.#sim.arrivals.length > 0) for (const car of this.#sim.arrivals.splice(0)) this.onArrive?.(car);
      const { horns } = this.#sim.manoeuvres;
      if (horns.length > 0) for (const car of horns.splice(0)) this.onHorn?.(car);
    }
  }

  /** `POSE.stride` numbers for each car, smooth between steps, in no fixed order. The next call overwrites them. */
  poses(): Float64Array {
    const length = POSE.stride * writePoses(this.#sim, this.#lag, this.#poses);
    if (this.#posesInUse.length !== length) this.#posesInUse = this.#poses.subarray(0, length);
    return this.#posesInUse;
  }

  /** The cars within a distance of a point in plan, each with its size. */
  carsNear(point: Point, radiusM: number): NearCar[] {
    return carsNear(this.poses(), point, radiusM);
  }

  /** `PERSON.stride` numbers for each person, smooth between steps. The next call overwrites them. */
  peoplePoses(): Float64Array {
    const length = PERSON.stride * this.#crowd.state.people.length;
    if (this.#peoplePoses.length !== length) this.#peoplePoses = new Float64Array(length);
    this.#crowd.writePoses(this.#lag, this.#peoplePoses);
    return this.#peoplePoses;
  }

  /** Changes how many people there should be. A graph without walks has none. */
  setPeople(count: number): void {
    checkCount('count', count ?? Number.NaN, 0, MAX_PEOPLE);
    this.#crowd.resize(count, this.#population.areas.area);
  }

  /** Counts and means of the run so far. */
  statistics(): TrafficStatistics {
    const { people, longestWaitS } = this.#crowd.state;
    return { ...statisticsOf(this.#sim), people: people.length, longestStandS: longestWaitS };
  }

  /** How slow a lane has lately been: 0 where cars run free, 1 where they stand. */
  congestion(lane: string): number {
    const { firstOfLane } = this.#sim.net.links;
    const index = this.#sim.net.laneNamed(lane);
    let worst = 0;
    for (let link = firstOfLane[index]; link < firstOfLane[index + 1]; link++)
      worst = Math.max(worst, slownessOf(this.#sim, link));
    return worst;
  }

  /** What the signal head before a path shows. */
  pathState(lane: string): PathState {
    return pathStateOf(this.#sim, this.#sim.net.laneNamed(lane));
  }

  /** Opens or shuts a path whatever its junction's signals or stop signs say. `undefined` hands it back to them. */
  setPathOpen(lane: string, open: boolean | undefined): void {
    forcePath(this.#sim, this.#sim.net.laneNamed(lane), open);
  }

  /** Cars and routes go round a closed road. Those on it drive out. */
  setRoadOpen(road: string, open: boolean): void {
    setRoadOpen(this.#sim, road, open);
    this.#population.findSources();
  }

  /** Places or moves an obstacle, such as the player's car. `undefined` removes it. */
  setObstacle(id: string, obstacle: Obstacle | undefined): void {
    if (obstacle) checkObstacle(obstacle);
    if (obstacle) this.#obstacles.set(id, { ...obstacle });
    else this.#obstacles.delete(id);
    this.#sim.obstacles.set(this.#obstacles);
  }

  /** Keeps cars to a circle, which may move every frame: those that leave it come back at its rim. */
  setArea(area: TrafficArea | undefined): void {
    if (area) checkArea(area);
    this.#population.setArea(area && { x: area.x, z: area.z, radiusM: area.radiusM }, () => this.#followLanes());
  }

  /** Changes how many cars there should be. New ones appear wherever there is room, and surplus ones leave the road. */
  setCars(count: number): void {
    checkCount('count', count ?? Number.NaN, 0, this.maxCars);
    this.#carsPerKm = undefined;
    this.#population.resize(count);
  }

  /** Adds a standing car and returns its id; nothing if the place is taken or in a junction, or at `maxCars`. */
  addCar(place: LanePlace, vehicle: VehicleSize['name'] = 'saloon'): number | undefined {
    const { net, cars, totals } = this.#sim;
    const size = net.fleet.vehicles.findIndex(({ name }) => name === vehicle);
    if (size === NONE)
      throw new InputError({
        cause: `This traffic has no ${vehicle}.`,
        cure: 'Start it with `mix`, and name one of VEHICLE_SIZES.',
      });
    const { link, atM } = linkPlaceOf(net, place);
    const car = this.#population.add(link, atM, size, false);
    if (car === NONE) return undefined;
    totals.wanted = Math.min(this.maxCars, totals.wanted + 1);
    return cars.id[car];
  }

  /** Takes a car out for good; with `replace`, another comes elsewhere. False if there is no such car. */
  removeCar(car: number, { replace = false } = {}): boolean {
    const { manoeuvres, totals } = this.#sim;
    const slot = this.#sim.slotOf(car);
    if (slot === NONE && !manoeuvres.loose.delete(car) && !manoeuvres.parked.delete(car)) return false;
    if (slot !== NONE) this.#hide(slot);
    if (!replace) totals.wanted = Math.max(0, totals.wanted - 1);
    return true;
  }

  /**
   * Takes a car out of its lane, for your physics to move. It stays among the poses, where you put it, and is an
   * obstacle to the others. Nothing if there is no such car.
   */
  releaseCar(car: number): LooseCar | undefined {
    const sim = this.#sim;
    const { loose, parked } = sim.manoeuvres;
    const slot = sim.slotOf(car);
    const released = slot === NONE ? (loose.get(car) ?? parked.get(car)) : looseCarOf(sim, slot, this.#lag);
    if (!released) return undefined;
    const link = sim.cars.destination[slot] ?? NONE;
    if (link !== NONE) {
      const { lane, offsetM } = sim.net.links;
      this.#bound.set(released, {
        lane: sim.net.graph.lanes[lane[link]].id,
        distanceM: offsetM[link] + sim.cars.destinationM[slot],
      });
    }
    if (slot !== NONE) this.#hide(slot);
    parked.delete(car);
    loose.set(car, released);
    return released;
  }

  /** Whether a released car is still off its lane, and has not been removed. */
  isLoose(car: LooseCar): boolean {
    return this.#sim.manoeuvres.loose.get(car.id) === car;
  }

  /** Takes a released car back. False until it is nearly in a lane that runs its way, outside junctions, with a gap. */
  rejoinCar(car: number): boolean {
    const sim = this.#sim;
    const loose = sim.manoeuvres.loose.get(car);
    if (!loose || !rejoin(sim, this.#population, loose, { isParked: false, lagS: this.#lag * sim.stepS })) return false;
    sim.manoeuvres.loose.delete(car);
    const bound = this.#bound.get(loose);
    if (bound && sim.net.indexOf.has(bound.lane)) this.sendCar(car, bound);
    return true;
  }

  /** Gives a car a destination, or takes it away. False if there is no such car, or no way there. */
  sendCar(car: number, to: LanePlace | undefined): boolean {
    const { net, cars, router } = this.#sim;
    const slot = this.#sim.slotOf(car);
    const { link, atM } = to ? linkPlaceOf(net, to) : { link: NONE, atM: 0 };
    if (slot === NONE) return false;
    if (
      router.costsTo(link)?.[this.#sim.linkAtMark(slot, cars.pathGranted[slot])] === Infinity &&
      !router.isAbreast(cars.link[slot], link)
    )
      return false;
    cars.destination[slot] = link;
    cars.destinationM[slot] = atM;
    cars.destinationBehind[slot] =
      link !== NONE && router.isAbreast(cars.link[slot], link) && atM < cars.atM[slot] ? 1 : 0;
    cars.pathPlanned[slot] = NONE;
    return true;
  }

  /** The quickest route that keeps off closed roads, if there is one. */
  route(from: LanePlace, to: LanePlace): LaneRoute | undefined {
    return routeBetween(this.#sim, from, to);
  }

  /** The place on a lane that is nearest to a point. With `y`, a bridge is told from the road under it. */
  nearestLane(point: { x: number; y?: number; z: number }): NearestLane {
    return nearestLane(this.#sim.net, point);
  }

  /**
   * Goes on with a changed graph, after an edit or as chunks come and go. Cars whose road is gone come back elsewhere.
   * An equal graph changes nothing.
   */
  setGraph(graph: TrafficGraph): void {
    const old = this.#sim;
    const read = readGraph(graph);
    if (read.source.lanes.length === old.net.source.lanes.length && read.digest === old.net.digest) return;
    const sim = new Simulation(new TrafficNetwork(read, old.net.fleet, old.net), old.capacity, old.stepS, 0);
    sim.obstacles.set(this.#obstacles);
    sim.curbBays = this.#bays && curbBaysOf(sim.net, this.#bays);
    const same = carryOver(old, sim);
    this.#sim = sim;
    this.#population = new Population(sim, this.#population.areas.area);
    this.#followLanes();
    // Nobody has seen these roads yet, so cars may appear all over them.
    if (old.net.graph.lanes.length === 0) this.#population.scatter();
    this.#crowd.moveTo(sim, same, this.#population.areas.area);
  }

  /** The whole state but for the obstacles, which are the game's. */
  save(): Uint8Array {
    return saveState(this.#sim, this.#population, this.#crowd, this.#lagS);
  }

  /** Goes on exactly as the saved traffic would have. The graph, `maxCars`, `mix` and `stepS` must be the same. */
  restore(saved: Uint8Array): void {
    this.#lagS = restoreState(this.#sim, this.#population, this.#crowd, saved);
  }

  #followLanes(): void {
    if (this.#carsPerKm === undefined) return;
    this.#sim.totals.wanted = Math.min(this.maxCars, usualCars(this.#population, this.#carsPerKm));
  }

  /** The share of a step by which the poses lie behind the last one. */
  get #lag(): number {
    return clamp(this.#lagS / this.#sim.stepS, 0, 1);
  }

  /** Others may rely on a car that holds a grant, so it goes on unseen to the next bay. */
  #hide(slot: number): void {
    const sim = this.#sim;
    sim.manoeuvres.byCar.delete(sim.cars.id[slot]);
    sim.cars.retiring[slot] = 1;
    sim.cars.hidden[slot] = 1;
    sim.cars.destination[slot] = NONE;
    if (sim.isInBay(slot)) takeOff(sim, slot);
  }
}
