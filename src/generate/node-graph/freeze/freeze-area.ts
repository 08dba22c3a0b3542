import { DisjointSets } from '../../../core/collections/disjoint-sets.ts';
import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import { polylineLength } from '../../../core/geometry/polyline.ts';
import { containing } from '../../../core/geometry/region-index.ts';
import { pointsOf } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import { MAX_COORDINATE_M } from '../../../world/document/limits.ts';
import { checkWorld } from '../../../world/document/parse-world.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import { WORLD_VERSION, type World } from '../../../world/document/schema/world.ts';
import type { Landscape } from '../landscape.ts';
import { checkArea, figure } from '../limits.ts';
import type { RoadFragment, Roads } from '../ports.ts';
import { type DeadEnd, emptyFragment } from '../routing/fragment.ts';
import { routedNetworkOf } from '../routing/network.ts';
import { cutAtBorder } from './cut-at-border.ts';

/** How an area is frozen. */
export interface FreezeOptions {
  /** Left out, the 2.4 km square round the origin; or all the roads, if they do not go on without end. */
  area?: Box;
  /** How a road ends at the border: in a place to turn, unless given. */
  ends?: 'cul-de-sac' | 'open';
}

/** An ordinary world, and the links that could not be routed in it. */
export interface Frozen {
  world: World;
  warnings: Diagnostic[];
}

const USUAL_AREA: Box = { minX: -1200, minZ: -1200, maxX: 1200, maxZ: 1200 };
/** Keeps the outermost of a finite set of nodes clear of the border. */
const EXTENT_MARGIN_M = 100;
const MOST_AREA_KM2 = 400;
const MOST_LINKS = 4000;

function refuse(cause: string, cure: string): never {
  throw new InputError({ place: 'area', cause, cure });
}

function checkSize(area: Box): void {
  checkArea(area, refuse);
  const { minX, minZ, maxX, maxZ } = area;
  if (Math.max(-minX, -minZ, maxX, maxZ) > MAX_COORDINATE_M) {
    refuse('It lies past the edge of the world.', `Keep within ${figure(MAX_COORDINATE_M)} m of the origin.`);
  }
  const sizeKm2 = ((maxX - minX) * (maxZ - minZ)) / 1e6;
  if (sizeKm2 <= MOST_AREA_KM2) return;
  const cause = `${figure(sizeKm2)} km² is beyond the limit of ${MOST_AREA_KM2} km² for one world.`;
  refuse(cause, 'Ask for a smaller area, or bake it in chunks.');
}

function roadsInside(roads: Roads, area: Box, end: DeadEnd): RoadFragment {
  const network = routedNetworkOf(roads);
  if (!network) {
    const fragment = roads.within(area);
    const inside = Object.entries(fragment.roads).filter(([, { from, via = [], to }]) =>
      [fragment.nodes[from], ...via, fragment.nodes[to]].every((point) => inBox(area, point)),
    );
    return { ...fragment, roads: Object.fromEntries(inside) };
  }
  const count = network.routes.linksNear(area).length;
  if (count > MOST_LINKS) {
    const cause = `It holds ${figure(count)} links, beyond the limit of ${figure(MOST_LINKS)} for one world.`;
    refuse(cause, 'Ask for a smaller area, or set the points farther apart.');
  }
  return cutAtBorder(network, area, end);
}

/**
 * Turns an area of a landscape into an ordinary world, which can be edited and built like any other. Its roads are the
 * largest connected piece of those in the area, and its terrain is the graph.
 */
export function freezeArea(landscape: Landscape, options: FreezeOptions = {}): Frozen {
  const { graph, seed, roads } = landscape;
  const { area = roads?.extent ? grown(roads.extent, EXTENT_MARGIN_M) : USUAL_AREA, ends = 'cul-de-sac' } = options;
  checkSize(area);
  const { diagnostics, ...network } = largestPiece(roads ? roadsInside(roads, area, ends) : emptyFragment(undefined));
  const world = checkWorld({
    version: WORLD_VERSION,
    ...(graph.name !== undefined && { name: graph.name }),
    ...network,
    terrain: { kind: 'graph', seed, area, graph },
  });
  return { world, warnings: diagnostics.filter(({ at: [x, , z] }) => inBox(area, { x, z })) };
}

/** The connected piece that has the most road, with its villages. */
function largestPiece(fragment: RoadFragment): RoadFragment {
  const joined = new DisjointSets<string>();
  const lengthsM = new Map<string, number>();
  const lengthOf = ({ from, via = [], to }: Road) => polylineLength([fragment.nodes[from], ...via, fragment.nodes[to]]);
  for (const { from, to } of Object.values(fragment.roads)) joined.join(from, to);
  for (const road of Object.values(fragment.roads)) {
    const piece = joined.find(road.from);
    lengthsM.set(piece, (lengthsM.get(piece) ?? 0) + lengthOf(road));
  }
  const [largest] = [...lengthsM].sort((a, b) => b[1] - a[1])[0] ?? [];
  const isKept = (node: string) => joined.find(node) === largest;
  const { settlements, landmarks, ...rest } = fragment;
  const nodes = Object.entries(fragment.nodes).filter(([id]) => isKept(id));
  const hasRoad = ({ outline }: { outline: [number, number][] }) => {
    const isInside = containing([pointsOf(outline)]);
    return nodes.some(([, node]) => isInside(node));
  };
  const villages = Object.entries(settlements ?? {}).filter(([, { districts = [] }]) => districts.some(hasRoad));
  // A church has the id of the node at the middle of its village.
  const churches = Object.entries(landmarks ?? {}).filter(([id]) => isKept(id));
  return {
    ...rest,
    ...(villages.length > 0 && { settlements: Object.fromEntries(villages) }),
    ...(churches.length > 0 && { landmarks: Object.fromEntries(churches) }),
    nodes: Object.fromEntries(nodes),
    roads: Object.fromEntries(Object.entries(fragment.roads).filter(([, road]) => isKept(road.from))),
  };
}
