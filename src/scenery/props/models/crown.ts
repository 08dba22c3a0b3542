import { shaded, TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { cross, plus, unit } from '../../../core/geometry/vec3.ts';
import { clamp, lerp, TURN, type Vec3 } from '../../../core/geometry/vector.ts';
import type { Random } from '../../../core/random/random.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';
import { FOLIAGE_CELLS, type FoliageCell } from '../../materials/buildings/foliage.ts';
import { ICOSAHEDRON } from './shapes.ts';

/** A corner, and where it lies in its cell of the texture. */
type LeafCorner = [at: Vec3, u: number, v: number];

const GOLDEN_ANGLE_RAD = 2.399963;
/** The solid core keeps a tree from thinning out at a distance, where cut-out leaves fade. */
const CORE_SHARE = 0.78;
const CELL_MARGIN = 0.01;
const UNDERSIDE_SHADE = 0.5;

const times = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

/** Leaves, shaded as one soft ball about `centre` and not card by card. */
export class Crown {
  readonly #mesh = new TintedMeshBuilder();
  readonly #normals: number[] = [];
  readonly #color: Vec3;
  readonly #centre: Vec3;
  readonly #radii: Vec3;
  readonly #random: Random;

  constructor(color: string, centre: Vec3, radii: Vec3, random: Random) {
    this.#color = linearColor(color);
    this.#centre = centre;
    this.#radii = radii;
    this.#random = random;
  }

  /** A solid core with sprays of leaves round it, each `sprayM` across. */
  ball(sprays: number, sprayM: number): this {
    const at = (direction: Vec3, share: number) => plus(this.#centre, times(direction, this.#radii), share);
    for (const face of ICOSAHEDRON) this.solid(face.map((corner) => at(corner, CORE_SHARE)));
    for (let n = 0; n < sprays; n++) {
      const up = lerp(0.97, -0.8, n / (sprays - 1));
      const level = Math.sqrt(1 - up * up);
      const outward: Vec3 = [level * Math.cos(n * GOLDEN_ANGLE_RAD), up, level * Math.sin(n * GOLDEN_ANGLE_RAD)];
      this.#spray(at(outward, this.#random.range(0.68, 0.92)), outward, sprayM * this.#random.range(0.8, 1.1));
    }
    return this;
  }

  solid([a, b, c]: Vec3[]): void {
    const corners: LeafCorner[] = [
      [a, 0.5, 0],
      [b, 0, 1],
      [c, 1, 1],
    ];
    const [first, second, third] = corners.map((corner) => this.#vertex('mass', corner, 0.85));
    this.#mesh.triangle(first, second, third);
  }

  /** A strip along a spine, `across` to each side of it. Both its faces share one normal, so that neither is dark. */
  strip(cell: FoliageCell, spine: Vec3[], across: Vec3): void {
    const tone = this.#random.range(0.8, 1.2);
    const rows = spine.map((at, i) =>
      [-1, 1].map((side) => this.#vertex(cell, [plus(at, across, side), (side + 1) / 2, i / (spine.length - 1)], tone)),
    );
    for (let i = 1; i < rows.length; i++) {
      const [[a, b], [d, c]] = [rows[i - 1], rows[i]];
      this.#mesh.quad(a, b, c, d);
      this.#mesh.quad(a, d, c, b);
    }
  }

  finish(): PropMesh {
    return { ...this.#mesh.finish(), normals: Float32Array.from(this.#normals), material: 'foliage' };
  }

  #spray(centre: Vec3, outward: Vec3, sizeM: number): void {
    const jitter = (): Vec3 => [this.#random.range(-1, 1), this.#random.range(-1, 1), this.#random.range(-1, 1)];
    const facing = unit(plus(outward, jitter(), 0.9));
    const along = unit(cross(facing, jitter()));
    const spine = [plus(centre, along, -sizeM / 2), plus(centre, along, sizeM / 2)];
    this.strip('spray', spine, plus([0, 0, 0], cross(facing, along), sizeM / 2));
  }

  #vertex(cell: FoliageCell, [at, u, v]: LeafCorner, tone: number): number {
    const [x, y, z] = plus(at, this.#centre, -1).map((metres, axis) => metres / this.#radii[axis]);
    this.#normals.push(...unit([x, Math.max(y, -0.5) + 0.65, z]));
    this.#mesh.tint = shaded(this.#color, tone * lerp(UNDERSIDE_SHADE, 1.15, clamp((y + 1) / 2, 0, 1)));
    const [left, top] = FOLIAGE_CELLS[cell];
    const inCell = (share: number) => lerp(CELL_MARGIN, 0.5 - CELL_MARGIN, share);
    return this.#mesh.vertex(...at, left + inCell(u), top + inCell(v));
  }
}

/** Level unit vectors, outward and across, for the nth of `count` branches round a trunk. */
export function spoke(n: number, count: number): { outward: Vec3; across: Vec3 } {
  const angleRad = (TURN * n) / count;
  const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
  return { outward: [cos, 0, sin], across: [-sin, 0, cos] };
}
