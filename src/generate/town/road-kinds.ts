import { distance } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { withNodes, withRoads } from '../../world/edits/entries.ts';
import { makeRoundabout } from '../../world/edits/roundabout.ts';
import { stored } from '../../world/edits/shapes.ts';
import { streetNamer } from '../names/place-names.ts';
import type { PlannedStreet, StreetLine, StreetNode, StreetPlan } from '../streets/street-plan.ts';
import type { TownLayout } from './layout.ts';

/** The preset that a profile extends decides what is built beside it. */
export const PROFILES: World['profiles'] = {
  'high-street': {
    extends: 'city',
    priority: 48,
    sides: [{ kind: 'parking' }, { kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 3.4 }],
    props: [
      { model: 'lamp', on: 'both', everyM: 28, offsetM: 0.95 },
      { model: 'tree', on: 'both', everyM: 19, offsetM: 1.3 },
    ],
  },
  'back-street': { extends: 'city', laneWidthM: 3, centreLine: 'none', speedMps: 8.3, priority: 22 },
  'main-road': {
    extends: 'residential',
    laneWidthM: 3.4,
    centreLine: 'dashed',
    speedMps: 13.9,
    maxGrade: 0.1,
    priority: 40,
    cornerRadiusM: 8,
    sides: [{ kind: 'gutter' }, { kind: 'curb' }, { kind: 'verge', widthM: 2 }, { kind: 'sidewalk' }],
  },
  close: { extends: 'residential', laneWidthM: 2.75, speedMps: 5.6, priority: 15 },
  'country-road': { extends: 'plain', priority: 40, speedMps: 19.4 },
};

/** The urbanity from which shops and flats line the main roads, and from which they line every street. */
const SHOPPING = 0.5;
export const BUILT_UP = 0.66;
/** Only a town of this radius has avenues and tower blocks. */
const CITY_RADIUS_M = 900;
const AVENUES = 0.72;
const ROUNDABOUT_ARM_M = 58;
const ROUNDABOUT_GAP_M = 350;
/** The number of roundabouts is capped, since each takes longer to make than the last. */
const MOST_ROUNDABOUTS = 60;

export const isMain = ({ line }: PlannedStreet) => line.kind === 'main' || line.kind === 'high';
const middleOf = ({ path }: PlannedStreet) => path.at(path.lengthM / 2);
const isDeadEnd = ({ from, to }: PlannedStreet) => from.streets.length === 1 || to.streets.length === 1;

function profileOf(street: PlannedStreet, town: TownLayout, exits: Set<StreetNode>): string {
  const urbanity = town.urbanity(middleOf(street));
  if (exits.has(street.to) || exits.has(street.from)) return 'country-road';
  if (!isMain(street)) return urbanity > BUILT_UP ? 'back-street' : isDeadEnd(street) ? 'close' : 'residential';
  if (urbanity > AVENUES && town.radiusM > CITY_RADIUS_M) return 'avenue';
  if (street.line.kind === 'high' && urbanity > SHOPPING) return 'high-street';
  return urbanity > (SHOPPING + BUILT_UP) / 2 ? 'city' : 'main-road';
}

/** A plan as the nodes and roads of a world. Each street gets a profile and a name, and each junction its control. */
export function streetsToRoads(plan: StreetPlan, town: TownLayout, exits: Set<StreetNode>, random: Random) {
  const newName = streetNamer(random);
  const names = new Map<StreetLine, string>();
  const nodeIds = new Map(plan.corners.map((corner, i) => [corner, `town-node-${i + 1}`]));

  function nodeOf(corner: StreetNode): WorldNode {
    const place = { x: stored(corner.x), z: stored(corner.z) };
    if (exits.has(corner)) return { ...place, end: 'open' };
    const isBusy = corner.streets.filter(isMain).length > 2 && town.urbanity(corner) > 0.25;
    return isBusy ? { ...place, control: 'signals', crossings: true } : place;
  }

  function roadOf(street: PlannedStreet): Road {
    const profile = profileOf(street, town, exits);
    const isCentral = town.urbanity(middleOf(street)) > SHOPPING;
    const kind = isMain(street) ? 'main' : street.line.kind === 'close' ? 'close' : isCentral ? 'centre' : 'homes';
    if (!names.has(street.line)) names.set(street.line, newName(kind));
    const [from, to] = [street.from, street.to].map((corner) => nodeIds.get(corner) as string);
    const name = profile === 'high-street' ? 'High Street' : names.get(street.line);
    return { from, to, arcs: arcsOf(street.path), profile, name };
  }

  const nodes = Object.fromEntries([...nodeIds].map(([corner, id]) => [id, nodeOf(corner)]));
  const roads = Object.fromEntries(plan.streets.map((street, i) => [`town-road-${i + 1}`, roadOf(street)]));
  return { nodes, roads, nodeIds };
}

/** Some of the places outside the centre where main roads meet. */
export function roundaboutSites(plan: StreetPlan, town: TownLayout, random: Random): StreetNode[] {
  const suits = (corner: StreetNode) =>
    corner.streets.filter(isMain).length > 2 &&
    town.urbanity(corner) < SHOPPING &&
    corner.streets.every((street) => street.path.lengthM > ROUNDABOUT_ARM_M && !isDeadEnd(street));
  const sites: StreetNode[] = [];
  for (const corner of random.shuffle(plan.corners.filter(suits))) {
    if (sites.length < MOST_ROUNDABOUTS && sites.every((site) => distance(site, corner) > ROUNDABOUT_GAP_M))
      sites.push(corner);
  }
  return sites;
}

/** Makes each roundabout in a small world of its own arms, since an edit copies its world, which is slow in a city. */
export function withRoundabouts(world: World, nodeIds: string[]): World {
  const centres = new Set(nodeIds);
  const arms = Object.entries(world.roads).filter(([, { from, to }]) => centres.has(from) || centres.has(to));
  const ends = arms.flatMap(([, { from, to }]) => [from, to]).map((id) => [id, world.nodes[id]]);
  let part: World = { ...world, nodes: Object.fromEntries(ends), roads: Object.fromEntries(arms) };
  for (const id of nodeIds) part = makeRoundabout(part, id).world;
  const gone = Object.fromEntries(nodeIds.map((id) => [id, undefined]));
  return withRoads(withNodes(world, { ...gone, ...part.nodes }), part.roads);
}
