import { InputError } from '../../core/input/input-error.ts';
import { MAX_COORDINATE_M, MAX_HEIGHT_M } from '../../world/document/limits.ts';
import type { RouteEnd, RouteSettings } from './types.ts';

type SettingRange = readonly [least: number, most: number];

const SETTINGS = {
  maxGrade: [0.08, 0.005, 1],
  minRadiusM: [15, 4, 5000],
  widthM: [7.2, 0, 100],
  costStrength: [1, 0, 1e6],
  heightStrength: [1, 0, 100],
  maxHeightDifferenceM: [80, 1, Infinity],
  maxCutM: [10, 1, 1000],
  maxFillM: [7, 1, 1000],
  earthworkCost: [1, 0, 100],
  bridgeCost: [5, 0, Infinity],
  tunnelCost: [9, 0, Infinity],
  bendCost: [1, 0, 100],
} as const satisfies Record<string, readonly [usual: number, ...SettingRange]>;

const END_RANGES = {
  y: [-MAX_HEIGHT_M, MAX_HEIGHT_M],
  headingRad: [-1000, 1000],
  straightM: [0, 1000],
  grade: [-1, 1],
  extraCost: [0, 1e12],
} as const satisfies Record<string, SettingRange>;

/** Settings with nothing left out. */
export type Rules = Record<keyof typeof SETTINGS, number> & Pick<RouteSettings, 'ground' | 'costAt' | 'clearanceAt'>;

function requireWithin(place: string, value: unknown, [least, most]: SettingRange): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw new InputError({ place, cause: `It is ${String(value)}.`, cure: `Give a number from ${least} to ${most}.` });
}

export function rulesOf(settings: RouteSettings): Rules {
  if (typeof settings.ground?.heightAt !== 'function') {
    throw new InputError({ place: 'ground', cause: 'It has no heights.', cure: 'Give { heightAt: (x, z) => y }.' });
  }
  if (settings.marginM !== undefined) requireWithin('marginM', settings.marginM, [0, 100_000]);
  if (settings.cellM !== undefined) requireWithin('cellM', settings.cellM, [1, 1000]);
  const rules = { ground: settings.ground, costAt: settings.costAt, clearanceAt: settings.clearanceAt } as Rules;
  for (const name of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]) {
    const [usual, ...range] = SETTINGS[name];
    rules[name] = settings[name] ?? usual;
    requireWithin(name, rules[name], range);
  }
  return rules;
}

export function checkEnd(place: string, end: RouteEnd): void {
  for (const axis of ['x', 'z'] as const) {
    requireWithin(`${place}.${axis}`, end?.[axis], [-MAX_COORDINATE_M, MAX_COORDINATE_M]);
  }
  for (const name of Object.keys(END_RANGES) as (keyof typeof END_RANGES)[]) {
    if (end[name] !== undefined) requireWithin(`${place}.${name}`, end[name], END_RANGES[name]);
  }
  if (end.straightM && end.headingRad === undefined) {
    throw new InputError({ place, cause: 'A straight lead has no direction.', cure: 'Give headingRad too.' });
  }
}

/** The steepest that the axis may be in a bend, whose inner edge is shorter and so steeper. */
export const gradeLimit = ({ maxGrade, widthM }: Rules, curvature: number) =>
  maxGrade * Math.max(0.2, 1 - (Math.abs(curvature) * widthM) / 2);

/** Ground this little above the water is too wet to build on. */
const SHORE_M = 0.3;

/** The level of the water that a road must bridge here, or -Infinity. */
export function waterToBridge({ ground }: Rules, x: number, z: number, groundY: number): number {
  const waterY = ground.waterAt?.(x, z) ?? -Infinity;
  return groundY < waterY + SHORE_M ? waterY : -Infinity;
}

/** The least height of a deck above the water. */
export const OVER_WATER_M = 2.6;

export const deepestM = (rules: Rules) =>
  Math.min(rules.maxHeightDifferenceM, rules.tunnelCost < Infinity ? Infinity : rules.maxCutM);

export const highestM = (rules: Rules) =>
  Math.min(rules.maxHeightDifferenceM, rules.bridgeCost < Infinity ? Infinity : rules.maxFillM);
