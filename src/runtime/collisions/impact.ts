// One blow between two boxes, in plan. It is a single impulse, equal and opposite, so it keeps momentum.

import { clippedToConvex, rectangleAt } from '../../core/geometry/loops.ts';
import type { Xyz } from '../../core/geometry/mutable-vector.ts';
import { type Rectangle, reachAlongM, rectanglesMeet } from '../../core/geometry/rectangles.ts';
import { clamp, eastOf, northOf, type Point } from '../../core/geometry/vector.ts';
import { STEP_S } from '../motion/fixed-step.ts';
import { rideHeightOf } from '../vehicle/spec.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';

/** An upright box. `y` is the height of its underside. */
export interface Block extends Rectangle {
  y: number;
  heightM: number;
}

/** A block as it moves. One that is fixed has an infinite mass. */
export interface Mover extends Block {
  velocity: Xyz;
  /** Counter-clockwise, seen from above. */
  spinRadPerS: number;
  massKg: number;
}

/** Where two movers meet. The normal points from the first to the second. */
export interface Touch {
  at: Point;
  normal: Point;
  depthM: number;
  closingMps: number;
}

const BOUNCE = 0.2;
const BOUNCES_FROM_MPS = 1;
const FRICTION = 0.3;
/** An overlap that is thinner than this is a scrape, however fast. */
const GRAZE_M = 0.1;
/** Rotation and rounding may carry a corner this many steps' way in before it is found. */
const LATE_STEPS = 2;

export const AT_REST = { velocity: { x: 0, y: 0, z: 0 }, spinRadPerS: 0 };

export function moverOf({ position, headingRad, velocity, spin, spec }: Vehicle): Mover {
  const { lengthM, widthM, heightM, massKg } = spec;
  const { x, y, z } = position;
  return {
    x,
    y: y - rideHeightOf(spec),
    z,
    headingRad,
    lengthM,
    widthM,
    heightM,
    velocity,
    spinRadPerS: spin.y,
    massKg,
  };
}

export const blocksMeet = (a: Block, b: Block) =>
  a.y < b.y + b.heightM && b.y < a.y + a.heightM && rectanglesMeet(a, b);

const speedAlong = ({ velocity, spinRadPerS, ...middle }: Mover, at: Point, way: Point) =>
  (velocity.x + spinRadPerS * (at.z - middle.z)) * way.x + (velocity.z - spinRadPerS * (at.x - middle.x)) * way.z;

/** The change of speed at a point for each newton second there. */
function giveAlong({ x, z, lengthM, widthM, massKg }: Mover, at: Point, way: Point): number {
  const leverM = (at.z - z) * way.x - (at.x - x) * way.z;
  return (1 + (12 * leverM * leverM) / (lengthM * lengthM + widthM * widthM)) / massKg;
}

/**
 * The normal is that of the side which was crossed last. The thinnest overlap would not do: at speed, a post sinks
 * farther into a car's nose in one step than it lies from the car's flank.
 */
export function touchOf(a: Mover, b: Mover): Touch {
  const axes = [a.headingRad, b.headingRad].flatMap((headingRad) =>
    [headingRad, headingRad + Math.PI / 2].map((bearingRad) => {
      const apartM = (b.x - a.x) * eastOf(bearingRad) - (b.z - a.z) * northOf(bearingRad);
      const side = Math.sign(apartM) || 1;
      const normal = { x: side * eastOf(bearingRad), z: -side * northOf(bearingRad) };
      const depthM = reachAlongM(a, bearingRad) + reachAlongM(b, bearingRad) - Math.abs(apartM);
      const closingMps = (a.velocity.x - b.velocity.x) * normal.x + (a.velocity.z - b.velocity.z) * normal.z;
      return { normal, depthM, sinceS: closingMps > 0 ? depthM / closingMps : Infinity };
    }),
  );
  const [thinnest] = axes.toSorted((p, q) => p.depthM - q.depthM);
  const [latest] = axes.toSorted((p, q) => p.sinceS - q.sinceS);
  const { normal, depthM } = thinnest.depthM > GRAZE_M && latest.sinceS < LATE_STEPS * STEP_S ? latest : thinnest;
  const overlap = clippedToConvex(rectangleAt(b, b.lengthM, b.widthM), rectangleAt(a, a.lengthM, a.widthM));
  const meanOf = (axis: keyof Point) => overlap.reduce((sum, corner) => sum + corner[axis], 0) / overlap.length;
  const at = overlap.length > 0 ? { x: meanOf('x'), z: meanOf('z') } : { x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 };
  return { at, normal, depthM, closingMps: speedAlong(a, at, normal) - speedAlong(b, at, normal) };
}

/** The impulse on the second mover. The first gets its opposite. */
export function impulseOf(a: Mover, b: Mover, { at, normal, closingMps }: Touch): Xyz {
  const bounce = closingMps > BOUNCES_FROM_MPS ? BOUNCE : 0;
  const pushNs = ((1 + bounce) * Math.max(0, closingMps)) / (giveAlong(a, at, normal) + giveAlong(b, at, normal));
  const along = { x: -normal.z, z: normal.x };
  const slidingMps = speedAlong(a, at, along) - speedAlong(b, at, along);
  const rubNs = clamp(
    slidingMps / (giveAlong(a, at, along) + giveAlong(b, at, along)),
    -FRICTION * pushNs,
    FRICTION * pushNs,
  );
  return { x: pushNs * normal.x + rubNs * along.x, y: 0, z: pushNs * normal.z + rubNs * along.z };
}
