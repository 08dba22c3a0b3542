import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import {
  type BufferGeometry,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  Texture,
  Triangle,
} from 'three/webgpu';
import { hashInt, hashOf } from '../core/random/random.ts';
import type { Tile } from '../export/gltf/tiles.ts';
import { coreOf } from '../scenery/props/models/crown.ts';
import type { PropBatch, PropInstance, PropMesh } from '../world/built/mesh.ts';
import type { PixelSize } from './detail/pixel-size.ts';
import type { Drawn } from './drawn.ts';
import { mergeGeometry, wholeMesh } from './geometry.ts';
import { disposeTexture, type MaterialLibrary } from './material-library.ts';
import { tileAt } from './tiles.ts';

/**
 * A plant is drawn as its core where it looks narrower than the first number of pixels, and any prop is hidden under
 * the second.
 */
const COARSE_BELOW_PX = 8;
const HIDDEN_BELOW_PX = 0.5;

/** The side of a square that looks as large as these shapes: from all round, a solid shows a quarter of its skin. */
function apparentSizeM(shapes: readonly { geometry: BufferGeometry; matrix?: Matrix4 }[]): number {
  const triangle = new Triangle();
  let areaM2 = 0;
  for (const { geometry, matrix } of shapes) {
    const { index, attributes } = geometry;
    const corner = (i: number) => index?.getX(i) ?? i;
    const scale = matrix?.getMaxScaleOnAxis() ?? 1;
    for (let i = 0; i + 2 < (index ?? attributes.position).count; i += 3) {
      triangle.setFromAttributeAndIndices(attributes.position, corner(i), corner(i + 1), corner(i + 2));
      areaM2 += triangle.getArea() * scale * scale;
    }
  }
  return Math.sqrt(areaM2 / 4);
}

/** One mesh of a model, and where it sits in the model. */
interface ModelMesh {
  geometry: BufferGeometry;
  material: Material | Material[];
  matrix?: Matrix4;
  /** The geometry for when the model is a few pixels across. A trunk has none. */
  coarse?: BufferGeometry | 'none';
}

/** The copies of one model in one tile. */
interface PropChunk {
  batch: PropBatch;
  modelHash: number;
  tile: Tile;
  instances: PropInstance[];
  hash: number;
}

/** Batches are immutable, so one that an update kept needs no second look. */
const chunksByBatch = new WeakMap<PropBatch, Map<string, PropChunk>>();
const hashByModel = new WeakMap<object, number>();

export function propChunksOf(batches: readonly PropBatch[]): Map<string, PropChunk> {
  const chunks = new Map<string, PropChunk>();
  for (const batch of batches) {
    const own = chunksByBatch.get(batch) ?? cutIntoChunks(batch);
    chunksByBatch.set(batch, own);
    for (const [key, chunk] of own) {
      const other = chunks.get(key);
      const both = other && { instances: other.instances.concat(chunk.instances), hash: other.hash + chunk.hash };
      chunks.set(key, both ? { ...other, ...both } : chunk);
    }
  }
  return chunks;
}

function cutIntoChunks(batch: PropBatch): Map<string, PropChunk> {
  const chunks = new Map<string, PropChunk>();
  const modelHash = hashByModel.get(batch.glb ?? batch.meshes) ?? hashModel(batch);
  hashByModel.set(batch.glb ?? batch.meshes, modelHash);
  for (const instance of batch.instances) {
    const tile = tileAt(instance.at[0], instance.at[2]);
    const key = `${tile.name} prop ${batch.model} ${modelHash}`;
    const chunk = chunks.get(key) ?? { batch, modelHash, tile, instances: [], hash: 0 };
    chunk.instances.push(instance);
    chunk.hash += hashOf(...instance.at, instance.headingRad, instance.scale);
    chunks.set(key, chunk);
  }
  return chunks;
}

function hashModel({ glb, meshes }: PropBatch): number {
  let hash = hashOf(...meshes.map(({ material }) => material));
  for (const byte of glb ?? []) hash = hashInt(hash, byte);
  for (const { positions, colors = [] } of meshes) {
    for (const value of [...positions, ...colors]) hash = hashOf(hash, value);
  }
  return hash;
}

interface Model {
  shapes: ModelMesh[] | Promise<ModelMesh[]>;
  /** The chunks that draw it. */
  users: number;
  /** How large it looks, once that is known. */
  sizeM?: number;
}

/** Draws props as instances. A model is made once for all tiles, and freed with its last copy. */
export class PropModels {
  readonly #models = new Map<number, Model>();

  draw(chunk: PropChunk, library: MaterialLibrary): Drawn {
    const model = this.#models.get(chunk.modelHash) ?? { shapes: shapesOf(chunk.batch, library), users: 0 };
    this.#models.set(chunk.modelHash, model);
    model.users++;
    const object = new Group();
    object.position.set(chunk.tile.x, 0, chunk.tile.z);
    let disposed = false;
    let filled: ModelMesh[] = [];
    const fill = (shapes: ModelMesh[]) => {
      if (disposed) return;
      for (const shape of shapes) object.add(instancesOf(shape, chunk));
      filled = shapes;
    };
    const scale = chunk.instances.reduce((largest, { scale }) => Math.max(largest, Math.abs(scale)), 0);
    const fit = (pixelSize: PixelSize) => {
      if (filled.length === 0) return;
      model.sizeM ??= apparentSizeM(filled);
      const sizePx = (model.sizeM * scale) / pixelSize(chunk.tile, chunk.instances[0].at[1]);
      for (const [i, { geometry, coarse = geometry }] of filled.entries()) {
        const mesh = object.children[i] as InstancedMesh;
        // Its bounds must be those of the whole model.
        if (!mesh.boundingSphere) mesh.computeBoundingSphere();
        const wanted = sizePx < COARSE_BELOW_PX ? coarse : geometry;
        if (wanted !== 'none') mesh.geometry = wanted;
        mesh.visible = wanted !== 'none' && sizePx >= HIDDEN_BELOW_PX;
      }
    };
    const dispose = () => {
      disposed = true;
      if (--model.users === 0) this.#free(chunk.modelHash, model);
    };
    if (!Array.isArray(model.shapes))
      return { object, hash: chunk.hash, loaded: model.shapes.then(fill), fit, dispose };
    fill(model.shapes);
    return { object, hash: chunk.hash, fit, dispose };
  }

  #free(hash: number, { shapes }: Model): void {
    this.#models.delete(hash);
    if (Array.isArray(shapes)) disposeGeometries(shapes);
    // A model that failed to load has nothing to free, and its error has already been passed on.
    else shapes.then(disposeLoaded, () => {});
  }
}

function shapesOf({ model, glb, meshes }: PropBatch, library: MaterialLibrary): Model['shapes'] {
  if (glb) return loadShapes(model, glb);
  const geometryOf = (mesh: PropMesh) =>
    mergeGeometry([wholeMesh(mesh)], [0, 0, 0], library.describe(mesh.material).repeatM);
  const cores = meshes.map(coreOf).map((core) => core && geometryOf(core));
  return meshes.map((mesh, i) => ({
    geometry: geometryOf(mesh),
    coarse: cores.some(Boolean) ? (cores[i] ?? 'none') : undefined,
    material: library.get(mesh.material, 'prop'),
  }));
}

async function loadShapes(model: string, glb: Uint8Array): Promise<ModelMesh[]> {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '').catch((cause) => {
    throw new Error(`The model ${JSON.stringify(model)} cannot be loaded. Export it as an uncompressed .glb.`, {
      cause,
    });
  });
  const shapes: ModelMesh[] = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (node instanceof Mesh)
      shapes.push({ geometry: node.geometry, material: node.material, matrix: node.matrixWorld });
  });
  return shapes;
}

function disposeGeometries(shapes: ModelMesh[]): void {
  for (const { geometry, coarse } of shapes) {
    geometry.dispose();
    if (coarse !== 'none') coarse?.dispose();
  }
}

function disposeLoaded(shapes: ModelMesh[]): void {
  disposeGeometries(shapes);
  for (const material of new Set(shapes.flatMap((shape) => shape.material))) {
    for (const value of Object.values(material)) if (value instanceof Texture) disposeTexture(value);
    material.dispose();
  }
}

function instancesOf(shape: ModelMesh, { instances, tile }: PropChunk): InstancedMesh {
  const mesh = new InstancedMesh(shape.geometry, shape.material, instances.length);
  const matrix = new Matrix4();
  for (const [i, { at, headingRad, scale }] of instances.entries()) {
    // A bearing turns clockwise seen from above, and three.js the other way.
    matrix.makeRotationY(-headingRad).multiplyScalar(scale);
    matrix.setPosition(at[0] - tile.x, at[1], at[2] - tile.z);
    matrix.elements[15] = 1;
    mesh.setMatrixAt(i, shape.matrix ? matrix.multiply(shape.matrix) : matrix);
  }
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  mesh.userData.surface = 'prop';
  return mesh;
}
