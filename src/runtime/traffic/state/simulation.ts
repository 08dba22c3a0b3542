import { Random } from '../../../core/random/random.ts';
import type { CurbBay } from '../network/curb-bays.ts';
import { NO_WAY_ON } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';
import { prospectsOf } from '../network/prospects.ts';
import { Router } from '../network/router.ts';
import { QUEUE_GAP_M } from '../vehicles.ts';
import { type Cars, createCars } from './cars.ts';
import { Chains } from './chains.ts';
import { Crossers } from './crossers.ts';
import { Manoeuvres } from './manoeuvres.ts';
import { TrafficObstacles } from './obstacles.ts';
import { Regrouper } from './regroup.ts';
import { createRoads, type LinkState } from './roads.ts';
import { Signals } from './signals.ts';

/** Through links without a bay, a car chooses freely this many times, and then heads for the nearest bay. */
export const FREE_CHOICES = 4;
/** Links kept behind a car, for poses between steps. */
export const PATH_HISTORY = 3;
/** A car's path has this much room beyond its longest passage, so that a fast car can hold several short ones. */
const PATH_SPARE = 12;

/** The longest time between two of a car's decisions. */
export const THOUGHT_S = 0.5;

export class Totals {
  steps = 0;
  timeS = 0;
  /** How many cars there should be, and how many are on the road. */
  wanted = 0;
  cars = 0;
  nextId = 0;
  grants = 0;
  updates = 0;
  distanceM = 0;
  longestWaitS = 0;
  laneChanges = 0;
  cyclesResolved = 0;
  /** Where the search for a free slot goes on. */
  nextSlot = 0;
}

/** All the state of running traffic on one network. The modules of this folder are functions over it. */
export class Simulation {
  readonly net: TrafficNetwork;
  readonly capacity: number;
  readonly stepS: number;
  readonly stepsPerRound: number;
  readonly random: Random;
  readonly totals = new Totals();
  readonly longestPassage: number;
  readonly pathSize: number;
  readonly cars: Cars;
  readonly roads: LinkState;
  /** Who is on each link. */
  readonly onLink: Chains;
  /** Who will stop at each bay's gate unless granted the way on. */
  readonly queues: Chains;
  readonly signals: Signals;
  readonly obstacles: TrafficObstacles;
  readonly crossers = new Crossers();
  manoeuvres = new Manoeuvres();
  /** The parking bays beside a link, if cars are to park. */
  curbBays: ((link: number) => CurbBay[]) | undefined;
  readonly router: Router;
  readonly regrouper: Regrouper;
  /** The ids of cars that reached their destination, until the game has been told. */
  readonly arrivals: number[] = [];
  /** Room for one passage while it is being chosen. */
  readonly draft: Int32Array;

  constructor(net: TrafficNetwork, capacity: number, stepS: number, seed: number) {
    this.net = net;
    this.capacity = capacity;
    this.stepS = stepS;
    this.stepsPerRound = Math.floor(THOUGHT_S / stepS);
    this.random = new Random(seed);
    const hops = net.links.hopsToBay.reduce((most, own) => (own === NO_WAY_ON ? most : Math.max(most, own)), 0);
    this.longestPassage = FREE_CHOICES + hops + 1;
    this.pathSize = 2 ** Math.ceil(Math.log2(this.longestPassage + PATH_HISTORY + PATH_SPARE));
    this.draft = new Int32Array(this.longestPassage);
    this.cars = createCars(capacity, this.pathSize);
    this.roads = createRoads(net);
    this.onLink = new Chains(net.links.count, 2 * capacity);
    this.queues = new Chains(net.links.count, 2 * capacity);
    this.signals = new Signals(net.phases);
    this.obstacles = new TrafficObstacles(net);
    this.router = new Router(net, this.roads.closed);
    this.regrouper = new Regrouper(this);
    this.closuresChanged();
  }

  closuresChanged(): void {
    this.roads.prospect.set(prospectsOf(this.net, this.roads.closed));
    this.router.forget();
  }

  /** Where a mark of a car's path lies in `cars.path`. */
  pathIndex(car: number, mark: number): number {
    return car * this.pathSize + (mark & (this.pathSize - 1));
  }

  linkAtMark(car: number, mark: number): number {
    return this.cars.path[this.pathIndex(car, mark)];
  }

  /** The car that a member of a chain is, or is the ghost of. */
  carOf(member: number): number {
    return member < this.capacity ? member : member - this.capacity;
  }

  /** The slot of the car in a lane that has this id, or `NONE`. A free slot may still hold an id that is in use. */
  slotOf(id: number): number {
    const { cars } = this;
    let slot = cars.id.indexOf(id);
    while (slot !== NONE && (cars.link[slot] === NONE || cars.hidden[slot])) slot = cars.id.indexOf(id, slot + 1);
    return slot;
  }

  /** Notes that a car is now on a link. The caller must update the chains. */
  enter(car: number, link: number): void {
    const { cars } = this;
    const { links, speeds } = this.net;
    cars.link[car] = link;
    cars.linkLengthM[car] = links.lengthM[link];
    cars.steadyMps[car] = speeds.firstSample[link] === NONE ? speeds.entryMps[link] * cars.haste[car] : 0;
    cars.mustLook[car] = 1;
  }

  isChanging(car: number): boolean {
    return this.cars.link[car + this.capacity] !== NONE;
  }

  /** Whether the car is in its bay with no grant, so that no other car's grant depends on where it goes. */
  isInBay(car: number): boolean {
    const { cars } = this;
    const link = cars.link[car];
    return (
      cars.pathAt[car] === cars.pathGranted[car] &&
      cars.bay[car] === link &&
      cars.atM[car] >= this.net.links.bayFromM[link]
    );
  }

  queueLengthOf(car: number): number {
    return this.cars.lengthM[car] + QUEUE_GAP_M;
  }

  /** Where a member of a bay's queue is, from the start of that link. Below zero while it is on its way there. */
  placeInQueue(bay: number, member: number): number {
    const { cars } = this;
    if (member >= this.capacity) return cars.atM[member];
    return this.net.links.bayToM[bay] - (cars.gateOdoM[member] - cars.odoM[member]);
  }
}
