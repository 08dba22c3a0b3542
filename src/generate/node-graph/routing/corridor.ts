import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { clamp, type Point } from '../../../core/geometry/vector.ts';
import { ARM_M, type Layout, type Link } from './layout.ts';

/** The least distance between the edges of two roads that do not meet. */
const GAP_M = 12;
/** Within this of a neighbour's corridor a road pays more, so that two seldom run side by side. */
const SHUNNED_M = 110;
const SHUN_COST = 0.8;

/**
 * The places that are clearly nearer to one link than to any other. No two corridors overlap, so links can be routed
 * in any order, each alone, and their roads still meet only at their sites.
 */
export class Corridor {
  readonly box: Box;
  readonly #marginM: number;
  readonly #own: Float64Array;
  readonly #others: Float64Array;

  constructor(layout: Layout, link: Link, marginM: number) {
    const spine = layout.spineOf(link);
    this.box = boxOf(spine, marginM);
    this.#marginM = marginM;
    this.#own = segmentsOf([spine]);
    const others = layout.linksNear(this.box, marginM + GAP_M + ARM_M).filter(({ id }) => id !== link.id);
    this.#others = segmentsOf(others.map((other) => layout.spineOf(other)));
  }

  /** `Infinity` outside. */
  costAt(x: number, z: number): number {
    const ownM = distanceTo(this.#own, x, z);
    if (ownM > this.#marginM) return Infinity;
    const roomM = distanceTo(this.#others, x, z) - ownM - GAP_M;
    return roomM < 0 ? Infinity : SHUN_COST * Math.max(0, 1 - roomM / SHUNNED_M) ** 2;
  }

  /** How far a place is from the corridor's edge, at least. */
  clearanceAt(x: number, z: number): number {
    const ownM = distanceTo(this.#own, x, z);
    return Math.min(this.#marginM - ownM, (distanceTo(this.#others, x, z) - ownM - GAP_M) / 2);
  }
}

/** The start, the step to the end, and 1 over the squared length of each. */
const segmentsOf = (lines: Point[][]) =>
  Float64Array.from(
    lines.flatMap((line) =>
      line.slice(1).flatMap((to, i) => {
        const [dx, dz] = [to.x - line[i].x, to.z - line[i].z];
        return [line[i].x, line[i].z, dx, dz, 1 / (dx * dx + dz * dz || 1)];
      }),
    ),
  );

function distanceTo(segments: Float64Array, x: number, z: number): number {
  let least = Infinity;
  for (let i = 0; i < segments.length; i += 5) {
    const eastM = x - segments[i];
    const southM = z - segments[i + 1];
    const reach = (eastM * segments[i + 2] + southM * segments[i + 3]) * segments[i + 4];
    const share = clamp(reach, 0, 1);
    const dx = eastM - share * segments[i + 2];
    const dz = southM - share * segments[i + 3];
    const squared = dx * dx + dz * dz;
    if (squared < least) least = squared;
  }
  return Math.sqrt(least);
}
