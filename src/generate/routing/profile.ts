import type { Path } from '../../core/geometry/curves/path.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import type { Terminal } from './ends.ts';
import type { RouteLine } from './line.ts';
import { deepestM, gradeLimit, highestM, OVER_WATER_M, type Rules, waterToBridge } from './rules.ts';

/** The true ground under the axis, at the even steps of a route's heights. */
export interface GroundProfile {
  stepM: number;
  groundY: number[];
  /** The level of the water, or -Infinity on dry land. */
  waterY: number[];
}

const STEP_M = 5;
const BROOK_PROBES_M = [-2, -1, 1, 2];
/** A brook lies at most this far below the ground beside it. */
const DEEPEST_BROOK_M = 5;
/** Changes of grade are spread over a few times this length. */
const EASING_M = 16;
/** The builder rounds the profile once more, which may steepen it a little. */
const GRADE_SHARE = 0.95;
/** The rest of a lead may begin the vertical curve that follows it. */
const HELD_SHARE_OF_LEAD = 0.6;
const BOUND_WEIGHT = 3e4;
const MAX_ROUNDS = 14;

export function sectionUnder(rules: Rules, path: Path): GroundProfile {
  const steps = Math.max(2, Math.ceil(path.lengthM / STEP_M));
  const section: GroundProfile = { stepM: path.lengthM / steps, groundY: [], waterY: [] };
  for (let i = 0; i <= steps; i++) {
    const { x, z } = path.at(i * section.stepM);
    section.groundY.push(rules.ground.heightAt(x, z));
    const waterY = waterToBridge(rules, x, z, section.groundY[i]);
    section.waterY.push(waterY > -Infinity ? waterY : brookNear(rules, path, i * section.stepM, section.groundY[i]));
  }
  return section;
}

/** The level of water that is so narrow that it lies between two steps, or -Infinity. */
function brookNear(rules: Rules, path: Path, alongM: number, groundY: number): number {
  const { ground } = rules;
  if (!ground.waterAt) return -Infinity;
  for (const onM of BROOK_PROBES_M) {
    const { x, z } = path.at(clamp(alongM + onM, 0, path.lengthM));
    const waterY = ground.waterAt(x, z) ?? -Infinity;
    if (groundY - waterY < DEEPEST_BROOK_M && ground.heightAt(x, z) < waterY) return waterY;
  }
  return -Infinity;
}

/** Smooth heights near those of the line, within every limit; undefined if the true ground allows none. */
export function profileOf(
  rules: Rules,
  line: RouteLine,
  path: Path,
  section: GroundProfile,
  ends: readonly [Terminal, Terminal],
): number[] | undefined {
  const { stepM, groundY } = section;
  const climbsM = groundY
    .slice(1)
    .map((_, i) => GRADE_SHARE * stepM * gradeLimit(rules, path.sharpestCurvature(i * stepM, (i + 1) * stepM)));
  const band = bandOf(rules, section, ends, climbsM);
  if (!band) return undefined;
  const heights = eased(heightsAtSteps(line, stepM, groundY.length), band, climbsM, stepM);
  // The solver treats the bounds as soft constraints, so they are enforced here.
  for (let i = 0; i < heights.length; i++) {
    const reachedY = i
      ? clamp(heights[i], heights[i - 1] - climbsM[i - 1], heights[i - 1] + climbsM[i - 1])
      : heights[i];
    heights[i] = clamp(reachedY, band.lows[i], band.highs[i]);
  }
  return heights;
}

interface HeightBounds {
  lows: number[];
  highs: number[];
}

/** The heights that the road may have at each step, and from which it can still keep all its other limits. */
function bandOf(
  rules: Rules,
  section: GroundProfile,
  ends: readonly Terminal[],
  climbsM: number[],
): HeightBounds | undefined {
  const { stepM, groundY, waterY } = section;
  const last = groundY.length - 1;
  const lows = groundY.map((y, i) => Math.max(y - deepestM(rules), waterY[i] + OVER_WATER_M));
  const highs = groundY.map((y, i) =>
    waterY[i] > -Infinity && rules.bridgeCost === Infinity ? -Infinity : y + highestM(rules),
  );
  ends.forEach(({ y, tip, leadM }, end) => {
    for (let out = 0; out <= last && out * stepM <= leadM; out++) {
      const i = end ? last - out : out;
      const leadY = lerp(y, tip.y, leadM && (out * stepM) / leadM);
      const isHeld = out * stepM <= HELD_SHARE_OF_LEAD * leadM;
      lows[i] = isHeld ? leadY : Math.min(lows[i], leadY);
      highs[i] = isHeld ? leadY : Math.max(highs[i], leadY);
    }
  });
  const spread = (to: number, from: number, byM: number) => {
    lows[to] = Math.max(lows[to], lows[from] - byM);
    highs[to] = Math.min(highs[to], highs[from] + byM);
  };
  for (let i = 0; i < last; i++) spread(i + 1, i, climbsM[i]);
  for (let i = last; i > 0; i--) spread(i - 1, i, climbsM[i - 1]);
  return lows.every((low, i) => low <= highs[i] + 1e-9) ? { lows, highs } : undefined;
}

function heightsAtSteps(line: RouteLine, stepM: number, count: number): number[] {
  let [index, startM] = [0, 0];
  return Array.from({ length: count }, (_, i) => {
    while (index < line.length - 2 && startM + line[index].lengthM < i * stepM) startM += line[index++].lengthM;
    return lerp(line[index].y, line[index + 1].y, (i * stepM - startM) / line[index].lengthM);
  });
}

/**
 * The smoothest heights near the targets, by reweighted least squares. A bound is added in the round that first breaks
 * it.
 */
function eased(wished: number[], { lows, highs }: HeightBounds, climbsM: number[], stepM: number): number[] {
  const system = new LeastSquares(wished.length);
  const bounds: { row: number; low: number; high: number; of: (heights: Float64Array) => number }[] = [];
  wished.forEach((y, i) => {
    system.add([i], [1], y, 1);
    bounds.push({ row: system.add([i], [1], 0, 0), low: lows[i], high: highs[i], of: (heights) => heights[i] });
    if (i === 0) return;
    const row = system.add([i - 1, i], [-1, 1], 0, 0);
    bounds.push({ row, low: -climbsM[i - 1], high: climbsM[i - 1], of: (heights) => heights[i] - heights[i - 1] });
    if (i > 1) system.add([i - 2, i - 1, i], [1, -2, 1], 0, (EASING_M / Math.max(1, stepM)) ** 4);
  });
  let heights = system.solve();
  // The bounds stiffen round by round, so that those which others make needless can be released.
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const weight = Math.min(BOUND_WEIGHT, 3 ** round);
    for (const { row, low, high, of } of bounds) {
      const value = of(heights);
      const keptValue = clamp(value, low, high);
      system.setRow(row, keptValue, keptValue === value ? 0 : weight);
    }
    heights = system.solve();
  }
  return Array.from(heights);
}
