/** Anything with x, y and z, such as a three.js `Vector3`. */
export interface Xyz {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A vector that is changed in place, for code that runs every frame. */
export class Vector {
  x: number;
  y: number;
  z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Xyz): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  /** Adds `v` this many times. */
  add(v: Xyz, times: number): this {
    this.x += v.x * times;
    this.y += v.y * times;
    this.z += v.z * times;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Sets this to `a × b`. This vector must not be `a` or `b`. */
  cross(a: Xyz, b: Xyz): this {
    this.x = a.y * b.z - a.z * b.y;
    this.y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    return this;
  }

  /** Moves this share of the way to `v`. */
  approach(v: Xyz, share: number): this {
    return this.scale(1 - share).add(v, share);
  }

  /** Removes this vector's component along a unit vector. */
  flatten(normal: Xyz): this {
    return this.add(normal, -this.dot(normal));
  }

  /** Scales it to unit length. A vector of no length stays as it is. */
  normalize(): this {
    return this.scale(1 / (this.size() || 1));
  }

  dot(v: Xyz): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  size(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }
}

export const UP: Xyz = new Vector(0, 1, 0);
