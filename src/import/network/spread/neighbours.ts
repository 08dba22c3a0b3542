import { append } from '../../../core/collections/group-by.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { between, nearestShare } from '../../../core/geometry/polyline.ts';
import { bearing, DEG, distance, lerp, type Point } from '../../../core/geometry/vector.ts';
import type { Bead, Strand } from './strands.ts';

/** A bead, and the place beside it on a road that runs alongside. */
export interface Neighbour {
  strand: Strand;
  bead: Bead;
  other: Strand;
  /** The place lies this share of the way from `a` to `b`. */
  a: Bead;
  b: Bead;
  share: number;
  apartM: number;
  /** A unit vector from that place to the bead. */
  away: Point;
  /** The length of road that the bead stands for. */
  lengthM: number;
  /** How far apart the two can be, given where they meet. */
  mostApartM: number;
}

/** The gap between two carriageways, which leaves room for a curb on each. */
const GAP_M = 1.3;
/** Roads with this much to spare are watched too, so that none is pushed into a third. */
const WATCH_M = 3;
const PARALLEL_SINE = Math.sin(35 * DEG);
/** How fast each branch of a fork may leave their middle line. */
const FORK_SINE = Math.sin(6 * DEG);
/** A short road across two others may grow by this factor. */
const RUNG = { longestM: 25, sine: Math.sin(55 * DEG), stretch: 1.5 };
/** Nearer than this, there is no telling which road is on which side. */
const ON_TOP_M = 0.2;
/** Where more segments than this lie round one bead, the roads are too tangled for spreading to help. */
const MOST_SEGMENTS = 200;
const MOST_STEPS = 200;

const fullApartM = (a: Strand, b: Strand) => (a.widthM + b.widthM) / 2 + GAP_M;
const lengthOf = ({ alongM }: Strand) => alongM[alongM.length - 1];
const endsOf = ({ points }: Strand) => [points[0], points[points.length - 1]];

/** How much farther apart the two should lie; negative where there is room to spare. */
export const shortfallM = ({ strand, other, apartM, mostApartM }: Neighbour) =>
  Math.min(fullApartM(strand, other), mostApartM) - apartM;

/** Finds which roads run alongside each other, and how far apart their junctions let them be. */
class Search {
  readonly #strandsAt = new Map<Bead, Strand[]>();
  readonly #segments: BoxIndex<{ other: Strand; index: number }>;

  constructor(strands: readonly Strand[]) {
    for (const strand of strands) for (const end of endsOf(strand)) append(this.#strandsAt, end, strand);
    const segments = strands.flatMap((other) => other.points.slice(1).map((_, index) => ({ other, index })));
    this.#segments = new BoxIndex(segments, ({ other, index }) =>
      boxOf(other.points.slice(index, index + 2), other.widthM / 2),
    );
  }

  beside(strand: Strand, i: number): Neighbour[] {
    const bead = strand.points[i];
    const near = this.#segments.near(bead.x, bead.z, strand.widthM / 2 + GAP_M + WATCH_M);
    if (near.length > MOST_SEGMENTS) return [];
    const [before, after] = [Math.max(i - 1, 0), Math.min(i + 1, strand.points.length - 1)];
    const headingRad = bearing(strand.points[before], strand.points[after]);
    const lengthM = (strand.alongM[after] - strand.alongM[before]) / 2;
    const nearest = new Map<Strand, Neighbour>();
    for (const { other, index } of near) {
      const [a, b] = [other.points[index], other.points[index + 1]];
      const share = nearestShare(a, b, bead);
      const foot = between(a, b, share);
      const apartM = distance(foot, bead);
      const fullM = fullApartM(strand, other);
      if (apartM < ON_TOP_M || apartM > fullM + WATCH_M || apartM >= (nearest.get(other)?.apartM ?? Infinity)) continue;
      const isAbreast = Math.abs(Math.cos(bearing(foot, bead) - headingRad)) < PARALLEL_SINE;
      if (!isAbreast || Math.abs(Math.sin(bearing(a, b) - headingRad)) > PARALLEL_SINE) continue;
      const otherM = lerp(other.alongM[index], other.alongM[index + 1], share);
      const isStacked = other.level !== strand.level && apartM < fullM / 2;
      const mostApartM = isStacked ? 0 : this.#opening(strand, strand.alongM[i], other, otherM, headingRad);
      const away = { x: (bead.x - foot.x) / apartM, z: (bead.z - foot.z) / apartM };
      nearest.set(other, { strand, bead, other, a, b, share, apartM, away, lengthM, mostApartM });
    }
    return [...nearest.values()].filter(({ mostApartM }) => mostApartM > 0);
  }

  /** How wide the two roads can open on the shortest drive from one place to the other. */
  #opening(strand: Strand, atM: number, other: Strand, otherM: number, headingRad: number): number {
    let leastM =
      strand === other
        ? Math.min(Math.abs(atM - otherM) * FORK_SINE, fullApartM(strand, other))
        : fullApartM(strand, other);
    const [first, last] = endsOf(strand);
    const open: [Bead, number][] = [
      [first, atM * FORK_SINE],
      [last, (lengthOf(strand) - atM) * FORK_SINE],
    ];
    const reached = new Map<Bead, number>();
    for (let step = 0; step < Math.min(open.length, MOST_STEPS); step++) {
      const [node, openedM] = open[step];
      if (openedM >= Math.min(leastM, reached.get(node) ?? Infinity)) continue;
      reached.set(node, openedM);
      for (const next of this.#strandsAt.get(node) ?? []) {
        const [from, to] = endsOf(next);
        if (next === other && from === node) leastM = Math.min(leastM, openedM + otherM * FORK_SINE);
        if (next === other && to === node) leastM = Math.min(leastM, openedM + (lengthOf(other) - otherM) * FORK_SINE);
        const isRung = lengthOf(next) < RUNG.longestM && Math.abs(Math.sin(bearing(from, to) - headingRad)) > RUNG.sine;
        open.push([from === node ? to : from, openedM + lengthOf(next) * (isRung ? RUNG.stretch : FORK_SINE)]);
      }
    }
    return leastM;
  }
}

export function neighboursAmong(strands: readonly Strand[]): Neighbour[] {
  const search = new Search(strands);
  return strands.flatMap((strand) => strand.points.flatMap((_, i) => search.beside(strand, i)));
}
