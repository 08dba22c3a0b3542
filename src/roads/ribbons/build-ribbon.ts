/**
 * Takes a spline and options, and gives a closed slab with its colliders.
 *
 * 1. Work out which stretches and which width of the spline are surface (`ribbon-shape.ts`).
 * 2. Choose cross-sections that keep to the tolerance, and trim those that cross in a tight bend (`sections.ts`).
 * 3. Sweep the top, the sides and the underside through them, and cap the ends (`slab.ts`).
 */

import { InputError } from '../../core/input/input-error.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import { linearColor } from '../../world/built/color.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import { RibbonShape, type RibbonShapeOptions } from './ribbon-shape.ts';
import { columnsOf, pinchFolds, type RibbonSection, sectionsOf } from './sections.ts';
import { SlabBuilder, type SlabPlan } from './slab.ts';
import type { Spline } from './spline.ts';

/** How `buildRibbon` cuts and colours a slab. */
export interface RibbonOptions extends RibbonShapeOptions {
  /** The longest distance between cross-sections. Given alone, they are evenly spaced. */
  stepM?: number;
  /** How far the triangles may lie from the true surface; 0.01 unless `stepM` is given. */
  toleranceM?: number;
  /** `"#rrggbb"` or `0xrrggbb` in sRGB, or linear `[r, g, b]`. It is written to `mesh.colors`. */
  color?: string | number | readonly [number, number, number];
  /** Called once for each cross-section, in order. The colour there is multiplied by what it returns. */
  shade?: (distanceM: number, index: number) => number;
}

/** Some of a ribbon's triangles, for a physics engine or `colliderSurface`. */
export interface RibbonCollider {
  /** `road` is the top; `structure` is the sides, the underside and the caps. */
  surface: 'road' | 'structure';
  /** The mesh's own array, not a copy. */
  positions: Float64Array;
  indices: Uint32Array;
}

/** What `buildRibbon` returns. */
export interface RibbonSlab {
  mesh: Mesh;
  colliders: RibbonCollider[];
}

const DEFAULT_TOLERANCE_M = 0.01;
const FINEST_M = 1e-5;

/**
 * Sweeps a closed slab along a spline. Its colliders are the triangles of its mesh.
 *
 * @example
 * import { buildRibbon, Spline } from 'roadloom';
 * const spline = new Spline([{ x: 0, z: 0 }, { x: 50, y: 3, z: -20 }]);
 * const { mesh, colliders } = buildRibbon(spline, { holes: [{ fromM: 20, toM: 24 }] });
 */
export function buildRibbon(spline: Spline, options: RibbonOptions = {}): RibbonSlab {
  const plan = planSlab(spline, options);
  const slab = new SlabBuilder(plan).addTop();
  const topCount = slab.indexCount;
  const mesh = finishColored(slab.addShell(), plan, options);
  const { positions, indices } = mesh;
  const colliders: RibbonCollider[] = [
    { surface: 'road', positions, indices: indices.subarray(0, topCount) },
    { surface: 'structure', positions, indices: indices.subarray(topCount) },
  ];
  return { mesh, colliders: colliders.filter((collider) => collider.indices.length > 0) };
}

/** `fold` is the first section of a bend that is too tight for the ribbon's width. */
export function planSlab(spline: Spline, options: RibbonOptions): SlabPlan & { fold?: RibbonSection } {
  requireNumber('stepM', options.stepM, FINEST_M);
  requireNumber('toleranceM', options.toleranceM, FINEST_M);
  const shape = new RibbonShape(spline, options);
  const columns = columnsOf(shape);
  const stepM = options.stepM ?? Number.POSITIVE_INFINITY;
  const toleranceM = options.toleranceM ?? (options.stepM ? Number.POSITIVE_INFINITY : DEFAULT_TOLERANCE_M);
  const runs = shape.runs.map((run) => sectionsOf(shape, run, { stepM, toleranceM, columns }));
  const fold = runs.map(pinchFolds).find((section) => section !== undefined);
  if (shape.endless) closeSeam(runs[0]);
  return { shape, runs, columns, fold };
}

function closeSeam(sections: RibbonSection[]): void {
  const first = sections[0];
  const last = sections[sections.length - 1];
  last.sample = first.sample;
  first.leftM = last.leftM = Math.max(first.leftM, last.leftM);
  first.rightM = last.rightM = Math.min(first.rightM, last.rightM);
}

export function finishColored(slab: SlabBuilder, plan: SlabPlan, { color, shade }: RibbonOptions): Mesh {
  const mesh = slab.finish();
  if (color === undefined && !shade) return mesh;
  const rgb = rgbOf(color ?? [1, 1, 1]);
  const shades = new Map(shade && plan.runs.flat().map((section, i) => [section, shade(section.sample.distanceM, i)]));
  const colors = new Float32Array(mesh.positions.length);
  slab.sectionOfVertex.forEach((section, vertex) => {
    const factor = shades.get(section) ?? 1;
    for (let channel = 0; channel < 3; channel++) colors[vertex * 3 + channel] = rgb[channel] * factor;
  });
  return { ...mesh, colors };
}

function rgbOf(color: NonNullable<RibbonOptions['color']>): readonly number[] {
  const given = typeof color === 'number' ? `#${color.toString(16).padStart(6, '0')}` : color;
  if (typeof given === 'string' && /^#[0-9a-f]{6}$/i.test(given)) return linearColor(given);
  if (Array.isArray(given) && given.length === 3 && given.every(Number.isFinite)) return given;
  throw new InputError({ place: 'color', cause: `It is ${color}.`, cure: 'Give "#rrggbb", 0xrrggbb or [r, g, b].' });
}
