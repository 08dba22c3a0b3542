import { grown } from '../../../../core/geometry/box-index.ts';
import {
  type Box,
  boxesMeet,
  boxLoop,
  boxOf,
  clippedLoop,
  middleOf,
  overlapOf,
} from '../../../../core/geometry/loops.ts';
import type { Loop } from '../../../../core/geometry/polygons.ts';
import { distance, type Point } from '../../../../core/geometry/vector.ts';
import type { NodeContext } from '../../define-node.ts';
import type { GraphPoint, Points } from '../../ports.ts';

/** A point's Voronoi cell, and its neighbours. */
interface VoronoiCell {
  /** The box round the places to which it is the nearest point. */
  cell: Box;
  /** The points whose cells touch its own. */
  adjoining: GraphPoint[];
  /** Those with no third point in the circle between the two (the Gabriel graph), nearest first. */
  near: { point: GraphPoint; isNeeded: boolean }[];
}

const USUAL_SPACING_M = 500;
/** Among points without end, a search must give up somewhere: past the shore of an endless sea there is no one to find. */
const MOST_SPACINGS = 48;
/** Points placed by hand may lie thickly, so their search starts near. It finds the same wherever it starts. */
const LEAST_REACH_M = 16;
const BYTES_PER_POINT = 150;
const ROUNDING = 1e-9;

const squared = (a: Point, b: Point) => (a.x - b.x) ** 2 + (a.z - b.z) ** 2;

/** Finds the neighbours of points by searching ever farther, until no farther point could be one. */
export class NeighbourSearch {
  readonly #points: Points;
  readonly #memo: NodeContext['memo'];
  readonly #firstReachM: number;
  readonly #farthestM: number;

  constructor(points: Points, { memo, refuse }: NodeContext) {
    const { extent, spacingM = USUAL_SPACING_M } = points;
    if (!extent && !points.spacingM) {
      // Along a hedge, a point's search must pass thousands of others before it finds one across the field.
      refuse('It cannot join points that lie in endless rows or hedges.', 'Give it those of "scatter" or "points".');
    }
    this.#points = points;
    this.#memo = memo;
    this.#firstReachM = points.spacingM ? 2 * spacingM : LEAST_REACH_M;
    this.#farthestM = extent
      ? Math.hypot(extent.maxX - extent.minX, extent.maxZ - extent.minZ) + 1
      : MOST_SPACINGS * spacingM;
  }

  /** The points that are the nearest to some place in a box. Every line between near points lies in their two cells. */
  owning(box: Box): GraphPoint[] {
    const { extent } = this.#points;
    if (extent && !boxesMeet(box, extent)) return [];
    const middle = middleOf(extent ? overlapOf(box, extent) : box);
    const farthestM = this.#farthestM + distance(middle, { x: box.minX, z: box.minZ });
    let around: GraphPoint[] = [];
    for (let reachM = this.#firstReachM / 2; around.length === 0 && reachM < 2 * farthestM; reachM *= 2) {
      around = this.#around(middle, reachM);
    }
    const found = new Map(around.slice(0, 1).map((point) => [point.id, point]));
    const owners: GraphPoint[] = [];
    for (const point of found.values()) {
      const { cell, adjoining } = this.of(point);
      if (!boxesMeet(cell, box)) continue;
      owners.push(point);
      for (const other of adjoining) found.set(other.id, other);
    }
    return owners;
  }

  of(point: GraphPoint): VoronoiCell {
    const bytesOf = ({ adjoining }: VoronoiCell) => BYTES_PER_POINT * (adjoining.length + 2);
    return this.#memo(`around ${point.id}`, () => this.#search(point), bytesOf);
  }

  #search(point: GraphPoint): VoronoiCell {
    for (let reachM = Math.min(this.#firstReachM, this.#farthestM); ; ) {
      const others = this.#around(point, reachM).filter((other) => other.id !== point.id);
      let cell: Loop = boxLoop(grown(boxOf([point]), this.#farthestM));
      let cornerM = Infinity;
      const adjoining: GraphPoint[] = [];
      for (const other of others) {
        if (distance(point, other) > 2 * cornerM) break;
        cell = clippedLoop(cell, (corner) => squared(corner, other) - squared(corner, point));
        cornerM = Math.max(...cell.map((corner) => distance(point, corner)));
        adjoining.push(other);
      }
      if (reachM < this.#farthestM && 2 * cornerM > reachM) {
        reachM = Math.min(this.#farthestM, 2 * reachM, 2.01 * cornerM);
        continue;
      }
      const touches = (other: Point) => cell.some((corner) => squared(corner, other) < squared(corner, point) * 1.0001);
      const touching = adjoining.filter(touches);
      return { cell: boxOf(cell, 1), adjoining: touching, near: nearOf(point, touching, adjoining) };
    }
  }

  /** The points within reach, nearest first. Of points in one place, only the first counts. */
  #around(centre: Point, reachM: number): GraphPoint[] {
    const { extent } = this.#points;
    const box = grown(boxOf([centre]), reachM + 1);
    const places = new Map<string, GraphPoint>();
    for (const point of this.#points.within(extent ? overlapOf(box, extent) : box)) {
      const place = `${point.x} ${point.z}`;
      if (distance(centre, point) <= reachM && !places.has(place)) places.set(place, point);
    }
    return [...places.values()].sort((a, b) => squared(a, centre) - squared(b, centre));
  }
}

/** A line is needed if no third point is nearer to both its ends than they are to each other. Those lines join all. */
function nearOf(point: Point, candidates: GraphPoint[], all: GraphPoint[]): VoronoiCell['near'] {
  return candidates.flatMap((other) => {
    const gap = squared(point, other);
    const thirds = all
      .filter((third) => third !== other)
      .map((third) => [squared(third, point), squared(third, other)]);
    if (thirds.some(([a, b]) => a + b <= gap * (1 + ROUNDING) && Math.max(a, b) < gap)) return [];
    return { point: other, isNeeded: !thirds.some(([a, b]) => Math.max(a, b) < gap) };
  });
}
