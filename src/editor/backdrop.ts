import type { Box3 } from 'three/webgpu';
import { MeshBuilder } from '../geometry/mesh-builder.ts';
import type { MeshPart } from '../model/mesh.ts';

/** Distances from the world's middle at which the plane is cut, so that triangles near the camera are small. */
const RINGS_M = [500, 4000, 60_000];
/** The middle snaps to this, so that the plane stays as it is through edits. */
const SNAP_M = 500;
const BELOW_M = 0.03;

/** A plane of grass under the world, out to the horizon. It is the viewer's own, and in no export. */
export function backdrop(bounds: Box3): MeshPart {
  const middle = (low: number, high: number) => Math.round((low + high) / 2 / SNAP_M) * SNAP_M;
  const [x, z] = [middle(bounds.min.x, bounds.max.x), middle(bounds.min.z, bounds.max.z)];
  const cutsM = [...RINGS_M.map((ringM) => -ringM).reverse(), ...RINGS_M];
  const mesh = new MeshBuilder();
  for (const southM of cutsM) for (const eastM of cutsM) mesh.vertex(x + eastM, bounds.min.y - BELOW_M, z + southM);
  for (let row = 0; row + 1 < cutsM.length; row++) {
    for (let column = 0; column + 1 < cutsM.length; column++) {
      const corner = row * cutsM.length + column;
      mesh.quad(corner, corner + cutsM.length, corner + cutsM.length + 1, corner + 1);
    }
  }
  const owner = { kind: 'terrain', id: 'backdrop' } as const;
  return { ...mesh.finish(), owner, surface: 'ground', material: 'grass', solid: false };
}
