import type { Vector, Xyz } from '../../core/geometry/mutable-vector.ts';

/** A unit quaternion, such as a three.js `Quaternion` can copy. Unrotated, a thing faces -Z. */
export interface Xyzw extends Xyz {
  readonly w: number;
}

/** A unit quaternion that is changed in place. */
export class Rotation {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  copy(q: Xyzw): this {
    this.x = q.x;
    this.y = q.y;
    this.z = q.z;
    this.w = q.w;
    return this;
  }

  /** Moves this share of the way to a rotation that is near. */
  approach(q: Xyzw, share: number): this {
    this.x += (q.x - this.x) * share;
    this.y += (q.y - this.y) * share;
    this.z += (q.z - this.z) * share;
    this.w += (q.w - this.w) * share;
    return this.#normalize();
  }

  /** Turns by a small angle about `axis`, times the axis's length. */
  turn(axis: Xyz, angleRad: number): this {
    const { x, y, z, w } = this;
    const half = angleRad / 2;
    this.x += half * (axis.x * w + axis.y * z - axis.z * y);
    this.y += half * (axis.y * w + axis.z * x - axis.x * z);
    this.z += half * (axis.z * w + axis.x * y - axis.y * x);
    this.w -= half * (axis.x * x + axis.y * y + axis.z * z);
    return this.#normalize();
  }

  /** Takes the rotation that has these axes, of which `up` points above the horizon. */
  setAxes(right: Xyz, up: Xyz, forward: Xyz): this {
    // Each row is the quaternion times four of one of its parts. With `up` upward, one of the two is large.
    const byW = [up.z + forward.y, -forward.x - right.z, right.y - up.x, 1 + right.x + up.y - forward.z];
    const byY = [up.x + right.y, 1 - right.x + up.y + forward.z, up.z - forward.y, -forward.x - right.z];
    [this.x, this.y, this.z, this.w] = byW[3] > byY[1] ? byW : byY;
    return this.#normalize();
  }

  writeAxes(right: Vector, up: Vector, forward: Vector): void {
    const { x, y, z, w } = this;
    right.set(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w));
    up.set(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w));
    forward.set(-2 * (x * z + y * w), 2 * (x * w - y * z), 2 * (x * x + y * y) - 1);
  }

  #normalize(): this {
    const scale = 1 / Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    this.x *= scale;
    this.y *= scale;
    this.z *= scale;
    this.w *= scale;
    return this;
  }
}
