import { cross, dot, plus, scaled, unit } from '../../core/geometry/vec3.ts';
import { smoothstep, type Vec3, wrapAngle } from '../../core/geometry/vector.ts';

/** The sine of the steepest climb at which the horizon still says which way is right. */
const MAX_LEVEL_RISE = 0.5;
/** A frame that is rolled further than this from upright is upside down on purpose, as at the top of a loop. */
const MAX_LEVELLING_RAD = (2 * Math.PI) / 3;

interface FrameStation {
  atM: number;
  y: number;
  tangent: Vec3;
}

const levelRight = ([x, , z]: Vec3): Vec3 => (x * x + z * z > 1e-12 ? unit([-z, 0, x]) : [1, 0, 0]);

/** The roll that takes `right` to `target`; positive lowers the right edge. */
const rollBetween = (right: Vec3, target: Vec3, tangent: Vec3) =>
  Math.atan2(dot(target, cross(tangent, right)), dot(target, right));

/** Parallel transport: `right` after the least rotation that takes one tangent to the next. */
function carried(right: Vec3, from: Vec3, to: Vec3): Vec3 {
  return unit(plus(right, plus(from, to), -dot(right, to) / Math.max(1e-9, 1 + dot(from, to))));
}

interface SplineFrames {
  /** The unbanked right-hand direction at each station. */
  rights: Vec3[];
  /** How far the frame rolls from each station to the next. */
  rollsRad: number[];
}

/**
 * Makes rotation-minimising frames along the stations, which cannot flip. On their own they would lean more with every
 * turn of a climbing bend. So the frame is held level wherever the curve is upright and not steep, and the roll that
 * this needs is spread over the stretches between. On a closed curve, the last station repeats the first.
 */
export function carryFrames(stations: readonly FrameStation[], closed: boolean): SplineFrames {
  const last = stations.length - 1;
  // The lowest point of a closed curve is level, so it is a place where the frame is known.
  const first = closed ? stations.reduce((best, { y }, i) => (i < last && y < stations[best].y ? i : best), 0) : 0;
  const order = stations.map((_, k) => (closed ? (first + k) % last : k));
  const alongM = order.map((i, k) => stations[i].atM + (closed && first + k >= last ? stations[last].atM : 0));
  const tangents = order.map((i) => stations[i].tangent);

  const free = [levelRight(tangents[0])];
  for (let k = 1; k <= last; k++) free.push(carried(free[k - 1], tangents[k - 1], tangents[k]));

  const rolls = new Array<number>(last + 1).fill(0);
  let held = -1;
  for (let k = 0; k <= last; k++) {
    const before = held < 0 ? 0 : rolls[held];
    const change = wrapAngle(rollBetween(free[k], levelRight(tangents[k]), tangents[k]) - before);
    const upright = held < 0 || Math.abs(change) < MAX_LEVELLING_RAD;
    rolls[k] = before;
    if (!(closed && k % last === 0) && !(upright && Math.abs(tangents[k][1]) < MAX_LEVEL_RISE)) continue;
    for (let j = held + 1; j <= k; j++) {
      rolls[j] = before + change * (held < 0 ? 1 : smoothstep((alongM[j] - alongM[held]) / (alongM[k] - alongM[held])));
    }
    held = k;
  }

  const frames: SplineFrames = { rights: new Array(last + 1), rollsRad: new Array(last) };
  order.forEach((i, k) => {
    frames.rights[i] = plus(scaled(free[k], Math.cos(rolls[k])), cross(tangents[k], free[k]), Math.sin(rolls[k]));
    if (k < last) frames.rollsRad[i] = rolls[k + 1] - rolls[k];
  });
  if (closed) frames.rights[last] = frames.rights[0];
  return frames;
}
