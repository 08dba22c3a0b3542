import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Surface } from '../../world/built/mesh.ts';
import type { GlbWriter } from './glb-writer.ts';
import type { VertexBuffer } from './vertex-buffer.ts';

export const LOD = 'MSFT_lod';
/** How far each level may stray. At 1080 lines and a view of 60°, these are a pixel at about 200 m and 1 km. */
const ERRORS_M = [0.2, 1];
/** A level is kept only if it has at most this share of the triangles of the one before. */
const MOST_SHARE = 0.8;
/** These surfaces are never simplified: paint lies a centimetre over the road, so neither may move. */
const KEPT_WHOLE: Surface[] = ['road', 'paint'];

interface LodLevel {
  indices: Uint32Array;
  errorM: number;
}

/** Makes coarser triangles on a mesh's own vertices. Open edges stay, so any level meets any level of its neighbours. */
export class Simplifier {
  readonly #simplifier: typeof MeshoptSimplifier;

  static async load(): Promise<Simplifier> {
    const { MeshoptSimplifier } = await import('meshoptimizer/simplifier');
    await MeshoptSimplifier.ready;
    return new Simplifier(MeshoptSimplifier);
  }

  private constructor(simplifier: typeof MeshoptSimplifier) {
    this.#simplifier = simplifier;
  }

  levelsOf({ indices, positions }: VertexBuffer, surface: Surface): LodLevel[] {
    if (KEPT_WHOLE.includes(surface)) return [];
    const levels: LodLevel[] = [];
    for (const errorM of ERRORS_M) {
      const [fewer] = this.#simplifier.simplify(indices, positions, 3, 0, errorM, ['LockBorder', 'ErrorAbsolute']);
      const last = levels.at(-1)?.indices ?? indices;
      if (fewer.length > 0 && fewer.length <= last.length * MOST_SHARE) {
        levels.push({ indices: fewer, errorM });
      }
    }
    return levels;
  }
}

/** The coarser nodes stand outside the scene, so a viewer that does not know the extension draws only the finest. */
export function linkLevels(glb: GlbWriter, finest: number, coarser: number[]): void {
  if (coarser.length === 0) return;
  glb.extensionsUsed.add(LOD);
  glb.lists.nodes[finest].extensions = { [LOD]: { ids: coarser } };
}
