import { edgeWeight, planeHeight } from '../../core/geometry/triangle-grid.ts';
import type { Triangles } from '../../world/built/mesh.ts';
import type { Band } from './band.ts';
import { DRIVABLE } from './drivable.ts';
import type { FaceSource } from './fault.ts';
import { IN_DOUBT, NO_FACE, type WheelPath } from './wheel-path.ts';

/** A crack this narrow is no hole: export rounds corners to float32. */
const CRACK_M = 0.001;
const CRACK_M2 = CRACK_M ** 2;
/** Nearer an edge than this, a point may belong to the neighbouring face as well. */
const EDGE_BAND_M2 = 0.005 ** 2;
/** Twice the plan area under which a face is a wall. */
const WALL_AREA = 1e-9;
/** On a face with less than this, rounding may put a height out by more than `ROUNDING_M`. */
const SLIVER_AREA = 1e-6;
const ROUNDING_M = 0.01;
/** A face this far from a lane's own height is not its road, and leaves it headroom. */
const SURELY_BELOW_M = DRIVABLE.heightToleranceM + ROUNDING_M;
const SURELY_ABOVE_M = SURELY_BELOW_M + DRIVABLE.headroomM;
/** The tip of a sliver must not reach far past its corner through the tolerance for cracks. */
const MOST_OVERSHOOT = 0.5;
/** A product of two distances from a plane that rounding cannot have given the wrong sign. */
const SURELY_APART = 1e-12;
const STRIDE = 9;
/** The least and the most along, the same across, and the most height. */
const RANGE_STRIDE = 5;

/** Where a mesh stands: scaled, turned to a heading and moved. */
export interface Placement {
  x: number;
  y: number;
  z: number;
  cos: number;
  sin: number;
  scale: number;
}

/** The faces above and below a point, in no order. It is filled again by each query. */
export class Column {
  count = 0;
  readonly sources: FaceSource[] = [];
  readonly faces: number[] = [];
  readonly heights: number[] = [];
  readonly facesUp: boolean[] = [];
  /** Whether the point lies well inside the face's edges. */
  readonly isInside: boolean[] = [];
}

const edgeSquared = (p: Float64Array, from: number, to: number) =>
  (p[to] - p[from]) ** 2 + (p[to + 2] - p[from + 2]) ** 2;

function doubled(values: Float64Array) {
  const larger = new Float64Array(values.length * 2);
  larger.set(values);
  return larger;
}

/**
 * The few triangles that reach over or under the bands of one path, band after band. Each is held in its band's frame,
 * and so are the places that are asked about, with the range of faces to look at.
 */
export class NearFaces {
  count = 0;
  readonly #sources: FaceSource[] = [];
  #corners = new Float64Array(STRIDE * 256);
  #ranges = new Float64Array(RANGE_STRIDE * 256);

  /** Keeps those of some triangles of a mesh that meet the band. */
  add(band: Band, mesh: Triangles, from: number, to: number, place: Placement, source: FaceSource): void {
    const { positions: p, indices } = mesh;
    const { minAlongM, maxAlongM, minAcrossM, maxAcrossM } = band;
    const cos = (place.cos * band.dx + place.sin * band.dz) * place.scale;
    const sin = (place.sin * band.dx - place.cos * band.dz) * place.scale;
    const alongM = band.along(place.x, place.z);
    const acrossM = band.across(place.x, place.z);
    for (let i = from; i < to; i += 3) {
      const a = indices[i] * 3;
      const b = indices[i + 1] * 3;
      const c = indices[i + 2] * 3;
      const az = acrossM + p[a] * sin + p[a + 2] * cos;
      const bz = acrossM + p[b] * sin + p[b + 2] * cos;
      const cz = acrossM + p[c] * sin + p[c + 2] * cos;
      if (az > maxAcrossM && bz > maxAcrossM && cz > maxAcrossM) continue;
      if (az < minAcrossM && bz < minAcrossM && cz < minAcrossM) continue;
      const ax = alongM + p[a] * cos - p[a + 2] * sin;
      const bx = alongM + p[b] * cos - p[b + 2] * sin;
      const cx = alongM + p[c] * cos - p[c + 2] * sin;
      if (ax > maxAlongM && bx > maxAlongM && cx > maxAlongM) continue;
      if (ax < minAlongM && bx < minAlongM && cx < minAlongM) continue;

      const at = this.#addFace(source) * STRIDE;
      const corners = this.#corners;
      corners[at] = ax;
      corners[at + 1] = place.y + p[a + 1] * place.scale;
      corners[at + 2] = az;
      corners[at + 3] = bx;
      corners[at + 4] = place.y + p[b + 1] * place.scale;
      corners[at + 5] = bz;
      corners[at + 6] = cx;
      corners[at + 7] = place.y + p[c + 1] * place.scale;
      corners[at + 8] = cz;
      this.#measure(this.count - 1);
    }
  }

  #addFace(source: FaceSource): number {
    if (this.count * STRIDE === this.#corners.length) {
      this.#corners = doubled(this.#corners);
      this.#ranges = doubled(this.#ranges);
    }
    this.#sources[this.count] = source;
    return this.count++;
  }

  #measure(face: number): void {
    const c = this.#corners;
    const ranges = this.#ranges;
    const at = face * STRIDE;
    const to = face * RANGE_STRIDE;
    ranges[to] = Math.min(c[at], c[at + 3], c[at + 6]) - CRACK_M;
    ranges[to + 1] = Math.max(c[at], c[at + 3], c[at + 6]) + CRACK_M;
    ranges[to + 2] = Math.min(c[at + 2], c[at + 5], c[at + 8]) - CRACK_M;
    ranges[to + 3] = Math.max(c[at + 2], c[at + 5], c[at + 8]) + CRACK_M;
    ranges[to + 4] = Math.max(c[at + 1], c[at + 4], c[at + 7]);
  }

  sourceOf(face: number): FaceSource {
    return this.#sources[face];
  }

  /**
   * A first look at a wheel's places, face by face as a rasterizer works. Nearly all of them have one face of road, and
   * nothing else but far below or under a high ceiling, which settles them. It leaves in doubt all where `fillColumn`
   * might find a fault.
   */
  findLoneFaces(from: number, to: number, path: WheelPath): void {
    const c = this.#corners;
    const ranges = this.#ranges;
    const { alongM, acrossM, laneYs, faces, heights, ceilingYs, roofYs } = path;
    for (let face = from, r = from * RANGE_STRIDE; face < to; face++, r += RANGE_STRIDE) {
      if (ranges[r + 2] > path.maxAcrossM || ranges[r + 3] < path.minAcrossM) continue;
      const at = face * STRIDE;
      const area = edgeWeight(c, at + 3, at + 6, c[at], c[at + 2]);
      const sign = area > 0 ? 1 : -1;
      if (area * sign < WALL_AREA / 2) continue;
      const { surface } = this.#sources[face];
      const isRoad = area > 0 && surface === 'road';
      const isCeiling = area < 0 || surface === 'prop';
      // No edge is longer than the two sides of the face's range together.
      const crack = -CRACK_M * (ranges[r + 1] - ranges[r] + ranges[r + 3] - ranges[r + 2]);
      // Each weight is a linear function of the place, which leaves only a length of the path to look at.
      const alongA = (c[at + 8] - c[at + 5]) * sign;
      const acrossA = (c[at + 3] - c[at + 6]) * sign;
      const baseA = edgeWeight(c, at + 3, at + 6, 0, 0) * sign;
      const alongB = (c[at + 2] - c[at + 8]) * sign;
      const acrossB = (c[at + 6] - c[at]) * sign;
      const baseB = edgeWeight(c, at + 6, at, 0, 0) * sign;
      path.select(ranges[r], ranges[r + 1]);
      path.narrow(alongA, acrossA, baseA - crack);
      path.narrow(alongB, acrossB, baseB - crack);
      path.narrow(-alongA - alongB, -acrossA - acrossB, area * sign - baseA - baseB - crack);
      if (path.leastM > path.mostM) continue;
      for (let i = path.firstSelected(), end = path.endOfSelected(); i < end; i++) {
        const weightA = baseA + alongA * alongM[i] + acrossA * acrossM[i];
        const weightB = baseB + alongB * alongM[i] + acrossB * acrossM[i];
        const weightC = area * sign - weightA - weightB;
        if (weightA < crack || weightB < crack || weightC < crack) continue;
        const y = (weightA * c[at + 1] + weightB * c[at + 4] + weightC * c[at + 7]) / (area * sign);
        const riseM = area * sign > SLIVER_AREA ? y - laneYs[i] : Number.NaN;
        const isInside = weightA > 0 && weightB > 0 && weightC > 0;
        if (riseM < -SURELY_BELOW_M) continue;
        if (!(riseM > SURELY_ABOVE_M)) {
          const isLone = isRoad && isInside && faces[i] === NO_FACE && !Number.isNaN(riseM);
          faces[i] = isLone ? face : IN_DOUBT;
          heights[i] = isLone ? y : Number.NaN;
        } else if (!isCeiling) roofYs[i] = Math.min(roofYs[i], y);
        else if (isInside) ceilingYs[i] = Math.min(ceilingYs[i], y);
      }
    }
    for (let i = 1; i < path.count; i++) if (roofYs[i] < ceilingYs[i] + ROUNDING_M) heights[i] = Number.NaN;
  }

  /** Marks each move that may cross the plane of a face near it, at `liftM` over the path's heights. */
  findCrossings(from: number, to: number, path: WheelPath, liftM: number): void {
    const c = this.#corners;
    const ranges = this.#ranges;
    const { alongM, acrossM, heights, mayHit } = path;
    let lowY = Infinity;
    for (let i = 0; i < path.count; i++) if (heights[i] < lowY) lowY = heights[i];
    for (let i = 1; i < path.count; i++) if (Number.isNaN(heights[i - 1] + heights[i])) mayHit[i] = 1;
    for (let face = from, r = from * RANGE_STRIDE; face < to; face++, r += RANGE_STRIDE) {
      if (ranges[r + 4] < lowY + liftM || ranges[r + 2] > path.maxAcrossM || ranges[r + 3] < path.minAcrossM) continue;
      const at = face * STRIDE;
      const [ux, uy, uz] = [c[at + 3] - c[at], c[at + 4] - c[at + 1], c[at + 5] - c[at + 2]];
      const [vx, vy, vz] = [c[at + 6] - c[at], c[at + 7] - c[at + 1], c[at + 8] - c[at + 2]];
      const [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
      const offset = nx * c[at] + ny * (c[at + 1] - liftM) + nz * c[at + 2];
      path.select(ranges[r], ranges[r + 1]);
      const first = path.firstSelected();
      const end = Math.min(path.count, path.endOfSelected() + 1);
      let before = nx * alongM[first - 1] + ny * heights[first - 1] + nz * acrossM[first - 1] - offset;
      for (let i = first; i < end; i++) {
        const after = nx * alongM[i] + ny * heights[i] + nz * acrossM[i] - offset;
        if (!(before * after > SURELY_APART)) mayHit[i] = 1;
        before = after;
      }
    }
  }

  /** The faces at the end of a move. `move` holds x, y, z of its start and then of its end. */
  fillColumn(from: number, to: number, move: Float64Array, column: Column): void {
    const c = this.#corners;
    const ranges = this.#ranges;
    const x = move[3];
    const z = move[5];
    column.count = 0;
    for (let face = from, r = from * RANGE_STRIDE; face < to; face++, r += RANGE_STRIDE) {
      if (x < ranges[r] || x > ranges[r + 1] || z < ranges[r + 2] || z > ranges[r + 3]) continue;
      const at = face * STRIDE;
      const weightA = edgeWeight(c, at + 3, at + 6, x, z);
      const weightB = edgeWeight(c, at + 6, at, x, z);
      const weightC = edgeWeight(c, at, at + 3, x, z);
      const area = weightA + weightB + weightC;
      const sign = area > 0 ? 1 : -1;
      // Each edge's weight over its length is how far inside it the point lies. Squared, that needs no root.
      const depthA = weightA * sign * Math.abs(weightA);
      const edgeA = edgeSquared(c, at + 3, at + 6);
      if (depthA < -CRACK_M2 * edgeA) continue;
      const depthB = weightB * sign * Math.abs(weightB);
      const edgeB = edgeSquared(c, at + 6, at);
      if (depthB < -CRACK_M2 * edgeB) continue;
      const depthC = weightC * sign * Math.abs(weightC);
      const edgeC = edgeSquared(c, at, at + 3);
      if (depthC < -CRACK_M2 * edgeC || area * sign < WALL_AREA) continue;
      const least = -MOST_OVERSHOOT * area * sign;
      if (weightA * sign < least || weightB * sign < least || weightC * sign < least) continue;
      const hit = column.count++;
      column.faces[hit] = face;
      column.sources[hit] = this.#sources[face];
      const y = (weightA * c[at + 1] + weightB * c[at + 4] + weightC * c[at + 7]) / area;
      // Past the tip of a steep sliver, its plane may dive far below any of its corners.
      const lowY = this.#sources[face].surface === 'road' ? y : Math.min(c[at + 1], c[at + 4], c[at + 7]);
      column.heights[hit] = Math.max(y, lowY);
      column.facesUp[hit] = area > 0;
      column.isInside[hit] =
        depthA > EDGE_BAND_M2 * edgeA && depthB > EDGE_BAND_M2 * edgeB && depthC > EDGE_BAND_M2 * edgeC;
    }
  }

  /** The height of a face's plane at a point, which may lie outside it. */
  planeY(face: number, x: number, z: number): number {
    const at = face * STRIDE;
    return planeHeight(this.#corners, at, at + 3, at + 6, x, z);
  }

  /** What a short move runs into, if anything. */
  obstacle(from: number, to: number, move: Float64Array): FaceSource | undefined {
    const ranges = this.#ranges;
    const lowY = Math.min(move[1], move[4]);
    const first = Math.min(move[0], move[3]);
    const last = Math.max(move[0], move[3]);
    for (let face = from, r = from * RANGE_STRIDE; face < to; face++, r += RANGE_STRIDE) {
      if (ranges[r + 4] < lowY || last < ranges[r] || first > ranges[r + 1]) continue;
      if (pierces(move, this.#corners, face * STRIDE)) return this.#sources[face];
    }
    return undefined;
  }
}

/** A move pierces a face if its ends lie on opposite sides of the plane, and it passes all three edges on one hand. */
function pierces(move: Float64Array, c: Float64Array, at: number): boolean {
  const ax = c[at] - move[0];
  const ay = c[at + 1] - move[1];
  const az = c[at + 2] - move[2];
  const bx = c[at + 3] - move[0];
  const by = c[at + 4] - move[1];
  const bz = c[at + 5] - move[2];
  const cx = c[at + 6] - move[0];
  const cy = c[at + 7] - move[1];
  const cz = c[at + 8] - move[2];
  const dx = move[3] - move[0];
  const dy = move[4] - move[1];
  const dz = move[5] - move[2];
  const handAb = dx * (ay * bz - az * by) + dy * (az * bx - ax * bz) + dz * (ax * by - ay * bx);
  const handBc = dx * (by * cz - bz * cy) + dy * (bz * cx - bx * cz) + dz * (bx * cy - by * cx);
  if (handAb * handBc < 0) return false;
  const handCa = dx * (cy * az - cz * ay) + dy * (cz * ax - cx * az) + dz * (cx * ay - cy * ax);
  if (handCa * handAb < 0 || handCa * handBc < 0) return false;
  const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
  const share = volume / (handAb + handBc + handCa);
  return share >= 0 && share <= 1;
}
