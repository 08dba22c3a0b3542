import type { World } from '../../../world/document/schema/world.ts';
import { routePlaceAt, routeToRoads } from '../../routing/to-roads.ts';
import { cellAt } from '../land/cells/walks.ts';
import type { Island, IslandRoad, IslandRoads } from '../types.ts';
import { PROFILE_NAMES, type RoadSurroundings } from './profiles.ts';

type Roaded = Pick<Island, 'cells'> & Partial<Pick<Island, 'districts'>>;

const PROBES = 10;
/** The share of a road that must lie in a setting for it to be dressed for that. */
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
export function worldRoadsOf(island: Roaded, network: IslandRoads): Pick<World, 'nodes' | 'roads'> {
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
    const parts = routeToRoads(road, { id, from, to, road: { profile } });
    if (!keepsHeights(road)) for (const part of Object.values(parts.roads)) delete part.via;
    Object.assign(nodes, parts.nodes);
    Object.assign(roads, parts.roads);
  }
  return { nodes, roads };
}
