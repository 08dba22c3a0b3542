/**
 * Crashes. It takes the player's car, what stands in a world and its traffic, and moves them all on together.
 *
 * In each step, every car that is off its lane is tested against the boxes near it (`solids.ts`), the traffic and the
 * other such cars. Two that meet exchange one impulse (`impact.ts`). A car that is hit becomes a `Vehicle` until it
 * rejoins or is cleared (`struck-car.ts`), and a light prop is handed to a tumbler (`tumbling.ts`).
 */

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { aheadOf, distance, eastOf, length2, northOf, shifted } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { FixedStep, type InputSource, LONGEST_FRAME_S, STEP_S } from '../motion/fixed-step.ts';
import type { NearCar, Traffic } from '../traffic/public.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { AT_REST, blocksMeet, impulseOf, type Mover, moverOf, type Touch, touchOf } from './impact.ts';
import { type RapierPhysics, RapierTumbler } from './rapier-tumbler.ts';
import { type Scenery, type SolidProp, solidPropsOf } from './solids.ts';
import { StruckCar } from './struck-car.ts';
import { type Knocked, Toppler, type Tumbler } from './tumbling.ts';

/** What a car can run into. */
export interface CollisionOptions {
  /** A built world, or a stream of chunks. */
  scenery?: Scenery | { readonly chunks: readonly (Scenery & { lod: number })[] };
  traffic?: Traffic;
  /** The Rapier module, initialised. With it, knocked props tumble and can be shoved; without, they fall flat. */
  rapier?: RapierPhysics;
  /** Whether the player can see a place. Wrecks are cleared only elsewhere. By default: nearby, or ahead of the car. */
  isSeen?: (place: Xyz) => boolean;
}

/** What was hit. */
export type Struck =
  | { kind: 'car'; id: number }
  | { kind: 'parked-car' | 'prop'; model: string }
  | { kind: 'wall'; owner: MeshPart['owner'] | undefined };

/** One blow. Touching on and on is one contact, unless it gets harder. */
export interface Contact {
  hit: Struck;
  /** Whether the player's car did it, and not one that was itself struck. */
  byPlayer: boolean;
  at: Xyz;
  /** How fast the two closed on each other, and the impulse between them in newton seconds. */
  speedMps: number;
  impulseNs: number;
  /** Whether a prop was knocked over. */
  hasKnockedOver: boolean;
}

const FELT_MPS = 0.3;
/** The body meets the ground on any rough road, so a wall must be hit harder to count. */
const WALL_FELT_MPS = 1.5;
const SAME_CONTACT_S = 0.6;
/** Two cars that close on each other gain no more than this on each other within a frame. */
const FASTEST_MPS = 130;
const LONGEST_BOX_M = 8;
const SEEN_M = { around: 45, ahead: 220 };
/** Out of sight, a wreck is cleared after this time. A prop stands up again once the player is this far off. */
const CLEARED_AFTER_S = 6;
const RESTORED_BEYOND_M = 300;
const REJOINS_AFTER_S = 0.5;
const MOST_KNOCKED = 48;

const indexOf = weaklyMemoized((parts: Scenery['parts']) =>
  weaklyMemoized(
    (props: Scenery['props']) =>
      new BoxIndex(solidPropsOf({ parts, props }), (solid) => boxOf([solid], length2(solid.lengthM, solid.widthM) / 2)),
  ),
);

const keyOf = ({ model, x, z }: SolidProp) => `${model} ${x.toFixed(1)} ${z.toFixed(1)}`;

/** A car of the traffic as it was a moment ago. */
function moverOfTraffic(car: NearCar, agoS: number): Mover {
  const { y, headingRad, speedMps, lengthM, widthM, size } = car;
  const { x, z } = shifted(car, -speedMps * agoS, 0);
  const velocity = { x: speedMps * eastOf(headingRad), y: 0, z: -speedMps * northOf(headingRad) };
  return { x, y, z, headingRad, lengthM, widthM, heightM: size.heightM, massKg: size.massKg, velocity, spinRadPerS: 0 };
}

/**
 * Moves a `Vehicle` and the traffic on together, and lets them run into each other and into props.
 *
 * @example
 * import { Collisions, Traffic, Vehicle, WorldSurface } from 'roadloom/query';
 * const car = new Vehicle(new WorldSurface(built), { x: -70, z: 1.6, headingRad: Math.PI / 2 });
 * const collisions = new Collisions(car, { scenery: built, traffic: new Traffic(built) });
 * collisions.onContact = ({ hit, speedMps }) => console.log(hit.kind, speedMps);
 * collisions.advance(1 / 60, { throttle: 1 });
 */
export class Collisions {
  /** Called at the end of `advance`, for each contact in it. */
  onContact: ((contact: Contact) => void) | undefined;
  readonly #car: Vehicle;
  readonly #options: CollisionOptions;
  readonly #tumbler: Tumbler;
  readonly #clock = new FixedStep();
  readonly #struck = new Set<StruckCar>();
  readonly #moved = new Map<string, Knocked>();
  #knocked: readonly Knocked[] = [];
  readonly #contacts: Contact[] = [];
  readonly #lastContacts = new Map<string, { timeS: number; speedMps: number }>();
  #timeS = 0;

  constructor(car: Vehicle, options: CollisionOptions = {}) {
    [this.#car, this.#options] = [car, options];
    this.#tumbler = options.rapier
      ? new RapierTumbler(options.rapier, () => this.#scenery())
      : new Toppler(() => car.ground);
  }

  /** The props that have left their places, for a scene's `showKnocked`. It is a new list when one comes or goes. */
  get knocked(): readonly Knocked[] {
    return this.#knocked;
  }

  /** Call it in place of the car's and the traffic's own `advance`. */
  advance(deltaS: number, input: InputSource<VehicleInput> = {}): void {
    const [car, { traffic }] = [this.#car, this.#options];
    const frameS = deltaS > 0 ? Math.min(deltaS, LONGEST_FRAME_S) : 0;
    const { x, y, z, headingRad, lengthM, widthM, speedMps } = this.#player();
    traffic?.setObstacle('player', { x, y, z, headingRad, lengthM, widthM, speedMps, canBeHit: true });
    traffic?.advance(frameS);
    const nearby = new Map<Vehicle, NearCar[]>();
    for (let steps = this.#clock.stepsFor(frameS); steps > 0; steps--) {
      car.step(typeof input === 'function' ? input(car.stepCount) : input);
      for (const struck of this.#struck) struck.step(traffic, () => this.#player());
      this.#timeS += STEP_S;
      this.#noteWall();
      for (const own of [undefined, ...this.#struck]) {
        const vehicle = own?.vehicle ?? car;
        if (!nearby.has(vehicle))
          nearby.set(vehicle, traffic?.carsNear(vehicle.position, LONGEST_BOX_M + FASTEST_MPS * frameS) ?? []);
        this.#meetTraffic(own, nearby.get(vehicle) ?? [], (steps - 1) * STEP_S);
        this.#meetProps(own);
      }
      this.#tumbler.step(car);
    }
    car.drawBetweenSteps(this.#clock.share);
    for (const struck of this.#struck) struck.show(this.#clock.share);
    this.#tidy();
    for (const contact of this.#contacts.splice(0)) this.onContact?.(contact);
  }

  /** Gives a car of the traffic an impulse in newton seconds, as a blow would. It gives that car, until it rejoins. */
  push(id: number, impulse: Xyz, at?: Xyz): Vehicle | undefined {
    const near = this.#options.traffic?.carsNear(this.#car.position, Infinity).find((car) => car.id === id);
    const struck = this.#struckCar(id) ?? (near && this.#release(id, moverOfTraffic(near, 0)));
    struck?.vehicle.push(impulse, at);
    struck?.noteBlow(new Vector().copy(impulse).size() / struck.vehicle.spec.massKg);
    return struck?.vehicle;
  }

  /** Stands every prop up again, and takes the wrecks away. It also frees Rapier's memory. */
  reset(): void {
    for (const struck of this.#struck) this.#clear(struck);
    this.#tumbler.dispose();
    this.#moved.clear();
    this.#knocked = [];
  }

  #scenery(): readonly Scenery[] {
    const { scenery } = this.#options;
    return !scenery ? [] : 'chunks' in scenery ? scenery.chunks.filter(({ lod }) => lod === 0) : [scenery];
  }

  #player() {
    return Object.assign(moverOf(this.#car), { speedMps: this.#car.speedMps });
  }

  #struckCar(id: number): StruckCar | undefined {
    return [...this.#struck].find(({ loose }) => loose?.id === id);
  }

  #release(id: number, mover: Mover): StruckCar | undefined {
    const loose = this.#options.traffic?.releaseCar(id);
    const struck = loose && new StruckCar(this.#car.ground, mover, { loose });
    if (struck) this.#struck.add(struck);
    return struck;
  }

  /** `own` is undefined for the player's car. Each pair of struck cars meets once, when the earlier of them is `own`. */
  #meetTraffic(own: StruckCar | undefined, cars: readonly NearCar[], agoS: number): void {
    const vehicle = own?.vehicle ?? this.#car;
    for (const car of cars) {
      const mover = moverOfTraffic(car, agoS);
      if (blocksMeet(moverOf(vehicle), mover) && !this.#struckCar(car.id)) this.#release(car.id, mover);
    }
    const all = [...this.#struck];
    for (const other of all.slice(own ? all.indexOf(own) + 1 : 0)) this.#meetCar(own, other);
  }

  #meetCar(own: StruckCar | undefined, other: StruckCar): void {
    const [a, b] = [moverOf(own?.vehicle ?? this.#car), moverOf(other.vehicle)];
    if (!blocksMeet(a, b)) return;
    const touch = touchOf(a, b);
    const [impulse, { normal, depthM }] = [impulseOf(a, b, touch), touch];
    const share = a.massKg / (a.massKg + b.massKg);
    other.vehicle.push(impulse, { ...touch.at, y: other.vehicle.position.y });
    other.vehicle.shift({ x: normal.x * depthM * share, y: 0, z: normal.z * depthM * share });
    other.noteBlow(length2(impulse.x, impulse.z) / b.massKg);
    const { loose, prop } = other;
    const hit: Struck = loose ? { kind: 'car', id: loose.id } : { kind: 'parked-car', model: prop?.solid.model ?? '' };
    this.#recoil(own, touch, impulse, 1 - share, hit, prop ? keyOf(prop.solid) : `${loose?.id}`);
  }

  #meetProps(own: StruckCar | undefined): void {
    const vehicle = own?.vehicle ?? this.#car;
    const { position, spec } = vehicle;
    for (const { parts, props } of this.#scenery()) {
      for (const solid of indexOf(parts)(props).near(position.x, position.z, length2(spec.lengthM, spec.widthM) / 2)) {
        const a = moverOf(vehicle);
        if (!blocksMeet(a, solid) || this.#moved.has(keyOf(solid))) continue;
        const b = { ...solid, ...AT_REST };
        if (solid.kind === 'parked-car') {
          const struck = new StruckCar(this.#car.ground, b, { solid });
          this.#struck.add(struck);
          this.#noteMoved(struck.prop as Knocked);
          this.#meetCar(own, struck);
        } else this.#meetProp(own, a, b);
      }
    }
  }

  #meetProp(own: StruckCar | undefined, a: Mover, solid: Mover & SolidProp): void {
    const touch = touchOf(a, solid);
    const breaks = solid.kind === 'light' && touch.closingMps > solid.breaksMps;
    const impulse = new Vector().copy(impulseOf(a, breaks ? solid : { ...solid, massKg: Infinity }, touch));
    if (breaks) {
      this.#noteMoved(this.#tumbler.add(solid, new Vector().copy(impulse).scale(1 / solid.massKg)));
      // Tearing it from the ground takes the energy that the car would have at the speed which just does so.
      const lostMps = touch.closingMps - Math.sqrt(touch.closingMps ** 2 - solid.breaksMps ** 2);
      impulse.add({ ...touch.normal, y: 0 }, (a.massKg * lostMps) / 2);
    }
    this.#recoil(own, touch, impulse, breaks ? 0 : 1, { kind: 'prop', model: solid.model }, keyOf(solid), breaks);
  }

  /** Gives the striking car the opposite of an impulse, and moves it out by a share of the overlap. */
  #recoil(
    own: StruckCar | undefined,
    touch: Touch,
    impulse: Xyz,
    share: number,
    hit: Struck,
    key: string,
    hasKnockedOver = false,
  ): void {
    const vehicle = own?.vehicle ?? this.#car;
    const { normal, depthM, closingMps: speedMps } = touch;
    const [at, impulseNs] = [{ ...touch.at, y: vehicle.position.y }, length2(impulse.x, impulse.z)];
    vehicle.push(new Vector().add(impulse, -1), at);
    vehicle.shift({ x: -normal.x * depthM * share, y: 0, z: -normal.z * depthM * share });
    own?.noteBlow(impulseNs / vehicle.spec.massKg);
    if (speedMps > FELT_MPS || hasKnockedOver)
      this.#noteContact(`${!own} ${key}`, { hit, byPlayer: !own, at, speedMps, impulseNs, hasKnockedOver });
  }

  #noteWall(): void {
    const { impactMps: speedMps, impactHit, spec } = this.#car;
    if (speedMps < WALL_FELT_MPS) return;
    const [{ x, y, z, owner }, impulseNs] = [impactHit, speedMps * spec.massKg];
    const hit: Struck = { kind: 'wall', owner };
    this.#noteContact('wall', { hit, byPlayer: true, at: { x, y, z }, speedMps, impulseNs, hasKnockedOver: false });
  }

  #noteContact(key: string, contact: Contact): void {
    const lastMps = this.#lastContacts.get(key)?.speedMps ?? -Infinity;
    if (contact.speedMps > 2 * lastMps || contact.hasKnockedOver) this.#contacts.push(contact);
    this.#lastContacts.set(key, { timeS: this.#timeS, speedMps: Math.max(lastMps, contact.speedMps) });
  }

  #noteMoved(thing: Knocked): void {
    this.#moved.set(keyOf(thing.solid), thing);
    this.#knocked = [...this.#moved.values()];
  }

  #isSeen(place: Xyz): boolean {
    const [player, { isSeen }] = [this.#player(), this.#options];
    const awayM = distance(player, place);
    return isSeen?.(place) ?? (awayM < SEEN_M.around || (awayM < SEEN_M.ahead && aheadOf(player, place) > 0));
  }

  #clear(struck: StruckCar): void {
    this.#struck.delete(struck);
    if (struck.loose) this.#options.traffic?.removeCar(struck.loose.id, { replace: true });
  }

  #tidy(): void {
    const { traffic } = this.#options;
    for (const [key, { timeS }] of this.#lastContacts)
      if (timeS + SAME_CONTACT_S < this.#timeS) this.#lastContacts.delete(key);
    for (const struck of this.#struck) {
      const { loose, calmS, vehicle } = struck;
      if (!loose) continue;
      // The game may have removed it, or restored the traffic.
      const isGone = !traffic?.isLoose(loose);
      if (isGone || (struck.isDriving && calmS > REJOINS_AFTER_S && traffic?.rejoinCar(loose.id)))
        this.#struck.delete(struck);
      else if (calmS > CLEARED_AFTER_S && !this.#isSeen(vehicle.position)) this.#clear(struck);
    }
    for (const [key, thing] of this.#moved) {
      const places = [thing.position, thing.solid];
      const isFar = places.every((place) => distance(this.#car.position, place) > RESTORED_BEYOND_M);
      if (!isFar && (this.#moved.size <= MOST_KNOCKED || places.some((place) => this.#isSeen(place)))) continue;
      for (const struck of this.#struck) if (struck.prop === thing) this.#struck.delete(struck);
      this.#tumbler.remove(thing);
      this.#moved.delete(key);
      this.#knocked = [...this.#moved.values()];
    }
  }
}
