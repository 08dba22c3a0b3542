/**
 * Takes a world and two places, and gives the world with a routed road between them.
 *
 * 1. Find or make a node at each end, and choose the heading on which the road leaves it.
 * 2. Search for a route with the pathfinder (`../routing/`), round buildings and other roads.
 * 3. Where the route must cross roads, cut a junction into each, and route the legs between those.
 * 4. Add each leg as roads with exact arcs.
 */

import { withEasedBends } from '../../core/geometry/curves/ease-bends.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { nearestShare } from '../../core/geometry/polyline.ts';
import { bearing, distance, lerp } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { groundOf } from '../../scenery/terrain/ground.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { PRESETS } from '../../world/document/presets.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addNode, bendsOfNewRoad, connectNodes, type RoadSettings, speedOfRoad } from '../../world/edits/add.ts';
import { crossingsAlong, type RoadIntersection } from '../../world/edits/crossings.ts';
import { tidied, withNodes } from '../../world/edits/entries.ts';
import { followsTerrain } from '../../world/edits/ground.ts';
import { Cutter } from '../../world/edits/join.ts';
import { type Laid, type LayOptions, nodeFor, portOf, type RoadEnd } from '../../world/edits/lay-road.ts';
import { armsAt } from '../../world/edits/road-ends.ts';
import { routePlaceAt, routeToRoads } from '../routing/to-roads.ts';
import type { Route, RouteGround, RouteSettings } from '../routing/types.ts';
import { leaving, type Waypoint } from './leaving.ts';
import { LegSearch, type LegSettings, type RouteLeg, refuseCramped } from './search.ts';
import { halfWidthOf } from './surroundings.ts';

/** Adds a route between two of a world's nodes. Where the terrain has no heights, the builder is left to solve them. */
function addRoute(
  first: World,
  route: Route,
  ends: readonly [from: string, to: string],
  road: RoadSettings,
): { world: World; roads: string[] } {
  let world = first;
  const hasHeights = followsTerrain(world);
  const isEased = (bendsOfNewRoad(world, road) ?? findProfile(world.profiles, road.profile)?.bends) === 'eased';
  const path = isEased ? withEasedBends(route.path, speedOfRoad(world, road)) : route.path;
  const structures = hasHeights ? route.structures : [];
  const parts = routeToRoads({ ...route, path, structures }, { id: '', from: 'from', to: 'to', road });
  const ids = new Map([
    ['from', ends[0]],
    ['to', ends[1]],
  ]);
  for (const [key, node] of Object.entries(parts.nodes)) {
    const added = addNode(world, node);
    world = added.world;
    ids.set(key, added.node);
  }
  ends.forEach((id, end) => {
    if (!hasHeights || roadsByNode(first).has(id)) return;
    world = withNodes(world, { [id]: { ...world.nodes[id], y: routePlaceAt(route, end * route.path.lengthM).y } });
  });
  const roads = Object.values(parts.roads).map(({ from, to, via, ...keys }) => {
    const settings = tidied({ ...keys, via: hasHeights ? via : undefined });
    const added = connectNodes(world, ids.get(from) as string, ids.get(to) as string, { road: settings });
    world = added.world;
    return added.road;
  });
  return { world, roads };
}

/** How a road is routed in a world. The grade and the radius are those of its profile, unless given. */
export interface RouteRoadOptions extends LayOptions, Omit<RouteSettings, 'ground' | 'widthM' | 'clearanceAt'> {
  /** The bytes of the files that the terrain names. */
  files?: WorldFiles;
}

/** Most profiles can turn more tightly than a road between places should. */
const USUAL_RADIUS_M = 15;
const LEAST_APART_M = 5;

/**
 * Finds a road between two places of a world, over its terrain and round its buildings, and adds it. It meets each road
 * in its way in a square junction, and follows one that it would cross twice. Throws an `InputError` if there is no way.
 *
 * @example
 * import { routeRoad } from 'roadloom/generate';
 * const { world: joined } = routeRoad(world, { node: 'east' }, { x: 300, z: 120 }, { maxGrade: 0.08 });
 */
export function routeRoad(world: World, from: RoadEnd, to: RoadEnd, options: RouteRoadOptions = {}): Laid {
  const { road = {} } = options;
  const ends = new Cutter(world);
  const [start, goal] = [from, to].map((end) => nodeFor(ends, end));
  const [here, there] = [ends.world.nodes[start], ends.world.nodes[goal]];
  if (distance(here, there) < LEAST_APART_M) {
    throw new InputError({ cause: 'The road would end where it starts.', cure: 'End it further away.' });
  }
  // Refuses an unknown profile before the search.
  connectNodes(ends.world, start, goal, { road });
  const whole: RouteLeg = [
    { node: start, portDeg: portOf(from), wishedRad: bearing(here, there) },
    { node: goal, portDeg: portOf(to), wishedRad: bearing(there, here) },
  ];
  const settings = settingsFor(ends.world, whole, options);
  const search = new LegSearch(ends.world, whole, settings);
  const trial = search.across();
  const crossings = crossingsAlong(ends.world, trial.path);
  if (crossings.length === 0) {
    return { ...addRoute(ends.world, search.isApart(trial) ? trial : search.apart(), [start, goal], road), node: goal };
  }

  const cutter = new Cutter(ends.world);
  const roads = legsOver(cutter, trial.path, crossings, whole).flatMap((leg) => {
    const part = new LegSearch(cutter.world, leg, settings);
    const leadsM = part.ends.reduce((sumM, { straightM = 0 }) => sumM + straightM, 0);
    if (distance(...part.ends) <= leadsM) refuseCramped(part.ends[1]);
    const added = addRoute(cutter.world, part.apart(), [leg[0].node, leg[1].node], road);
    cutter.world = added.world;
    return added.roads;
  });
  return { world: cutter.world, roads, node: goal };
}

function settingsFor(world: World, leg: RouteLeg, { road = {}, files, ...given }: RouteRoadOptions): LegSettings {
  const profile = findProfile(world.profiles, road.profile) ?? PRESETS.plain;
  const ownGround = groundOf(world, files);
  const settings = {
    ...given,
    // The builder makes a bridge or a tunnel of whatever passes the terrain's own limits.
    maxCutM: given.maxCutM ?? (ownGround && Math.min(10, ownGround.maxCutM)),
    maxFillM: given.maxFillM ?? (ownGround && Math.max(1, Math.min(7, ownGround.maxFillM))),
    maxGrade: given.maxGrade ?? road.maxGrade ?? profile.maxGrade,
    minRadiusM: given.minRadiusM ?? road.minRadiusM ?? Math.max(USUAL_RADIUS_M, profile.minRadiusM),
    widthM: 2 * halfWidthOf(world, road),
    ground: ownGround ?? { heightAt: () => 0 },
  };
  return ownGround ? settings : { ...settings, ground: rampBetween(world, leg, settings) };
}

/** Stands in for terrain that takes its heights from the roads. */
function rampBetween(world: World, leg: RouteLeg, settings: LegSettings): RouteGround {
  const [from, to] = leg.map((stop) => leaving(world, stop, settings));
  const [fromY, toY] = [from.y ?? to.y ?? 0, to.y ?? from.y ?? 0];
  return { heightAt: (x, z) => lerp(fromY, toY, nearestShare(from, to, { x, z })) };
}

/** The legs of a new road between its crossings, at which it cuts nodes. No leg joins two places on one road. */
function legsOver(cutter: Cutter, path: Path, crossings: RoadIntersection[], [first, last]: RouteLeg): RouteLeg[] {
  const roadsAt = ({ node }: Waypoint) => armsAt(cutter.world, node).map(({ id }) => id);
  const onRoads = [roadsAt(first), ...crossings.map(({ road }) => [road]), roadsAt(last)];
  const stopAt = (index: number, turnRad: number): Waypoint => {
    if (index === 0 || index > crossings.length) return index === 0 ? first : last;
    const crossing = crossings[index - 1];
    return { node: cutter.nodeOn(crossing.road, crossing), wishedRad: path.at(crossing.alongM).headingRad + turnRad };
  };
  const legs = onRoads
    .slice(1)
    .flatMap((next, i): RouteLeg[] =>
      next.some((road) => onRoads[i].includes(road)) ? [] : [[stopAt(i, 0), stopAt(i + 1, Math.PI)]],
    );
  if (legs.length > 0) return legs;
  const cause = `The best way between these places is road ${quote(crossings[0].road)}, which is there already.`;
  throw new InputError({ cause, cure: 'Choose other places.' });
}
