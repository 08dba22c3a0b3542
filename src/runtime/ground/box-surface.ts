import { requireNumber } from '../../core/input/require-number.ts';
import { labelOf, type SurfaceLook } from './grip.ts';
import { type GroundSurface, type Label, labelHit, placeHit, type SurfaceHit, type SurfaceRay } from './surface.ts';

/** An upright box, by its centre and its size. */
export interface BoxOptions extends SurfaceLook {
  x: number;
  y: number;
  z: number;
  /** `widthM`, `heightM` and `lengthM` lie along x, y and z when the heading is 0. */
  widthM: number;
  heightM: number;
  lengthM: number;
  headingRad?: number;
}

/** A platform, a step or a wall. Its hits measure `distanceM` from its back edge and `lateralM` from its middle. */
export class BoxSurface implements GroundSurface {
  readonly #box: BoxOptions;
  readonly #label: Label;
  /** For each of right, up and forward: the direction, then half the size. */
  readonly #axes: Float64Array;

  constructor(box: BoxOptions) {
    const { widthM, heightM, lengthM, headingRad = 0 } = box;
    for (const key of ['x', 'y', 'z'] as const) requireNumber(key, box[key] ?? Number.NaN);
    for (const key of ['widthM', 'heightM', 'lengthM'] as const) requireNumber(key, box[key] ?? Number.NaN, 0);
    requireNumber('headingRad', headingRad);
    const [sin, cos] = [Math.sin(headingRad), Math.cos(headingRad)];
    this.#box = { ...box };
    this.#label = labelOf(box, 'road');
    this.#axes = Float64Array.of(cos, 0, sin, widthM / 2, 0, 1, 0, heightM / 2, sin, 0, -cos, lengthM / 2);
  }

  sample(x: number, z: number, hit: SurfaceHit, _nearY?: number): boolean {
    const box = this.#box;
    const axes = this.#axes;
    const rightM = (x - box.x) * axes[0] + (z - box.z) * axes[2];
    const aheadM = (x - box.x) * axes[8] + (z - box.z) * axes[10];
    const edgeM = Math.min(box.widthM / 2 - Math.abs(rightM), box.lengthM / 2 - Math.abs(aheadM));
    if (!(edgeM >= 0)) return false;
    labelHit(hit, this.#label);
    hit.x = x;
    hit.y = box.y + box.heightM / 2;
    hit.z = z;
    hit.normalX = hit.normalZ = 0;
    hit.normalY = 1;
    hit.distanceM = aheadM + box.lengthM / 2;
    hit.lateralM = rightM;
    hit.edgeM = edgeM;
    return true;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    const { x, y, z } = this.#box;
    const axes = this.#axes;
    let enterM = Number.NEGATIVE_INFINITY;
    let leaveM = ray.lengthM;
    let face = 0;
    let side = 0;
    for (let k = 0; k < axes.length; k += 4) {
      const startM = (ray.x - x) * axes[k] + (ray.y - y) * axes[k + 1] + (ray.z - z) * axes[k + 2];
      const rate = ray.directionX * axes[k] + ray.directionY * axes[k + 1] + ray.directionZ * axes[k + 2];
      if (rate === 0) {
        if (Math.abs(startM) > axes[k + 3]) return false;
        continue;
      }
      const halfM = axes[k + 3] / Math.abs(rate);
      leaveM = Math.min(leaveM, halfM - startM / rate);
      if (-halfM - startM / rate <= enterM) continue;
      enterM = -halfM - startM / rate;
      face = k;
      side = -Math.sign(rate);
    }
    if (!(enterM >= 0 && enterM <= leaveM)) return false;
    labelHit(hit, this.#label);
    placeHit(hit, ray, enterM);
    hit.normalX = axes[face] * side;
    hit.normalY = axes[face + 1] * side;
    hit.normalZ = axes[face + 2] * side;
    return true;
  }
}
