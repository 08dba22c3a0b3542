/**
 * Takes a built world, and gives a three.js group that draws it.
 *
 * Parts are cut into tiles and merged by surface and material, and props are instanced. Each mesh is remembered by a
 * hash of its content, so an update makes only what changed. Each frame draws what is in sight through one
 * pool for each material, with far tiles coarsened by vertex clustering (`detail/`).
 */

import { type Camera, Group } from 'three/webgpu';
import { once, weaklyMemoized } from '../core/collections/memoized.ts';
import type { Vec3 } from '../core/geometry/vector.ts';
import { hashInt, hashText } from '../core/random/random.ts';
import { withoutDrapedPaint } from '../roads/paint/paint-table.ts';
import type { Knocked } from '../runtime/collisions/tumbling.ts';
import { filesWithLooks } from '../scenery/materials/model-materials.ts';
import { DEFAULT_WEAR, SHADOWLESS } from '../scenery/materials/weathering.ts';
import { lampsOf } from '../scenery/props/lights.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { MeshPart } from '../world/built/mesh.ts';
import { loneMesh, pooledMesh } from './detail/drawn-mesh.ts';
import { FarTiles } from './detail/far-tiles.ts';
import { Passes, regionAt } from './detail/passes.ts';
import { type Drawn, DrawnSet } from './drawn.ts';
import { mergeGeometry } from './geometry.ts';
import { horizonOf } from './horizon.ts';
import { KnockedProps, withoutKnocked } from './knocked.ts';
import { MaterialLibrary, type WorldLooks } from './material-library.ts';
import { paintTable } from './paint-table.ts';
import { looseCopyOf, PropModels, propChunksOf } from './props.ts';
import { underSky } from './sky/weather.ts';
import { chunksOf, type TileBatch } from './tiles.ts';

/** How a world is drawn. */
export interface WorldSceneOptions {
  /**
   * `shader`, the default, draws paint and wear in the road's material, and needs three.js's `WebGPURenderer`, on
   * either backend. `geometry` draws what the GLB holds with standard materials, and suits `WebGLRenderer` too.
   */
  paint?: 'shader' | 'geometry';
  /** Carries the land, or the sea, on to the horizon. It is drawn only, and is off by default. */
  horizon?: boolean;
}

/** A built world as three.js objects. */
export interface WorldScene {
  /** Add this to your scene. It holds a mesh for each tile, surface and material, and instanced props. */
  readonly group: Group;
  /** How weathered shader paint and lanes are, from 0 to 1. It starts as the world's `paint.wear`. */
  wear: number;
  /** Resolves when the user's pictures and models are decoded, and rejects if one cannot be. */
  readonly ready: Promise<void>;
  /** Shows another build. Meshes whose content is the same stay as they are. */
  update(built: DrawnWorld): void;
  /** Draws the props that a crash has moved where they now are. Call it every frame, with `collisions.knocked`. */
  showKnocked(knocked: readonly Knocked[]): void;
  /**
   * Chooses the next frame's detail for this camera, and that of all frames for a picture so many pixels high. Without
   * it, detail suits the camera that draws and 1,080 lines. `Infinity` draws all in full.
   */
  fitDetail(camera: Camera, heightPx: number): void;
  /** Frees every geometry, material and texture, and takes `group` out of its scene. */
  dispose(): void;
}

/** What of a built world is drawn. */
export type DrawnWorld = Pick<BuiltWorld, 'world' | 'files' | 'parts' | 'props'>;

/**
 * Turns a built world into meshes, merged by tile and material.
 *
 * @example
 * import { createWorldScene } from 'roadloom/three';
 * import { Scene } from 'three';
 * const scene = new Scene().add(createWorldScene(built).group);
 */
export function createWorldScene(built: DrawnWorld, options: WorldSceneOptions = {}): WorldScene {
  return new TiledScene(built, options);
}

class TiledScene implements WorldScene {
  readonly group = new Group();
  readonly #parts = new DrawnSet(this.group);
  readonly #props = new DrawnSet(this.group);
  readonly #models = new PropModels();
  readonly #passes = new Passes((pass) => {
    this.#far.draw(pass);
    this.#props.draw(pass);
  });
  readonly #shaderPaint: boolean;
  readonly #hasHorizon: boolean;
  readonly #loose = new KnockedProps();
  #knocked: readonly Knocked[] = [];
  #built: DrawnWorld;
  #horizon: MeshPart[] = [];
  #lamps: () => Vec3[] = () => [];
  #library: MaterialLibrary;
  #far: FarTiles;
  #looksHash: number;
  #worldWear: number | undefined;

  constructor(built: DrawnWorld, { paint, horizon = false }: WorldSceneOptions) {
    const shaderPaint = paint !== 'geometry';
    this.#hasHorizon = horizon;
    this.#built = built;
    underSky.set(this.group, (weather) => {
      this.#library.setWeather(weather);
      return { lamps: this.#lamps() };
    });
    this.group.name = 'roadloom';
    this.group.add(this.#passes.object);
    this.#shaderPaint = shaderPaint;
    this.#library = new MaterialLibrary(built, shaderPaint);
    this.#far = new FarTiles(this.#library);
    this.#looksHash = hashLooks(built);
    this.wear = DEFAULT_WEAR;
    this.update(built);
  }

  get wear(): number {
    return this.#library.wear.value;
  }

  set wear(wear: number) {
    this.#library.wear.value = wear;
  }

  get ready(): Promise<void> {
    return Promise.all([...this.#library.loading, ...this.#props.loading]).then(() => {});
  }

  update(built: DrawnWorld): void {
    const worldWear = built.world.paint?.wear;
    const wear = worldWear === this.#worldWear ? this.wear : (worldWear ?? DEFAULT_WEAR);
    const looksHash = hashLooks(built);
    if (looksHash !== this.#looksHash) {
      this.#clear();
      this.#library = new MaterialLibrary(built, this.#shaderPaint);
      this.#far = new FarTiles(this.#library);
      this.#looksHash = looksHash;
    }
    this.#worldWear = worldWear;
    this.wear = wear;
    this.#built = built;
    this.#horizon = this.#hasHorizon && built.parts.length > 0 ? horizonOf(built) : [];
    this.#draw();
  }

  showKnocked(knocked: readonly Knocked[]): void {
    const hasChanged = knocked !== this.#knocked && knocked.length + this.#knocked.length > 0;
    this.#knocked = knocked;
    if (hasChanged) {
      this.group.add(this.#loose.group);
      this.#draw();
    }
    this.#loose.show(knocked, this.#built.parts, (batch) => looseCopyOf(batch, this.#library));
  }

  #draw(): void {
    const { parts, props } = withoutKnocked(this.#built, this.#knocked);
    const chunks = chunksOf([...(this.#shaderPaint ? withoutDrapedPaint(parts) : parts), ...this.#horizon]);
    this.#lamps = once(() => lampsOf(props));
    this.#parts.update(chunks, (chunk) => this.#drawChunk(chunk));
    this.#far.update(chunks, this.#parts);
    this.#props.update(propChunksOf(props), (chunk) => this.#models.draw(chunk, this.#library));
  }

  fitDetail(camera: Camera, heightPx: number): void {
    Object.assign(this.#passes, { nextCamera: camera, heightPx });
  }

  dispose(): void {
    this.#clear();
    this.group.clear().removeFromParent();
  }

  #clear(): void {
    this.#loose.clear();
    this.#passes.clear();
    this.#far.dispose();
    this.#parts.clear();
    this.#props.clear();
    this.#library.dispose();
  }

  #drawChunk({ pieces, hash }: TileBatch): Drawn {
    const { part, tile } = pieces[0];
    const { surface, material } = part;
    const { repeatM, alphaMode } = this.#library.describe(material);
    const geometry = mergeGeometry(pieces, regionAt(tile).toArray(), repeatM);
    const paint = this.#shaderPaint && surface === 'road' ? paintTable(pieces) : undefined;
    const meshOf = paint?.table || alphaMode === 'BLEND' ? loneMesh : pooledMesh;
    const drawn = meshOf(geometry, this.#library.get(material, surface), tile, hash);
    const mesh = drawn.object;
    mesh.castShadow = !SHADOWLESS.includes(surface);
    mesh.userData = { surface, material };
    if (paint) {
      geometry.setAttribute('paint', paint.attribute);
      // Not enumerable, since three.js copies `userData` through JSON.
      Object.defineProperty(mesh.userData, 'paintTable', { value: paint.table });
    }
    drawn.dispose = () => {
      geometry.dispose();
      paint?.table?.dispose();
    };
    return drawn;
  }
}

const hashBytes = weaklyMemoized((bytes: Uint8Array) => bytes.reduce(hashInt, 0));

/** A hash that changes whenever any material would. */
function hashLooks({ world, files }: WorldLooks): number {
  const models = filesWithLooks(world);
  const pictures = Object.values(world.materials ?? {}).flatMap((own) => [own.colorFile, own.normalFile, own.ormFile]);
  let hash = hashText(JSON.stringify([world.materials ?? {}, world.climate, models]));
  for (const name of [...pictures, ...models]) {
    const bytes = files.get(name ?? '');
    if (bytes) hash = hashInt(hash, hashBytes(bytes));
  }
  return hash;
}
