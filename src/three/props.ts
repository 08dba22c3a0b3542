import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import {
  Box3,
  type BufferGeometry,
  Euler,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  Texture,
  Triangle,
  Vector3,
} from 'three/webgpu';
import { memoized } from '../core/collections/memoized.ts';
import { hashInt, hashOf } from '../core/random/random.ts';
import { type Tile, tileKeyAt } from '../export/gltf/tiles.ts';
import { coarserProps } from '../scenery/props/models/coarser.ts';
import type { PropBatch, PropInstance, PropMesh } from '../world/built/mesh.ts';
import { inCells } from './detail/cells.ts';
import { asSource, type Pass, regionAt } from './detail/passes.ts';
import type { Drawn } from './drawn.ts';
import { mergeGeometry, wholeMesh } from './geometry.ts';
import { disposeTexture, type MaterialLibrary } from './material-library.ts';
import { tileAt } from './tiles.ts';

/** A prop that looks narrower than this is left out. */
const HIDDEN_BELOW_PX = 0.75;
/** Copies are culled, and given their detail, by squares of this side. */
const CELL_M = 32;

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
  /** What is drawn in its place where a pixel spans more than `fromPixelM`, coarsest first. */
  coarser: { fromPixelM: number; geometry?: BufferGeometry }[];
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
    chunk.hash += hashOf(...instance.at, instance.headingRad, instance.scale, instance.pitchRad ?? 0);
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
  /** How large it looks, and its bounds at any heading, once they are known. */
  size?: { apparentM: number; box: Box3 };
}

/** Draws props as instances. A model is made once for all tiles, and freed with its last copy. */
export class PropModels {
  readonly #models = new Map<number, Model>();

  draw(chunk: PropChunk, library: MaterialLibrary): Drawn {
    const model = this.#models.get(chunk.modelHash) ?? { shapes: shapesOf(chunk.batch, library), users: 0 };
    this.#models.set(chunk.modelHash, model);
    model.users++;
    const object = new Group();
    object.position.copy(regionAt(chunk.tile));
    const drawn: Drawn = {
      object,
      hash: chunk.hash,
      box: new Box3(),
      draw() {},
      dispose: () => {
        if (--model.users === 0) this.#free(chunk.modelHash, model);
      },
    };
    const fill = (shapes: ModelMesh[]) => {
      model.size ??= { apparentM: apparentSizeM(shapes), box: turningBox(shapes) };
      Object.assign(drawn, placeCopies(object, shapes, model.size, chunk));
    };
    if (Array.isArray(model.shapes)) fill(model.shapes);
    else drawn.loaded = model.shapes.then(fill);
    return drawn;
  }

  #free(hash: number, { shapes }: Model): void {
    this.#models.delete(hash);
    disposeShapes(shapes);
  }
}

/** One copy of a model that can move, at the origin. */
export function looseCopyOf(batch: PropBatch, library: MaterialLibrary): Pick<Drawn, 'object' | 'dispose'> {
  const [object, shapes] = [new Group(), shapesOf(batch, library)];
  const fill = (own: ModelMesh[]) => {
    for (const { geometry, material, matrix = new Matrix4() } of own) {
      const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
      mesh.applyMatrix4(matrix);
      object.add(mesh);
    }
  };
  if (Array.isArray(shapes)) fill(shapes);
  else shapes.then(fill, () => {});
  return { object, dispose: () => disposeShapes(shapes) };
}

function disposeShapes(shapes: Model['shapes']): void {
  if (Array.isArray(shapes)) disposeGeometries(shapes);
  // A model that failed to load has nothing to free, and its error has already been passed on.
  else shapes.then(disposeLoaded, () => {});
}

function turningBox(shapes: readonly ModelMesh[]): Box3 {
  const box = new Box3();
  for (const { geometry, matrix = new Matrix4() } of shapes) {
    geometry.computeBoundingBox();
    box.union((geometry.boundingBox as Box3).clone().applyMatrix4(matrix));
  }
  const reachM = Math.hypot(Math.max(-box.min.x, box.max.x), Math.max(-box.min.z, box.max.z));
  return box.set(new Vector3(-reachM, box.min.y, -reachM), new Vector3(reachM, box.max.y, reachM));
}

/** Fills `object` with a chunk's copies, in order of cell. */
function placeCopies(
  object: Group,
  shapes: readonly ModelMesh[],
  size: NonNullable<Model['size']>,
  { instances, batch }: PropChunk,
): Pick<Drawn, 'box' | 'draw'> {
  const [corner, foot] = [new Vector3(), new Vector3()];
  const { items, cells, box } = inCells(
    instances.length,
    (i) => tileKeyAt(instances[i].at[0], instances[i].at[2], CELL_M),
    (box, i) => {
      foot.fromArray(instances[i].at);
      box.expandByPoint(corner.copy(foot).addScaledVector(size.box.min, instances[i].scale));
      box.expandByPoint(corner.copy(foot).addScaledVector(size.box.max, instances[i].scale));
    },
  );
  const sorted = Array.from(items, (i) => instances[i]);
  const scale = sorted.reduce((sum, { scale }) => sum + Math.abs(scale), 0) / sorted.length;
  const hiddenFromM = size.apparentM / HIDDEN_BELOW_PX;
  const meshes = shapes.map((shape) =>
    Object.assign(instancesOf(shape, sorted, object.position), { name: batch.model }),
  );
  const copies = meshes.map(({ instanceMatrix }) => ({ matrices: instanceMatrix.array as Float32Array }));
  for (const mesh of meshes) object.add(mesh);
  const draw = (pass: Pass) => {
    const { sight } = pass;
    if (sight.sees(box) === 'none' || sight.pixelM(box) > hiddenFromM * scale) return;
    for (const [i, mesh] of meshes.entries()) {
      if (!mesh.visible || !mesh.frustumCulled || (pass.isShadow && !mesh.castShadow)) continue;
      const poolOf = memoized((geometry: BufferGeometry) => pass.instances(geometry, mesh, object.position));
      for (const cell of cells) {
        const pixelM = sight.pixelM(cell.box) / scale;
        if (pixelM > hiddenFromM || sight.sees(cell.box) === 'none') continue;
        const { geometry } = shapes[i].coarser.find(({ fromPixelM }) => pixelM > fromPixelM) ?? mesh;
        if (geometry) poolOf(geometry).add(copies[i], cell.from, cell.to);
      }
    }
  };
  return { box, draw };
}

function shapesOf({ model, glb, meshes }: PropBatch, library: MaterialLibrary): Model['shapes'] {
  if (glb) return loadShapes(model, glb);
  const geometryOf = memoized((mesh: PropMesh) =>
    mergeGeometry([wholeMesh(mesh)], [0, 0, 0], library.describe(mesh.material).repeatM),
  );
  const levels = coarserProps(model, meshes).reverse();
  return meshes.map((mesh, i) => ({
    geometry: geometryOf(mesh),
    coarser: levels.map(({ fromPixelM, meshes }) => ({ fromPixelM, geometry: meshes[i] && geometryOf(meshes[i]) })),
    material: library.get(mesh.material, 'prop'),
  }));
}

async function loadShapes(model: string, glb: Uint8Array): Promise<ModelMesh[]> {
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '').catch((cause) => {
    throw new Error(`The model ${JSON.stringify(model)} cannot be loaded. Export it as one .glb.`, {
      cause,
    });
  });
  const shapes: ModelMesh[] = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (node instanceof Mesh)
      shapes.push({ geometry: node.geometry, material: node.material, matrix: node.matrixWorld, coarser: [] });
  });
  return shapes;
}

function disposeGeometries(shapes: ModelMesh[]): void {
  for (const { geometry } of shapes.flatMap((shape) => [shape, ...shape.coarser])) geometry?.dispose();
}

function disposeLoaded(shapes: ModelMesh[]): void {
  disposeGeometries(shapes);
  for (const material of new Set(shapes.flatMap((shape) => shape.material))) {
    for (const value of Object.values(material)) if (value instanceof Texture) disposeTexture(value);
    material.dispose();
  }
}

function instancesOf(shape: ModelMesh, instances: readonly PropInstance[], origin: Vector3): InstancedMesh {
  const mesh = asSource(new InstancedMesh(shape.geometry, shape.material, instances.length));
  const [matrix, turn] = [new Matrix4(), new Euler(0, 0, 0, 'YXZ')];
  for (const [i, { at, headingRad, scale, pitchRad = 0 }] of instances.entries()) {
    // A bearing turns clockwise seen from above, and three.js the other way.
    matrix.makeRotationFromEuler(turn.set(pitchRad, -headingRad, 0)).multiplyScalar(scale);
    matrix.setPosition(at[0] - origin.x, at[1], at[2] - origin.z);
    matrix.elements[15] = 1;
    mesh.setMatrixAt(i, shape.matrix ? matrix.multiply(shape.matrix) : matrix);
  }
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  mesh.userData.surface = 'prop';
  return mesh;
}
