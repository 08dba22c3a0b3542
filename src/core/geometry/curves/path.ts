import { lastAtOrBefore } from '../../collections/bisect.ts';
import { flattened } from '../../collections/group-by.ts';
import {
  aheadOf,
  clamp,
  distance,
  eastOf,
  northOf,
  type Point,
  type Pose,
  positiveAngle,
  reversed,
  rightOf,
  scratchPose,
  shifted,
  TURN,
} from '../vector.ts';
import type { Bend } from './spiral.ts';
import { alongSpiral, endCurvatureOf, sharpestOf, totalTurnOf } from './spiral.ts';

export interface Piece extends Required<Bend>, Pose {}

/** A path leaves out bends that are no longer than this. */
export const NO_LENGTH_M = 1e-7;
const STRAIGHT = 1e-9;

const probe = scratchPose();

/** Where a line or an arc that starts at a pose leads. `out` may be that pose. */
export function advance({ x, z, headingRad }: Pose, lengthM: number, curvature: number, out = scratchPose()): Pose {
  const halfRad = (lengthM * curvature) / 2;
  const chordM = Math.abs(halfRad) < STRAIGHT ? lengthM : (lengthM * Math.sin(halfRad)) / halfRad;
  out.x = x + chordM * eastOf(headingRad + halfRad);
  out.z = z - chordM * northOf(headingRad + halfRad);
  out.headingRad = headingRad + 2 * halfRad;
  return out;
}

const alongPiece = (start: Pose, lengthM: number, curvature: number, sharpness: number, out: Pose) =>
  sharpness === 0 ? advance(start, lengthM, curvature, out) : alongSpiral(start, lengthM, curvature, sharpness, out);

export type PathData = Pick<Path, 'pieces' | 'startsM' | 'lengthM' | 'start' | 'end'>;

/** A plan of lines, arcs and spirals, with no kink. Beyond its ends it runs straight on. */
export class Path {
  readonly pieces: readonly Piece[];
  /** How far along each piece starts. */
  readonly startsM: readonly number[];
  readonly lengthM: number;
  readonly start: Pose;
  readonly end: Pose;

  constructor(start: Pose, bends: readonly Bend[]) {
    const pieces: Piece[] = [];
    const startsM: number[] = [];
    const pose = { x: start.x, z: start.z, headingRad: start.headingRad };
    let alongM = 0;
    this.start = { x: pose.x, z: pose.z, headingRad: pose.headingRad };
    for (let i = 0; i < bends.length; i++) {
      const { lengthM, curvature, sharpness = 0 } = bends[i];
      if (!(lengthM > NO_LENGTH_M)) continue;
      const last = pieces.length > 0 ? pieces[pieces.length - 1] : undefined;
      if (last?.sharpness === sharpness && Math.abs(endCurvatureOf(last) - curvature) * lengthM * lengthM < STRAIGHT)
        last.lengthM += lengthM;
      else {
        pieces.push({ x: pose.x, z: pose.z, headingRad: pose.headingRad, lengthM, curvature, sharpness });
        startsM.push(alongM);
      }
      alongPiece(pose, lengthM, curvature, sharpness, pose);
      alongM += lengthM;
    }
    this.pieces = pieces;
    this.startsM = startsM;
    this.lengthM = alongM;
    this.end = pose;
  }

  /** Restores a path from its plain data, exactly. */
  static from(data: PathData): Path {
    return Object.assign(new Path(data.start, []), data);
  }

  /** Joins paths end to end. Each must start as the one before it ends. */
  static join(paths: readonly Path[]): Path {
    return new Path(
      paths[0].start,
      flattened(paths, (path) => path.pieces),
    );
  }

  get minRadiusM(): number {
    return 1 / this.sharpestCurvature(0, this.lengthM);
  }

  /** The greatest curvature, whether to the left or the right. */
  sharpestCurvature(fromM: number, toM: number): number {
    let most = 0;
    for (let i = lastAtOrBefore(this.startsM, fromM); i < this.pieces.length && this.startsM[i] <= toM; i++) {
      most = Math.max(most, sharpestOf(this.#partOf(i, fromM, toM)));
    }
    return most;
  }

  /** The sum of all turns, with left and right both counted as positive. */
  get totalTurnRad(): number {
    let turnRad = 0;
    for (const piece of this.pieces) turnRad += totalTurnOf(piece);
    return turnRad;
  }

  at(alongM: number, out = scratchPose()): Pose {
    if (alongM <= 0) return shifted(this.start, alongM, 0, out);
    if (alongM >= this.lengthM) return shifted(this.end, alongM - this.lengthM, 0, out);
    const index = lastAtOrBefore(this.startsM, alongM);
    const piece = this.pieces[index];
    return alongPiece(piece, alongM - this.startsM[index], piece.curvature, piece.sharpness, out);
  }

  curvatureAt(alongM: number): number {
    if (alongM < 0 || alongM > this.lengthM || this.pieces.length === 0) return 0;
    const index = lastAtOrBefore(this.startsM, alongM);
    return this.pieces[index].curvature + this.pieces[index].sharpness * (alongM - this.startsM[index]);
  }

  slice(fromM: number, toM: number): Path {
    const bends: Bend[] = [{ lengthM: Math.min(0, toM) - fromM, curvature: 0 }];
    for (let i = lastAtOrBefore(this.startsM, fromM); i < this.pieces.length && this.startsM[i] < toM; i++) {
      bends.push(this.#partOf(i, fromM, toM));
    }
    bends.push({ lengthM: toM - Math.max(fromM, this.lengthM), curvature: 0 });
    return new Path(this.at(fromM, probe), bends);
  }

  reversed(): Path {
    const bends = this.pieces.map((piece) => ({
      lengthM: piece.lengthM,
      curvature: -endCurvatureOf(piece),
      sharpness: piece.sharpness,
    }));
    return new Path(reversed(this.end), bends.reverse());
  }

  /** The distance along the path, between `fromM` and `toM`, at which it comes nearest to `point`. */
  nearest(point: Point, fromM = 0, toM = this.lengthM): number {
    let bestM = fromM;
    let bestGapM = Infinity;
    if (fromM < 0) {
      bestM = clamp(Math.min(0, aheadOf(this.start, point)), fromM, toM);
      bestGapM = distance(this.at(bestM, probe), point);
    }
    if (toM > this.lengthM) {
      const alongM = clamp(this.lengthM + Math.max(0, aheadOf(this.end, point)), fromM, toM);
      const gapM = distance(this.at(alongM, probe), point);
      if (gapM < bestGapM) {
        bestM = alongM;
        bestGapM = gapM;
      }
    }
    const { pieces, startsM } = this;
    for (let i = lastAtOrBefore(this.startsM, fromM); i < pieces.length && startsM[i] <= toM; i++) {
      const piece = pieces[i];
      // No point of a piece is nearer than half of what a way from end to end through the point exceeds its length by.
      const end = i + 1 < pieces.length ? pieces[i + 1] : this.end;
      if ((distance(piece, point) + distance(end, point) - piece.lengthM) / 2 > bestGapM + NO_LENGTH_M) continue;
      const alongM = clamp(
        startsM[i] + (piece.sharpness === 0 ? nearestOnArc(piece, point) : nearestOnSpiral(piece, point)),
        fromM,
        toM,
      );
      const gapM = distance(this.at(alongM, probe), point);
      if (!(gapM < bestGapM)) continue;
      bestM = alongM;
      bestGapM = gapM;
    }
    return bestM;
  }

  /**
   * Distances, both ends included, whose chords stay within `toleranceM` of the path and of its parallels up to
   * `asideM` away, and turn by at most `maxTurnRad` each.
   */
  stations(fromM: number, toM: number, toleranceM: number, asideM: number, maxTurnRad: number): number[] {
    const stations = [fromM];
    for (let i = lastAtOrBefore(this.startsM, fromM); i < this.pieces.length && this.startsM[i] < toM; i++) {
      const startM = Math.max(fromM, this.startsM[i]);
      const part = this.#partOf(i, fromM, toM);
      const [lengthM, curvature] = [part.lengthM, sharpestOf(part)];
      const stepRad = Math.min(maxTurnRad, Math.sqrt((8 * toleranceM) / (1 / curvature + asideM)));
      const steps = curvature < STRAIGHT ? 1 : Math.ceil((lengthM * curvature) / stepRad);
      for (let step = 1; step <= steps; step++) stations.push(startM + (lengthM * step) / steps);
    }
    if (stations.length > 1 && toM - stations[stations.length - 1] < NO_LENGTH_M) stations.pop();
    stations.push(toM);
    return stations;
  }

  /** What lies of a piece between two distances along the path. */
  #partOf(index: number, fromM: number, toM: number): Bend {
    const { lengthM, curvature, sharpness } = this.pieces[index];
    const startM = Math.max(fromM, this.startsM[index]);
    return {
      lengthM: Math.min(toM, this.startsM[index] + lengthM) - startM,
      curvature: curvature + sharpness * (startM - this.startsM[index]),
      sharpness,
    };
  }
}

function nearestOnArc(piece: Pose & Bend, point: Point): number {
  const aheadM = aheadOf(piece, point);
  const curvature = Math.abs(piece.curvature);
  if (curvature < STRAIGHT) return clamp(aheadM, 0, piece.lengthM);
  const turnRad = positiveAngle(Math.atan2(aheadM * curvature, 1 - rightOf(piece, point) * piece.curvature));
  const pastEndRad = turnRad - piece.lengthM * curvature;
  if (pastEndRad <= 0) return turnRad / curvature;
  return pastEndRad < TURN - turnRad ? piece.lengthM : 0;
}

/** The spiral is taken as a few arcs, and the best place on those is refined by Newton's method. */
function nearestOnSpiral(piece: Piece, point: Point): number {
  const { lengthM, curvature, sharpness } = piece;
  const steps = Math.ceil(lengthM * Math.sqrt(Math.abs(sharpness)) * 2 + (lengthM * sharpestOf(piece)) / Math.PI);
  let [bestM, bestGapM] = [0, Infinity];
  for (let step = 0; step < steps; step++) {
    const fromM = (lengthM * step) / steps;
    const { x, z, headingRad } = alongSpiral(piece, fromM, curvature, sharpness, probe);
    const arc = {
      x,
      z,
      headingRad,
      lengthM: lengthM / steps,
      curvature: curvature + sharpness * (fromM + lengthM / steps / 3),
    };
    const onArcM = nearestOnArc(arc, point);
    const gapM = distance(advance(arc, onArcM, arc.curvature, probe), point);
    if (gapM < bestGapM) [bestM, bestGapM] = [fromM + onArcM, gapM];
  }
  for (let step = 0, byM = Infinity; step < 5 && Math.abs(byM) > 1e-4; step++) {
    alongSpiral(piece, bestM, curvature, sharpness, probe);
    byM = aheadOf(probe, point) / Math.max(0.3, 1 - rightOf(probe, point) * (curvature + sharpness * bestM));
    byM = clamp(byM, -bestM, lengthM - bestM);
    bestM += byM;
  }
  return bestM;
}

/** A path as a polyline that stays within `toleranceM` of it. */
export const lineOf = (path: Path, toleranceM = 1): Point[] =>
  path.stations(0, path.lengthM, toleranceM, 0, Math.PI).map((atM) => path.at(atM));
