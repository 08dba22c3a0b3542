import { clamp, distance, length2, lerp, type Point, ramp, smoothstep } from '../../../../core/geometry/vector.ts';
import { gradientNoise } from '../../../../core/noise/point-noise.ts';
import { type FieldMap, mapValueAt } from '../field-map.ts';
import type { ChannelPoint } from '../island.ts';

/** A bend cuts no deeper than `cutM` into the side of its valley, and none lies within `settlingM` of an end. */
const MEANDERS = { sizeM: 88, reachM: 40, steepestSlope: 0.11, cutM: 2.2, settlingM: 70 };
const POINT_SPACING_M = { least: 4.5, most: 6.5 };
const BANK_M = { least: 1.1, most: 7 };
/** On the inside of a bend of this many widths' radius, a bank is twice as wide as on a straight. */
const DOUBLING_RADIUS_WIDTHS = 7;
const BARS_M = 55;

/** Adds meanders where a river has no slope to hold it to its line. The shift depends on place, so rivers never cross. */
export function meander(knots: ChannelPoint[], seed: number, surface: FieldMap): void {
  const ends = [knots[0], knots[knots.length - 1]];
  const shifts = knots.map((knot, i) => {
    const [before, after] = [knots[Math.max(0, i - 2)], knots[Math.min(knots.length - 1, i + 2)]];
    const slope = (before.y - after.y) / distance(before, after);
    const freedom = ramp(Math.min(...ends.map((end) => distance(end, knot))), 0, MEANDERS.settlingM);
    const reachM = MEANDERS.reachM * freedom * ramp(slope, MEANDERS.steepestSlope, 0);
    const [u, v] = [knot.x / MEANDERS.sizeM, knot.z / MEANDERS.sizeM];
    const [x, z] = [reachM * gradientNoise(u, v, seed), reachM * gradientNoise(u + 0.5, v + 0.5, seed + 1)];
    const riseM = mapValueAt(surface, knot.x + x, knot.z + z) - mapValueAt(surface, knot.x, knot.z);
    const share = MEANDERS.cutM / length2(MEANDERS.cutM, riseM);
    return { x: share * x, z: share * z };
  });
  knots.forEach((knot, i) => {
    knot.x += shifts[i].x;
    knot.z += shifts[i].z;
  });
}

/** A river drops sand on the inside of its bends, and undercuts the outside. */
export function shapeBanks(knots: ChannelPoint[], seed: number): void {
  knots.forEach((knot, i) => {
    const [before, after] = [knots[i - 1], knots[i + 1]];
    const { x, z, widthM } = knot;
    const usualM = 0.9 + 0.17 * widthM;
    const bankM = (inward: number, side: number) => {
      const bars = 0.6 * gradientNoise(x / BARS_M, z / BARS_M, seed + side);
      return clamp(usualM * (1 + clamp(inward, -0.5, 1.2) + bars), BANK_M.least, BANK_M.most);
    };
    if (!before || !after) {
      knot.leftBankM = knot.rightBankM = bankM(0, 2);
      return;
    }
    const cross = (x - before.x) * (after.z - z) - (z - before.z) * (after.x - x);
    const rightPerM = (2 * cross) / (distance(before, knot) * distance(knot, after) * distance(before, after)) || 0;
    knot.leftBankM = bankM(-rightPerM * widthM * DOUBLING_RADIUS_WIDTHS, 2);
    knot.rightBankM = bankM(rightPerM * widthM * DOUBLING_RADIUS_WIDTHS, 3);
  });
}

/** A Catmull-Rom curve through the knots. */
export function curveThrough(knots: ChannelPoint[]): ChannelPoint[] {
  const headings = knots.map((_, i): Point => {
    const [before, after] = [knots[Math.max(0, i - 1)], knots[Math.min(knots.length - 1, i + 1)]];
    const lengthM = distance(before, after) || 1;
    return { x: (after.x - before.x) / lengthM, z: (after.z - before.z) / lengthM };
  });
  const points = [knots[0]];
  for (let i = 1; i < knots.length; i++) {
    const [a, b] = [knots[i - 1], knots[i]];
    const lengthM = distance(a, b);
    const pieces = Math.max(1, Math.round(lengthM / clamp(a.widthM, POINT_SPACING_M.least, POINT_SPACING_M.most)));
    for (let piece = 1; piece < pieces; piece++) {
      const t = piece / pieces;
      const eased = smoothstep(t);
      const along = (key: 'x' | 'z') =>
        lerp(a[key], b[key], eased) + lengthM * t * (1 - t) * ((1 - t) * headings[i - 1][key] - t * headings[i][key]);
      points.push({
        x: along('x'),
        y: lerp(a.y, b.y, t),
        z: along('z'),
        widthM: lerp(a.widthM, b.widthM, t),
        depthM: lerp(a.depthM, b.depthM, t),
        flowM3ps: a.flowM3ps,
        leftBankM: lerp(a.leftBankM, b.leftBankM, eased),
        rightBankM: lerp(a.rightBankM, b.rightBankM, eased),
        banked: lerp(a.banked, b.banked, t),
      });
    }
    points.push(b);
  }
  return points;
}
