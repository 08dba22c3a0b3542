import { length2, type Point } from '../../core/geometry/vector.ts';

/** A rectangle in plan, in a frame of its own: the world's, turned so that x runs along the rectangle. */
export class Band {
  minAlongM = Infinity;
  maxAlongM = -Infinity;
  minAcrossM = Infinity;
  maxAcrossM = -Infinity;
  readonly x: number;
  readonly z: number;
  /** Its direction, of length 1. */
  readonly dx: number;
  readonly dz: number;

  /** It is empty until it is given points to hold. */
  constructor(x: number, z: number, aheadX: number, aheadZ: number) {
    const size = length2(aheadX, aheadZ);
    this.x = x;
    this.z = z;
    this.dx = size > 0 ? aheadX / size : 1;
    this.dz = size > 0 ? aheadZ / size : 0;
  }

  along(x: number, z: number): number {
    return (x - this.x) * this.dx + (z - this.z) * this.dz;
  }

  across(x: number, z: number): number {
    return (z - this.z) * this.dx - (x - this.x) * this.dz;
  }

  hold(x: number, z: number, marginM: number): void {
    const alongM = this.along(x, z);
    const acrossM = this.across(x, z);
    if (alongM - marginM < this.minAlongM) this.minAlongM = alongM - marginM;
    if (alongM + marginM > this.maxAlongM) this.maxAlongM = alongM + marginM;
    if (acrossM - marginM < this.minAcrossM) this.minAcrossM = acrossM - marginM;
    if (acrossM + marginM > this.maxAcrossM) this.maxAcrossM = acrossM + marginM;
  }

  corners(): Point[] {
    const at = (alongM: number, acrossM: number) => ({
      x: this.x + alongM * this.dx - acrossM * this.dz,
      z: this.z + alongM * this.dz + acrossM * this.dx,
    });
    const { minAlongM, maxAlongM, minAcrossM, maxAcrossM } = this;
    return [at(minAlongM, minAcrossM), at(maxAlongM, minAcrossM), at(maxAlongM, maxAcrossM), at(minAlongM, maxAcrossM)];
  }
}
