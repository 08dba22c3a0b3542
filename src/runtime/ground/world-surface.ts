import { flattened } from '../../core/collections/group-by.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import { partsByBuilding, solidThingsOf } from '../../world/built/things.ts';
/**
 * Ground queries on a built world. They take a point or a ray, and give the face that is there, with its grip and its
 * lane.
 *
 * The solid triangles are sorted into a two-level grid (`../spatial/`). A column tests those of one cell by their
 * barycentric coordinates, and a ray walks the cells with Möller and Trumbore's test. The other surfaces in this folder
 * answer the same two questions, as `surface.ts` defines them.
 */

import type { Lane } from '../../world/built/lanes.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { LaneIndex } from '../spatial/lane-index.ts';
import { type Collider, colliderSurface } from './collider-surface.ts';
import { gripOf } from './grip.ts';
import type { GroundSurface, SurfaceHit, SurfaceRay } from './surface.ts';

/** As much of a built world as queries need. */
export interface SolidWorld {
  parts: readonly MeshPart[];
  props?: readonly PropBatch[];
  lanes: readonly Lane[];
  world?: Pick<World, 'materials'>;
}

/** How a built world grips. */
export interface GripOptions {
  /** Grips by the name of a material. Without one, a world's own material grips like the one that it extends. */
  grips?: Readonly<Record<string, number>>;
}

/** The solid parts, buildings and objects of a built world, each with its grip: the same triangles as the colliders in `world.glb`. */
export function worldColliders(
  { parts, props = [], world }: Omit<SolidWorld, 'lanes'>,
  { grips = {} }: GripOptions = {},
): Collider[] {
  const gripOfMaterial = (name: string) =>
    Object.hasOwn(grips, name) ? grips[name] : gripOf(world?.materials?.[name]?.extends ?? name);
  const solids = [
    ...flattened(
      parts.filter((part) => part.solid),
      partsByBuilding,
    ),
    ...flattened(props, solidThingsOf),
  ];
  return solids.map(({ positions, indices, surface, material, owner }) => {
    // A model's own material says nothing of grip, so the user's ground grips as ours does.
    const like = surface === 'ground' && material.includes('#') ? 'terrain' : material;
    return {
      positions,
      indices,
      surface,
      material,
      owner,
      grip: gripOfMaterial(Object.hasOwn(grips, material) ? material : like),
    };
  });
}

/** Height counts this many times over, so that a sidewalk under a deck belongs to its own street. */
const HEIGHT_WEIGHT = 3;

/** Sets a hit's lane, and its place in that lane, from the hit's position. */
export class LaneLocator {
  readonly #lanes: readonly Lane[];
  readonly #widthsM: Float64Array;
  readonly #index: LaneIndex;

  constructor(lanes: readonly Lane[]) {
    this.#lanes = lanes;
    this.#widthsM = Float64Array.from(lanes, ({ widthM }) => widthM);
    this.#index = new LaneIndex(lanes);
  }

  locate(hit: SurfaceHit): boolean {
    const lane = this.#index.locate(hit, HEIGHT_WEIGHT, hit);
    if (lane < 0) return false;
    hit.lane = this.#lanes[lane];
    hit.edgeM = this.#widthsM[lane] / 2 - Math.abs(hit.lateralM);
    return true;
  }
}

/**
 * The surface of a whole built world. On a road or a junction, `sample` also finds the nearest lane.
 *
 * @example
 * import { createSurfaceHit, WorldSurface } from 'roadloom/query';
 * const ground = new WorldSurface(built);
 * const hit = createSurfaceHit();
 * if (ground.sample(-40, 1.6, hit)) console.log(hit.y, hit.surface, hit.lane?.id);
 */
export class WorldSurface implements GroundSurface {
  readonly #solids: Required<GroundSurface>;
  readonly #lanes: LaneLocator;

  constructor(built: SolidWorld, options: GripOptions = {}) {
    this.#solids = colliderSurface(worldColliders(built, options));
    this.#lanes = new LaneLocator(built.lanes);
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    if (!this.#solids.sample(x, z, hit, nearY)) return false;
    const kind = hit.owner?.kind;
    if (kind === 'road' || kind === 'junction') this.#lanes.locate(hit);
    return true;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    return this.#solids.cast(ray, hit);
  }

  /** Finds the lane nearest to any point, however far. Sets the hit's position to that point, and its lane fields. */
  nearestLane(x: number, y: number, z: number, hit: SurfaceHit): Lane | undefined {
    hit.x = x;
    hit.y = y;
    hit.z = z;
    hit.lane = undefined;
    this.#lanes.locate(hit);
    return hit.lane;
  }
}
