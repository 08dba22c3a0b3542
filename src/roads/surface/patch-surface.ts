import { flattened } from '../../core/collections/group-by.ts';
import { fill } from '../../core/geometry/fill.ts';
import { innerGrid } from '../../core/geometry/inner-grid.ts';
import { between } from '../../core/geometry/polyline.ts';
import { thinPlate } from '../../core/geometry/thin-plate.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import { distance, type Point, rightOf } from '../../core/geometry/vector.ts';
import { type Reach, roadHeightNear } from '../run.ts';
import { mouthKey, type SurfacePoint } from './face.ts';
import type { Mouth } from './outline.ts';
import type { Patch } from './patches.ts';
import { subdivided } from './stations.ts';

/** A corner of a patch's border. */
export interface BorderPoint extends Point {
  /** The mouth that runs from here to the next corner. */
  mouth?: Mouth;
  /** Set where a road shares the corner. */
  givenY?: number;
}

/** A patch is meshed more finely until no edge folds by more than `MAX_FOLD`. */
const SPACINGS_M = [2.8, 1.4, 0.8];
const DRAFT_SPACING_M = 9;
const MAX_FOLD = 0.065;
const PLANAR_M = 0.003;
/** The plate follows its roads' own heights over about six metres, and smooths out what is shorter. */
const FOLLOW_WEIGHT = 0.0008;
const GIVEN_WEIGHT = 1e6;

/** The triangles of a patch: a plane where its roads lie in one, else a thin plate that meets each in height and slope. */
export class PatchSurface {
  readonly border: BorderPoint[][];
  /** The corners of the border come first. */
  readonly points: SurfacePoint[];
  readonly triangles: number[];
  readonly isPlanar: boolean;
  readonly #reaches: readonly Reach[];
  #index: TriangleGrid | undefined;

  /**
   * `mouthRows` holds the corners, from left to right, with which roads end at each mouth. A draft is coarse, and takes its
   * roads' heights as they are.
   */
  constructor(patch: Patch, mouthRows: ReadonlyMap<string, SurfacePoint[]>, isDraft: boolean) {
    this.#reaches = patch.reaches;
    this.isPlanar = patch.reaches.every((reach) => liesIn(reach, (point) => this.#planeAt(point)));
    let mesh = this.#mesh(patch, mouthRows, this.isPlanar ? Infinity : isDraft ? DRAFT_SPACING_M : SPACINGS_M[0]);
    for (const spacingM of SPACINGS_M.slice(1))
      if (mesh.sharpestFold > MAX_FOLD) mesh = this.#mesh(patch, mouthRows, spacingM);
    this.border = mesh.border;
    this.points = mesh.points;
    this.triangles = mesh.triangles;
  }

  heightAt(point: Point): number {
    if (this.isPlanar) return this.#planeAt(point);
    this.#index ??= new TriangleGrid(
      flattened(this.points, ({ x, y, z }) => [x, y, z]),
      this.triangles,
    );
    return this.#index.heightNear(point.x, point.z, 0.01) ?? this.#nearestRoadAt(point);
  }

  #mesh(patch: Patch, mouthRows: ReadonlyMap<string, SurfacePoint[]>, spacingM: number) {
    const border = borderOf(patch, mouthRows, spacingM);
    const { points, triangles } = fill(border, this.isPlanar ? [] : innerGrid(patch.region, spacingM, spacingM * 0.45));
    const corners: BorderPoint[] = points;
    const wished = corners.map(
      (point) => point.givenY ?? (this.isPlanar ? this.#planeAt(point) : this.#nearestRoadAt(point)),
    );
    // Heights far above zero would spend the solver's digits.
    const offsets = wished.map((y) => y - wished[0]);
    const { heights, sharpestFold } =
      spacingM >= DRAFT_SPACING_M
        ? { heights: offsets, sharpestFold: 0 }
        : thinPlate(corners, triangles, {
            heights: offsets,
            weights: corners.map(({ givenY }) => (givenY === undefined ? FOLLOW_WEIGHT * spacingM ** 2 : GIVEN_WEIGHT)),
            slopeInward: (from, to) => slopeInward(corners[from].mouth, between(corners[from], corners[to], 0.5)),
          });
    const lifted = corners.map(({ x, z, givenY }, i) => ({ x, y: givenY ?? wished[0] + heights[i], z }));
    return { border, points: lifted, triangles, sharpestFold };
  }

  #planeAt(point: Point): number {
    const [{ run, fromM }] = this.#reaches;
    return roadHeightNear(run, fromM, point);
  }

  #nearestRoadAt(point: Point): number {
    let nearest = { run: this.#reaches[0].run, alongM: 0, outsideM: Infinity };
    for (const { run, fromM, toM } of this.#reaches) {
      const alongM = run.path.nearest(point, fromM, toM);
      const outsideM = distance(run.path.at(alongM), point) - run.halfWidthAt(alongM);
      if (outsideM < nearest.outsideM) nearest = { run, alongM, outsideM };
    }
    return roadHeightNear(nearest.run, nearest.alongM, point);
  }
}

/** The grade at a point of a mouth, into the patch. In a bend it differs from the axis's. */
function slopeInward(mouth: Mouth | undefined, point: Point): number | undefined {
  if (!mouth) return undefined;
  const { run, alongM, isForward } = mouth;
  const rightM = rightOf(run.path.at(alongM), point);
  const outsideM = alongM + (isForward ? 0.2 : -0.2);
  const riseM = run.verticalProfile.heightAt(alongM, rightM) - run.verticalProfile.heightAt(outsideM, rightM);
  return riseM / distance(run.poseAt(alongM, rightM), run.poseAt(outsideM, rightM));
}

function liesIn({ run, fromM, toM }: Reach, planeAt: (point: Point) => number): boolean {
  return subdivided([fromM, toM], run.verticalProfile.isLevel ? 1e9 : 4).every((alongM) =>
    [-1, 1].every((side) => {
      const rightM = side * run.halfWidthAt(alongM);
      return Math.abs(run.verticalProfile.heightAt(alongM, rightM) - planeAt(run.poseAt(alongM, rightM))) < PLANAR_M;
    }),
  );
}

function borderOf(patch: Patch, mouthRows: ReadonlyMap<string, SurfacePoint[]>, longestM: number): BorderPoint[][] {
  const rowOf = ({ run, alongM, isForward, corners }: Mouth): SurfacePoint[] => {
    const row = mouthRows.get(mouthKey(run, alongM));
    if (row) return isForward ? row.toReversed() : row;
    return corners.map((corner) => ({
      ...corner,
      y: run.verticalProfile.heightAt(alongM, rightOf(run.path.at(alongM), corner)),
    }));
  };
  const opening = new Map(patch.mouths.map((mouth) => [mouth.corners[0], mouth]));
  const closing = new Map(patch.mouths.map((mouth) => [mouth.corners[1], mouth]));
  return patch.region.map((loop) =>
    flattened(loop.entries(), ([i, point]): BorderPoint[] => {
      const [mouth, closed] = [opening.get(point), closing.get(point)];
      if (mouth)
        return rowOf(mouth)
          .slice(0, -1)
          .map(({ x, y, z }) => ({ x, z, givenY: y, mouth }));
      const next = loop[(i + 1) % loop.length];
      const steps = Math.max(1, Math.ceil(distance(point, next) / longestM));
      const added = Array.from({ length: steps - 1 }, (_, step) => between(point, next, (step + 1) / steps));
      return [{ x: point.x, z: point.z, givenY: closed && rowOf(closed).at(-1)?.y }, ...added];
    }),
  );
}
