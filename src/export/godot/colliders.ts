import { flattened } from '../../core/collections/group-by.ts';
import { type Point, shifted } from '../../core/geometry/vector.ts';
import type { SolidProp } from '../../runtime/collisions/solids.ts';
import { gripOf } from '../../runtime/ground/grip.ts';
import { THING_MATERIAL } from '../../world/built/things.ts';
import type { TriangleSet } from '../gltf/tiles.ts';
import { clockwise } from './array-mesh.ts';
import type { Look } from './looks.ts';
import { Resource, vectors } from './resource-file.ts';
import type { SceneNode } from './scene-file.ts';
import { faceAreaM2 } from './triangles.ts';

/** Godot numbers its layers from 1. `world.gd` names the same ones. */
// biome-ignore format: a table
const LAYERS = { road: 17, paint: 17, curb: 18, sidewalk: 19, ground: 20, water: 21, structure: 22, building: 23, prop: 24 };
/** The layer that every new body and ray meets. */
const USUAL_LAYER = 1;
/** A lighter thing, such as a cone or a sign, would give way to a car. Here it cannot move, so a car passes through. */
const STOPS_A_CAR_KG = 100;
/** The sides and the top of a box whose corners go round its foot, and then round its top. */
const BOX_FACES = [0, 1, 2, 3]
  .flatMap((i) => [i, (i + 1) % 4, 4 + ((i + 1) % 4), i, 4 + ((i + 1) % 4), 4 + i])
  .concat(4, 5, 6, 4, 6, 7);

export interface Faces {
  positions: Float32Array;
  indices: Uint32Array;
}

/**
 * A tile's piece of a mesh, with the triangles that touch it from other tiles. In Godot's own physics, a ray slips through
 * an edge at which two bodies meet.
 */
export function withFringe({ mesh, indices }: TriangleSet): TriangleSet {
  if (indices.length === mesh.indices.length) return { mesh, indices };
  const [all, own] = [mesh.indices, new Set(indices)];
  const touches = (first: number) => [0, 1, 2].filter((corner) => own.has(all[first + corner])).length > 1;
  return { mesh, indices: all.filter((_, i) => touches(i - (i % 3))) };
}

function cornersOf({ positions, indices }: Faces): number[] {
  const [faces, corners] = [{ positions, indices: clockwise(indices) }, [] as number[]];
  for (let first = 0; first < indices.length; first += 3) {
    if (!(faceAreaM2(faces, first) > 0)) continue;
    for (let i = first; i < first + 3; i++) {
      const at = 3 * faces.indices[i];
      corners.push(positions[at], positions[at + 1], positions[at + 2]);
    }
  }
  return corners;
}

/** A body of some triangles, if any has an area. `id` is unique in the tile. */
export function bodyOf(
  id: string,
  name: string,
  { surface, material }: Look,
  all: Faces[],
  stopsCars = true,
): SceneNode[] {
  const corners = Float32Array.from(flattened(all, cornersOf));
  if (corners.length === 0) return [];
  const grip = gripOf(material);
  const layers = [LAYERS[surface], ...(stopsCars ? [USUAL_LAYER] : [])];
  const shape = new Resource('ConcavePolygonShape3D', `${id}_shape`, { data: vectors(corners) });
  const properties = {
    collision_layer: layers.reduce((bits, layer) => bits | (1n << BigInt(layer - 1)), 0n),
    collision_mask: 0n,
    physics_material_override: new Resource('PhysicsMaterial', `${id}_grip`, { friction: grip }),
  };
  const children = [{ name: 'shape', type: 'CollisionShape3D', properties: { shape } }];
  return [{ name, type: 'StaticBody3D', properties, metadata: { surface, material, grip }, children }];
}

function facesOfBox(box: SolidProp, origin: Point): Faces {
  // biome-ignore format: a table
  const foot = [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([ahead, right]) => shifted(box, (ahead * box.lengthM) / 2, (right * box.widthM) / 2));
  const corners = [box.y, box.y + box.heightM].flatMap((y) =>
    foot.flatMap(({ x, z }) => [x - origin.x, y, z - origin.z]),
  );
  return { positions: Float32Array.from(corners), indices: Uint32Array.from(BOX_FACES) };
}

/** The bodies of the boxes that stand for props. */
export const bodiesOfBoxes = (id: string, boxes: readonly SolidProp[], origin: Point): SceneNode[] =>
  [true, false].flatMap((stopsCars) => {
    const own = boxes.filter(({ massKg }) => massKg >= STOPS_A_CAR_KG === stopsCars);
    const name = stopsCars ? 'collider' : 'light_collider';
    const faces = own.map((box) => facesOfBox(box, origin));
    return bodyOf(`${id}_${name}`, name, { surface: 'prop', material: THING_MATERIAL }, faces, stopsCars);
  });
