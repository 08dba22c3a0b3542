import { edgeWeight } from '../../core/geometry/triangle-grid.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PlanGrid } from '../spatial/plan-grid.ts';
import { labelOf, type SurfaceLook } from './grip.ts';
import {
  type GroundSurface,
  type Label,
  labelHit,
  placeHit,
  rankOf,
  type SurfaceHit,
  type SurfaceRay,
} from './surface.ts';

/** Triangles in world space, such as a ribbon's collider or a part of a built world. Fronts wind counter-clockwise. */
export interface Collider extends SurfaceLook {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
  owner?: MeshPart['owner'];
}

/** A triangle takes in this share beyond its edges, so that rounding opens no crack between two. */
const SEAM = 1e-7;
/** Twice the area in plan, in square metres, under which a triangle is a wall. */
const LEAST_FLOOR_AREA = 1e-9;
const GRID_FINENESS = 1.75;

class ColliderSurface implements GroundSurface {
  /** Nine numbers to a triangle. Those that face up come first, so a column can stop at the first that does not. */
  readonly #corners: Float64Array;
  readonly #floorCount: number;
  readonly #labelOfTriangle: Uint32Array;
  readonly #labels: Label[];
  readonly #grid: PlanGrid;

  constructor(colliders: readonly Collider[]) {
    const count = colliders.reduce((sum, { indices }) => sum + Math.floor(indices.length / 3), 0);
    this.#corners = new Float64Array(count * 9);
    this.#labelOfTriangle = new Uint32Array(count);
    this.#labels = colliders.map((collider) => labelOf(collider, 'road'));
    let floors = 0;
    let others = count;
    colliders.forEach(({ positions, indices }, label) => {
      for (let i = 0; i + 2 < indices.length; i += 3) {
        const first = indices[i] * 3;
        const area = edgeWeight(
          positions,
          indices[i + 1] * 3,
          indices[i + 2] * 3,
          positions[first],
          positions[first + 2],
        );
        const triangle = area > LEAST_FLOOR_AREA ? floors++ : --others;
        this.#labelOfTriangle[triangle] = label;
        for (let k = 0; k < 9; k++) {
          const value = positions[indices[i + ((k / 3) | 0)] * 3 + (k % 3)];
          if (!Number.isFinite(value)) throw badCorner(label, i / 3);
          this.#corners[triangle * 9 + k] = value;
        }
      }
    });
    this.#floorCount = floors;
    this.#grid = new PlanGrid(this.#corners, 3, 0, GRID_FINENESS);
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    const p = this.#corners;
    const { starts, items } = this.#grid;
    const cell = this.#grid.cellAt(x, z);
    let best = -1;
    let bestY = 0;
    let bestRank = Number.POSITIVE_INFINITY;
    for (let i = starts[cell], end = starts[cell + 1]; i < end && items[i] < this.#floorCount; i++) {
      const k = items[i] * 9;
      // These are the three `edgeWeight`s, written out because that is measurably faster here.
      const ax = p[k] - x;
      const az = p[k + 2] - z;
      const bx = p[k + 3] - x;
      const bz = p[k + 5] - z;
      const cx = p[k + 6] - x;
      const cz = p[k + 8] - z;
      const a = bz * cx - bx * cz;
      const b = cz * ax - cx * az;
      const c = az * bx - ax * bz;
      const least = -SEAM * (a + b + c);
      if (a < least || b < least || c < least) continue;
      const y = p[k + 1] + (b * (p[k + 4] - p[k + 1]) + c * (p[k + 7] - p[k + 1])) / (a + b + c);
      const rank = rankOf(y, nearY);
      if (!(rank < bestRank)) continue;
      best = items[i];
      bestY = y;
      bestRank = rank;
    }
    if (best < 0) return false;
    this.#describe(best, hit);
    hit.x = x;
    hit.y = bestY;
    hit.z = z;
    return true;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    const p = this.#corners;
    const grid = this.#grid;
    const { directionX: dx, directionY: dy, directionZ: dz } = ray;
    let best = -1;
    let bestM = ray.lengthM;
    grid.beginRay(ray);
    while (grid.reachedM < bestM) {
      const count = grid.gatherNext(ray);
      if (count < 0) break;
      for (let i = 0; i < count; i++) {
        // Möller and Trumbore's test, for front faces only.
        const k = grid.found[i] * 9;
        const ux = p[k + 3] - p[k];
        const uy = p[k + 4] - p[k + 1];
        const uz = p[k + 5] - p[k + 2];
        const vx = p[k + 6] - p[k];
        const vy = p[k + 7] - p[k + 1];
        const vz = p[k + 8] - p[k + 2];
        const hx = dy * vz - dz * vy;
        const hy = dz * vx - dx * vz;
        const hz = dx * vy - dy * vx;
        const facing = ux * hx + uy * hy + uz * hz;
        if (facing < LEAST_FLOOR_AREA) continue;
        const sx = ray.x - p[k];
        const sy = ray.y - p[k + 1];
        const sz = ray.z - p[k + 2];
        const u = sx * hx + sy * hy + sz * hz;
        if (u < -SEAM * facing || u > (1 + SEAM) * facing) continue;
        const qx = sy * uz - sz * uy;
        const qy = sz * ux - sx * uz;
        const qz = sx * uy - sy * ux;
        const v = dx * qx + dy * qy + dz * qz;
        if (v < -SEAM * facing || u + v > (1 + SEAM) * facing) continue;
        const rangeM = (vx * qx + vy * qy + vz * qz) / facing;
        if (!(rangeM >= 0 && rangeM <= bestM)) continue;
        best = grid.found[i];
        bestM = rangeM;
      }
    }
    if (best < 0) return false;
    this.#describe(best, hit);
    placeHit(hit, ray, bestM);
    return true;
  }

  #describe(triangle: number, hit: SurfaceHit): void {
    const p = this.#corners;
    const k = triangle * 9;
    const ux = p[k + 3] - p[k];
    const uy = p[k + 4] - p[k + 1];
    const uz = p[k + 5] - p[k + 2];
    const vx = p[k + 6] - p[k];
    const vy = p[k + 7] - p[k + 1];
    const vz = p[k + 8] - p[k + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    labelHit(hit, this.#labels[this.#labelOfTriangle[triangle]]);
    hit.normalX = x * scale;
    hit.normalY = y * scale;
    hit.normalZ = z * scale;
  }
}

const badCorner = (collider: number, triangle: number) =>
  new InputError({
    place: `colliders[${collider}]`,
    cause: `Triangle ${triangle} has a corner that is missing or not finite.`,
    cure: 'Check its indices and positions.',
  });

/** The surface of a set of triangles. They are copied, so later changes to them are not seen. */
export const colliderSurface = (colliders: readonly Collider[]): Required<GroundSurface> =>
  new ColliderSurface(colliders);
