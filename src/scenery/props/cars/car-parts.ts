import { memoized } from '../../../core/collections/memoized.ts';
import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { TURN, type Vec3 } from '../../../core/geometry/vector.ts';

export type BodyPanel = [Vec3, Vec3, Vec3, Vec3];

/** The shapes that a car is put together from. A car is symmetric, so most are given for its right side only. */
export class CarParts extends TintedMeshBuilder {
  /** A face of the right side, mirrored onto the left if `side` is -1. */
  sideFace(side: number, corners: readonly Vec3[]): void {
    const placed = corners.map(([x, y, z]): Vec3 => [side * x, y, z]);
    this.face(side > 0 ? placed : placed.reverse());
  }

  box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3, side = 1): void {
    const ring = (y: number): BodyPanel => [
      [x0, y, z0],
      [x0, y, z1],
      [x1, y, z1],
      [x1, y, z0],
    ];
    const [low, high] = [ring(y0), ring(y1)];
    this.sideFace(side, high);
    this.sideFace(side, low.toReversed());
    for (let i = 0; i < 4; i++) this.sideFace(side, [low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]]);
  }

  /** Some panels of a smooth skin over rings that run clockwise seen from the nose, from nose to tail. */
  skin(rings: readonly Vec3[][], has: (ring: number, panel: number) => boolean = () => true): void {
    const vertices = rings.map((ring) => memoized((k: number) => this.vertex(...ring[k])));
    for (let i = 1; i < rings.length; i++) {
      for (let k = 1; k < rings[i].length; k++)
        if (has(i - 1, k - 1))
          this.quad(vertices[i - 1](k - 1), vertices[i - 1](k), vertices[i](k), vertices[i](k - 1));
    }
  }

  /** A whole skin, with flat ends. */
  loft(rings: readonly Vec3[][]): void {
    this.skin(rings);
    this.face(rings[0].toReversed());
    this.face(rings[rings.length - 1]);
  }

  /** A wheel's worth of points round an axle, counter-clockwise seen from the right. */
  static circle([x, y, z]: Vec3, radiusM: number, corners: number): Vec3[] {
    return Array.from({ length: corners }, (_, i): Vec3 => {
      const angleRad = (TURN * i) / corners;
      return [x, y + radiusM * Math.sin(angleRad), z - radiusM * Math.cos(angleRad)];
    });
  }
}
