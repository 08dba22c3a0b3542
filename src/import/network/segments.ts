import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_CROSSINGS, MAX_SEGMENT_TESTS } from '../common/limits.ts';

/** The step from point `index` of a line to the next. */
export interface LineSegment<L, P> {
  line: L;
  index: number;
  a: P;
  b: P;
}

/** A place on a segment, as the share of the way along it. */
export interface SegmentPoint<L, P> {
  segment: LineSegment<L, P>;
  share: number;
}

/** Searches that find no more than this are not counted against the limit, so it does not bound a network's size. */
const USUAL_NEIGHBOURS = 16;

const tangled = () =>
  new InputError({
    cause: `The lines are too tangled: the limit is ${MAX_CROSSINGS.toLocaleString('en')} crossings, or ${MAX_SEGMENT_TESTS.toLocaleString('en')} pairs of segments that lie close.`,
    cure: 'Check that the points of each line are in order, and remove copies of lines.',
  });

/** The segments of some lines, by place. */
export class SegmentIndex<P extends Point, L extends { points: readonly P[] }> {
  readonly #segments: LineSegment<L, P>[];
  readonly #boxes: BoxIndex<number>;
  #tests = 0;

  constructor(lines: readonly L[]) {
    this.#segments = lines.flatMap((line) =>
      line.points.slice(1).map((b, index) => ({ line, index, a: line.points[index], b })),
    );
    this.#boxes = new BoxIndex([...this.#segments.keys()], (i) => boxOf([this.#segments[i].a, this.#segments[i].b]));
  }

  /** The segments whose boxes come within reach of the point, in the order of the lines. */
  near(point: Point, reachM: number): LineSegment<L, P>[] {
    return this.#search(point, point, reachM).map((i) => this.#segments[i]);
  }

  /** Where two segments that share no point cross or touch. The earlier segment comes first. */
  crossings(): [SegmentPoint<L, P>, SegmentPoint<L, P>][] {
    const found: [SegmentPoint<L, P>, SegmentPoint<L, P>][] = [];
    for (const [i, first] of this.#segments.entries()) {
      for (const j of this.#search(first.a, first.b, 0)) {
        const second = this.#segments[j];
        if (j <= i || first.a === second.a || first.a === second.b || first.b === second.a || first.b === second.b)
          continue;
        const shares = crossing(first.a, first.b, second.a, second.b);
        if (shares)
          found.push([
            { segment: first, share: shares[0] },
            { segment: second, share: shares[1] },
          ]);
      }
      if (found.length > MAX_CROSSINGS) throw tangled();
    }
    return found;
  }

  #search(a: Point, b: Point, reachM: number): number[] {
    const hits = this.#boxes.within(boxOf([a, b], reachM));
    this.#tests += Math.max(0, hits.length - USUAL_NEIGHBOURS);
    if (this.#tests > MAX_SEGMENT_TESTS) throw tangled();
    return hits;
  }
}
