import type { PerspectiveCamera, Scene, Vector3 } from 'three/webgpu';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { World } from '../world/document/schema/world.ts';
import type { Thing } from '../world/edits/things.ts';

export interface ToggleOptions {
  label: string;
  /** A letter that does the same as a click. */
  key?: string;
  onChange(on: boolean): void;
}

export interface Toggle {
  /** Calls `onChange` if that changes it. */
  set(on: boolean): void;
}

/** What a plug-in may use of the viewer. All positions are in world coordinates. */
export interface Viewer {
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** The point that the camera orbits. */
  readonly focus: Vector3;
  /** The world as it is now, which the last build may lag behind, and what is selected in it. */
  readonly edited: { world: World; selection: readonly Thing[] };
  /** Called with each build of a committed world. */
  onBuilt(listener: (built: BuiltWorld) => void): void;
  /** Called before each frame. Frames run without pause until every listener has called the returned function. */
  onFrame(listener: (deltaS: number) => void): () => void;
  /** Asks for one frame, after a change to the scene. */
  redraw(): void;
  addToggle(options: ToggleOptions): Toggle;
  /** Shows a line at the foot of the page. An empty one brings back the world's summary. */
  setStatus(text: string): void;
  /** Turns the orbit off. The returned function turns it on again, with the camera where it was. */
  takeCamera(): () => void;
}

/** A feature of the viewer. Each is listed in `app.ts`, and called once before the first build. */
export type Plugin = (viewer: Viewer) => void;
