// The true curve of a lane, which its points only touch: an arc between each two in plan, and a parabola from the side.

import { clamp, length2, lerp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Lane } from '../../world/built/lanes.ts';

/** A place on a lane. */
export interface LaneSample {
  x: number;
  y: number;
  z: number;
  widthM: number;
  /** The rise per metre to the right. */
  crossSlope: number;
  lane: Lane;
}

/** The way from one point of a lane to the next. */
interface Step {
  lane: Lane;
  index: number;
  lengthM: number;
  grade: number;
}

/** A lane's points lie within this of its heights, so a parabola between two bulges no more. */
const MOST_BULGE_M = 0.02;

/** Whether the first of some lanes follows the last. It refuses lanes that do not each follow the one before. */
export function isLoopOfLanes(lanes: readonly Lane[]): boolean {
  if (lanes.length === 0)
    throw new InputError({ place: 'lanes', cause: 'There are none.', cure: 'Give at least one.' });
  for (const [i, lane] of lanes.entries()) {
    if (i === 0 || lanes[i - 1].next.includes(lane.id)) continue;
    const cause = `"${lane.id}" does not follow "${lanes[i - 1].id}".`;
    throw new InputError({ place: `lanes[${i}]`, cause, cure: 'Take each lane from the `next` of the one before.' });
  }
  return lanes[lanes.length - 1].next.includes(lanes[0].id);
}

/** Places at even steps of about `spacingM` along lanes that each follow the one before, both ends included. */
export function samplesAlong(lanes: readonly Lane[], spacingM: number): LaneSample[] {
  const steps = lanes.flatMap((lane) =>
    lane.points.slice(1).flatMap(([x, y, z], index): Step[] => {
      const from = lane.points[index];
      const lengthM = length2(x - from[0], z - from[2]);
      return lengthM > 0 ? [{ lane, index, lengthM, grade: (y - from[1]) / lengthM }] : [];
    }),
  );
  const wholeM = steps.reduce((sum, { lengthM }) => sum + lengthM, 0);
  const count = Math.max(1, Math.round(wholeM / spacingM));
  const samples: LaneSample[] = [];
  for (let n = 0, i = 0, startM = 0; n <= count && steps.length > 0; n++) {
    const atM = (n * wholeM) / count;
    while (i + 1 < steps.length && startM + steps[i].lengthM <= atM) startM += steps[i++].lengthM;
    samples.push(sampleOf(steps[i], clamp((atM - startM) / steps[i].lengthM, 0, 1), bulgeOfM(steps, i)));
  }
  return samples;
}

/** How far a step's parabola lies above the middle of its chord, by the breaks of grade at its ends. */
function bulgeOfM(steps: readonly Step[], i: number): number {
  const bends = [i - 1, i].flatMap((k) => {
    const [a, b] = [steps[k], steps[k + 1]];
    return a && b ? (2 * (b.grade - a.grade)) / (a.lengthM + b.lengthM) : [];
  });
  const bend = bends.reduce((sum, own) => sum + own / bends.length, 0);
  return clamp((-bend * steps[i].lengthM ** 2) / 8, -MOST_BULGE_M, MOST_BULGE_M);
}

function sampleOf({ lane, index, lengthM }: Step, t: number, bulgeM: number): LaneSample {
  const [[ax, ay, az], [bx, by, bz]] = [lane.points[index], lane.points[index + 1]];
  const arch = 4 * t * (1 - t);
  // An arc that turns right lies left of its chord.
  const leftShare = (arch * (lane.curvatures?.[index] ?? 0) * lengthM) / 8;
  const valueIn = (values: readonly number[] | undefined) => values && lerp(values[index], values[index + 1], t);
  return {
    x: lerp(ax, bx, t) + (bz - az) * leftShare,
    y: lerp(ay, by, t) + arch * bulgeM,
    z: lerp(az, bz, t) - (bx - ax) * leftShare,
    widthM: valueIn(lane.widthsM) ?? lane.widthM,
    crossSlope: valueIn(lane.crossSlopes) ?? 0,
    lane,
  };
}
