import { type Box, inBox } from '../../core/geometry/loops.ts';
import { distanceTo } from '../../core/geometry/segments.ts';
import { lerp, type Vec3 } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Cliff } from '../../world/document/schema/terrain.ts';
import { walk } from './land/pins.ts';
import type { Edge } from './mesher/edges.ts';
import type { Site } from './mesher/site.ts';

const CLIFF_STEP_M = 0.5;
const WIDEST_ROAD_M = 60;

const startOf = ({ ax, ay, az }: Edge): Vec3 => [ax, ay, az];
const roadEdges = ({ edges }: Site) => edges.items.filter(({ kind }) => kind !== 'screen');

function nearestEdge(site: Site, x: number, z: number): Edge | undefined {
  const edges = site.edges.near(x, z, WIDEST_ROAD_M).filter(({ kind }) => kind !== 'screen');
  return edges.sort((a, b) => distanceTo(a, x, z) - distanceTo(b, x, z))[0];
}

/** A cliff may end on a road. It crosses one where it comes out again. */
export function cliffCrossings(site: Site, cliffs: Record<string, Cliff> = {}): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const [id, { points }] of Object.entries(cliffs)) {
    let wasInOpen = false;
    let entry: { x: number; z: number } | undefined;
    walk(points, CLIFF_STEP_M, (from, to, t) => {
      const [x, z] = [lerp(from.x, to.x, t), lerp(from.z, to.z, t)];
      if (site.roads.windingAt(x, z) > 0) {
        if (wasInOpen) entry ??= { x, z };
        return;
      }
      const edge = entry && nearestEdge(site, entry.x, entry.z);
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

/** One for each road or junction that lies below the level of the water round it. */
export function drownedRoads(site: Site): Diagnostic[] {
  const found = new Map<string, Diagnostic>();
  for (const edge of site.land.waterAt ? roadEdges(site) : []) {
    const depthM = (site.land.waterAt?.(edge.ax, edge.az) ?? -Infinity) - edge.ay;
    if (depthM <= 0 || edge.kind !== 'side' || found.has(edge.owner)) continue;
    const message = `"${edge.owner}" lies ${depthM.toFixed(1)} m below the water's level; the water stops at its edge. Raise the road, make it a tunnel, or lower the water.`;
    found.set(edge.owner, {
      code: 'road-under-water',
      severity: 'warning',
      message,
      at: startOf(edge),
      ids: [edge.owner],
    });
  }
  return [...found.values()];
}

/** One for all the roads that leave the ground's own heights. */
export function roadsOffTerrain(site: Site, extent: Box, what: string): Diagnostic[] {
  const outside = roadEdges(site).filter(({ ax, az }) => !inBox(extent, { x: ax, z: az }));
  if (outside.length === 0) return [];
  const ids = [...new Set(outside.map(({ owner }) => owner))];
  const range = (min: number, max: number) => `${Math.round(min)} to ${Math.round(max)}`;
  const covers = `x ${range(extent.minX, extent.maxX)} and z ${range(extent.minZ, extent.maxZ)}`;
  const message = `${ids.length === 1 ? `"${ids[0]}" leaves` : `"${ids[0]}" and ${ids.length - 1} more leave`} the ${what}, which covers ${covers}; the heights at its border are carried on. Enlarge it, or move the roads.`;
  return [{ code: 'road-off-terrain', severity: 'warning', message, at: startOf(outside[0]), ids }];
}
