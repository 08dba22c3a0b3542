import { type Box3, type PerspectiveCamera, Vector3 } from 'three/webgpu';
import { DEG } from '../core/geometry/vector.ts';

export interface ViewAngles {
  /** The compass bearing in which the camera looks, and how far below the horizon. */
  headingRad: number;
  pitchRad: number;
}

/** The first view of a world, which has the sun over its left shoulder. */
export const OVERVIEW: ViewAngles = { headingRad: 340 * DEG, pitchRad: 38 * DEG };
/** Straight down has no heading, so the pitch stops just short of it. */
const STEEPEST_RAD = 89.99 * DEG;

export function orbitCamera(camera: PerspectiveCamera, focus: Vector3, distanceM: number, orbit: ViewAngles): void {
  const polarRad = Math.PI / 2 - Math.min(orbit.pitchRad, STEEPEST_RAD);
  camera.position.setFromSphericalCoords(distanceM, polarRad, -orbit.headingRad).add(focus);
  camera.lookAt(focus);
}

/** How far from the middle of `bounds` the camera must be to see all its corners. */
export function distanceToFit(camera: PerspectiveCamera, bounds: Box3, orbit: ViewAngles): number {
  const probe = camera.clone();
  orbitCamera(probe, new Vector3(), 1, orbit);
  const toView = probe.quaternion.clone().invert();
  const half = bounds.getSize(new Vector3()).multiplyScalar(0.5);
  const slope = Math.tan((camera.fov * DEG) / 2);
  let distanceM = 0;
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const { x, y, z } = signs.multiply(half).applyQuaternion(toView);
    distanceM = Math.max(distanceM, z + Math.abs(y) / slope, z + Math.abs(x) / slope / camera.aspect);
  }
  return distanceM;
}
