import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Triangles } from '../../world/built/mesh.ts';
import type { Band } from './band.ts';
import type { FaceSource } from './fault.ts';
import { MeshIndex } from './mesh-index.ts';
import type { NearFaces, Placement } from './near-faces.ts';
import { PLACEMENT_STRIDE, type PropCopies, type Solid } from './solids.ts';

interface Copy extends Placement {
  model: MeshIndex;
  source: FaceSource;
  reachM: number;
}

const IN_PLACE: Placement = { x: 0, y: 0, z: 0, cos: 1, sin: 0, scale: 1 };

const indexOfModel = weaklyMemoized((meshes: Triangles[]) => new MeshIndex(meshes));

function copiesOf({ model: { meshes, source, reachM }, placements }: PropCopies): Copy[] {
  const model = indexOfModel(meshes);
  const copies: Copy[] = [];
  for (let i = 0; i < placements.length; i += PLACEMENT_STRIDE) {
    const [x, y, z, headingRad, scale] = placements.subarray(i);
    const [cos, sin] = [Math.cos(headingRad), Math.sin(headingRad)];
    copies.push({ x, y, z, cos, sin, scale, model, source, reachM: reachM * Math.abs(scale) });
  }
  return copies;
}

/** The triangles within a box, props included. */
export class WorldFaces {
  readonly #solids: readonly Solid[];
  readonly #index: MeshIndex;
  readonly #copies: BoxIndex<Copy>;

  constructor(solids: readonly Solid[], props: readonly PropCopies[], box: Box) {
    this.#solids = solids;
    this.#index = new MeshIndex(solids, box);
    this.#copies = new BoxIndex(props.flatMap(copiesOf), (copy) => boxOf([copy], copy.reachM));
  }

  /** Adds what may lie over or under the band. */
  gather(band: Band, near: NearFaces): void {
    const corners = band.corners();
    const box = boxOf(corners);
    const solids = this.#solids;
    this.#index.forEachIn(box, (i, from, to) => near.add(band, solids[i], from, to, IN_PLACE, solids[i].source));
    for (const copy of this.#copies.within(box)) {
      const { cos, sin, scale, model, source, reachM } = copy;
      const acrossM = band.across(copy.x, copy.z);
      if (acrossM - reachM > band.maxAcrossM || acrossM + reachM < band.minAcrossM) continue;
      const inModel = ({ x, z }: Point) => ({
        x: ((x - copy.x) * cos + (z - copy.z) * sin) / scale,
        z: ((z - copy.z) * cos - (x - copy.x) * sin) / scale,
      });
      model.forEachIn(boxOf(corners.map(inModel)), (mesh, from, to) =>
        near.add(band, model.meshes[mesh], from, to, copy, source),
      );
    }
  }
}
