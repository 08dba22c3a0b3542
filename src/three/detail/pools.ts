import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Mesh,
  Sphere,
} from 'three/webgpu';

/** A pool that has filled up is made anew with this much room for what it holds. */
const GROWTH = 1.5;
const LEAST_INSTANCES = 16;
const MATRIX = 16;

/** Items `from` up to `to` of a source. */
interface Run<Source> {
  source: Source;
  from: number;
  to: number;
}

/** One mesh that draws runs from many sources in one call. It writes only from the first run that has changed. */
export abstract class Pool<Source> {
  abstract mesh: Mesh;
  #runs: Run<Source>[] = [];
  #written: Run<Source>[] = [];

  add(source: Source, from: number, to: number): void {
    if (from === to) return;
    const last = this.#runs.at(-1);
    if (last?.source === source && last.to === from) last.to = to;
    else this.#runs.push({ source, from, to });
  }

  /** Makes `mesh` draw what was added since the last call, and says whether that is anything. */
  finish(): boolean {
    const runs = this.#runs;
    if (runs.length === 0) return false;
    const count = runs.reduce((sum, { from, to }) => sum + to - from, 0);
    const written = this.reserve(runs, count) ? [] : this.#written;
    let [at, changedFrom] = [0, count];
    for (const [i, run] of runs.entries()) {
      const old = written[i];
      if (old?.source !== run.source || old.from !== run.from || old.to !== run.to)
        changedFrom = Math.min(changedFrom, at);
      if (at >= changedFrom) this.write(run, at);
      at += run.to - run.from;
    }
    this.show(changedFrom, count);
    [this.#written, this.#runs] = [runs, []];
    return true;
  }

  abstract dispose(): void;
  /** Makes room, and says whether all that was written is lost. */
  protected abstract reserve(runs: readonly Run<Source>[], count: number): boolean;
  protected abstract write(run: Run<Source>, at: number): void;
  protected abstract show(changedFrom: number, count: number): void;
}

function markChanged(attribute: BufferAttribute, from: number, to: number): void {
  if (from >= to) return;
  attribute.addUpdateRange(from, to - from);
  attribute.needsUpdate = true;
}

/** Triangles of many geometries that have one origin. Each one's vertices are copied in when it is first drawn. */
export class TrianglePool extends Pool<BufferGeometry> {
  readonly mesh: Mesh;
  readonly #names: readonly string[];
  #firstVertexOf = new WeakMap<BufferGeometry, number>();
  #vertices = 0;

  /** `names` are the attributes that it holds. */
  constructor(material: Material | Material[], names: readonly string[]) {
    super();
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.#names = names;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.removeFromParent().dispose();
  }

  protected reserve(runs: readonly Run<BufferGeometry>[], count: number): boolean {
    const sources = [...new Set(runs.map(({ source }) => source))];
    const verticesIn = (some: BufferGeometry[]) =>
      some.reduce((sum, { attributes }) => sum + attributes.position.count, 0);
    const newcomers = () => sources.filter((source) => !this.#firstVertexOf.has(source));
    const { attributes, index } = this.mesh.geometry;
    const isFull =
      !index || index.count < count * 3 || this.#vertices + verticesIn(newcomers()) > attributes.position.count;
    if (isFull) this.#renew(sources, verticesIn(sources));
    for (const source of newcomers()) {
      for (const name of this.#names) {
        const target = this.mesh.geometry.attributes[name] as BufferAttribute;
        const [{ array }, at] = [source.attributes[name], this.#vertices * target.itemSize];
        target.array.set(array, at);
        markChanged(target, at, at + array.length);
      }
      this.#firstVertexOf.set(source, this.#vertices);
      this.#vertices += source.attributes.position.count;
    }
    return isFull;
  }

  protected write({ source, from, to }: Run<BufferGeometry>, at: number): void {
    const target = (this.mesh.geometry.index as BufferAttribute).array;
    const corners = (source.index as BufferAttribute).array;
    const first = this.#firstVertexOf.get(source) as number;
    for (let i = from * 3, next = at * 3; i < to * 3; i++) target[next++] = first + corners[i];
  }

  protected show(changedFrom: number, count: number): void {
    markChanged(this.mesh.geometry.index as BufferAttribute, changedFrom * 3, count * 3);
    this.mesh.geometry.setDrawRange(0, count * 3);
  }

  /** Starts again with none but these, so that what has gone out of sight takes no room. */
  #renew(sources: BufferGeometry[], vertices: number): void {
    const geometry = new BufferGeometry();
    for (const name of this.#names) {
      const { itemSize } = sources[0].attributes[name];
      geometry.setAttribute(
        name,
        new BufferAttribute(new Float32Array(Math.ceil(vertices * GROWTH) * itemSize), itemSize),
      );
    }
    const corners = sources.reduce((sum, { index }) => sum + (index?.count ?? 0), 0);
    geometry.setIndex(new BufferAttribute(new Uint32Array(Math.ceil(corners * GROWTH)), 1));
    geometry.boundingSphere = new Sphere();
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
    this.#firstVertexOf = new WeakMap();
    this.#vertices = 0;
  }
}

/** The places of some copies of a model, and perhaps their colours. To change them, make another. */
export interface Copies {
  matrices: Float32Array;
  colors?: Float32Array;
}

/** Copies of one geometry. */
export class InstancePool extends Pool<Copies> {
  mesh: InstancedMesh;
  /** The mesh that it outgrew is kept until its successor has been drawn, so that their shader stays. */
  #outgrown: InstancedMesh | undefined;

  constructor(geometry: BufferGeometry, material: Material | Material[]) {
    super();
    this.mesh = new InstancedMesh(geometry, material, 0);
  }

  dispose(): void {
    this.#outgrown?.dispose();
    this.mesh.removeFromParent().dispose();
  }

  protected reserve([{ source }]: readonly Run<Copies>[], count: number): boolean {
    this.#outgrown?.dispose();
    this.#outgrown = undefined;
    if (count <= this.mesh.instanceMatrix.count) return false;
    const [full, room] = [this.mesh, Math.max(LEAST_INSTANCES, Math.ceil(count * GROWTH))];
    this.mesh = new InstancedMesh(full.geometry, full.material, room);
    this.mesh.boundingSphere = new Sphere();
    if (source.colors) this.mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(room * 3), 3);
    this.#outgrown = full.removeFromParent();
    return true;
  }

  protected write({ source: { matrices, colors }, from, to }: Run<Copies>, at: number): void {
    this.mesh.instanceMatrix.array.set(matrices.subarray(from * MATRIX, to * MATRIX), at * MATRIX);
    if (colors) this.mesh.instanceColor?.array.set(colors.subarray(from * 3, to * 3), at * 3);
  }

  protected show(changedFrom: number, count: number): void {
    const { instanceMatrix, instanceColor } = this.mesh;
    markChanged(instanceMatrix, changedFrom * MATRIX, count * MATRIX);
    if (instanceColor) markChanged(instanceColor, changedFrom * 3, count * 3);
    this.mesh.count = count;
  }
}
