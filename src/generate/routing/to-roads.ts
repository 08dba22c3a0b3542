import { toDecimals } from '../../core/geometry/vector.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import type { Road, Via } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { routeHeightAt } from './alignment.ts';
import type { Alignment } from './types.ts';

/** How a route's roads are named in a world, and what further keys they get. */
export interface RouteNaming {
  /** The id of the road. Where bridges and tunnels split it, the parts are `id`, `id.2`, `id.3` and so on. */
  id: string;
  /** The ids of the nodes at its ends. */
  from: string;
  to: string;
  /** Further keys for each part, such as `profile`. */
  road?: Partial<Road>;
}

const PIN_STEP_M = 25;
/** No height is stored this near an end: a junction tilts its arms to one plane, and a fixed height would fight that. */
const UNPINNED_END_M = 14;
const SHORTEST_PART_M = 2;

/** The place at a distance along a route, as a node or a via point. */
export function routePlaceAt(route: Alignment, alongM: number): Required<Pick<Via, 'x' | 'y' | 'z'>> {
  const { x, z } = route.path.at(alongM);
  return { x: toDecimals(x, 3), y: toDecimals(routeHeightAt(route, alongM), 3), z: toDecimals(z, 3) };
}

/**
 * The roads of a world that follow a route exactly, and the nodes where its bridges and tunnels begin and end.
 * The nodes at its two ends are the caller's to add.
 */
export function routeToRoads(
  route: Alignment & { maxGrade?: number },
  naming: RouteNaming,
): Pick<World, 'nodes' | 'roads'> {
  const { lengthM } = route.path;
  const cutsM = [0];
  for (const atM of route.structures.flatMap(({ fromM, toM }) => [fromM, toM])) {
    if (atM - cutsM[cutsM.length - 1] >= SHORTEST_PART_M && lengthM - atM >= SHORTEST_PART_M) cutsM.push(atM);
  }
  cutsM.push(lengthM);
  const partId = (part: number) => (part === 0 ? naming.id : `${naming.id}.${part + 1}`);
  const nodeId = (cut: number) =>
    cut === 0 ? naming.from : cut === cutsM.length - 1 ? naming.to : `${naming.id}:${cut}`;
  const nodes = cutsM.slice(1, -1).map((atM, i) => [nodeId(i + 1), routePlaceAt(route, atM)] as const);
  const roads = cutsM.slice(1).map((toM, part) => {
    const fromM = cutsM[part];
    const middleM = (fromM + toM) / 2;
    const structure = route.structures.find((span) => span.fromM < middleM && middleM < span.toM)?.kind;
    const via = pinsBetween(route, fromM, toM);
    const road: Road = {
      from: nodeId(part),
      to: nodeId(part + 1),
      // Between the stored heights the builder leans toward the ground, as far as this lets it.
      ...(route.maxGrade !== undefined && { maxGrade: route.maxGrade }),
      ...naming.road,
      ...(structure && { structure }),
      arcs: arcsOf(route.path.slice(fromM, toM), 4),
      ...(via.length > 0 && { via }),
    };
    return [partId(part), road] as const;
  });
  return { nodes: Object.fromEntries(nodes), roads: Object.fromEntries(roads) };
}

function pinsBetween(route: Alignment, fromM: number, toM: number): Via[] {
  const steps = Math.round((toM - fromM) / PIN_STEP_M);
  return Array.from({ length: Math.max(0, steps - 1) }, (_, i) => fromM + ((toM - fromM) * (i + 1)) / steps)
    .filter((atM) => atM > UNPINNED_END_M && atM < route.path.lengthM - UNPINNED_END_M)
    .map((atM) => routePlaceAt(route, atM));
}
