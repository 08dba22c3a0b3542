import { flattened, listOf } from '../../core/collections/group-by.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { chordsAlong } from '../../core/geometry/curves/chords.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { DEG, eastOf, length2, northOf, type Point, scratchPose, shifted } from '../../core/geometry/vector.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { byId } from '../plan/run-plan.ts';
import { type Arm, alongArm, armPose, hasBulb, type Reach, type Run } from '../run.ts';
import { discAt } from './footprints.ts';
import { subdivided } from './stations.ts';

/** A short, convex piece of a road's footprint. */
export interface Quad extends Reach {
  /** Counts along the run. */
  index: number;
  /** The first of its corners. */
  corner: Point;
  /** The id of the junction that has this part of the run. */
  junction: string | undefined;
}

export type QuadPair = readonly [Quad, Quad];

const LONGEST_M = 6;
/** Footprints that come this near count as touching. */
const TOUCH_M = 0.08;
/** The quads of a stored path keep clear of its mouths, and are about as wide as a lane. */
const LINK_INSET_M = 0.8;
const LINK_HALF_WIDTH_M = 1.75;
/** So many quads in a row are sought as one. */
const QUADS_A_GROUP = 8;

/** A quad is these numbers in a row, and then x and z of each corner, counter-clockwise seen from above. */
const [FROM, TO, MIN_X, MIN_Z, MAX_X, MAX_Z, CORNERS] = [0, 1, 2, 3, 4, 5, 6];

const place = scratchPose();

/** The quads of one run. A city has some 100,000, and few touch anything, so each is an object only once it is asked for. */
export class RunQuads {
  readonly run: Run;
  readonly #numbers: number[] = [];
  readonly #starts = [0];
  readonly #junctions: (string | undefined)[] = [];
  /** The quads of stored paths come last. */
  readonly #firstOfLinks: number;
  readonly #made = new Map<number, Quad>();

  constructor(run: Run) {
    this.run = run;
    const [start, end] = run.arms;
    this.#addBulb(start);
    this.#addAlong(0, start.setbackM, start.junction);
    this.#addAlong(start.setbackM, run.lengthM - end.setbackM, undefined);
    this.#addAlong(run.lengthM - end.setbackM, run.lengthM, end.junction);
    this.#addBulb(end);
    this.#firstOfLinks = this.count;
    for (const arm of run.arms) this.#addLinks(arm);
  }

  get count(): number {
    return this.#junctions.length;
  }

  at(index: number): Quad {
    const at = this.#starts[index];
    const quad = this.#made.get(index) ?? {
      run: this.run,
      fromM: this.#numbers[at + FROM],
      toM: this.#numbers[at + TO],
      index,
      corner: { x: this.#numbers[at + CORNERS], z: this.#numbers[at + CORNERS + 1] },
      junction: this.#junctions[index],
    };
    this.#made.set(index, quad);
    return quad;
  }

  /** The box round the quads from `first` up to `end`. */
  boxOf(first: number, end: number): Box {
    const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
    for (let index = first; index < end; index++) {
      const at = this.#starts[index];
      box.minX = Math.min(box.minX, this.#numbers[at + MIN_X]);
      box.minZ = Math.min(box.minZ, this.#numbers[at + MIN_Z]);
      box.maxX = Math.max(box.maxX, this.#numbers[at + MAX_X]);
      box.maxZ = Math.max(box.maxZ, this.#numbers[at + MAX_Z]);
    }
    return box;
  }

  /** The quads whose boxes meet this one. */
  within({ minX, minZ, maxX, maxZ }: Box): Quad[] {
    const found: Quad[] = [];
    const numbers = this.#numbers;
    for (let index = 0; index < this.count; index++) {
      const at = this.#starts[index];
      if (numbers[at + MIN_X] > maxX || numbers[at + MAX_X] < minX) continue;
      if (numbers[at + MIN_Z] <= maxZ && numbers[at + MAX_Z] >= minZ) found.push(this.at(index));
    }
    return found;
  }

  /** The first of some points that a quad touches. */
  firstTouched({ index }: Quad, points: readonly Point[]): Point | undefined {
    const xz = [NaN, NaN];
    return points.find(({ x, z }) => {
      xz[0] = x;
      xz[1] = z;
      return !this.#isApart(index, xz, 0, 2);
    });
  }

  /** Whether a quad touches one of `other`, which is no neighbour of it. On one run, that must be the later. */
  touches(index: number, other: RunQuads, otherIndex: number): boolean {
    const own = this.#numbers;
    const theirs = other.#numbers;
    const a = this.#starts[index];
    const b = other.#starts[otherIndex];
    return (
      own[a + MIN_X] - TOUCH_M <= theirs[b + MAX_X] &&
      own[a + MAX_X] + TOUCH_M >= theirs[b + MIN_X] &&
      own[a + MIN_Z] - TOUCH_M <= theirs[b + MAX_Z] &&
      own[a + MAX_Z] + TOUCH_M >= theirs[b + MIN_Z] &&
      !(
        (index >= this.#firstOfLinks || otherIndex >= other.#firstOfLinks) &&
        this.#junctions[index] === other.#junctions[otherIndex]
      ) &&
      !(other === this && this.#areNeighbours(index, otherIndex)) &&
      !this.#isApart(index, theirs, b + CORNERS, other.#starts[otherIndex + 1]) &&
      !other.#isApart(otherIndex, own, a + CORNERS, this.#starts[index + 1])
    );
  }

  #areNeighbours(index: number, later: number): boolean {
    const { isClosed, lengthM, arms } = this.run;
    const numbers = this.#numbers;
    const a = this.#starts[index];
    const b = this.#starts[later];
    if (later >= this.#firstOfLinks) return Math.abs(numbers[b + FROM] - numbers[a + FROM]) < LONGEST_M + 4;
    if (numbers[b + FROM] - numbers[a + TO] < 3) return true;
    if (isClosed && numbers[a + FROM] + lengthM - numbers[b + TO] < 3) return true;
    const junction = this.#junctions[index];
    if (junction === undefined || junction !== this.#junctions[later]) return false;
    return arms.some((arm) => arm.node.degree === 1 && arm.junction === junction);
  }

  /** Whether an edge of a quad has all of some points outside it. */
  #isApart(index: number, xz: readonly number[], first: number, end: number): boolean {
    const numbers = this.#numbers;
    const last = this.#starts[index + 1] - 2;
    for (let to = this.#starts[index] + CORNERS, from = last; to <= last; from = to, to += 2) {
      const dx = numbers[to] - numbers[from];
      const dz = numbers[to + 1] - numbers[from + 1];
      const leastM2 = TOUCH_M * length2(dx, dz);
      let k = first;
      while (k < end && dx * (xz[k + 1] - numbers[from + 1]) - dz * (xz[k] - numbers[from]) > leastM2) k += 2;
      if (k === end) return true;
    }
    return false;
  }

  #addBulb(arm: Arm): void {
    if (!hasBulb(arm)) return;
    const disc = discAt(armPose(arm, 0), bulbRadiusM(arm) + TOUCH_M, 20 * DEG);
    const corners = flattened(disc, ({ x, z }) => [x, z]);
    this.#add(alongArm(arm, 0), alongArm(arm, 0), arm.junction, corners);
  }

  /** They all count as lying at the end of the run. */
  #addLinks(arm: Arm): void {
    for (const link of arm.links ?? []) {
      const path = Path.from(link.path);
      if (path.lengthM < 3 * LINK_INSET_M) continue;
      const stationsM = chordsAlong(
        path,
        LINK_INSET_M,
        path.lengthM - LINK_INSET_M,
        TOUCH_M,
        LINK_HALF_WIDTH_M,
        20 * DEG,
      );
      const poses = subdivided(stationsM, 2 * LONGEST_M).map((alongM) => path.at(alongM));
      for (let i = 1; i < poses.length; i++) {
        const corners = [
          [i - 1, -1],
          [i - 1, 1],
          [i, 1],
          [i, -1],
        ].map(([at, side]) => shifted(poses[at], 0, side * LINK_HALF_WIDTH_M));
        this.#add(
          alongArm(arm, 0),
          alongArm(arm, 0),
          arm.junction,
          flattened(corners, ({ x, z }) => [x, z]),
        );
      }
    }
  }

  #addAlong(fromM: number, toM: number, junction: string | undefined): void {
    if (toM - fromM < 1e-6) return;
    const { run } = this;
    const stationsM = subdivided(run.path.stations(fromM, toM, TOUCH_M / 2, 5, 20 * DEG), LONGEST_M);
    // Left and right of the last cross-section, and then right and left of the next.
    const corners = listOf(8, () => NaN);
    for (let i = 0; i < stationsM.length; i++) {
      const halfWidthM = run.halfWidthAt(stationsM[i]);
      run.poseAt(stationsM[i], run.shiftAt(stationsM[i]), place);
      const acrossX = northOf(place.headingRad) * halfWidthM;
      const acrossZ = eastOf(place.headingRad) * halfWidthM;
      corners[0] = corners[6];
      corners[1] = corners[7];
      corners[2] = corners[4];
      corners[3] = corners[5];
      corners[4] = place.x + acrossX;
      corners[5] = place.z + acrossZ;
      corners[6] = place.x - acrossX;
      corners[7] = place.z - acrossZ;
      if (i > 0) this.#add(stationsM[i - 1], stationsM[i], junction, corners);
    }
  }

  #add(fromM: number, toM: number, junction: string | undefined, corners: readonly number[]): void {
    const numbers = this.#numbers;
    const at = numbers.length;
    numbers.push(fromM, toM, Infinity, Infinity, -Infinity, -Infinity);
    for (let i = 0; i < corners.length; i++) {
      numbers.push(corners[i]);
      numbers[at + MIN_X + (i & 1)] = Math.min(numbers[at + MIN_X + (i & 1)], corners[i]);
      numbers[at + MAX_X + (i & 1)] = Math.max(numbers[at + MAX_X + (i & 1)], corners[i]);
    }
    this.#starts.push(numbers.length);
    this.#junctions.push(junction);
  }
}

function groupsOf(run: Run) {
  const quads = new RunQuads(run);
  return listOf(Math.ceil(quads.count / QUADS_A_GROUP), (group) => {
    const first = group * QUADS_A_GROUP;
    const end = Math.min(first + QUADS_A_GROUP, quads.count);
    return { quads, first, end, box: quads.boxOf(first, end) };
  });
}

/** All pairs of quads that touch, but for neighbours along a run. The first of a pair comes first in the network. */
export function overlappingQuads(runs: readonly Run[]): QuadPair[] {
  const index = new BoxIndex(flattened(runs, groupsOf), ({ box }) => box);
  const pairs: QuadPair[] = [];
  for (const { quads, first, end, box } of index.items) {
    const near = index.within(grown(box, TOUCH_M), (other) => byId(other.quads.run, quads.run) >= 0);
    for (let a = first; a < end; a++) {
      for (const other of near) {
        for (let b = other.quads === quads ? Math.max(other.first, a + 1) : other.first; b < other.end; b++) {
          if (quads.touches(a, other.quads, b)) pairs.push([quads.at(a), other.quads.at(b)]);
        }
      }
    }
  }
  return pairs;
}
