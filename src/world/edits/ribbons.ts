// Edits that keep a ribbon sound: above the ground, and with its holes on it.

import { distance, evenSteps, type Point, toDecimals } from '../../core/geometry/vector.ts';
import { splineIfAny } from '../../roads/ribbons/ribbon-spline.ts';
import type { Ribbon } from '../document/schema/ribbon.ts';
import type { World } from '../document/schema/world.ts';
import { tidied } from './entries.ts';
import { setProperty } from './things.ts';

/** A ribbon that is laid on the ground has its top this far above it. */
export const RIBBON_LIFT_M = 0.3;
const SLACK_M = 0.15;
const STEP_M = 2;
const MOST_STEPS_A_SPAN = 60;
const MOST_ROUNDS = 8;
const ACROSS = [-0.5, 0, 0.5];
/** A loop or a wall ride has no floor to keep above. */
const LEAST_UPRIGHT = 0.5;

/**
 * A ribbon with points added wherever it would dip into the ground, and if it `holdsLevel`, under both ends of a span.
 * A span with an end that is under the ground is meant to be there.
 */
export function heldUp(ribbon: Ribbon, groundY: (at: Point) => number | undefined, holdsLevel: boolean): Ribbon {
  const given = ribbon.points;
  const floorsY = given.map((point, i) => {
    const ends = [point, given[(i + 1) % given.length]];
    if (ends.some((end) => (end.y ?? 0) < (groundY(end) ?? -Infinity))) return undefined;
    return holdsLevel ? Math.min(...ends.map(({ y = 0 }) => y)) : -Infinity;
  });
  let spans = given.map((point, i) => ({ point, floorY: floorsY[i] }));
  for (let round = 0, count = 0; round < MOST_ROUNDS && count < spans.length; round++) {
    count = spans.length;
    const spline = splineIfAny({ ...ribbon, points: spans.map(({ point }) => point) });
    if (!spline || spline.pointsM.length < count) break;
    spans = spans.flatMap((span, i) => {
      const [{ floorY }, fromM] = [span, spline.pointsM[i]];
      const lengthM = (spline.pointsM[i + 1] ?? spline.lengthM) - fromM;
      if (floorY === undefined || lengthM < 2 * STEP_M) return span;
      const placesM = evenSteps(lengthM, Math.min(MOST_STEPS_A_SPAN, Math.floor(lengthM / STEP_M))).slice(1, -1);
      const [deepest] = placesM
        .map((atM) => spline.sampleAt(fromM + atM))
        .filter(({ normalY }) => normalY > LEAST_UPRIGHT)
        .map(({ x, y, z, rightX, rightY, rightZ, widthM }) => {
          const underY = ACROSS.map((share) => share * widthM).map(
            (rightM) => (groundY({ x: x + rightM * rightX, z: z + rightM * rightZ }) ?? -Infinity) - rightM * rightY,
          );
          return { x, z, y, wantedY: Math.max(floorY, Math.max(...underY) + RIBBON_LIFT_M) };
        })
        .sort((a, b) => b.wantedY - b.y - (a.wantedY - a.y));
      if (!deepest || deepest.wantedY - deepest.y < SLACK_M || distance(deepest, span.point) < 1) return span;
      const [x, y, z] = [deepest.x, deepest.wantedY, deepest.z].map((value) => toDecimals(value, 2));
      return [span, { point: { x, y, z }, floorY }];
    });
  }
  return spans.length === given.length ? ribbon : { ...ribbon, points: spans.map(({ point }) => point) };
}

/** A ribbon whose holes stop at its end. */
export function withHolesOnIt(ribbon: Ribbon): Ribbon {
  const spline = ribbon.holes && splineIfAny(ribbon);
  if (!spline || ribbon.holes?.every(({ toM }) => toM <= spline.lengthM)) return ribbon;
  const endM = Math.floor(spline.lengthM * 100) / 100;
  const holes = ribbon.holes
    ?.map(({ fromM, toM }) => ({ fromM, toM: Math.min(toM, endM) }))
    .filter(({ fromM, toM }) => fromM < toM);
  return tidied({ ...ribbon, holes: holes?.length ? holes : undefined });
}

/** Opens a stretch of a ribbon. Holes that it touches become one with it. */
export function cutHole(world: World, id: string, aM: number, bM: number): World {
  const hole = { fromM: Math.min(aM, bM), toM: Math.max(aM, bM) };
  const holes: NonNullable<Ribbon['holes']> = world.ribbons?.[id]?.holes ?? [];
  const touched = [hole, ...holes.filter(({ fromM, toM }) => fromM <= hole.toM && toM >= hole.fromM)];
  const joined = {
    fromM: Math.min(...touched.map(({ fromM }) => fromM)),
    toM: Math.max(...touched.map(({ toM }) => toM)),
  };
  const all = [...holes.filter((other) => !touched.includes(other)), joined].sort((a, b) => a.fromM - b.fromM);
  return setProperty(world, [{ kind: 'ribbon', id }], 'holes', all);
}
