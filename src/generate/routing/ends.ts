import { type Point, shifted } from '../../core/geometry/vector.ts';
import { DECK_OVER_WATER_M } from './prices.ts';
import { type Rules, waterToBridge } from './rules.ts';
import type { RouteEnd } from './types.ts';

/** An end of a route, and the tip of its lead, where the search takes over. */
export interface Terminal extends Point {
  y: number;
  headingRad: number | undefined;
  leadM: number;
  tip: Point & { y: number };
  extraCost: number;
}

/** `way` is 1 where the route sets out, and -1 where it arrives. */
export function terminalOf(rules: Rules, end: RouteEnd, way: 1 | -1): Terminal {
  const { x, z, headingRad, straightM: leadM = 0, grade = 0, extraCost = 0 } = end;
  const groundY = rules.ground.heightAt(x, z);
  const y = end.y ?? Math.max(groundY, waterToBridge(rules, x, z, groundY) + DECK_OVER_WATER_M);
  const tip = shifted({ x, z, headingRad: headingRad ?? 0 }, way * leadM, 0);
  return { x, y, z, headingRad, leadM, extraCost, tip: { x: tip.x, y: y + way * leadM * grade, z: tip.z } };
}
