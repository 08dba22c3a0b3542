import type { Path } from '../../core/geometry/curves/path.ts';
import { simplify } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point, rightOf, shifted } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/ranges.ts';
import { shared } from '../plan/ranges.ts';
import type { FaceReach } from '../roadside/face-reaches.ts';
import type { Reach, Run } from '../run.ts';
import type { Face } from '../surface/face.ts';
import { paintOrigin } from '../surface/patch-face.ts';
import { MAX_TURN_RAD, subdivided, TOLERANCE_M } from '../surface/stations.ts';
import { type Ink, type Pen, takesPaint } from './style.ts';

/** How far right of the axis something lies: everywhere, or at each distance along it. */
export type Offset = number | ((alongM: number) => number);

/** Something to paint on, in coordinates across and along an axis. */
export interface Sheet {
  /** A small convex shape, as pairs of across and along. */
  shape(ink: Ink, corners: number[]): void;
  /** An unbroken line. */
  stripe(pen: Pen, range: Range, offset: Offset): void;
}

const PROBE_STEP_M = 1.5;

export const offsetAt = (offset: Offset, alongM: number) => (typeof offset === 'number' ? offset : offset(alongM));

function paint({ part }: Face, { kind, color }: Ink, corners: number[]): void {
  if (takesPaint(part.material)) part.paint?.markings.push({ kind, color, corners });
}

/** Paints a convex shape, given in plan, on a patch. */
export function paintInPlan(face: Face, ink: Ink, points: readonly Point[]): void {
  if (!face.patch) return;
  const origin = paintOrigin(face.patch);
  const corners: number[] = [];
  for (const { x, z } of points) corners.push(x - origin.x, z - origin.z);
  paint(face, ink, corners);
}

function quadsBetween(stationsM: readonly number[], offset: Offset, widthM: number): number[][] {
  return stationsM.slice(1).map((toM, i) => {
    const [fromM, halfM] = [stationsM[i], widthM / 2];
    const [near, far] = [offsetAt(offset, fromM), offsetAt(offset, toM)];
    return [near - halfM, fromM, near + halfM, fromM, far + halfM, toM, far - halfM, toM];
  });
}

/** A path over a patch. Whatever has its middle where `isClear` says no is left out. */
export class PathSheet implements Sheet {
  readonly #face: Face;
  readonly #path: Path;
  readonly #isClear: ((point: Point) => boolean) | undefined;

  constructor(face: Face, path: Path, isClear?: (point: Point) => boolean) {
    this.#face = face;
    this.#path = path;
    this.#isClear = isClear;
  }

  shape(ink: Ink, corners: number[]): void {
    const points: Point[] = [];
    const middle = { x: 0, z: 0 };
    for (let i = 0; i < corners.length; i += 2) {
      // Beyond the centre of a bend, a line would run backward.
      if (corners[i] * this.#path.curvatureAt(corners[i + 1]) > 0.9) return;
      const point = shifted(this.#path.at(corners[i + 1]), 0, corners[i]);
      middle.x += (2 * point.x) / corners.length;
      middle.z += (2 * point.z) / corners.length;
      points.push(point);
    }
    if (this.#isClear?.(middle) ?? true) paintInPlan(this.#face, ink, points);
  }

  stripe(pen: Pen, { fromM, toM }: Range, offset: Offset): void {
    const bendsM = this.#path.stations(fromM, toM, TOLERANCE_M, Math.abs(offsetAt(offset, fromM)), MAX_TURN_RAD);
    const stationsM = this.#isClear || typeof offset !== 'number' ? subdivided(bendsM, 2 * PROBE_STEP_M) : bendsM;
    for (const quad of quadsBetween(stationsM, offset, pen.widthM)) this.shape(pen, quad);
  }
}

/** A whole run, whether it is swept or passes through patches, where it keeps off the lanes of other roads. */
export class RunSheet implements Sheet {
  readonly #pieces: (FaceReach & { inPatch?: Sheet })[];

  constructor(run: Run, reaches: readonly FaceReach[]) {
    this.#pieces = reaches.map((reach) => {
      if (!reach.face.patch) return reach;
      const others = reach.face.reaches.filter((other) => other.run !== run || other.fromM !== reach.fromM);
      const isClear = (point: Point) => !others.some((other) => isInLanes(other, point));
      return { inPatch: new PathSheet(reach.face, run.path, isClear), ...reach };
    });
  }

  shape(ink: Ink, corners: number[]): void {
    const alongM = corners.filter((_, i) => i % 2 === 1);
    const [fromM, toM] = [Math.min(...alongM), Math.max(...alongM)];
    for (const piece of this.#pieces) {
      if (piece.fromM >= toM || piece.toM <= fromM) continue;
      if (piece.inPatch) piece.inPatch.shape(ink, corners);
      else paint(piece.face, ink, corners);
    }
  }

  stripe(pen: Pen, range: Range, offset: Offset): void {
    for (const piece of this.#pieces) {
      if (piece.fromM >= range.toM || piece.toM <= range.fromM) continue;
      const own = shared(range, piece);
      if (piece.inPatch) piece.inPatch.stripe(pen, own, offset);
      else for (const quad of quadsBetween(swerves(own, offset), offset, pen.widthM)) paint(piece.face, pen, quad);
    }
  }
}

/** Road space bends with the road, so a line needs corners only where it moves across. */
function swerves({ fromM, toM }: Range, offset: Offset): number[] {
  if (typeof offset === 'number') return [fromM, toM];
  const probes = subdivided([fromM, toM], PROBE_STEP_M).map((alongM) => ({ alongM, rightM: offset(alongM) }));
  return simplify(probes, TOLERANCE_M, (a, b, { alongM, rightM }) =>
    Math.abs(rightM - lerp(a.rightM, b.rightM, (alongM - a.alongM) / (b.alongM - a.alongM))),
  ).map((probe) => probe.alongM);
}

/** A line may lie this far inside a lane's border. */
const BORDER_M = 0.2;

function isInLanes({ run, fromM, toM }: Reach, point: Point): boolean {
  const alongM = run.path.nearest(point, fromM, toM);
  const pose = run.path.at(alongM);
  const rightM = rightOf(pose, point);
  if (distance(pose, point) > Math.abs(rightM) + 0.01 || Math.abs(rightM) > run.farEdgeAt(alongM)) return false;
  const { bands } = run.stretchAt(alongM);
  const bordersM = run.bordersAt(alongM);
  const [first, last] = [
    bands.findIndex(({ kind }) => kind === 'lane'),
    bands.findLastIndex(({ kind }) => kind === 'lane'),
  ];
  return rightM > bordersM[first] + BORDER_M && rightM < bordersM[last + 1] - BORDER_M;
}
