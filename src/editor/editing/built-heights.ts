import { type Box3, Ray, Vector3 } from 'three/webgpu';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { distance, lerp, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { colliderSurface } from '../../runtime/ground/collider-surface.ts';
import { createSurfaceHit, type SurfaceRay } from '../../runtime/ground/surface.ts';
import { boxOfMesh } from '../../three/bounds.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { LaneHeights } from '../../world/markers/lane-heights.ts';

const POINTED_AT: Surface[] = ['road', 'curb', 'sidewalk', 'ground', 'water'];

interface PartBox {
  part: MeshPart;
  box: Box3;
}

/** A part is indexed when it is first pointed at. Indexing a whole town after every build would stop the page. */
const surfaceOf = weaklyMemoized((part: MeshPart) => colliderSurface([part]));

/** Heights as one finished build has them, for a world that may have been edited since. */
export class BuiltHeights {
  readonly built: BuiltWorld | undefined;
  readonly #parts: PartBox[];
  readonly #hit = createSurfaceHit();
  readonly #nodeYs = new Map<string, number | undefined>();
  #lanes: LaneHeights | undefined;
  #index: BoxIndex<PartBox> | undefined;

  constructor(built?: BuiltWorld) {
    this.built = built;
    const parts = built?.parts.filter(({ surface }) => POINTED_AT.includes(surface)) ?? [];
    this.#parts = parts.map((part) => ({ part, box: boxOfMesh(part) })).filter(({ box }) => !box.isEmpty());
  }

  /** Where a ray meets the ground or a road. It passes through buildings and props. */
  cast(given: SurfaceRay): Vec3 | undefined {
    const [hit, ray] = [this.#hit, { ...given }];
    const origin = new Vector3(ray.x, ray.y, ray.z);
    const line = new Ray(origin, new Vector3(ray.directionX, ray.directionY, ray.directionZ));
    let nearest: Vec3 | undefined;
    for (const { part, box } of this.#parts) {
      if (!line.intersectsBox(box) || !surfaceOf(part).cast(ray, hit)) continue;
      nearest = [hit.x, hit.y, hit.z];
      ray.lengthM = origin.distanceTo(hit);
    }
    return nearest;
  }

  groundY(at: Point): number {
    const ys = this.#facesAt(at).map(({ y }) => y);
    return ys.length > 0 ? Math.max(...ys) : 0;
  }

  /** The height of the land itself, or of the road that lies in its place. Ribbons and bridges over it do not count. */
  landY(at: Point): number | undefined {
    const faces = this.#facesAt(at).filter(({ kind }) => kind !== 'ribbon');
    const land = faces.filter(({ kind }) => kind === 'terrain').map(({ y }) => y);
    if (land.length > 0) return Math.max(...land);
    return faces.length > 0 ? Math.min(...faces.map(({ y }) => y)) : undefined;
  }

  #facesAt({ x, z }: Point) {
    this.#index ??= new BoxIndex(this.#parts, ({ box: { min, max } }) => ({
      minX: min.x,
      minZ: min.z,
      maxX: max.x,
      maxZ: max.z,
    }));
    return this.#index
      .near(x, z)
      .flatMap(({ part }) =>
        surfaceOf(part).sample(x, z, this.#hit) ? { y: this.#hit.y, kind: part.owner.kind } : [],
      );
  }

  nodeY(world: World, id: string): number {
    const node = world.nodes[id];
    return node.y ?? this.#builtNodeY(id) ?? this.groundY(node);
  }

  roadY(world: World, id: string, at: Point): number {
    const { from, to } = world.roads[id];
    const builtY = this.builtRoadY(world, id, at);
    if (builtY !== undefined) return builtY;
    if (wayProfileOf(world, world.roads[id])) return this.groundY(at);
    const [fromM, toM] = [distance(world.nodes[from], at), distance(world.nodes[to], at)];
    return lerp(this.nodeY(world, from), this.nodeY(world, to), fromM / (fromM + toM || 1));
  }

  /** There is none for a road that has been added or moved since. */
  builtRoadY(world: World, id: string, at: Point): number | undefined {
    return this.#isAsBuilt(world, id) ? this.#laneY(id, at) : undefined;
  }

  #isAsBuilt(world: World, id: string): boolean {
    const old = this.built?.world;
    const { from, to } = world.roads[id];
    const isSameNode = (node: string) =>
      (['x', 'y', 'z'] as const).every((key) => old?.nodes[node][key] === world.nodes[node][key]);
    return old?.roads[id]?.from === from && old.roads[id].to === to && isSameNode(from) && isSameNode(to);
  }

  #builtNodeY(id: string): number | undefined {
    const old = this.built?.world;
    const road =
      old &&
      roadsByNode(old)
        .get(id)
        ?.find((own) => !wayProfileOf(old, old.roads[own]));
    if (old && road !== undefined && !this.#nodeYs.has(id)) this.#nodeYs.set(id, this.#laneY(road, old.nodes[id]));
    return this.#nodeYs.get(id);
  }

  #laneY(road: string, at: Point): number | undefined {
    this.#lanes ??= this.built && new LaneHeights(this.built);
    return this.#lanes?.at(road, at);
  }
}
