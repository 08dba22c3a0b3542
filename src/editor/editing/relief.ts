import { distance, lerp, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { colliderSurface } from '../../runtime/ground/collider-surface.ts';
import { createSurfaceHit, type SurfaceRay } from '../../runtime/ground/surface.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { LaneHeights } from '../../world/markers/lane-heights.ts';

const POINTED_AT: Surface[] = ['road', 'curb', 'sidewalk', 'ground', 'water'];

const grounds = new WeakMap<MeshPart[], ReturnType<typeof colliderSurface>>();

/** Heights as one finished build has them, for a world that may have been edited since. */
export class Relief {
  readonly #built: BuiltWorld | undefined;
  readonly #parts: MeshPart[];
  readonly #hit = createSurfaceHit();
  readonly #nodeYs = new Map<string, number | undefined>();
  #lanes: LaneHeights | undefined;

  /** The ground is that of the last `whole` build, since indexing it anew after every step would be slow. */
  constructor(built?: BuiltWorld, whole = built) {
    this.#built = built;
    this.#parts = whole?.parts ?? [];
  }

  /** Where a ray meets the ground or a road. It passes through buildings and props. */
  cast(ray: SurfaceRay): Vec3 | undefined {
    const hit = this.#hit;
    return this.#ground().cast(ray, hit) ? [hit.x, hit.y, hit.z] : undefined;
  }

  groundY({ x, z }: Point): number {
    return this.#ground().sample(x, z, this.#hit) ? this.#hit.y : 0;
  }

  nodeY(world: World, id: string): number {
    const node = world.nodes[id];
    return node.y ?? this.#builtNodeY(id) ?? this.groundY(node);
  }

  roadY(world: World, id: string, at: Point): number {
    const { from, to } = world.roads[id];
    const builtY = this.#isAsBuilt(world, id) ? this.#laneY(id, at) : undefined;
    if (builtY !== undefined) return builtY;
    const [fromM, toM] = [distance(world.nodes[from], at), distance(world.nodes[to], at)];
    return lerp(this.nodeY(world, from), this.nodeY(world, to), fromM / (fromM + toM || 1));
  }

  #isAsBuilt(world: World, id: string): boolean {
    const old = this.#built?.world;
    const { from, to } = world.roads[id];
    const isSameNode = (node: string) => old?.nodes[node] === world.nodes[node];
    return old?.roads[id]?.from === from && old.roads[id].to === to && isSameNode(from) && isSameNode(to);
  }

  #builtNodeY(id: string): number | undefined {
    const old = this.#built?.world;
    const road = old && roadsByNode(old).get(id)?.[0];
    if (old && road !== undefined && !this.#nodeYs.has(id)) this.#nodeYs.set(id, this.#laneY(road, old.nodes[id]));
    return this.#nodeYs.get(id);
  }

  #laneY(road: string, at: Point): number | undefined {
    this.#lanes ??= this.#built && new LaneHeights(this.#built);
    return this.#lanes?.at(road, at);
  }

  #ground() {
    const parts = this.#parts;
    const ground = grounds.get(parts) ?? colliderSurface(parts.filter(({ surface }) => POINTED_AT.includes(surface)));
    grounds.set(parts, ground);
    return ground;
  }
}
