import { z } from 'zod';
import { OPERATIONS, SHAPES } from '../../../../core/kernels/kernel-set.ts';
import { fastestKernels } from '../../../../core/kernels/kernels.ts';
import { defineNode, setting } from '../../define-node.ts';
import type { Grid } from '../../grid.ts';

type ValueRange = [low: number, high: number];

/** Takes the values from one range to another, in place. */
export function scaled(
  values: Float32Array,
  [fromLow, fromHigh]: ValueRange,
  [toLow, toHigh]: ValueRange,
  shape: (typeof SHAPES)[number] = 'linear',
): Float32Array {
  const scale = 1 / (fromHigh - fromLow);
  fastestKernels().remap(values, values.length, fromLow, scale, toLow, toHigh, SHAPES.indexOf(shape));
  return values;
}

type CurvePoint = readonly [input: number, output: number];

/** A monotone cubic through the knots, at even steps from the first to the last, and once more at the last. */
function curveTable(knots: readonly CurvePoint[], spans: number): Float32Array {
  const chords = knots.slice(1).map(([x, y], i) => (y - knots[i][1]) / (x - knots[i][0]));
  // The harmonic mean of the chords is never steep enough to overshoot.
  const slopes = knots.map((_, i) => {
    const [before, after] = [chords[i - 1] ?? chords[i], chords[i] ?? chords[i - 1]];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  const [[first], [last]] = [knots[0], knots[knots.length - 1]];
  let i = 0;
  return Float32Array.from({ length: spans + 2 }, (_, step) => {
    const x = first + (last - first) * Math.min(1, step / spans);
    while (i < chords.length - 1 && x > knots[i + 1][0]) i++;
    const run = x - knots[i][0];
    const t = run / (knots[i + 1][0] - knots[i][0]);
    const bend = (slopes[i] - chords[i]) * (1 - t) - (slopes[i + 1] - chords[i]) * t;
    return knots[i][1] + run * (chords[i] + (1 - t) * bend);
  });
}

const amount = z.number().min(-1e6).max(1e6);
/** Float32 tells no closer values apart at the heights of a landscape. */
const LEAST_SPAN = 1e-6;
const CURVE_SPANS = 1024;

export const remap = defineNode({
  type: 'remap',
  summary: 'Takes one range of values to another. It turns a height into a mask, and back.',
  inputs: { value: 'field' },
  outputs: { height: 'height', mask: 'mask' },
  settings: {
    fromLow: setting.number(0),
    fromHigh: setting.number(1),
    toLow: setting.number(0),
    toHigh: setting.number(1),
    shape: setting.choice('clamped', 'smooth', 'linear').describe('Only "linear" runs on past the ends of the range.'),
  },
  create({ value }, { fromLow, fromHigh, toLow, toHigh, shape }, { refuse }) {
    if (Math.abs(fromHigh - fromLow) < LEAST_SPAN) refuse('"fromLow" and "fromHigh" are the same.', 'Set them apart.');
    const height = (grid: Grid) => scaled(value.sample(grid), [fromLow, fromHigh], [toLow, toHigh], shape);
    return { height, mask: (grid) => scaled(height(grid), [0, 1], [0, 1], 'clamped') };
  },
});

export const curve = defineNode({
  type: 'curve',
  summary: 'Sends each value through a smooth curve, which never overshoots its points.',
  inputs: { value: 'field' },
  outputs: { value: 'field' },
  settings: {
    points: z
      .array(z.tuple([amount, amount]))
      .min(2)
      .max(100)
      .refine(
        (points) => points.every(([x], i) => i === 0 || x - points[i - 1][0] >= LEAST_SPAN),
        'List the points by rising input.',
      )
      .default([
        [0, 0],
        [1, 1],
      ])
      .describe('Pairs of input and output. Past the first and the last, the curve is level.'),
  },
  create({ value }, { points }) {
    const table = curveTable(points, CURVE_SPANS);
    const [[first], [last]] = [points[0], points[points.length - 1]];
    return {
      value(grid) {
        const values = value.sample(grid);
        fastestKernels().curve(values, values.length, table, CURVE_SPANS, first, 1 / (last - first));
        return values;
      },
    };
  },
});

export const terrace = defineNode({
  type: 'terrace',
  summary: 'Cuts slopes into level steps.',
  inputs: { value: 'field' },
  outputs: { value: 'field' },
  settings: {
    step: setting.number(10, 0.001, 10_000).describe('The height of each.'),
    levelShare: setting.number(0.6, 0, 0.99).describe('How much of each step is level.'),
    strength: setting.number(1, 0, 1),
  },
  create: ({ value }, { step, levelShare, strength }) => ({
    value(grid) {
      const values = value.sample(grid);
      fastestKernels().terrace(values, values.length, step, 1 / (1 - levelShare), strength);
      return values;
    },
  }),
});

export const math = defineNode({
  type: 'math',
  summary: 'Arithmetic on two heights, masks or numbers. Dividing by 0 gives 0.',
  inputs: { a: 'field', b: 'field' },
  outputs: { value: 'field' },
  settings: { operation: setting.choice(...OPERATIONS).describe('"difference" is the size of a − b.') },
  create: ({ a, b }, { operation }) => ({
    value(grid) {
      const values = a.sample(grid);
      fastestKernels().combine(values, b.sample(grid), values.length, OPERATIONS.indexOf(operation));
      return values;
    },
  }),
});

export const blend = defineNode({
  type: 'blend',
  summary: 'a where the mask is 0, and b where it is 1.',
  inputs: { a: 'field', b: 'field', mask: 'mask' },
  outputs: { value: 'field' },
  create: ({ a, b, mask }) => ({
    value(grid) {
      const values = a.sample(grid);
      fastestKernels().blend(values, b.sample(grid), mask.sample(grid), values.length);
      return values;
    },
  }),
});

export const threshold = defineNode({
  type: 'threshold',
  summary: 'A mask of where a value lies above a level, or below it.',
  inputs: { value: 'field' },
  outputs: { mask: 'mask' },
  settings: {
    level: setting.number(0.5),
    keep: setting.choice('above', 'below'),
    softness: setting.number(0, 0, 10_000).describe('The range of values, about the level, over which it fades.'),
  },
  create({ value }, { level, keep, softness }) {
    const halfSpan = Math.max(softness, LEAST_SPAN) / 2;
    const ends: [number, number] = keep === 'above' ? [0, 1] : [1, 0];
    return { mask: (grid) => scaled(value.sample(grid), [level - halfSpan, level + halfSpan], ends, 'smooth') };
  },
});
