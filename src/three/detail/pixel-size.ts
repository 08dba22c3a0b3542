import { type Camera, type Object3D, Vector3 } from 'three/webgpu';
import type { Point } from '../../core/geometry/vector.ts';
import { TILE_M } from '../tiles.ts';

/** The least that a pixel spans anywhere on a tile, in metres, given the tile's middle and a height on it. */
export type PixelSize = (middle: Point, y: number, sideM?: number) => number;

export function pixelSizeIn(group: Object3D, camera: Camera, heightPx: number): PixelSize {
  const eye = group.worldToLocal(camera.getWorldPosition(new Vector3()));
  const { elements } = camera.projectionMatrix;
  const perM = 2 / (elements[5] * heightPx);
  const isOrthographic = elements[11] === 0;
  if (isOrthographic) return () => perM / group.getWorldScale(new Vector3()).y;
  const beyond = (offsetM: number, sideM: number) => Math.max(0, Math.abs(offsetM) - sideM / 2);
  return ({ x, z }, y, sideM = TILE_M) =>
    perM * Math.hypot(beyond(x - eye.x, sideM), beyond(y - eye.y, TILE_M), beyond(z - eye.z, sideM));
}
