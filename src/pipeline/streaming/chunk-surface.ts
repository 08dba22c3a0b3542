import type { Box } from '../../core/geometry/loops.ts';
import { colliderSurface } from '../../runtime/ground/collider-surface.ts';
import { CompositeSurface } from '../../runtime/ground/composite-surface.ts';
import type { GroundSurface, SurfaceHit, SurfaceRay } from '../../runtime/ground/surface.ts';
import { LaneLocator, type SolidWorld, type WorldSurface, worldColliders } from '../../runtime/ground/world-surface.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { Chunk } from '../endless/chunk.ts';
import { chunkBox } from '../endless/grid.ts';

/** A chunk's colliders, which are indexed when they are first asked. A road's last triangles overhang its square. */
interface Solid extends Box {
  chunk: Chunk;
  surface?: GroundSurface;
}

const LONGEST_RAY_M = 1e9;

function solidOf(chunk: Chunk): Solid {
  if (chunk.box) return { ...chunk.box, chunk };
  const solid = { ...chunkBox(chunk), chunk };
  for (const { positions } of chunk.parts.filter(({ owner }) => owner.kind !== 'terrain')) {
    for (let i = 0; i < positions.length; i += 3) {
      solid.minX = Math.min(solid.minX, positions[i]);
      solid.maxX = Math.max(solid.maxX, positions[i]);
      solid.minZ = Math.min(solid.minZ, positions[i + 2]);
      solid.maxZ = Math.max(solid.maxZ, positions[i + 2]);
    }
  }
  return solid;
}

/** Answers as a `WorldSurface` does, from chunks that come and go. */
export class ChunkSurface implements Pick<WorldSurface, 'sample' | 'cast' | 'nearestLane'> {
  readonly #asked = new CompositeSurface();
  readonly #world: SolidWorld['world'];
  readonly #allLanes: readonly Lane[] | undefined;
  #solids: Solid[] = [];
  #lanes: LaneLocator | undefined;

  /** Without `allLanes`, each chunk brings its own. */
  constructor(world: SolidWorld['world'], allLanes?: readonly Lane[]) {
    this.#world = world;
    this.#allLanes = allLanes;
  }

  show(chunks: readonly Chunk[]): void {
    this.#solids = chunks.map((chunk) => this.#solids.find((solid) => solid.chunk === chunk) ?? solidOf(chunk));
    if (!this.#allLanes) this.#lanes = undefined;
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    if (!this.#within(x, z, x, z).sample(x, z, hit, nearY)) return false;
    const kind = hit.owner?.kind;
    if (kind === 'road' || kind === 'junction') this.#locate(hit);
    return true;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    const lengthM = Math.min(ray.lengthM, LONGEST_RAY_M);
    const toX = ray.x + ray.directionX * lengthM;
    const toZ = ray.z + ray.directionZ * lengthM;
    const near = this.#within(Math.min(ray.x, toX), Math.min(ray.z, toZ), Math.max(ray.x, toX), Math.max(ray.z, toZ));
    return near.cast(ray, hit);
  }

  nearestLane(x: number, y: number, z: number, hit: SurfaceHit): Lane | undefined {
    Object.assign(hit, { x, y, z, lane: undefined });
    this.#locate(hit);
    return hit.lane;
  }

  #locate(hit: SurfaceHit): void {
    this.#lanes ??= new LaneLocator(this.#allLanes ?? this.#solids.flatMap(({ chunk }) => chunk.lanes));
    this.#lanes.locate(hit);
  }

  #within(minX: number, minZ: number, maxX: number, maxZ: number): CompositeSurface {
    const { surfaces } = this.#asked;
    let count = 0;
    for (const solid of this.#solids) {
      if (solid.minX > maxX || solid.maxX < minX || solid.minZ > maxZ || solid.maxZ < minZ) continue;
      solid.surface ??= colliderSurface(
        worldColliders({ parts: solid.chunk.parts, props: solid.chunk.props, world: this.#world }),
      );
      surfaces[count++] = solid.surface;
    }
    surfaces.length = count;
    return this.#asked;
  }
}
