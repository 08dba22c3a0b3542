import { withEasedBends } from '../../core/geometry/curves/ease-bends.ts';
import { pairsOf } from '../../core/geometry/vector.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import type { BuildingStyle } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { routePlaceAt, routeToRoads } from '../routing/to-roads.ts';
import type { IslandUntil } from './generate-island.ts';
import { cellAt } from './land/cells/walks.ts';
import { terrainOf } from './land/recipe.ts';
import type { Island, IslandRoad, IslandRoads, RoadClass } from './types.ts';

const PAVED_SIDES = [{ kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 2.4 }] as const;

/** Each name holds the word for its class, by which a map draws it. */
export const PROFILES: NonNullable<World['profiles']> = {
  'country-highway': {
    extends: 'plain',
    laneWidthM: 3.6,
    sides: [{ kind: 'shoulder', widthM: 1.1 }],
    speedMps: 22.2,
    maxGrade: 0.08,
    cornerRadiusM: 9,
    priority: 60,
  },
  'town-highway': { extends: 'city', laneWidthM: 3.6, sides: [...PAVED_SIDES], maxGrade: 0.08, priority: 60 },
  'country-road': { extends: 'plain', laneWidthM: 3, speedMps: 16.7, maxGrade: 0.1, priority: 40 },
  'town-road': { extends: 'city', laneWidthM: 3, sides: [...PAVED_SIDES], maxGrade: 0.1, priority: 40 },
  'cart-path': { extends: 'track', maxGrade: 0.15 },
  'country-street': {
    extends: 'plain',
    laneWidthM: 2.75,
    centreLine: 'none',
    edgeLines: false,
    speedMps: 11.1,
    maxGrade: 0.12,
    priority: 20,
  },
  'town-street': { extends: 'residential', laneWidthM: 2.75, maxGrade: 0.12 },
  'back-street': {
    extends: 'city',
    laneWidthM: 2.75,
    sides: [...PAVED_SIDES],
    centreLine: 'none',
    speedMps: 8.3,
    priority: 20,
  },
};

/** Where a road lies: among terraces, among gardens, or in the country. */
type RoadSurroundings = 'centre' | 'town' | 'country';

const PROFILE_NAMES: Record<RoadClass, Record<RoadSurroundings, string>> = {
  highway: { centre: 'town-highway', town: 'town-highway', country: 'country-highway' },
  road: { centre: 'town-road', town: 'town-road', country: 'country-road' },
  street: { centre: 'back-street', town: 'town-street', country: 'country-street' },
  path: { centre: 'back-street', town: 'town-street', country: 'cart-path' },
};

type Roaded = Pick<Island, 'cells'> & Partial<Pick<Island, 'districts'>>;

const PROBES = 10;
/** A road gets the profile for a kind of surroundings if this share of it lies there. */
const MOSTLY = 0.55;

function settingOf({ cells, districts }: Roaded, { path }: IslandRoad): RoadSurroundings {
  const kinds = Array.from({ length: PROBES }, (_, n) => {
    const { x, z } = path.at((path.lengthM * (n + 0.5)) / PROBES);
    return districts?.list[districts.ofCell[cellAt(cells, x, z)]]?.kind;
  });
  const isMostly = (...wanted: string[]) =>
    kinds.filter((kind) => wanted.includes(kind ?? '')).length > MOSTLY * PROBES;
  if (isMostly('centre', 'market', 'docks')) return 'centre';
  return isMostly('centre', 'market', 'docks', 'homes') ? 'town' : 'country';
}

/** A street on the ground follows it, and so needs no heights of its own. */
const keepsHeights = ({ roadClass, structures }: IslandRoad) => roadClass !== 'street' || structures.length > 0;

/** The network as a world's editable nodes and roads. */
function worldRoadsOf(island: Roaded, network: IslandRoads): Pick<World, 'nodes' | 'roads'> {
  const [nodes, roads]: [World['nodes'], World['roads']] = [{}, {}];
  const counts = new Map<string, number>();
  for (const road of network.roads) {
    const { roadClass, path } = road;
    const [from, to] = [road.from, road.to].map((node, end) => {
      const { x, y, z } = routePlaceAt(road, end * path.lengthM);
      const id = `node-${node + 1}`;
      if (nodes[id]?.y === undefined) nodes[id] = keepsHeights(road) ? { x, y, z } : { x, z };
      return id;
    });
    counts.set(roadClass, (counts.get(roadClass) ?? 0) + 1);
    const profile = PROFILE_NAMES[roadClass][settingOf(island, road)];
    const id = `${roadClass}-${counts.get(roadClass)}`;
    const parts = routeToRoads(roadClass === 'highway' ? { ...road, path: withEasedBends(path, FAST_MPS) } : road, {
      id,
      from,
      to,
      road: { profile },
    });
    if (!keepsHeights(road)) for (const part of Object.values(parts.roads)) delete part.via;
    Object.assign(nodes, parts.nodes);
    Object.assign(roads, parts.roads);
  }
  return { nodes, roads };
}

const styleFor = (temperatureC: number): BuildingStyle =>
  temperatureC >= 17 ? 'stucco' : temperatureC <= 8 ? 'timber' : 'mixed';

function settlementsOf({ settlements, districts }: IslandUntil<'channels'>): World['settlements'] {
  const entries = settlements?.list.map(({ id, name, kind, realm, x, z }, index) => {
    const own = districts?.list.filter(({ settlement }) => settlement === index);
    const place = { name, kind, x: Math.round(x), z: Math.round(z), realm: settlements.realmNames[realm] };
    return [
      id,
      { ...place, ...(own && { districts: own.map(({ kind, outline }) => ({ kind, outline: pairsOf(outline) })) }) },
    ];
  });
  return entries && Object.fromEntries(entries);
}

/** The ordinary world of an island: the recipe of its ground, and all that the steps so far have put on it. */
export function islandToWorld(island: IslandUntil<'channels'>): World {
  const { settings, settlements, districts, life } = island;
  return {
    version: 1,
    ...(settlements && { name: `Isle of ${settlements.realmNames[0]}` }),
    profiles: structuredClone(PROFILES),
    ...worldRoadsOf(island, districts?.network ?? island.roads ?? { nodes: [], roads: [] }),
    terrain: terrainOf(island),
    ...(settlements && { settlements: settlementsOf(island) }),
    ...(districts && {
      landmarks: { ...districts.landmarks, ...life?.landmarks },
      blocks: { seed: settings.seed, style: styleFor(settings.temperatureC) },
    }),
    ...(life && { places: life.places, areas: life.areas, scatters: life.scatters }),
  };
}
