import { Ray, Vector3 } from 'three/webgpu';
import { DEG } from '../../src/core/geometry/vector.ts';
import { distanceToFit, OVERVIEW, orbitCamera } from '../../src/editor/framing.ts';
import type { Stage } from '../../src/editor/stage.ts';
import { boundsOf, roadBounds } from '../../src/three/bounds.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { driverPose } from './driver.ts';
import type { View } from './view.ts';

/** A long lens keeps a plan nearly free of perspective. */
const FOV_DEG = { top: 20, orbit: 42, drive: 52 };
const CLOSE_M = 60;
const EYE_M = 1.3;
const LOOK_AHEAD_M = 12;
const DRIVER_PITCH_DEG = 4;
const BACK_M = 30;

/** Puts the stage's camera and focus where the view asks. */
export function aim({ camera, focus }: Stage, built: BuiltWorld, view: View): void {
  const bounds = roadBounds(built.parts);
  camera.fov = view.fov ?? FOV_DEG[view.camera];
  focus.copy(view.at ? placeOf(built, view.at) : bounds.getCenter(new Vector3()));
  if (view.camera === 'drive') {
    const headingRad = view.heading === undefined ? undefined : view.heading * DEG;
    const { at, ahead } = driverPose(built.lanes, focus, headingRad, view.back ?? BACK_M, LOOK_AHEAD_M);
    camera.position.copy(at).y += EYE_M;
    focus.copy(ahead).y += EYE_M - LOOK_AHEAD_M * Math.tan((view.pitch ?? DRIVER_PITCH_DEG) * DEG);
    camera.lookAt(focus);
    return;
  }
  const usual = view.camera === 'top' ? { headingRad: 0, pitchRad: Math.PI / 2 } : OVERVIEW;
  const orbit = {
    headingRad: view.heading === undefined ? usual.headingRad : view.heading * DEG,
    pitchRad: view.pitch === undefined ? usual.pitchRad : view.pitch * DEG,
  };
  const widthM = view.width ?? (view.at ? CLOSE_M : undefined);
  const fitM = widthM
    ? widthM / 2 / camera.aspect / Math.tan((camera.fov * DEG) / 2)
    : distanceToFit(camera, bounds, orbit);
  orbitCamera(camera, focus, view.distance ?? fitM, orbit);
}

function placeOf(built: BuiltWorld, name: string): Vector3 {
  const numbers = name.split(',').map(Number);
  const { nodes } = built.world;
  if (Object.hasOwn(nodes, name)) return onSurface(built, nodes[name].x, nodes[name].z);
  const points = built.lanes.find(({ road }) => road === name)?.points;
  if (points) {
    const middle = (points.length - 1) / 2;
    return new Vector3(...points[Math.floor(middle)]).lerp(new Vector3(...points[Math.ceil(middle)]), 0.5);
  }
  if (numbers.length === 2 && numbers.every(Number.isFinite)) return onSurface(built, numbers[0], numbers[1]);
  if (numbers.length === 3 && numbers.every(Number.isFinite)) return new Vector3(...numbers);
  throw new Error(`"${name}" is no node, road or pair of coordinates.`);
}

/** On the highest road or ground there, or else at the level of the lowest. */
function onSurface({ parts }: BuiltWorld, x: number, z: number): Vector3 {
  const walkable = parts.filter(({ surface }) => surface !== 'building' && surface !== 'structure');
  const { min, max } = boundsOf(walkable);
  const down = new Ray(new Vector3(x, max.y + 1, z), new Vector3(0, -1, 0));
  const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  let { y } = min;
  for (const { positions, indices } of walkable) {
    for (let i = 0; i < indices.length; i += 3) {
      a.fromArray(positions, indices[i] * 3);
      b.fromArray(positions, indices[i + 1] * 3);
      c.fromArray(positions, indices[i + 2] * 3);
      if (down.intersectTriangle(a, b, c, true, hit)) y = Math.max(y, hit.y);
    }
  }
  return new Vector3(x, y, z);
}
