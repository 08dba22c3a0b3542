import { type MeshArrays, MeshBuilder } from './mesh-builder.ts';
import type { Vec3 } from './vector.ts';

/** A mesh builder whose vertices take the colour that is set when they are added. */
export class TintedMeshBuilder extends MeshBuilder {
  /** Linear red, green and blue. */
  tint: Readonly<Vec3> = [1, 1, 1];
  /** Each tint in turn, and the first vertex that has it. */
  readonly #tints: Readonly<Vec3>[] = [];
  readonly #firsts: number[] = [];

  override vertex(x: number, y: number, z: number, u = x, v = z): number {
    const vertex = super.vertex(x, y, z, u, v);
    if (vertex === 0 || this.tint !== this.#tints[this.#tints.length - 1]) {
      this.#tints.push(this.tint);
      this.#firsts.push(vertex);
    }
    return vertex;
  }

  /** A flat, convex face with vertices of its own, counter-clockwise seen from the front. */
  face(corners: readonly Vec3[]): void {
    const first = this.vertexCount;
    for (const corner of corners) this.vertex(corner[0], corner[1], corner[2]);
    for (let i = 2; i < corners.length; i++) this.triangle(first, first + i - 1, first + i);
  }

  get isWhite(): boolean {
    return this.#tints.every((tint) => tint[0] === 1 && tint[1] === 1 && tint[2] === 1);
  }

  override finish(): MeshArrays & { colors: Float32Array } {
    const colors = new Float32Array(this.vertexCount * 3);
    for (let i = 0; i < this.#tints.length; i++) {
      const tint = this.#tints[i];
      const end = i + 1 < this.#tints.length ? this.#firsts[i + 1] * 3 : colors.length;
      for (let at = this.#firsts[i] * 3; at < end; at += 3) {
        colors[at] = tint[0];
        colors[at + 1] = tint[1];
        colors[at + 2] = tint[2];
      }
    }
    return { colors, ...super.finish() };
  }
}

export const shaded = ([red, green, blue]: Readonly<Vec3>, by: number): Vec3 => [red * by, green * by, blue * by];
