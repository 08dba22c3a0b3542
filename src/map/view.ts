import type { Mesh, MeshPart } from '../model/mesh.ts';

/** A rectangle of the plan, from its north-west corner to its south-east one. */
export interface Area {
  x0: number;
  z0: number;
  x1: number;
  z1: number;
}

/** What the picture shows, and at what size. North is up. */
export interface View extends Area {
  widthPx: number;
  heightPx: number;
  pxPerM: number;
}

const MARGIN_SHARE = 0.05;
const LEAST_MARGIN_M = 12;
/** Of the long side; a lone straight road would otherwise give a sliver. */
const LEAST_SHORT_SIDE = 0.35;

export function boundsOf(meshes: readonly Mesh[]): Area {
  const bounds = { x0: Infinity, z0: Infinity, x1: -Infinity, z1: -Infinity };
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 3) {
      if (positions[i] < bounds.x0) bounds.x0 = positions[i];
      if (positions[i] > bounds.x1) bounds.x1 = positions[i];
      if (positions[i + 2] < bounds.z0) bounds.z0 = positions[i + 2];
      if (positions[i + 2] > bounds.z1) bounds.z1 = positions[i + 2];
    }
  }
  return bounds;
}

export const overlaps = (a: Area, b: Area) => a.x0 <= b.x1 && b.x0 <= a.x1 && a.z0 <= b.z1 && b.z0 <= a.z1;

/** All that is built on the terrain, with a margin. */
export function wholeArea(parts: readonly MeshPart[]): Area {
  const built = parts.filter(({ owner }) => owner.kind !== 'terrain');
  const bounds = boundsOf(built.length > 0 ? built : parts);
  const { x0, z0, x1, z1 } = Number.isFinite(bounds.x1 - bounds.x0) ? bounds : { x0: 0, z0: 0, x1: 0, z1: 0 };
  const longM = Math.max(x1 - x0, z1 - z0);
  const marginM = Math.max(LEAST_MARGIN_M, longM * MARGIN_SHARE);
  const [growX, growZ] = [x1 - x0, z1 - z0].map((sideM) => marginM + Math.max(0, longM * LEAST_SHORT_SIDE - sideM) / 2);
  return { x0: x0 - growX, z0: z0 - growZ, x1: x1 + growX, z1: z1 + growZ };
}

export function viewOf(area: Area, longSidePx: number): View {
  const pxPerM = longSidePx / Math.max(area.x1 - area.x0, area.z1 - area.z0);
  const [widthPx, heightPx] = [area.x1 - area.x0, area.z1 - area.z0].map((m) => Math.max(1, Math.round(m * pxPerM)));
  return { ...area, widthPx, heightPx, pxPerM };
}

export const columnOf = (view: View, x: number) => (x - view.x0) * view.pxPerM;
export const rowOf = (view: View, z: number) => (z - view.z0) * view.pxPerM;
export const shows = (view: View, x: number, z: number) => x >= view.x0 && x <= view.x1 && z >= view.z0 && z <= view.z1;
