import type { Object3D, PerspectiveCamera } from 'three/webgpu';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { problemsOf } from '../editing/problems.ts';
import type { Stage } from '../stage.ts';
import { conflictOverlay, gradeOverlay, laneOverlay, ringOverlay, walkOverlay } from './lines.ts';
import { problemOverlay } from './problems.ts';
import { colliderOverlay, wireframeOverlay } from './wireframes.ts';

interface Overlay {
  object: Object3D;
  faceCamera?(camera: PerspectiveCamera): void;
  dispose(): void;
}

const MAKERS = {
  lanes: (built) => laneOverlay(built.lanes),
  conflicts: conflictOverlay,
  walks: walkOverlay,
  rings: ringOverlay,
  colliders: colliderOverlay,
  grade: gradeOverlay,
  wireframe: (_, world) => wireframeOverlay(world),
  problems: (built) => problemOverlay(problemsOf(built)),
} satisfies Record<string, (built: BuiltWorld, world: Object3D) => Overlay>;

export type OverlayName = keyof typeof MAKERS;
export const OVERLAY_NAMES = Object.keys(MAKERS) as OverlayName[];

/** What is drawn over the world to explain it. An overlay exists only while it is on. */
export class Overlays {
  readonly #stage: Stage;
  readonly #on = new Map<OverlayName, Overlay | undefined>();
  #built: BuiltWorld | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Call it after the stage shows the same build. */
  show(built: BuiltWorld): void {
    this.#built = built;
    for (const name of [...this.#on.keys()]) this.set(name, true);
  }

  set(name: OverlayName, on: boolean): void {
    const old = this.#on.get(name);
    old?.object.removeFromParent();
    old?.dispose();
    this.#on.delete(name);
    if (!on) return;
    const { world, scene } = this.#stage;
    const overlay = this.#built && world && MAKERS[name](this.#built, world.group);
    if (overlay) scene.add(overlay.object);
    this.#on.set(name, overlay);
  }

  faceCamera(): void {
    for (const overlay of this.#on.values()) overlay?.faceCamera?.(this.#stage.camera);
  }
}
