import { lastAtOrBefore } from '../../core/collections/bisect.ts';
import { listOf } from '../../core/collections/group-by.ts';
import { projectedShare } from '../../core/geometry/polyline.ts';
import { clamp, eastOf, length2, lerp, northOf, wrapAngle } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';

type CentreLine = Pick<Lane, 'points'> & Partial<Pick<Lane, 'crossSlopes'>>;

/** Where a car stands when its centre is at some distance along a lane. */
export class PathPose {
  x = 0;
  y = 0;
  z = 0;
  headingRad = 0;
  /** Rise per metre ahead, and per metre to the right. */
  grade = 0;
  crossSlope = 0;
}

/** A car's heading and grade turn over this distance on each side of a corner of the polyline, at most. */
const BLEND_M = 2;
const SAME_POINT_M = 1e-4;

/** The centre lines of lanes in flat arrays, with a heading that is continuous along a lane and into the next. */
export class LanePaths {
  readonly lengthM: Float64Array;
  /** The corners of lane `i` are `first[i]` up to `first[i + 1]`. */
  readonly first: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly alongM: Float64Array;
  readonly crossSlope: Float32Array;
  /** The heading and grade of the segment that starts at each corner. */
  readonly headingRad: Float32Array;
  readonly grade: Float32Array;
  /** The heading and grade at each corner itself. */
  readonly cornerHeadingRad: Float32Array;
  readonly cornerGrade: Float32Array;

  constructor(lanes: readonly CentreLine[], joints: Int32Array) {
    const corners = lanes.reduce((sum, lane) => sum + Math.max(2, lane.points.length), 0);
    this.lengthM = new Float64Array(lanes.length);
    this.first = new Int32Array(lanes.length + 1);
    this.x = new Float64Array(corners);
    this.y = new Float64Array(corners);
    this.z = new Float64Array(corners);
    this.alongM = new Float64Array(corners);
    this.crossSlope = new Float32Array(corners);
    this.headingRad = new Float32Array(corners);
    this.grade = new Float32Array(corners);
    this.cornerHeadingRad = new Float32Array(corners);
    this.cornerGrade = new Float32Array(corners);
    for (let lane = 0; lane < lanes.length; lane++) this.#add(lane, lanes[lane]);
    this.#blendCorners(joints);
  }

  poseAt(lane: number, distanceM: number, out: PathPose): PathPose {
    const atM = clamp(distanceM, 0, this.lengthM[lane]);
    const i = this.#segmentAt(lane, atM);
    const spanM = this.alongM[i + 1] - this.alongM[i];
    const intoM = atM - this.alongM[i];
    const t = spanM > 0 ? intoM / spanM : 0;
    out.x = lerp(this.x[i], this.x[i + 1], t);
    out.y = lerp(this.y[i], this.y[i + 1], t);
    out.z = lerp(this.z[i], this.z[i + 1], t);
    out.crossSlope = lerp(this.crossSlope[i], this.crossSlope[i + 1], t);
    const corner = t < 0.5 ? i : i + 1;
    const nearness = spanM > 0 ? Math.max(0, 1 - Math.min(intoM, spanM - intoM) / Math.min(BLEND_M, spanM / 2)) : 1;
    out.headingRad = this.headingRad[i] + nearness * wrapAngle(this.cornerHeadingRad[corner] - this.headingRad[i]);
    out.grade = lerp(this.grade[i], this.cornerGrade[corner], nearness);
    return out;
  }

  /** No heading between two distances differs from the given one by more than this. */
  greatestTurnRad(lane: number, fromM: number, toM: number, headingRad: number): number {
    let turnRad = 0;
    const last = this.first[lane + 1] - 2;
    for (let i = this.#segmentAt(lane, fromM); i <= last && this.alongM[i] <= toM; i++) {
      turnRad = Math.max(
        turnRad,
        Math.abs(wrapAngle(this.headingRad[i] - headingRad)),
        Math.abs(wrapAngle(this.cornerHeadingRad[i] - headingRad)),
        Math.abs(wrapAngle(this.cornerHeadingRad[i + 1] - headingRad)),
      );
    }
    return turnRad;
  }

  /** The distance along `lane` that is nearest to a point, among those within `spanM` of a guess. */
  distanceNear(lane: number, x: number, z: number, guessM: number, spanM: number): number {
    let bestM = guessM;
    let bestApartM = Infinity;
    for (let i = this.first[lane]; i < this.first[lane + 1] - 1 && this.alongM[i] <= guessM + spanM; i++) {
      if (this.alongM[i + 1] < guessM - spanM) continue;
      const dx = this.x[i + 1] - this.x[i];
      const dz = this.z[i + 1] - this.z[i];
      const t = projectedShare(x - this.x[i], z - this.z[i], dx, dz);
      const apartM = length2(x - this.x[i] - t * dx, z - this.z[i] - t * dz);
      if (apartM >= bestApartM) continue;
      bestM = lerp(this.alongM[i], this.alongM[i + 1], t);
      bestApartM = apartM;
    }
    return bestM;
  }

  #segmentAt(lane: number, distanceM: number): number {
    return lastAtOrBefore(this.alongM, distanceM, this.first[lane], this.first[lane + 1] - 2);
  }

  #add(index: number, { points, crossSlopes }: CentreLine): void {
    const first = this.first[index];
    let end = first;
    points.forEach(({ 0: x, 1: y, 2: z }, point) => {
      if (end > first) {
        const last = end - 1;
        const planM = length2(x - this.x[last], z - this.z[last]);
        if (planM < SAME_POINT_M) return;
        this.headingRad[last] = Math.atan2(x - this.x[last], this.z[last] - z);
        this.grade[last] = (y - this.y[last]) / planM;
        this.alongM[end] = this.alongM[last] + length2(planM, y - this.y[last]);
      }
      this.x[end] = x;
      this.y[end] = y;
      this.z[end] = z;
      // A lanes.json from another tool may have only the keys of the contract.
      this.crossSlope[end++] = crossSlopes?.[point] ?? 0;
    });
    // A lane of no length still needs a segment.
    for (; end < first + 2; end++) for (const axis of [this.x, this.y, this.z]) axis[end] = axis[first];
    this.first[index + 1] = end;
    this.lengthM[index] = this.alongM[end - 1];
  }

  /** Gives each corner the mean direction of the segments that meet there. The longer count more: they are straighter. */
  #blendCorners(joints: Int32Array): void {
    const corners = this.x.length;
    const placeOf = listOf(corners, (corner) => corner);
    for (let lane = 0; lane < this.lengthM.length; lane++) {
      placeOf[this.first[lane]] = corners + joints[2 * lane];
      placeOf[this.first[lane + 1] - 1] = corners + joints[2 * lane + 1];
    }
    const [east, north, rise, weight] = listOf(4, () => new Float64Array(corners + joints.length));
    for (let lane = 0; lane < this.lengthM.length; lane++) {
      for (let i = this.first[lane]; i < this.first[lane + 1] - 1; i++) {
        const share = Math.min(2 * BLEND_M, this.alongM[i + 1] - this.alongM[i]);
        for (let end = i; end <= i + 1; end++) {
          const place = placeOf[end];
          east[place] += share * eastOf(this.headingRad[i]);
          north[place] += share * northOf(this.headingRad[i]);
          rise[place] += share * this.grade[i];
          weight[place] += share;
        }
      }
    }
    placeOf.forEach((place, corner) => {
      this.cornerHeadingRad[corner] = Math.atan2(east[place], north[place]);
      this.cornerGrade[corner] = weight[place] > 0 ? rise[place] / weight[place] : 0;
    });
  }
}
