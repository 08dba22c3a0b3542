import { type Box, boxLoop, boxOf, inBox } from '../../core/geometry/loops.ts';
import { distanceTo, Outlines } from '../../core/geometry/segments.ts';
import { lerp, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Ring } from '../../world/built/footprint.ts';
import type { Cliff } from '../../world/document/schema/terrain.ts';
import { walk } from './land/pins.ts';
import { extentOf, type FootprintIndex } from './layout.ts';
import { AX, AZ, EDGE_SIZE, edgesOf, misses, type RingEdge } from './mesher/edges.ts';
import type { Worksite } from './mesher/site.ts';

const CLIFF_STEP_M = 0.5;
const WIDEST_ROAD_M = 60;
/** A cliff that ends this near a road ends against it. */
const AGAINST_ROAD_M = 6;
const EDGE_STEP_M = 6;

/** A fault of one road or junction in one tile. Of those that the tiles find, only the worst is reported. */
export interface RoadFault {
  owner: string;
  sizeM: number;
  diagnostic: Diagnostic;
}

export function worstOf<Fault extends Pick<RoadFault, 'owner' | 'sizeM'>>(faults: Iterable<Fault>): Fault[] {
  const worst = new Map<string, Fault>();
  for (const fault of faults) {
    if (fault.sizeM > (worst.get(fault.owner)?.sizeM ?? -Infinity)) worst.set(fault.owner, fault);
  }
  return [...worst.values()];
}

export const worstOfEach = (faults: RoadFault[]) => worstOf(faults).map(({ diagnostic }) => diagnostic);

const startOf = ({ ax, ay, az }: RingEdge): Vec3 => [ax, ay, az];
const outlinesOf = (rings: Ring[]) => Outlines.of(rings.map(({ points }) => points));

export function heldCliffEnds(roads: FootprintIndex, cliffs: Record<string, Cliff> = {}): Point[] {
  return Object.values(cliffs)
    .flatMap(({ points }) => [points[0], points[points.length - 1]].map(({ x, z }) => ({ x, z })))
    .filter(({ x, z }) => {
      const near = outlinesOf(roads.rings.near(x, z, AGAINST_ROAD_M));
      return near.windingAt(x, z) > 0 || near.distanceWithin(x, z, AGAINST_ROAD_M) < AGAINST_ROAD_M;
    });
}

function nearestEdge(roads: FootprintIndex, { x, z }: Point): RingEdge | undefined {
  const edges = edgesOf(roads.rings.near(x, z, WIDEST_ROAD_M), EDGE_STEP_M);
  return edges.sort((a, b) => distanceTo(a, x, z) - distanceTo(b, x, z))[0];
}

/** A cliff may end on a road. It crosses one where it comes out again. */
export function cliffCrossings(roads: FootprintIndex, cliffs: Record<string, Cliff> = {}): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const [id, { points }] of Object.entries(cliffs)) {
    const near = outlinesOf(roads.rings.within(boxOf(points)));
    let wasInOpen = false;
    let entry: Point | undefined;
    walk(points, CLIFF_STEP_M, (from, to, t) => {
      const [x, z] = [lerp(from.x, to.x, t), lerp(from.z, to.z, t)];
      if (near.windingAt(x, z) > 0) {
        if (wasInOpen) entry ??= { x, z };
        return;
      }
      const edge = entry && nearestEdge(roads, entry);
      if (entry && edge) {
        const message = `The cliff "${id}" crosses "${edge.owner}", which is cut through it. End the cliff at the road, or make the road a bridge or a tunnel there.`;
        const at: Vec3 = [entry.x, edge.ay, entry.z];
        diagnostics.push({ code: 'cliff-crosses-road', severity: 'warning', message, at, ids: [id, edge.owner] });
      }
      [wasInOpen, entry] = [true, undefined];
    });
  }
  return diagnostics;
}

/** The sides of the roads that start in a tile, at a place that `isWanted`. */
export function sidesIn({ edges, box }: Worksite, isWanted?: (x: number, y: number, z: number) => boolean): RingEdge[] {
  const sides: RingEdge[] = [];
  for (let edge = 0; edge < edges.count; edge++) {
    const x = edges.numbers[edge * EDGE_SIZE + AX];
    const z = edges.numbers[edge * EDGE_SIZE + AZ];
    if (edges.kinds[edge] !== 'side' || misses(box, x, z, x, z)) continue;
    if (!isWanted || isWanted(x, edges.yAt(edge, 0), z)) sides.push(edges.at(edge));
  }
  return sides;
}

/** One for each road or junction that lies below the level of the water round it, at its deepest place. */
export function drownedRoads(site: Worksite): RoadFault[] {
  const { waterAt } = site.land;
  if (!waterAt) return [];
  const depthAt = (x: number, y: number, z: number) => (waterAt(x, z) ?? -Infinity) - y;
  const drowned = sidesIn(site, (x, y, z) => depthAt(x, y, z) > 0);
  const depths = drowned.map((edge) => ({ owner: edge.owner, sizeM: depthAt(edge.ax, edge.ay, edge.az), edge }));
  return worstOf(depths).map(({ owner, sizeM, edge }) => {
    const message = `"${owner}" lies ${sizeM.toFixed(1)} m below the water's level; the water stops at its edge. Raise the road, make it a tunnel, or lower the water.`;
    const at = startOf(edge);
    return { owner, sizeM, diagnostic: { code: 'road-under-water', severity: 'warning', message, at, ids: [owner] } };
  });
}

/** One for all the roads that leave the ground's own heights. */
export function roadsOffTerrain(roads: FootprintIndex, extent: Box, what: string): Diagnostic[] {
  const leaving = roads.rings.items.filter((ring) => !boxLoop(extentOf(ring)).every((corner) => inBox(extent, corner)));
  const outside = edgesOf(leaving, EDGE_STEP_M).filter(({ ax, az }) => !inBox(extent, { x: ax, z: az }));
  if (outside.length === 0) return [];
  const ids = [...new Set(outside.map(({ owner }) => owner))];
  const range = (min: number, max: number) => `${Math.round(min)} to ${Math.round(max)}`;
  const covers = `x ${range(extent.minX, extent.maxX)} and z ${range(extent.minZ, extent.maxZ)}`;
  const message = `${ids.length === 1 ? `"${ids[0]}" leaves` : `"${ids[0]}" and ${ids.length - 1} more leave`} the ${what}, which covers ${covers}; the heights at its border are carried on. Enlarge it, or move the roads.`;
  return [{ code: 'road-off-terrain', severity: 'warning', message, at: startOf(outside[0]), ids }];
}
