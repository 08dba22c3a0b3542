import { Vector3 } from 'three/webgpu';
import { DEG, type Vec3 } from '../../core/geometry/vector.ts';
import type { SurfaceRay } from '../../runtime/ground/surface.ts';
import type { Pixel, View } from '../editing/view.ts';
import type { Stage } from '../stage.ts';

const RAY_M = 50_000;
/** A point is in sight within this share of the picture's size from its middle. */
const SIGHT = 0.8;
const NEAREST_M = 0.1;

/** The stage's camera, as tools see it. It works from the camera's pose, so it is right before any frame is drawn. */
export class CameraView implements View {
  width = 1;
  height = 1;
  readonly #stage: Pick<Stage, 'camera' | 'focus'>;
  readonly #point = new Vector3();

  constructor(stage: Pick<Stage, 'camera' | 'focus'>) {
    this.#stage = stage;
  }

  get focusY(): number {
    return this.#stage.focus.y;
  }

  project(at: Vec3): Pixel | undefined {
    const { x, y, z } = this.#seen(at);
    const scale = this.#focalPx / -z;
    return -z < NEAREST_M ? undefined : { x: this.width / 2 + x * scale, y: this.height / 2 - y * scale };
  }

  isInSight(at: Vec3): boolean {
    const pixel = this.project(at);
    return !!pixel && Math.abs(pixel.x / this.width - 0.5) < SIGHT && Math.abs(pixel.y / this.height - 0.5) < SIGHT;
  }

  rayThrough(pixel: Pixel): SurfaceRay {
    const { position, quaternion } = this.#stage.camera;
    const direction = this.#point.set(pixel.x - this.width / 2, this.height / 2 - pixel.y, -this.#focalPx);
    const { x, y, z } = direction.normalize().applyQuaternion(quaternion);
    return { x: position.x, y: position.y, z: position.z, directionX: x, directionY: y, directionZ: z, lengthM: RAY_M };
  }

  metresPerPixel(at: Vec3): number {
    return Math.max(NEAREST_M, Math.abs(this.#seen(at).z)) / this.#focalPx;
  }

  get #focalPx(): number {
    return this.height / 2 / Math.tan((this.#stage.camera.fov * DEG) / 2);
  }

  #seen(at: Vec3): Vector3 {
    const { position, quaternion } = this.#stage.camera;
    return this.#point
      .fromArray(at)
      .sub(position)
      .applyQuaternion({ x: -quaternion.x, y: -quaternion.y, z: -quaternion.z, w: quaternion.w });
  }
}
