/**
 * Draws what each pass of the renderer can see, in one call for each material.
 *
 * A scene's own meshes are only sources, which the renderer culls. Before it lists what to draw, for the view and then
 * for each shadow map, the runs of triangles and instances that the pass can see are gathered into pools.
 */

import {
  type BufferGeometry,
  type Camera,
  FrontSide,
  type Frustum,
  Group,
  LOD,
  type Material,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three/webgpu';
import type { Point } from '../../core/geometry/vector.ts';
import { type Copies, InstancePool, type Pool, TrianglePool } from './pools.ts';
import { Sight } from './sight.ts';

/** Meshes within a square of this side have one origin, and can share a pool. Float32 is good to 0.06 mm there. */
const REGION_M = 2048;
const DEFAULT_HEIGHT_PX = 1080;
/**
 * A pool that has drawn nothing for so many frames is freed, once another has its shader. The renderer drops a shader with
 * the last object that uses it.
 */
const IDLE_FRAMES = 30;

/** The origin for a mesh at a place. */
export const regionAt = ({ x, z }: Point) =>
  new Vector3(Math.round(x / REGION_M) * REGION_M + 0, 0, Math.round(z / REGION_M) * REGION_M + 0);

const never = () => false;

/** Makes a mesh a source, which the renderer leaves out. */
export const asSource = <M extends Mesh>(mesh: M): M => Object.assign(mesh, { intersectsFrustum: never });

/** Whether a material's shadow depends on its positions alone. */
const isPlainCaster = (material: Material | Material[]) =>
  !Array.isArray(material) && material.side === FrontSide && !material.transparent && material.alphaTest === 0;

/** Every material has an `id`, though three.js's types leave it out. */
const idOf = (material: Material | Material[]) =>
  ((Array.isArray(material) ? material[0] : material) as unknown as { id: number }).id;

/** In place of the id of the geometry whose copies a pool draws. */
const NO_SHAPE = -1;

/** What a pool takes from its sources. */
export type Look = Pick<Mesh, 'material' | 'receiveShadow' | 'renderOrder' | 'name'>;

interface Kept {
  pool: Pool<never>;
  look: Look;
  origin: Vector3;
  shader: string;
  idleFrames: number;
}

/** The view, or one shadow map. */
export class Pass {
  readonly group = new Group();
  readonly isShadow: boolean;
  sight!: Sight;
  readonly #pools = new Map<string, Kept>();
  readonly #caster: Material;

  constructor(isShadow: boolean, caster: Material) {
    this.isShadow = isShadow;
    this.#caster = caster;
  }

  /** The pool for triangles of this mesh. In a shadow map, all that are opaque share one. */
  triangles(mesh: Mesh): Pool<BufferGeometry> {
    const { material, name, receiveShadow, renderOrder, position, geometry } = mesh;
    if (this.isShadow && isPlainCaster(material)) {
      const look = { material: this.#caster, name: 'casters', receiveShadow: false, renderOrder: 0 };
      return this.#pool(NO_SHAPE, look, position, () => new TrianglePool(this.#caster, ['position']));
    }
    const look = { material, name: name.replace(/^\S+ /, ''), receiveShadow, renderOrder };
    return this.#pool(NO_SHAPE, look, position, () => new TrianglePool(material, Object.keys(geometry.attributes)));
  }

  /** The pool for copies of a geometry. */
  instances(geometry: BufferGeometry, look: Look, origin: Vector3): Pool<Copies> {
    return this.#pool(geometry.id, look, origin, () => new InstancePool(geometry, look.material));
  }

  finish(): void {
    const inUse = new Set<string>();
    for (const { shader, idleFrames } of this.#pools.values()) if (idleFrames === 0) inUse.add(shader);
    for (const [key, kept] of this.#pools) {
      const { pool, look, origin } = kept;
      const isDrawn = pool.finish();
      pool.mesh.visible = isDrawn;
      kept.idleFrames = isDrawn ? 0 : kept.idleFrames + 1;
      if (kept.idleFrames > IDLE_FRAMES && inUse.has(kept.shader)) {
        pool.dispose();
        this.#pools.delete(key);
      } else if (isDrawn && !pool.mesh.parent) {
        Object.assign(pool.mesh, look, { frustumCulled: false, castShadow: this.isShadow, raycast: never });
        pool.mesh.position.copy(origin);
        this.group.add(pool.mesh);
        pool.mesh.updateMatrixWorld();
      }
    }
  }

  dispose(): void {
    for (const { pool } of this.#pools.values()) pool.dispose();
    this.#pools.clear();
  }

  #pool<Source>(shape: number, source: Look, origin: Vector3, make: () => Pool<Source>): Pool<Source> {
    const { material, name, receiveShadow, renderOrder } = source;
    const key = `${shape} ${idOf(material)} ${receiveShadow} ${renderOrder} ${origin.x} ${origin.z}`;
    let kept = this.#pools.get(key);
    if (!kept) {
      const shader = `${shape === NO_SHAPE} ${idOf(material)} ${receiveShadow}`;
      const look = { material, name, receiveShadow, renderOrder };
      kept = { pool: make() as Pool<never>, look, origin: origin.clone(), shader, idleFrames: 1 };
      this.#pools.set(key, kept);
    }
    return kept.pool as Pool<Source>;
  }
}

/** Has `draw` fill each pass. */
export class Passes {
  /**
   * Add this beside the sources, ahead of them. The renderer tells a `LOD` of each new view, and asks the probe inside
   * it about the frustum of that view and of each shadow map, before it comes to the pools.
   */
  readonly object = new LOD();
  /** Detail is chosen for a picture so many pixels high. */
  heightPx = DEFAULT_HEIGHT_PX;
  /** The camera for which the next view's detail is chosen, if not its own. */
  nextCamera: Camera | undefined;
  readonly #passes: Pass[] = [];
  readonly #pools = new Group();
  readonly #caster = new MeshBasicMaterial({ colorWrite: false });
  readonly #draw: (pass: Pass) => void;
  #camera: Camera | undefined;
  #done = 0;

  constructor(draw: (pass: Pass) => void) {
    this.#draw = draw;
    const probe = Object.assign(new Mesh(undefined, this.#caster), { castShadow: true, raycast: never });
    probe.intersectsFrustum = (frustum) => this.#fill(frustum as Frustum);
    this.object.name = 'detail';
    this.object.update = (camera) => {
      this.#camera = this.nextCamera ?? camera;
      this.nextCamera = undefined;
      this.#done = 0;
    };
    this.object.add(probe, this.#pools);
  }

  /** Frees the pools. They come back with the next frame. */
  clear(): void {
    for (const pass of this.#passes) pass.dispose();
    this.#caster.dispose();
  }

  #fill(frustum: Frustum): false {
    if (!this.#camera) return false;
    const nth = this.#done++;
    if (nth === this.#passes.length) {
      this.#passes.push(new Pass(nth > 0, this.#caster));
      this.#pools.add(this.#passes[nth].group).updateMatrixWorld();
    }
    const [view, pass] = [this.#passes[0], this.#passes[nth]];
    pass.sight = pass.isShadow
      ? view.sight.ofShadow(this.object, frustum)
      : Sight.ofView(this.object, frustum, this.#camera, this.heightPx);
    this.#draw(pass);
    pass.finish();
    for (const other of this.#passes) other.group.visible = other === pass;
    return false;
  }
}
