import { type Box, boxOf, boxOfPositions } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Mesh, MeshPart } from '../../world/built/mesh.ts';

/** What the picture shows, and at what size. North is up. */
export interface MapView extends Box {
  widthPx: number;
  heightPx: number;
  pxPerM: number;
}

export const DEFAULT_SIZE_PX = 1600;

const MARGIN_SHARE = 0.05;
const LEAST_MARGIN_M = 12;
/** The short side is at least this share of the long one, or a lone straight road would give a sliver. */
const LEAST_SHORT_SIDE = 0.35;

export const boundsOf = (meshes: readonly Mesh[]): Box =>
  meshes.reduce((box, { positions }) => boxOfPositions(positions, box), boxOf([]));

/** All that is built on the terrain, with a margin. */
export function wholeArea(parts: readonly MeshPart[]): Box {
  const built = parts.filter(({ owner }) => owner.kind !== 'terrain');
  return areaRound(boundsOf(built.length > 0 ? built : parts));
}

export function areaRound(bounds: Box): Box {
  const { minX, minZ, maxX, maxZ } = Number.isFinite(bounds.maxX - bounds.minX)
    ? bounds
    : { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };
  const longM = Math.max(maxX - minX, maxZ - minZ);
  const marginM = Math.max(LEAST_MARGIN_M, longM * MARGIN_SHARE);
  const [growX, growZ] = [maxX - minX, maxZ - minZ].map(
    (sideM) => marginM + Math.max(0, longM * LEAST_SHORT_SIDE - sideM) / 2,
  );
  return { minX: minX - growX, minZ: minZ - growZ, maxX: maxX + growX, maxZ: maxZ + growZ };
}

export function viewOf(area: Box, longSidePx: number): MapView {
  const pxPerM = longSidePx / Math.max(area.maxX - area.minX, area.maxZ - area.minZ);
  const [widthPx, heightPx] = [area.maxX - area.minX, area.maxZ - area.minZ].map((m) =>
    Math.max(1, Math.round(m * pxPerM)),
  );
  return { ...area, widthPx, heightPx, pxPerM };
}

export const columnOf = (view: MapView, x: number) => (x - view.minX) * view.pxPerM;
export const rowOf = (view: MapView, z: number) => (z - view.minZ) * view.pxPerM;

export const onPage = (view: MapView, { x, z }: Point): Point => ({ x: columnOf(view, x), z: rowOf(view, z) });

export const placeOf = (view: MapView, { x, z }: Point) => ({
  x: view.minX + x / view.pxPerM,
  z: view.minZ + z / view.pxPerM,
});
