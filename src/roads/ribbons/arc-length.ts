import { dot, length3, unit } from '../../core/geometry/vec3.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { CUBIC, velocityAt } from './cubics.ts';

/** A stretch of one span, short enough that its parameter is a cubic of distance and that it barely turns. */
interface ArcLengthInterval {
  span: number;
  fromM: number;
  lengthM: number;
  fromT: number;
  toT: number;
  /** The parameter's rise per metre at each end. */
  fromRate: number;
  toRate: number;
}

const MAX_SPEED_ERROR = 1e-4;
const MIN_TURN_COSINE = Math.cos(0.04);
const MAX_DEPTH = 24;

/** Five-point Gauss-Legendre quadrature on [0, 1]. */
const GAUSS = [
  [0.046910077030668, 0.118463442528095],
  [0.230765344947158, 0.239314335249683],
  [0.5, 0.284444444444444],
  [0.769234655052842, 0.239314335249683],
  [0.953089922969332, 0.118463442528095],
];

/** The coefficients, lowest first, of the cubic on [0, 1] with these values and slopes at its ends. */
export const hermite = (from: number, fromSlope: number, to: number, toSlope: number) => [
  from,
  fromSlope,
  3 * (to - from) - 2 * fromSlope - toSlope,
  fromSlope + toSlope - 2 * (to - from),
];

export const parameterCubic = (piece: ArcLengthInterval) =>
  hermite(piece.fromT, piece.fromRate * piece.lengthM, piece.toT, piece.toRate * piece.lengthM);

/** Cuts the spans into pieces, halving each until it is walked at an even speed. */
export function measurePieces(cubics: Float64Array): ArcLengthInterval[] {
  const pieces: ArcLengthInterval[] = [];
  let fromM = 0;

  const measure = (span: number, fromT: number, toT: number, depth: number) => {
    const velocity = (t: number) => velocityAt(cubics, span, t);
    let lengthM = 0;
    for (const [at, weight] of GAUSS) lengthM += weight * (toT - fromT) * length3(velocity(fromT + at * (toT - fromT)));
    const fromRate = 1 / length3(velocity(fromT));
    const piece = { span, fromM, lengthM, fromT, toT, fromRate, toRate: 1 / length3(velocity(toT)) };
    if (depth === MAX_DEPTH || isEven(piece, velocity)) {
      pieces.push(piece);
      fromM += lengthM;
    } else {
      measure(span, fromT, (fromT + toT) / 2, depth + 1);
      measure(span, (fromT + toT) / 2, toT, depth + 1);
    }
  };

  for (let span = 0; span < cubics.length / CUBIC; span++) measure(span, 0, 1, 0);
  return pieces;
}

function isEven(piece: ArcLengthInterval, velocity: (t: number) => Vec3): boolean {
  const [a, b, c, d] = parameterCubic(piece);
  const start = unit(velocity(piece.fromT));
  return [0.2, 0.5, 0.8, 1].every((u) => {
    const here = velocity(a + u * (b + u * (c + u * d)));
    const speed = (length3(here) * (b + u * (2 * c + 3 * u * d))) / piece.lengthM;
    return Math.abs(speed - 1) < MAX_SPEED_ERROR && dot(start, unit(here)) > MIN_TURN_COSINE;
  });
}
