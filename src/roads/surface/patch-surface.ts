import { flattened } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import { fill } from '../../core/geometry/fill.ts';
import { innerGrid } from '../../core/geometry/inner-grid.ts';
import { allCorners } from '../../core/geometry/loops.ts';
import { between } from '../../core/geometry/polyline.ts';
import { thinPlate } from '../../core/geometry/thin-plate.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import { aheadOf, distance, type Point, rightOf, scratchPose } from '../../core/geometry/vector.ts';
import { fastThroughArms } from '../junctions/forks.ts';
import { heightsAlong, linksAmong } from '../junctions/given-junctions.ts';
import type { Run } from '../run.ts';
import { middleOf, type Reach, roadHeightNear } from '../run.ts';
import type { SurfacePoint } from './face.ts';
import type { Mouth } from './outline.ts';
import type { Patch } from './patches.ts';
import { isFastAt, RIDE_STRAY_M } from './ride.ts';
import { subdivided } from './stations.ts';

/** A corner of a patch's border. */
export interface BorderPoint extends Point {
  /** The mouth that runs from here to the next corner. */
  mouth?: Mouth;
  /** Set where a road shares the corner. */
  givenY?: number;
}

/** The corners, from left to right, with which a road ends at a mouth, if one does. */
type RowAt = (run: Run, alongM: number) => SurfacePoint[] | undefined;

interface Border {
  loops: BorderPoint[][];
  /** It starts with the corners of all the loops, with their heights. */
  points: SurfacePoint[];
}

/** The corners of the border come first among the points. */
export interface PatchMesh {
  points: SurfacePoint[];
  triangles: number[];
}

/** A patch is meshed more finely until no edge folds by more than `MAX_FOLD`. */
const SPACINGS_M = [2.8, 1.4, 0.8];
const FAST_SPACINGS_M = [1.15, 0.8];
const DRAFT_SPACING_M = 9;
const MAX_FOLD = 0.065;
const PLANAR_M = 0.003;
const GUIDE_STEP_M = 1.5;
const GUIDE_PLANAR_M = 0.02;
/** The plate follows its roads' own heights over about six metres, and smooths out what is shorter. */
const FOLLOW_WEIGHT = 0.0008;
/** It follows a fast road that runs through it closely, wherever any two of those agree to within this. */
const RULED_WEIGHT = 10;
const AGREED_M = 0.005;
const GIVEN_WEIGHT = 1e6;

/** The triangles of a patch: a plane where its roads lie in one, else a thin plate that meets each in height and slope. */
export class PatchSurface {
  /** A plane needs neither of these to tell its heights, so it makes them only when they are asked for. */
  readonly border: () => Border;
  readonly mesh: () => PatchMesh;
  readonly isPlanar: boolean;
  readonly #reaches: readonly Reach[];
  /** Heights that stored paths give. */
  readonly #guides: readonly SurfacePoint[];
  /** The fast roads that run through it. They keep their own surface, and the others meet that. */
  readonly #ruling: readonly Reach[];
  #index: TriangleGrid | undefined;

  /** A draft is coarse, and takes its roads' heights as they are. */
  constructor(patch: Patch, rowAt: RowAt, isDraft: boolean) {
    this.#reaches = patch.reaches;
    const links = linksAmong(flattened(patch.junctions, ({ arms }) => arms));
    this.#guides = flattened(links, (link) => heightsAlong(link, GUIDE_STEP_M));
    const nodes = flattened(patch.junctions, (junction) => [...junction.nodes.values()]);
    const fast = new Set(flattened(nodes, fastThroughArms).map(({ run }) => run));
    this.#ruling = patch.reaches.filter(
      (reach) => fast.has(reach.run) || (nodes.length === 0 && isFastAt(reach.run, middleOf(reach))),
    );
    const planarM = this.#ruling.length > 0 ? RIDE_STRAY_M : PLANAR_M;
    this.isPlanar =
      patch.reaches.every((reach) => liesIn(reach, (point) => this.#planeAt(point), planarM)) &&
      this.#guides.every((guide) => Math.abs(guide.y - this.#planeAt(guide)) < GUIDE_PLANAR_M);
    if (this.isPlanar) {
      this.border = once(() => {
        const loops = borderOf(patch, rowAt, Infinity);
        return { loops, points: this.#onPlane(allCorners(loops)) };
      });
      this.mesh = once(() => {
        const { loops, points: corners } = this.border();
        const { points, triangles } = fill(loops);
        return { points: corners.concat(this.#onPlane(points.slice(corners.length))), triangles };
      });
      return;
    }
    const spacingsM = this.#ruling.length > 0 ? FAST_SPACINGS_M : SPACINGS_M;
    let plate = this.#plate(patch, rowAt, isDraft ? DRAFT_SPACING_M : spacingsM[0]);
    for (const spacingM of spacingsM.slice(1))
      if (plate.sharpestFold > MAX_FOLD) plate = this.#plate(patch, rowAt, spacingM);
    this.border = () => ({ loops: plate.border, points: plate.points });
    this.mesh = () => plate;
  }

  heightAt(point: Point): number {
    if (this.isPlanar) return this.#planeAt(point);
    this.#index ??= new TriangleGrid(
      new Float64Array(flattened(this.mesh().points, ({ x, y, z }) => [x, y, z])),
      new Uint32Array(this.mesh().triangles),
    );
    return this.#index.heightNear(point.x, point.z, 0.01) ?? this.#nearestRoadAt(point);
  }

  #onPlane(corners: readonly BorderPoint[]): SurfacePoint[] {
    return corners.map((point) => ({ x: point.x, y: point.givenY ?? this.#planeAt(point), z: point.z }));
  }

  #plate(patch: Patch, rowAt: RowAt, spacingM: number) {
    const border = borderOf(patch, rowAt, spacingM);
    const { points, triangles } = fill(border, innerGrid(patch.region, spacingM, spacingM * 0.45));
    const corners: BorderPoint[] = points;
    const ruled = corners.map((point) => this.#ruledAt(point));
    const wished = corners.map((point, i) => point.givenY ?? ruled[i] ?? this.#nearestRoadAt(point));
    const followWeight = this.#guides.length > 0 ? FOLLOW_WEIGHT / 20 : FOLLOW_WEIGHT;
    // Heights far above zero would spend the solver's digits.
    const offsets = wished.map((y) => y - wished[0]);
    const { heights, sharpestFold } =
      spacingM >= DRAFT_SPACING_M
        ? { heights: offsets, sharpestFold: 0 }
        : thinPlate(corners, triangles, {
            heights: offsets,
            guides: this.#guides.map(({ x, y, z }) => ({ x, y: y - wished[0], z })),
            weights: corners.map(({ givenY }, i) =>
              givenY === undefined
                ? (ruled[i] === undefined ? followWeight : RULED_WEIGHT) * spacingM ** 2
                : GIVEN_WEIGHT,
            ),
            slopeInward: (from, to) => slopeInward(corners[from].mouth, between(corners[from], corners[to], 0.5)),
          });
    const lifted = corners.map(({ x, z, givenY }, i) => ({ x, y: givenY ?? wished[0] + heights[i], z }));
    return { border, points: lifted, triangles, sharpestFold };
  }

  #planeAt(point: Point): number {
    const { run, fromM } = this.#reaches[0];
    return roadHeightNear(run, fromM, point);
  }

  #ruledAt(point: Point): number | undefined {
    const heights = this.#ruling.flatMap(({ run, fromM, toM }) => {
      const alongM = run.path.nearest(point, fromM, toM);
      const pose = run.poseAt(alongM, run.shiftAt(alongM), foot);
      const isOnIt = Math.abs(aheadOf(pose, point)) < 0.5 && distance(pose, point) < run.halfWidthAt(alongM) + 0.1;
      return isOnIt ? roadHeightNear(run, alongM, point) : [];
    });
    return heights.every((y) => Math.abs(y - heights[0]) < AGREED_M) ? heights[0] : undefined;
  }

  #nearestRoadAt(point: Point): number {
    let nearest = this.#reaches[0].run;
    let nearestM = 0;
    let leastM = Infinity;
    for (const { run, fromM, toM } of this.#reaches) {
      const alongM = run.path.nearest(point, fromM, toM);
      const outsideM = distance(run.poseAt(alongM, run.shiftAt(alongM), foot), point) - run.halfWidthAt(alongM);
      if (!(outsideM < leastM)) continue;
      nearest = run;
      nearestM = alongM;
      leastM = outsideM;
    }
    let guideY: number | undefined;
    for (const guide of this.#guides) {
      const awayM = distance(guide, point);
      if (awayM < leastM) [guideY, leastM] = [guide.y, awayM];
    }
    return guideY ?? roadHeightNear(nearest, nearestM, point);
  }
}

const foot = scratchPose();

/** The grade at a point of a mouth, into the patch. In a bend it differs from the axis's. */
function slopeInward(mouth: Mouth | undefined, point: Point): number | undefined {
  if (!mouth) return undefined;
  const { run, alongM, isForward } = mouth;
  const rightM = rightOf(run.path.at(alongM), point);
  const outsideM = alongM + (isForward ? 0.2 : -0.2);
  const riseM = run.verticalProfile.heightAt(alongM, rightM) - run.verticalProfile.heightAt(outsideM, rightM);
  return riseM / distance(run.poseAt(alongM, rightM), run.poseAt(outsideM, rightM));
}

function liesIn({ run, fromM, toM }: Reach, planeAt: (point: Point) => number, withinM: number): boolean {
  return subdivided([fromM, toM], run.verticalProfile.isLevel ? 1e9 : 4).every((alongM) =>
    [-1, 1].every((side) => {
      const rightM = side * run.edgeAt(alongM, side);
      return Math.abs(run.verticalProfile.heightAt(alongM, rightM) - planeAt(run.poseAt(alongM, rightM))) < withinM;
    }),
  );
}

function borderOf(patch: Patch, rowAt: RowAt, longestM: number): BorderPoint[][] {
  const rowOf = ({ run, alongM, isForward, corners }: Mouth): SurfacePoint[] => {
    const row = rowAt(run, alongM);
    if (row) return isForward ? row.toReversed() : row;
    return corners.map((corner) => ({
      x: corner.x,
      y: run.verticalProfile.heightAt(alongM, rightOf(run.path.at(alongM), corner)),
      z: corner.z,
    }));
  };
  const opening = new Map(patch.mouths.map((mouth) => [mouth.corners[0], mouth]));
  const closing = new Map(patch.mouths.map((mouth) => [mouth.corners[1], mouth]));
  return patch.region.map((loop) => {
    const border: BorderPoint[] = [];
    const add = ({ x, z }: Point, givenY?: number, mouth?: Mouth) => border.push({ x, z, givenY, mouth });
    for (let i = 0; i < loop.length; i++) {
      const point = loop[i];
      const mouth = opening.get(point);
      if (mouth) {
        for (const corner of rowOf(mouth).slice(0, -1)) add(corner, corner.y, mouth);
        continue;
      }
      const closed = closing.get(point);
      add(point, closed && rowOf(closed).at(-1)?.y);
      const next = loop[(i + 1) % loop.length];
      const steps = Math.ceil(distance(point, next) / longestM);
      for (let step = 1; step < steps; step++) add(between(point, next, step / steps));
    }
    return border;
  });
}
