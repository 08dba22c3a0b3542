import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { aheadOf, length2, shifted } from '../../core/geometry/vector.ts';
import { Random } from '../../core/random/random.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import { createSurfaceHit } from '../ground/surface.ts';
import type { WorldSurface } from '../ground/world-surface.ts';
import type { Placement } from '../motion/placement.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';
import { Autopilot, type AutopilotOptions, type Drivable } from './autopilot.ts';
import { routeOfLanes } from './route.ts';

/** How a roaming pilot drives, and which way. */
export interface RoamingOptions extends AutopilotOptions {
  /** The compass bearing that it leans toward at junctions. Without one it turns at random. */
  towardRad?: number;
  seed?: number;
}

/** Lanes that may come and go, and a way to find them. A stream is one. */
export interface LaneSource {
  readonly lanes: LaneGraph;
  readonly surface: Pick<WorldSurface, 'sample' | 'nearestLane'>;
}

export const lanesById = weaklyMemoized(({ lanes }: LaneGraph) => new Map(lanes.map((lane) => [lane.id, lane])));

/** Room to stop in from motorway speed. */
const AHEAD_M = 200;
const ASIDE_M = 6;
const REMEMBERED_TURNS = 256;
/** A turn that has been taken before loses to any that has not. */
const COST_OF_VISIT = 10;
const COST_OF_RESERVED = 1000;
const INDICATE_M = 40;
const PARKED = { throttle: 0, brake: 1, steer: 0, handbrake: false };

const lengthOf = ({ points }: Lane) =>
  points
    .slice(1)
    .reduce((sum, [x, y, z], i) => sum + Math.hypot(x - points[i][0], y - points[i][1], z - points[i][2]), 0);

/** An autopilot that chooses its way as chunks arrive, for ever. It stops short of any that are late. */
export class RoamingPilot {
  readonly #stream: LaneSource;
  readonly #options: RoamingOptions;
  readonly #random: Random;
  readonly #visits = new Map<string, number>();
  #known: LaneGraph | undefined;
  /** The lane that the car is on, and those that it will take. */
  #way: { lane: Lane; lengthM: number }[] = [];
  #pilot: Autopilot | undefined;

  constructor(stream: LaneSource, options: RoamingOptions = {}) {
    this.#stream = stream;
    this.#options = options;
    this.#random = new Random(options.seed ?? 1);
  }

  /**
   * Takes up the lane nearest to a point, and returns where to place a car on it; nothing if no lane is loaded. With a
   * heading, it prefers the lane beside that one to a lane that runs the other way.
   */
  startNear({ x, y, z, headingRad }: Placement): Required<Placement> | undefined {
    if (headingRad !== undefined) {
      const found = [0, -ASIDE_M, ASIDE_M].map((rightM) => ({ y, ...shifted({ x, z, headingRad }, 0, rightM) }));
      const runsOn = (near: Placement) => Math.cos((this.#takeUp(near)?.headingRad ?? 0) - headingRad) > 0;
      return this.#takeUp(found.find(runsOn) ?? found[0]);
    }
    return this.#takeUp({ x, y, z });
  }

  #takeUp({ x, y, z }: Placement): Required<Placement> | undefined {
    const { surface } = this.#stream;
    const hit = createSurfaceHit();
    const lane = surface.nearestLane(x, y ?? (surface.sample(x, z, hit) ? hit.y : 0), z, hit);
    this.#way = lane ? [{ lane, lengthM: lengthOf(lane) }] : [];
    this.#pilot = undefined;
    return this.#plan(hit.distanceM)?.startAt(hit.distanceM);
  }

  /** -1 while it turns left or is about to, 1 for the right, and else 0. */
  get indicator(): number {
    let startM = -(this.#pilot?.progressM ?? 0);
    for (const { lane, lengthM } of this.#way) {
      if (startM > INDICATE_M) break;
      startM += lengthM;
      if (startM > 0 && (lane.turn === 'left' || lane.turn === 'right')) return lane.turn === 'left' ? -1 : 1;
    }
    return 0;
  }

  /** The input for the car's next step. */
  drive(car: Drivable): Required<VehicleInput> {
    if (!this.#pilot) this.startNear(car.position);
    const [progressM, [first, second]] = [this.#pilot?.progressM ?? 0, this.#way];
    if (second && progressM > first.lengthM + second.lengthM / 2) {
      this.#way.shift();
      this.#plan(progressM - first.lengthM);
    } else if (this.#stream.lanes !== this.#known || this.#canGoFurther(progressM)) this.#plan(progressM);
    return this.#pilot?.drive(car) ?? PARKED;
  }

  #canGoFurther(progressM: number): boolean {
    const last = this.#way.at(-1);
    if (!last?.lane.next.length) return false;
    return this.#way.reduce((sum, { lengthM }) => sum + lengthM, -progressM) < AHEAD_M;
  }

  #plan(progressM: number): Autopilot | undefined {
    this.#known = this.#stream.lanes;
    const byId = lanesById(this.#known);
    const last = this.#way.at(-1);
    if (!last) return undefined;
    // The end of the way may have gained successors, or have gone.
    last.lane = byId.get(last.lane.id) ?? { ...last.lane, next: [] };
    while (this.#canGoFurther(progressM)) {
      const lane = this.#choose(this.#way[this.#way.length - 1].lane.next.map((id) => byId.get(id) as Lane));
      this.#way.push({ lane, lengthM: lengthOf(lane) });
    }
    this.#pilot = new Autopilot(routeOfLanes(this.#way.map(({ lane }) => lane)), this.#options);
    this.#pilot.startAt(progressM);
    return this.#pilot;
  }

  #choose(lanes: Lane[]): Lane {
    if (lanes.length === 1) return lanes[0];
    const costs = lanes.map(
      (lane) =>
        COST_OF_VISIT * (this.#visits.get(lane.id) ?? 0) + (lane.access ? COST_OF_RESERVED : 0) - this.#appeal(lane),
    );
    const chosen = lanes[costs.indexOf(Math.min(...costs))];
    this.#visits.set(chosen.id, (this.#visits.get(chosen.id) ?? 0) + 1);
    if (this.#visits.size > REMEMBERED_TURNS) this.#visits.delete(this.#visits.keys().next().value as string);
    return chosen;
  }

  #appeal({ points }: Lane): number {
    const { towardRad } = this.#options;
    if (towardRad === undefined) return this.#random.range(0, 1);
    const [[fromX, , fromZ], [x, , z]] = points.slice(-2);
    return aheadOf({ x: fromX, z: fromZ, headingRad: towardRad }, { x, z }) / length2(x - fromX, z - fromZ);
  }
}
