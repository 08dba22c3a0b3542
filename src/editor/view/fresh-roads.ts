import { AlwaysDepth, Mesh, MeshBasicMaterial } from 'three/webgpu';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import { trianglesOf } from '../overlays/wireframes.ts';
import type { Stage } from '../stage.ts';

const PAVING: Surface[] = ['road', 'curb', 'sidewalk'];
const BELOW_M = 0.1;
/** After the ground and buildings, and before the paving. */
const ORDER = { opening: 1, paving: 2 };

/**
 * Until the terrain has followed an edit, a new road may lie under the old ground or inside a building. This pushes the
 * depth buffer back to just below such roads, so that they are seen.
 */
export class FreshRoads {
  readonly #stage: Stage;
  readonly #material = new MeshBasicMaterial({ colorWrite: false, depthFunc: AlwaysDepth });
  #opening: Mesh | undefined;
  /** The parts of the last finished build. */
  #settled = new Set<MeshPart>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Call it after the stage shows the same parts. */
  show(parts: readonly MeshPart[], isFinished: boolean): void {
    const { scene, world } = this.#stage;
    this.#opening?.removeFromParent().geometry.dispose();
    this.#opening = undefined;
    if (isFinished) this.#settled = new Set(parts);
    const isOld = (part: MeshPart) => this.#settled.has(part);
    const paving = parts.filter((part) => PAVING.includes(part.surface) && part.indices.length > 0 && !isOld(part));
    if (paving.length === 0 || !parts.some(isOld)) return;
    const [x, y, z] = paving[0].positions;
    this.#opening = new Mesh(trianglesOf(paving, [x, y, z]), this.#material);
    this.#opening.position.set(x, y - BELOW_M, z);
    this.#opening.renderOrder = ORDER.opening;
    scene.add(this.#opening);
    for (const child of world?.group.children ?? []) {
      if ([...PAVING, 'paint'].includes(child.userData.surface)) child.renderOrder = ORDER.paving;
    }
  }
}
