import fc from 'fast-check';
import { TURN } from '../../src/core/geometry/vector.ts';
import type { SplinePoint } from '../../src/roads/ribbons/spline-table.ts';

export const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1e6 }).map((share) => min + ((max - min) * share) / 1e6);

/** A walk with legs of very uneven length, which climbs, banks and changes width. */
export const wanderingPoints = (shortestM: number, longestM: number, maxTurnRad: number) =>
  fc
    .array(
      fc.record({
        legM: between(Math.log(shortestM), Math.log(longestM)).map(Math.exp),
        turnRad: between(-maxTurnRad, maxTurnRad),
        grade: between(-0.2, 0.2),
        bankRad: between(-0.4, 0.4),
        widthM: between(4, 12),
      }),
      { minLength: 3, maxLength: 9 },
    )
    .map((legs): SplinePoint[] => {
      let [x, y, z, headingRad] = [0, 0, 0, 0];
      return legs.map(({ legM, turnRad, grade, bankRad, widthM }) => {
        headingRad += turnRad;
        x += legM * Math.sin(headingRad);
        y += legM * grade;
        z -= legM * Math.cos(headingRad);
        return { x, y, z, bankRad, widthM };
      });
    });

export const around = (count: number, pointAt: (angleRad: number) => SplinePoint) =>
  Array.from({ length: count }, (_, i) => pointAt((TURN * i) / count));

/** Clockwise seen from above, so that it turns right. */
export const circle = (radiusM: number, rest: Partial<SplinePoint> = {}) =>
  around(48, (a) => ({ x: radiusM * Math.cos(a), z: radiusM * Math.sin(a), ...rest }));

/** Crosses itself at the origin, at heights 0 and 8. */
export const figureOfEight = () =>
  around(24, (a) => ({ x: 90 * Math.sin(a), y: 4 - 4 * Math.cos(a), z: 40 * Math.sin(2 * a) }));

/** Runs east into a vertical loop, and leaves it 12 m to the right. */
export const verticalLoop = (radiusM: number): SplinePoint[] => [
  ...[-120, -60, -25, -10].map((x) => ({ x, y: 0, z: 0 })),
  ...around(16, (a) => ({
    x: radiusM * Math.sin(a),
    y: radiusM * (1 - Math.cos(a)),
    z: (12 * (a - Math.sin(a))) / TURN,
  })),
  ...[0, 10, 25, 60, 120].map((x) => ({ x, y: 0, z: 12 })),
];

/** Runs east, turns right round the origin, and runs back west. */
export const hairpin = (radiusM: number, climbM = 0): SplinePoint[] => [
  ...[-40, -10].map((x) => ({ x, z: -radiusM })),
  ...around(12, (a) => ({ x: radiusM * Math.sin(a), y: (2 * climbM * a) / TURN, z: -radiusM * Math.cos(a) })).slice(
    0,
    7,
  ),
  ...[-10, -40].map((x) => ({ x, y: climbM, z: radiusM })),
];
