import { append, flattened } from '../../../core/collections/group-by.ts';
import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { nearestShare, turnAt } from '../../../core/geometry/polyline.ts';
import { bearing, DEG, length2, lerp, type Point } from '../../../core/geometry/vector.ts';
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
  /** The extra room for a bend that is too tight to build, and so will swell. */
  swellM: number;
}

/** The gap between two carriageways, which leaves room for a curb on each. */
const GAP_M = 1.3;
/** Roads with this much to spare are watched too, so that none is pushed into a third. */
const WATCH_M = 3;
const PARALLEL_SINE = Math.sin(35 * DEG);
/** How fast each branch of a fork may leave their middle line. */
const FORK_SINE = Math.sin(6 * DEG);
/** The legs of a hairpin may lie this far apart for each metre of road between them. */
const HAIRPIN_OPENING = 0.3;
const HAIRPIN = { withinM: 8, leastRad: 110 * DEG, swellM: 3 };
/** A short road across two others may grow by this factor. */
const RUNG = { longestM: 25, sine: Math.sin(55 * DEG), stretch: 1.5 };
/** Nearer than this, there is no telling which road is on which side. */
const ON_TOP_M = 0.2;
/** Where more segments than this lie round one bead, the roads are too tangled for spreading to help. */
const MOST_SEGMENTS = 200;
const MOST_STEPS = 200;
const SEGMENTS_A_PIECE = 6;

const fullApartM = (a: Strand, b: Strand) => (a.widthM + b.widthM) / 2 + GAP_M;
const lengthOf = ({ alongM }: Strand) => alongM[alongM.length - 1];
const endsOf = ({ points }: Strand) => [points[0], points[points.length - 1]];

/** How much farther apart the two should lie; negative where there is room to spare. */
export const shortfallM = ({ strand, other, apartM, mostApartM, swellM }: Neighbour) =>
  Math.min(fullApartM(strand, other), mostApartM) + swellM - apartM;

/** Whether a road turns very sharply round a bead. */
function isInHairpin({ points, alongM }: Strand, i: number): boolean {
  let turnRad = 0;
  for (const way of [-1, 1]) {
    for (
      let k = way < 0 ? i : i + 1;
      k > 0 && k < points.length - 1 && Math.abs(alongM[k] - alongM[i]) < HAIRPIN.withinM;
      k += way
    )
      turnRad += turnAt(points[k - 1], points[k], points[k + 1]);
  }
  return Math.abs(turnRad) > HAIRPIN.leastRad;
}

/** A few segments of a strand, which are sought as one. */
interface Piece {
  strand: Strand;
  first: number;
  end: number;
  box: Box;
}

function piecesOf(strand: Strand): Piece[] {
  const pieces: Piece[] = [];
  for (let first = 0; first < strand.points.length - 1; first += SEGMENTS_A_PIECE) {
    const end = Math.min(first + SEGMENTS_A_PIECE, strand.points.length - 1);
    pieces.push({ strand, first, end, box: boxOf(strand.points.slice(first, end + 1), strand.widthM / 2) });
  }
  return pieces;
}

const isBeyond = (a: number, b: number, limit: number) => (a > limit && b > limit) || (a < -limit && b < -limit);

/** Finds which roads run alongside each other, and how far apart their junctions let them be. */
class Search {
  readonly #strandsAt = new Map<Bead, Strand[]>();
  readonly #pieces: BoxIndex<Piece>;

  constructor(strands: readonly Strand[]) {
    for (const strand of strands) for (const end of endsOf(strand)) append(this.#strandsAt, end, strand);
    this.#pieces = new BoxIndex(flattened(strands, piecesOf), ({ box }) => box);
  }

  get pieces(): readonly Piece[] {
    return this.#pieces.items;
  }

  /** The neighbours of the beads that start a piece's segments, and of its strand's last. */
  beside({ strand, first, end, box }: Piece): Neighbour[] {
    const reachM = strand.widthM / 2 + GAP_M + WATCH_M;
    const near = this.#pieces.within(grown(box, reachM));
    const found: Neighbour[] = [];
    for (let i = first; i < (end === strand.points.length - 1 ? end + 1 : end); i++)
      this.#addBeside(strand, i, reachM, near, found);
    return found;
  }

  #addBeside(strand: Strand, i: number, reachM: number, near: readonly Piece[], found: Neighbour[]): void {
    const bead = strand.points[i];
    const before = Math.max(i - 1, 0);
    const after = Math.min(i + 1, strand.points.length - 1);
    const aheadX = strand.points[after].x - strand.points[before].x;
    const aheadZ = strand.points[after].z - strand.points[before].z;
    const nearest: Neighbour[] = [];
    let segments = 0;
    for (const { strand: other, first, end, box } of near) {
      if (
        isBeyond(box.minX - bead.x, box.maxX - bead.x, reachM) ||
        isBeyond(box.minZ - bead.z, box.maxZ - bead.z, reachM)
      )
        continue;
      const withinM = reachM + other.widthM / 2;
      for (let index = first; index < end; index++) {
        const a = other.points[index];
        const b = other.points[index + 1];
        if (isBeyond(a.x - bead.x, b.x - bead.x, withinM) || isBeyond(a.z - bead.z, b.z - bead.z, withinM)) continue;
        if (++segments > MOST_SEGMENTS) return;
        const share = nearestShare(a, b, bead);
        const dx = bead.x - lerp(a.x, b.x, share);
        const dz = bead.z - lerp(a.z, b.z, share);
        const apartM = length2(dx, dz);
        const fullM = fullApartM(strand, other);
        if (apartM < ON_TOP_M || apartM > fullM + WATCH_M) continue;
        if (Math.abs(dx * aheadX + dz * aheadZ) > PARALLEL_SINE * apartM * length2(aheadX, aheadZ)) continue;
        const known = nearest.findIndex((neighbour) => neighbour.other === other);
        if (known >= 0 && apartM >= nearest[known].apartM) continue;
        const headingRad = bearing(strand.points[before], strand.points[after]);
        const isAbreast = Math.abs(Math.cos(Math.atan2(dx, -dz) - headingRad)) < PARALLEL_SINE;
        if (!isAbreast || Math.abs(Math.sin(bearing(a, b) - headingRad)) > PARALLEL_SINE) continue;
        const otherM = lerp(other.alongM[index], other.alongM[index + 1], share);
        const isStacked = other.level !== strand.level && apartM < fullM / 2;
        const mostApartM = isStacked ? 0 : this.#opening(strand, strand.alongM[i], other, otherM, headingRad);
        const away = { x: dx / apartM, z: dz / apartM };
        const lengthM = (strand.alongM[after] - strand.alongM[before]) / 2;
        nearest[known < 0 ? nearest.length : known] = {
          strand,
          bead,
          other,
          a,
          b,
          share,
          apartM,
          away,
          lengthM,
          mostApartM,
          swellM: other !== strand && mostApartM > fullM / 2 && isInHairpin(strand, i) ? HAIRPIN.swellM : 0,
        };
      }
    }
    for (const neighbour of nearest) if (neighbour.mostApartM > 0) found.push(neighbour);
  }

  /** How wide the two roads can open on the shortest drive from one place to the other. */
  #opening(strand: Strand, atM: number, other: Strand, otherM: number, headingRad: number): number {
    let leastM =
      strand === other
        ? Math.min(Math.abs(atM - otherM) * HAIRPIN_OPENING, fullApartM(strand, other))
        : fullApartM(strand, other);
    const open = [
      { node: strand.points[0], openedM: atM * FORK_SINE },
      { node: strand.points[strand.points.length - 1], openedM: (lengthOf(strand) - atM) * FORK_SINE },
    ];
    if (open[0].openedM >= leastM && open[1].openedM >= leastM) return leastM;
    const reached = new Map<Bead, number>();
    for (let step = 0; step < Math.min(open.length, MOST_STEPS); step++) {
      const { node, openedM } = open[step];
      if (openedM >= leastM || openedM >= (reached.get(node) ?? Infinity)) continue;
      reached.set(node, openedM);
      for (const next of this.#strandsAt.get(node) ?? []) {
        const from = next.points[0];
        const to = next.points[next.points.length - 1];
        if (next === other && from === node) leastM = Math.min(leastM, openedM + otherM * FORK_SINE);
        if (next === other && to === node) leastM = Math.min(leastM, openedM + (lengthOf(other) - otherM) * FORK_SINE);
        const isRung = lengthOf(next) < RUNG.longestM && Math.abs(Math.sin(bearing(from, to) - headingRad)) > RUNG.sine;
        open.push({
          node: from === node ? to : from,
          openedM: openedM + lengthOf(next) * (isRung ? RUNG.stretch : FORK_SINE),
        });
      }
    }
    return leastM;
  }
}

export function neighboursAmong(strands: readonly Strand[]): Neighbour[] {
  const search = new Search(strands);
  return flattened(search.pieces, (piece) => search.beside(piece));
}
