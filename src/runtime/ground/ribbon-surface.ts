import { buildRibbon } from '../../roads/ribbons/build-ribbon.ts';
import { RibbonShape, type RibbonShapeOptions } from '../../roads/ribbons/ribbon-shape.ts';
import type { Spline } from '../../roads/ribbons/spline.ts';
import { createSplineSample } from '../../roads/ribbons/spline-sample.ts';
import type { PlanGrid } from '../spatial/plan-grid.ts';
import { colliderSurface } from './collider-surface.ts';
import { labelOf, type SurfaceLook } from './grip.ts';
import { PATCH, patchesOf } from './ribbon-patches.ts';
import {
  copyHit,
  createSurfaceHit,
  createSurfaceRay,
  type GroundSurface,
  labelHit,
  placeHit,
  rankOf,
  type SurfaceHit,
  type SurfaceRay,
} from './surface.ts';

const NEWTON_STEPS = 4;
/** A step this short is taken along the tangent plane, with an error of a few micrometres at most. */
const CONVERGED_M = 4e-3;
/** Past this, a ray only grazes the surface and the steps have not settled. */
const LOOSEST_STEP_M = 0.02;
const SLACK_M = 1e-7;

/**
 * The exact banked surface of a ribbon. Give it the options that `buildRibbon` was given.
 *
 * @example
 * import { Spline } from 'roadloom';
 * import { createSurfaceHit, RibbonSurface } from 'roadloom/query';
 * const ribbon = new RibbonSurface(new Spline([{ x: 0, z: 0 }, { x: 50, y: 3, z: -20 }]));
 * const hit = createSurfaceHit();
 * if (ribbon.sample(10, -4, hit, 5)) console.log(hit.y, hit.distanceM, hit.lateralM);
 */
export class RibbonSurface implements GroundSurface {
  readonly #shape: RibbonShape;
  readonly #patches: Float64Array;
  readonly #grid: PlanGrid;
  /** The sides, underside and caps, which only rays can meet. */
  readonly #shell: Required<GroundSurface>;
  readonly #column = createSurfaceRay();
  readonly #sample = createSplineSample();
  readonly #found = createSurfaceHit();

  constructor(spline: Spline, options: RibbonShapeOptions & SurfaceLook = {}) {
    this.#shape = new RibbonShape(spline, options);
    labelHit(this.#found, labelOf(options, 'road'));
    ({ rows: this.#patches, grid: this.#grid } = patchesOf(this.#shape));
    const { colliders } = buildRibbon(spline, { ...options, shade: undefined });
    this.#shell = colliderSurface(colliders.filter(({ surface }) => surface === 'structure'));
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    const { starts, items } = this.#grid;
    const cell = this.#grid.cellAt(x, z);
    const column = this.#column;
    column.x = x;
    column.z = z;
    let bestRank = Number.POSITIVE_INFINITY;
    for (let i = starts[cell]; i < starts[cell + 1]; i++) {
      if (!this.#meet(items[i], column)) continue;
      const rank = rankOf(this.#found.y, nearY);
      if (!(rank < bestRank)) continue;
      bestRank = rank;
      copyHit(this.#found, hit);
      hit.rangeM = 0;
    }
    return bestRank < Number.POSITIVE_INFINITY;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    const grid = this.#grid;
    const found = this.#found;
    let any = this.#shell.cast(ray, hit);
    let bestM = any ? hit.rangeM : ray.lengthM;
    const endY = ray.directionY === 0 ? ray.y : ray.y + ray.directionY * bestM;
    const lowY = Math.min(ray.y, endY);
    const highY = Math.max(ray.y, endY);
    grid.beginRay(ray);
    while (grid.reachedM < bestM) {
      const count = grid.gatherNext(ray);
      if (count < 0) break;
      for (let i = 0; i < count; i++) {
        const row = grid.found[i] * PATCH.size;
        if (this.#patches[row + PATCH.minY] > highY || this.#patches[row + PATCH.maxY] < lowY) continue;
        if (!this.#meet(grid.found[i], ray) || found.rangeM < 0 || found.rangeM > bestM) continue;
        any = true;
        bestM = found.rangeM;
        copyHit(found, hit);
      }
    }
    return any;
  }

  /** Whether the ray's line meets this patch from the front. If so, `#found` says where. */
  #meet(patch: number, ray: SurfaceRay): boolean {
    const p = this.#patches;
    const { x, y, z, directionX: dx, directionY: dy, directionZ: dz } = ray;
    // The line passes ahead of the first cross-section and behind the second: two triple products of opposite sign.
    const a = patch * PATCH.size + PATCH.from;
    const pastStart =
      (x - p[a + 1]) * (p[a + 5] * dz - p[a + 6] * dy) +
      (y - p[a + 2]) * (p[a + 6] * dx - p[a + 4] * dz) +
      (z - p[a + 3]) * (p[a + 4] * dy - p[a + 5] * dx);
    if (pastStart < -SLACK_M) return false;
    const b = patch * PATCH.size + PATCH.to;
    const pastEnd =
      (x - p[b + 1]) * (p[b + 5] * dz - p[b + 6] * dy) +
      (y - p[b + 2]) * (p[b + 6] * dx - p[b + 4] * dz) +
      (z - p[b + 3]) * (p[b + 4] * dy - p[b + 5] * dx);
    if (pastEnd > SLACK_M || !(pastStart > pastEnd)) return false;

    const shape = this.#shape;
    const liftM = shape.liftM;
    let atM = p[a] + ((p[b] - p[a]) * pastStart) / (pastStart - pastEnd);
    for (let step = 1; step <= NEWTON_STEPS; step++) {
      // In the frame at `atM`, where the cross-section is one axis, meet the line with the surface's tangent plane.
      const s = shape.spline.sampleAt(atM, this.#sample);
      const ahead = (x - s.x) * s.tangentX + (y - s.y) * s.tangentY + (z - s.z) * s.tangentZ;
      const aside = (x - s.x) * s.rightX + (y - s.y) * s.rightY + (z - s.z) * s.rightZ;
      const above = (x - s.x) * s.normalX + (y - s.y) * s.normalY + (z - s.z) * s.normalZ - liftM;
      const rayAhead = dx * s.tangentX + dy * s.tangentY + dz * s.tangentZ;
      const rayAside = dx * s.rightX + dy * s.rightY + dz * s.rightZ;
      const rayAbove = dx * s.normalX + dy * s.normalY + dz * s.normalZ;
      const closestM = -(ahead * rayAhead + above * rayAbove) / (rayAhead * rayAhead + rayAbove * rayAbove);
      const guessM = aside + closestM * rayAside;
      // How far the surface advances and rises at that offset, for each metre of the centre line.
      const advance = 1 - guessM * s.turnRadPerM - liftM * s.pitchRadPerM;
      const rise = -guessM * s.rollRadPerM;
      const facing = advance * rayAbove - rise * rayAhead;
      if (!(facing < 0)) return false;
      const stepM = (ahead * rayAbove - above * rayAhead) / facing;
      if (Math.abs(stepM) > (step < NEWTON_STEPS ? CONVERGED_M : LOOSEST_STEP_M)) {
        atM = Math.min(p[b], Math.max(p[a], atM + stepM));
        continue;
      }

      const rangeM = (ahead * rise - above * advance) / facing;
      const lateralM = aside + rangeM * rayAside - stepM * liftM * s.rollRadPerM;
      const edgeM = Math.min(lateralM - shape.leftM(s.widthM), shape.rightM(s.widthM) - lateralM);
      if (edgeM < -SLACK_M || advance <= 0) return false;
      const found = this.#found;
      const scale = 1 / Math.sqrt(advance * advance + rise * rise);
      placeHit(found, ray, rangeM);
      found.normalX = (s.normalX * advance - s.tangentX * rise) * scale;
      found.normalY = (s.normalY * advance - s.tangentY * rise) * scale;
      found.normalZ = (s.normalZ * advance - s.tangentZ * rise) * scale;
      found.distanceM = Math.min(shape.spline.lengthM, Math.max(0, s.distanceM + stepM));
      found.lateralM = lateralM;
      found.edgeM = Math.max(0, edgeM);
      return true;
    }
    return false;
  }
}
