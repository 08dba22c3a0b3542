import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { distanceToSegment, simplify } from '../../../core/geometry/polyline.ts';
import { clamp, distance, type Point } from '../../../core/geometry/vector.ts';
import type { VillageStreet, Villages } from '../villages/village.ts';
import { ARM_M, type LinkLayout, type RoadLink } from './layout.ts';

/** The least distance between the edges of two roads that do not meet. */
const GAP_M = 12;
/** Within this of a neighbour's corridor a road pays more, so that two seldom run side by side. */
const SHUNNED_M = 110;
const SHUN_COST = 0.8;
const GATE_M = 36;
const STREET_TOLERANCE_M = 3;

/**
 * The places that are clearly nearer to one link than to any other, or to a village's street. No two corridors overlap, so links can be routed
 * in any order, each alone, and their roads still meet only at their nodes.
 */
export class LinkCorridor {
  readonly box: Box;
  readonly #marginM: number;
  readonly #own: Float64Array;
  readonly #others: Float64Array;

  constructor(layout: LinkLayout, link: RoadLink, marginM: number, villages?: Villages) {
    const spine = layout.spineOf(link);
    this.box = boxOf(spine, marginM);
    this.#marginM = marginM;
    this.#own = segmentsOf([spine]);
    const others = layout.linksNear(this.box, marginM + GAP_M + ARM_M).filter(({ id }) => id !== link.id);
    const streets = (villages?.within(grown(this.box, marginM + GAP_M)) ?? []).flatMap((village) => village.streets);
    // The link's own high street is in its way too, but for the last of it, from which it sets out.
    const lineOf = ({ points, link: own }: VillageStreet) =>
      own?.id === link.id ? points.filter((point) => distance(point, points[points.length - 1]) > GATE_M) : points;
    const lines = streets.map((street) => simplify(lineOf(street), STREET_TOLERANCE_M, distanceToSegment));
    this.#others = segmentsOf([...others.map((other) => layout.spineOf(other)), ...lines]);
  }

  /** The further cost of a metre of road at a place. It is `Infinity` outside the corridor. */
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
