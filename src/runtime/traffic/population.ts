import { length2 } from '../../core/geometry/vector.ts';
import { PathPose } from '../../roads/conflicts/lane-paths.ts';
import { willingness } from './control/outlook.ts';
import { takeOff } from './driving/move.ts';
import { fitsAmongCars, fitsAt, putInBay } from './driving/placing.ts';
import { listOf, NONE, sizeOf } from './network/lists.ts';
import { ONWARD, TRAP } from './network/prospects.ts';
import { speedAt } from './network/speeds.ts';
import type { LooseCar } from './state/manoeuvres.ts';
import type { Simulation } from './state/simulation.ts';
import { COMFORT_MPS2, QUEUE_GAP_M } from './vehicles.ts';

/** The circle that cars are kept to. */
export interface TrafficArea {
  x: number;
  z: number;
  radiusM: number;
}

/** Cars start this much further apart than they queue, so that the fullest world still has room to move. */
const START_SPACING = 1.5;
/**
 * New cars appear beyond this share of the radius. Their places are found again once the area has moved by the next
 * share.
 */
const RIM = 0.75;
const DRIFT = 0.1;
/** Each step tries this many places for a new car, and one more for each so many cars. */
const TRIES_PER_STEP = 4;
const CARS_PER_TRY = 200;

/** New cars shy away from a way in that leads to a jam, but take it with this chance however bad that is. */
const LEAST_INFLOW = 0.01;

/** A place where a car may start. */
interface SpawnPlace {
  link: number;
  atM: number;
}

const pose = new PathPose();

/** Puts cars on the road, and keeps their number up as they leave. */
export class Population {
  readonly #sim: Simulation;
  #area: TrafficArea | undefined;
  /** The area that `#sources` were chosen for. */
  #sourceArea: TrafficArea | undefined;
  #sources: SpawnPlace[] = [];
  #densest = 1;

  constructor(sim: Simulation, area: TrafficArea | undefined) {
    this.#sim = sim;
    this.restore({ area, sourceArea: area });
  }

  get areas(): { area?: TrafficArea; sourceArea?: TrafficArea } {
    return { area: this.#area, sourceArea: this.#sourceArea };
  }

  restore({ area, sourceArea }: Population['areas']): void {
    this.#area = area;
    this.#sourceArea = sourceArea;
    this.findSources();
  }

  /** `onMoved` is called if the area has moved so far that the places for new cars were found again. */
  setArea(area: TrafficArea | undefined, onMoved: () => void): void {
    const old = this.#sourceArea;
    this.#area = area;
    if (!area && !old) return;
    if (area && old?.radiusM === area.radiusM && length2(area.x - old.x, area.z - old.z) < DRIFT * area.radiusM) return;
    this.restore({ area, sourceArea: area });
    onMoved();
    if (area && (!old || length2(area.x - old.x, area.z - old.z) > area.radiusM)) this.#startAfresh();
  }

  /** Fills the whole area after it has jumped, since nobody has seen it yet. */
  #startAfresh(): void {
    const sim = this.#sim;
    for (let car = 0; car < sim.capacity; car++) {
      if (sim.cars.link[car] === NONE) continue;
      this.review(car);
      if (sim.cars.retiring[car] && sim.isInBay(car)) takeOff(sim, car);
    }
    this.scatter();
  }

  /** Every place where a car may start. Their number is how many cars fit. */
  spots(area = this.#area): SpawnPlace[] {
    const { net, roads } = this.#sim;
    const { links } = net;
    const lanes = area
      ? net.locator.within(area.x, area.z, area.radiusM).map(({ lane }) => lane)
      : net.graph.lanes.keys();
    const spots: SpawnPlace[] = [];
    for (const lane of lanes) {
      for (let link = links.firstOfLane[lane]; link < links.firstOfLane[lane + 1]; link++) {
        if (!links.hasBay[link] || roads.prospect[link] < TRAP || net.roles.density[link] === 0) continue;
        for (let atM = links.bayToM[link]; atM >= links.bayFromM[link]; atM -= this.spacingM) {
          if (!area || this.#fromCentre(area, link, atM) <= 1) spots.push({ link, atM });
        }
      }
    }
    return spots;
  }

  /** Places standing cars all over the road, or the area, until there are as many as wanted or no more fit. */
  scatter(): void {
    const sim = this.#sim;
    // Sorting by exponential waits draws the spots in proportion to their density. The sort keeps the order of ties.
    const waitOf = (density: number) => (sim.net.roles.hasDensities ? -Math.log(1 - sim.random.next()) / density : 0);
    const spots = sim.random
      .shuffle(this.spots())
      .map((spot) => ({ ...spot, wait: waitOf(sim.net.roles.density[spot.link]) }));
    for (const { link, atM } of spots.sort((a, b) => a.wait - b.wait)) {
      if (!this.#isShort) return;
      this.add(link, atM, NONE, false);
    }
  }

  get #isShort(): boolean {
    const { totals, manoeuvres } = this.#sim;
    return totals.cars + manoeuvres.offLane < totals.wanted;
  }

  resize(wanted: number): void {
    const { cars, totals } = this.#sim;
    totals.wanted = wanted;
    this.scatter();
    const staying = [...cars.id.keys()].filter((car) => cars.link[car] !== NONE && !cars.retiring[car]);
    const routedFirst = staying.sort(
      (a, b) => Number(cars.destination[a] === NONE) - Number(cars.destination[b] === NONE),
    );
    for (const car of routedFirst.slice(wanted)) cars.retiring[car] = 1;
  }

  /** The length of the lanes for general traffic, or about that of those in the area. Each counts by its density. */
  laneM(): number {
    const { paths, graph, roles } = this.#sim.net;
    if (this.#area) return this.spots().reduce((sum, { link }) => sum + roles.density[link], 0) * this.spacingM;
    return graph.lanes.reduce((sum, { access, density = 1 }, i) => sum + (access ? 0 : density * paths.lengthM[i]), 0);
  }

  get spacingM(): number {
    return START_SPACING * (this.#sim.net.fleet.largest.lengthM + QUEUE_GAP_M);
  }

  /** The places where cars come in from open ends. */
  entries(): SpawnPlace[] {
    const { net, roads } = this.#sim;
    const { links } = net;
    return [...links.lane.keys()]
      .filter((link) => sizeOf(links.previous, link) === 0)
      .flatMap((link) => this.#firstBays(link))
      .filter((link) => roads.prospect[link] === ONWARD && net.roles.density[link] > 0)
      .map((link) => ({ link, atM: links.bayFromM[link] }));
  }

  /** New cars come from the rim of the area, or else from the open ends, or else from anywhere. */
  findSources(): void {
    const [{ net }, area] = [this.#sim, this.#sourceArea];
    const entries = this.entries().filter(({ link, atM }) => !area || this.#fromCentre(area, link, atM) <= 1);
    const rim = area ? this.spots(area).filter(({ link, atM }) => this.#fromCentre(area, link, atM) >= RIM) : [];
    this.#sources = entries.length + rim.length > 0 ? [...entries, ...rim] : this.spots(area);
    this.#densest = this.#sources.reduce((most, { link }) => Math.max(most, net.roles.density[link]), 0);
  }

  refill(): void {
    const { totals, random, roads, net } = this.#sim;
    if (this.#sources.length === 0) return;
    for (let tries = TRIES_PER_STEP + totals.wanted / CARS_PER_TRY; tries >= 1 && this.#isShort; tries--) {
      const { link, atM } = random.pick(this.#sources);
      const chance = (willingness(roads.outlookS[link] / 2) + LEAST_INFLOW) * (net.roles.density[link] / this.#densest);
      if (random.next() < chance) this.add(link, atM, NONE, true);
    }
  }

  /** Retires a car that has left the area, unless it is on its way to somewhere. */
  review(car: number): void {
    const { cars } = this.#sim;
    const area = this.#area;
    if (!area || cars.destination[car] !== NONE) return;
    if (this.#fromCentre(area, cars.link[car], cars.atM[car]) > 1 + DRIFT) cars.retiring[car] = 1;
  }

  /**
   * Adds a car and returns its slot, or `NONE` if it does not fit there. If the vehicle is `NONE`, one is picked at
   * random.
   */
  add(link: number, atM: number, vehicle: number, rolling: boolean): number {
    const sim = this.#sim;
    const { cars, totals } = sim;
    if (totals.cars + sim.manoeuvres.offLane >= sim.capacity) return NONE;
    const car = this.#freeSlot();
    this.#newDriver(car, vehicle === NONE ? this.#drawVehicle() : vehicle);
    const stoppableMps = Math.sqrt(2 * COMFORT_MPS2 * Math.max(0, sim.net.links.bayToM[link] - atM));
    cars.speedMps[car] = rolling ? Math.min(stoppableMps, speedAt(sim.net.speeds, link, atM) * cars.haste[car]) : 0;
    if (!fitsAt(sim, car, link, atM)) cars.speedMps[car] /= 2;
    if (!fitsAt(sim, car, link, atM)) return NONE;
    return this.#enter(car, totals.nextId++, link, atM);
  }

  /** The same for a car that comes back to a lane, at its own speed. One that is in the road already cannot shun obstacles. */
  readmit({ id, vehicle, speedMps }: LooseCar, link: number, atM: number, shunsObstacles: boolean): number {
    const sim = this.#sim;
    if (sim.totals.cars >= sim.capacity) return NONE;
    const car = this.#freeSlot();
    this.#newDriver(car, vehicle);
    sim.cars.speedMps[car] = Math.max(0, speedMps);
    return (shunsObstacles ? fitsAt : fitsAmongCars)(sim, car, link, atM) ? this.#enter(car, id, link, atM) : NONE;
  }

  #freeSlot(): number {
    const { cars, totals, capacity } = this.#sim;
    while (cars.link[totals.nextSlot] !== NONE) totals.nextSlot = (totals.nextSlot + 1) % capacity;
    return totals.nextSlot;
  }

  #enter(car: number, id: number, link: number, atM: number): number {
    const { cars, totals } = this.#sim;
    cars.lastSpeedMps[car] = cars.speedMps[car];
    cars.id[car] = id;
    totals.cars++;
    putInBay(this.#sim, car, link, atM);
    return car;
  }

  #drawVehicle(): number {
    const { vehicles } = this.#sim.net.fleet;
    let left = this.#sim.random.next();
    for (let vehicle = vehicles.length - 1; vehicle > 0; vehicle--) {
      left -= vehicles[vehicle].share;
      if (left < 0) return vehicle;
    }
    return 0;
  }

  #newDriver(car: number, vehicle: number): void {
    const { cars, random, net } = this.#sim;
    const { lengthM, accelerationMps2 } = net.fleet.vehicles[vehicle];
    const boldness = random.next();
    cars.vehicle[car] = vehicle;
    cars.lengthM[car] = lengthM;
    cars.haste[car] = 0.82 + 0.12 * boldness + 0.1 * random.next();
    cars.headwayS[car] = 1.6 - 0.6 * boldness;
    cars.accelerationMps2[car] = accelerationMps2 * (0.85 + 0.3 * boldness);
    cars.patienceS[car] = 35 - 15 * boldness;
    cars.standingS[car] = 0;
    cars.retiring[car] = 0;
    cars.hidden[car] = 0;
    cars.waitCount[car] = 0;
    cars.changeSide[car] = 0;
    cars.wishRoad[car] = NONE;
    cars.destination[car] = NONE;
  }

  /** An open end that is too short to stand on lets its cars in at the next bay that no other lane leads to. */
  #firstBays(link: number): number[] {
    const { hasBay, next, previous } = this.#sim.net.links;
    if (hasBay[link]) return [link];
    const onward = [...listOf(next, link)];
    return onward.filter((to) => sizeOf(previous, to) === 1).flatMap((to) => this.#firstBays(to));
  }

  /** The distance from the area's centre, as a share of its radius. */
  #fromCentre({ x, z, radiusM }: TrafficArea, link: number, atM: number): number {
    const { paths, links } = this.#sim.net;
    paths.poseAt(links.lane[link], links.offsetM[link] + atM, pose);
    return length2(pose.x - x, pose.z - z) / radiusM;
  }
}
