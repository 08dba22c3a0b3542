import { Path } from '../../core/geometry/curves/path.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { World } from '../../world/document/schema/world.ts';
import { layerOf } from '../../world/edits/lay-road.ts';
import { findRoute } from '../routing/find-route.ts';
import type { Route, RouteEnd, RouteSettings } from '../routing/types.ts';
import { arriving, type LeavingTerms, leaving, type Waypoint } from './leaving.ts';
import {
  bulbObstacles,
  type Clearance,
  clearanceFrom,
  isWalledIn,
  junctionObstacles,
  landObstacles,
  roadObstacles,
} from './surroundings.ts';

export type RouteLeg = [from: Waypoint, to: Waypoint];
export type LegSettings = RouteSettings & LeavingTerms;

/** The cost of a metre on or beside another road, in a search that may cross roads. It makes crossings few and square. */
const CROSSING_COST = 2.5;
const BESIDE_M = 4;
const PROBE_STEP_M = 2;
const LOOK_ROUND_M = 40;

const placeOf = ({ x, z }: Point) => `x ${Math.round(x)}, z ${Math.round(z)}`;

export function refuseCramped(place: Point): never {
  const cause = `There is no room for a road to leave ${placeOf(place)}.`;
  throw new InputError({ cause, cure: 'Choose places with more open ground beside them.' });
}

/** The searches for one leg of a route, in a world as it stands. */
export class LegSearch {
  readonly ends: [from: RouteEnd, to: RouteEnd];
  readonly #world: World;
  readonly #nodes: string[];
  readonly #settings: LegSettings;
  readonly #roads: ReturnType<typeof roadObstacles>;
  readonly #offRoads: Clearance;
  readonly #offLand: Clearance;

  constructor(world: World, leg: RouteLeg, settings: LegSettings) {
    this.#world = world;
    this.#nodes = leg.map(({ node }) => node);
    this.#settings = settings;
    this.#roads = [...roadObstacles(world), ...bulbObstacles(world, this.#nodes)];
    this.#offRoads = clearanceFrom(this.#roads);
    this.#offLand = clearanceFrom(landObstacles(world));
    this.ends = [leaving(world, leg[0], settings), leaving(world, leg[1], settings)];
    for (const end of this.ends) if (!this.#hasRoom(end)) refuseCramped(end);
  }

  /** A route that touches no road between its ends. */
  apart(): Route {
    return this.#find((place, mostM) => Math.min(this.#offLand(place, mostM), this.#offRoads(place, mostM)), 0);
  }

  /** A route that may cross roads, wherever a junction could be made. */
  across(): Route {
    const world = this.#world;
    const offJunctions = clearanceFrom(junctionObstacles(world, this.#nodes));
    const offStructures = clearanceFrom(this.#roads.filter(({ road }) => layerOf(world.roads[road]) !== 0));
    const clearance: Clearance = (place, mostM) =>
      Math.min(
        this.#offLand(place, mostM),
        offStructures(place, mostM),
        Math.max(this.#offRoads(place, mostM), offJunctions(place, mostM)),
      );
    return this.#find(clearance, CROSSING_COST);
  }

  isApart({ path }: Route): boolean {
    const [fromM, backM] = this.ends.map(({ straightM = 0 }) => straightM);
    return this.#isClear(this.#offRoads, path, fromM, path.lengthM - backM);
  }

  #hasRoom({ headingRad = 0, straightM = 0, x, z }: RouteEnd): boolean {
    const lead = new Path({ x, z, headingRad }, [{ lengthM: straightM, curvature: 0 }]);
    return (
      !isWalledIn(this.#world, { x, z }) &&
      this.#isClear(this.#offLand, lead, 0, straightM) &&
      this.#isClear(this.#offRoads, lead, straightM, straightM)
    );
  }

  #isClear(clearance: Clearance, path: Path, fromM: number, toM: number): boolean {
    const halfM = this.#settings.widthM / 2;
    for (let atM = fromM; atM <= toM; atM += PROBE_STEP_M) if (clearance(path.at(atM), halfM) < halfM) return false;
    return true;
  }

  #find(clearance: Clearance, roadCost: number): Route {
    const { costAt: ownCostAt, costStrength = 1, widthM } = this.#settings;
    const besideM = widthM / 2 + BESIDE_M;
    const clearanceAt = (x: number, z: number) => clearance({ x, z }, LOOK_ROUND_M);
    const costAt = (x: number, z: number) => {
      const ownCost = clearance({ x, z }, 0) < 0 ? Infinity : (ownCostAt?.(x, z) ?? 0);
      if (ownCost === Infinity) return ownCost;
      return costStrength * ownCost + (roadCost && this.#offRoads({ x, z }, besideM) < besideM ? roadCost : 0);
    };
    const { route, failure } = findRoute({
      ...this.#settings,
      from: this.ends[0],
      to: arriving(this.ends[1]),
      costAt,
      costStrength: 1,
      clearanceAt: ownCostAt ? undefined : clearanceAt,
    });
    if (route) return route;
    const cause = `The search stopped at ${placeOf({ x: failure.at[0], z: failure.at[2] })}.`;
    throw new InputError({ cause, cure: failure.message });
  }
}
