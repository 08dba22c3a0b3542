// How a sky reaches what lies under it. Scenes of worlds and of cars sign up here, and the sky finds them in its scene.

import type { Object3D } from 'three/webgpu';
import type { Pose, Vec3 } from '../../core/geometry/vector.ts';

/** Each runs from 0 to 1. */
export interface Weather {
  darkness: number;
  wetness: number;
}

/** Lights, in the space of the object that has them. */
export interface Lights {
  /** The same list for as long as the lamps stay the same. */
  lamps?: readonly Vec3[];
  /** The middle of each car with its headlights on. */
  cars?: readonly (Pose & { y: number })[];
}

/** Each is told the weather before a frame, and answers with its lights. */
export const underSky = new WeakMap<Object3D, (weather: Weather) => Lights>();

/** Tells everything under `root`, and gathers the lights. */
export function tellWeather(root: Object3D, weather: Weather, found: [Object3D, Lights][] = []): [Object3D, Lights][] {
  const listener = root.visible ? underSky.get(root) : undefined;
  if (listener) found.push([root, listener(weather)]);
  else if (root.visible) for (const child of root.children) tellWeather(child, weather, found);
  return found;
}

/** Cars switch their lights on when it is darker than this. */
export const LIGHTS_ON = 0.25;
