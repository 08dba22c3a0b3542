import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { length2, type Point } from '../../core/geometry/vector.ts';
import type { MeshPart, PropBatch, PropInstance } from '../../world/built/mesh.ts';
import { modelTriangles, type Triangles } from '../../world/built/model-triangles.ts';
import type { Band } from './band.ts';
import type { FaceSource, FaultLog } from './fault.ts';
import { MeshIndex } from './mesh-index.ts';
import type { NearFaces, Placement } from './near-faces.ts';

/** What of a built world a car can meet. */
export interface Solids {
  parts: readonly Pick<MeshPart, 'positions' | 'indices' | 'surface' | 'owner'>[];
  props: readonly PropBatch[];
}

interface Copy extends PropInstance {
  model: MeshIndex;
  source: FaceSource;
  reachM: number;
}

const IN_PLACE: Placement = { x: 0, y: 0, z: 0, cos: 1, sin: 0, scale: 1 };

function reachOf(meshes: readonly Triangles[]): number {
  let reachM = 0;
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 3) {
      reachM = Math.max(reachM, length2(positions[i], positions[i + 2]) || 0);
    }
  }
  return reachM;
}

function logBroken(positions: ArrayLike<number> & Iterable<number>, source: FaceSource, log: FaultLog): void {
  const values = [...positions];
  const [x, y, z] = [0, 1, 2].map((axis) => values.find((v, k) => k % 3 === axis && Number.isFinite(v)) ?? 0);
  log.add('non-finite', x, y, z, undefined, source);
}

function copiesOf({ model: id, meshes: builtIn, glb, instances }: PropBatch, log: FaultLog): Copy[] {
  const source: FaceSource = { surface: 'prop', owner: { kind: 'prop', id } };
  const model = new MeshIndex(glb ? modelTriangles(glb) : builtIn);
  const reachM = reachOf(model.meshes);
  if (model.broken.size > 0 && instances.length > 0) logBroken(instances[0].at, source, log);
  const copies: Copy[] = [];
  for (const { at, headingRad, scale } of instances) {
    if (!Number.isFinite(at[0] + at[1] + at[2] + headingRad + scale)) logBroken(at, source, log);
    else if (scale !== 0) copies.push({ at, headingRad, scale, model, source, reachM: reachM * Math.abs(scale) });
  }
  return copies;
}

/** The triangles of a world, props included. It logs the meshes that have a corner which is not a number. */
export class WorldFaces {
  readonly #parts: MeshIndex;
  readonly #sources: FaceSource[];
  readonly #copies: BoxIndex<Copy>;

  constructor({ parts, props }: Solids, log: FaultLog) {
    this.#sources = parts.map(({ surface, owner }) => ({ surface, owner }));
    this.#parts = new MeshIndex(parts.map(({ positions, indices }) => ({ positions, indices })));
    for (const part of this.#parts.broken) logBroken(parts[part].positions, this.#sources[part], log);
    this.#copies = new BoxIndex(
      props.flatMap((batch) => copiesOf(batch, log)),
      ({ at, reachM }) => boxOf([{ x: at[0], z: at[2] }], reachM),
    );
  }

  /** Adds what may lie over or under the band. Paint is no obstacle. */
  gather(band: Band, near: NearFaces): void {
    const corners = band.corners();
    const box = boxOf(corners);
    this.#parts.forEachIn(box, (part, from, to) => {
      const source = this.#sources[part];
      if (source.surface !== 'paint') near.add(band, this.#parts.meshes[part], from, to, IN_PLACE, source);
    });
    for (const { at, headingRad, scale, model, source, reachM } of this.#copies.within(box)) {
      const acrossM = band.across(at[0], at[2]);
      if (acrossM - reachM > band.maxAcrossM || acrossM + reachM < band.minAcrossM) continue;
      const cos = Math.cos(headingRad);
      const sin = Math.sin(headingRad);
      const placement = { x: at[0], y: at[1], z: at[2], cos, sin, scale };
      const inModel = ({ x, z }: Point) => ({
        x: ((x - at[0]) * cos + (z - at[2]) * sin) / scale,
        z: ((z - at[2]) * cos - (x - at[0]) * sin) / scale,
      });
      model.forEachIn(boxOf(corners.map(inModel)), (mesh, from, to) =>
        near.add(band, model.meshes[mesh], from, to, placement, source),
      );
    }
  }
}
