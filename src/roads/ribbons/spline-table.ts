import { type CurveKnot, monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import { dot, length3, minus, unit } from '../../core/geometry/vec3.ts';
import { TURN, type Vec3 } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { hermite, measurePieces, parameterCubic } from './arc-length.ts';
import { catmullRom, velocityAt } from './cubics.ts';
import { carryFrames } from './frames.ts';

/** A point that a spline passes through. */
export interface SplinePoint {
  x: number;
  /** The height; 0 when left out. */
  y?: number;
  z: number;
  /** Positive raises the left edge, as in a right-hand bend. 0 when left out. */
  bankRad?: number;
  /** The width here. When left out, it is taken from the points around it. */
  widthM?: number;
}

/** Where each thing lies in a piece's row of the table. The cubics run over [0, 1] along the piece. */
export const ROW = {
  perM: 0,
  span: 1,
  t: 2,
  bank: 6,
  width: 10,
  right: 14,
  rightChange: 17,
  roll: 20,
  size: 21,
} as const;

interface SplineTable {
  cubics: Float64Array;
  /** Where each piece starts, and then the whole length. */
  startsM: Float64Array;
  rows: Float64Array;
  /** The distance of each point as given, repeats included. */
  pointsM: number[];
}

const SAME_POINT_M = 1e-6;
const SLOPE_STEP_M = 1e-6;
const MAX_VALUE = 1e9;
const place = ({ x, y = 0, z }: SplinePoint): Vec3 => [x, y, z];
const between = (a: SplinePoint, b: SplinePoint) => minus(place(b), place(a));

/** Everything about a spline that can be worked out ahead, so that a sample is a lookup and a few polynomials. */
export function tabulate(given: readonly SplinePoint[], closed: boolean, defaultWidthM: number): SplineTable {
  const { points, keptAs } = distinctPoints(given, closed);
  const cubics = catmullRom(points.map(place), closed);
  const pieces = measurePieces(cubics);
  const final = pieces[pieces.length - 1];
  const lengthM = final.fromM + final.lengthM;
  const startsM = Float64Array.from([...pieces.map((piece) => piece.fromM), lengthM]);
  const knotsM = [...pieces.filter((piece) => piece.fromT === 0).map((piece) => piece.fromM), lengthM];

  const stations = [...pieces, { ...final, fromT: 1, fromM: lengthM }].map(({ span, fromT, fromM }) => ({
    atM: fromM,
    y: (points[span].y ?? 0) * (1 - fromT) + (points[(span + 1) % points.length].y ?? 0) * fromT,
    tangent: unit(velocityAt(cubics, span, fromT)),
  }));
  const { rights, rollsRad } = carryFrames(stations, closed);

  const keyed = (keys: CurveKnot[], risePerLap: number) => {
    const lap = (n: number) =>
      keys.map(({ atM, value }) => ({ atM: atM + n * lengthM, value: value + n * risePerLap }));
    const curve = monotoneCurve(closed ? [-2, -1, 0, 1, 2].flatMap(lap) : keys);
    const slope = (atM: number) => (curve(atM + SLOPE_STEP_M) - curve(atM - SLOPE_STEP_M)) / (2 * SLOPE_STEP_M);
    const values = Array.from(startsM, (atM) => [curve(atM), slope(atM)]);
    return (i: number) =>
      hermite(values[i][0], values[i][1] * pieces[i].lengthM, values[i + 1][0], values[i + 1][1] * pieces[i].lengthM);
  };
  const banks = points.map(({ bankRad = 0 }, i) => ({ atM: knotsM[i], value: bankRad }));
  const widths = points.flatMap(({ widthM }, i) => (widthM === undefined ? [] : [{ atM: knotsM[i], value: widthM }]));
  // A circuit with a corkscrew ends a whole turn from where it began, and must not unwind to close.
  const bank = keyed(banks, TURN * Math.round((banks[banks.length - 1].value - banks[0].value) / TURN));
  const width = keyed(widths.length > 0 ? widths : [{ atM: 0, value: defaultWidthM }], 0);

  const rows = new Float64Array(pieces.length * ROW.size);
  pieces.forEach((piece, i) => {
    const frame = [...rights[i], ...minus(rights[i + 1], rights[i]), rollsRad[i]];
    rows.set(
      [1 / piece.lengthM, piece.span, ...parameterCubic(piece), ...bank(i), ...width(i), ...frame],
      i * ROW.size,
    );
  });
  return { cubics, startsM, rows, pointsM: keptAs.map((i) => knotsM[i]) };
}

function distinctPoints(given: readonly SplinePoint[], closed: boolean) {
  const points: SplinePoint[] = [];
  const keptAs = given.map((point, i) => {
    checkPoint(point, i);
    if (i === 0 || length3(between(points[points.length - 1], point)) > SAME_POINT_M) points.push(point);
    return points.length - 1;
  });
  if (closed && points.length > 1 && length3(between(points[0], points[points.length - 1])) <= SAME_POINT_M)
    points.pop();
  if (points.length < (closed ? 3 : 2)) {
    const cause = `${closed ? 'A closed spline needs 3' : 'A spline needs 2'} different points, and has ${points.length}.`;
    throw new InputError({ place: 'points', cause, cure: 'Add points.' });
  }
  for (let i = closed ? 0 : 1; i < points.length - (closed ? 0 : 1); i++) {
    const arriving = unit(between(points[(i + points.length - 1) % points.length], points[i]));
    if (dot(arriving, unit(between(points[i], points[(i + 1) % points.length]))) > -1 + 1e-8) continue;
    const cure = 'Move it or a neighbour to one side, so that there is room to turn.';
    throw new InputError({ place: `points[${keptAs.indexOf(i)}]`, cause: 'The curve turns straight back here.', cure });
  }
  return { points, keptAs };
}

function checkPoint({ x, y = 0, z, bankRad = 0, widthM = 1 }: SplinePoint, index: number): void {
  for (const [key, value] of Object.entries({ x, y, z, bankRad, widthM })) {
    if (Number.isFinite(value) && Math.abs(value) <= MAX_VALUE && (key !== 'widthM' || value >= 0)) continue;
    const cure = `Give a number from ${key === 'widthM' ? 0 : -MAX_VALUE} to ${MAX_VALUE}.`;
    throw new InputError({ place: `points[${index}].${key}`, cause: `It is ${value}.`, cure });
  }
}
