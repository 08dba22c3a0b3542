import { type MeshArrays, MeshBuilder } from './mesh-builder.ts';
import type { Vec3 } from './vector.ts';

/** A mesh builder whose vertices take the colour that is set when they are added. */
export class TintedMeshBuilder extends MeshBuilder {
  /** Linear red, green and blue. */
  tint: Readonly<Vec3> = [1, 1, 1];
  readonly colors: number[] = [];

  override vertex(x: number, y: number, z: number, u = x, v = z): number {
    this.colors.push(this.tint[0], this.tint[1], this.tint[2]);
    return super.vertex(x, y, z, u, v);
  }

  /** A flat, convex face with vertices of its own, counter-clockwise seen from the front. */
  face(corners: readonly Vec3[]): void {
    const first = this.colors.length / 3;
    for (const corner of corners) this.vertex(corner[0], corner[1], corner[2]);
    for (let i = 2; i < corners.length; i++) this.triangle(first, first + i - 1, first + i);
  }

  override finish(): MeshArrays & { colors: Float32Array } {
    return { colors: new Float32Array(this.colors), ...super.finish() };
  }
}

export const shaded = ([red, green, blue]: Readonly<Vec3>, by: number): Vec3 => [red * by, green * by, blue * by];
