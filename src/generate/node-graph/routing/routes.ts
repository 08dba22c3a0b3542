import { grown } from '../../../core/geometry/box-index.ts';
import { Path } from '../../../core/geometry/curves/path.ts';
import type { Bend } from '../../../core/geometry/curves/spiral.ts';
import { type Box, boxesMeet, boxOf } from '../../../core/geometry/loops.ts';
import type { Pose } from '../../../core/geometry/vector.ts';
import { evenSteps } from '../../../core/geometry/vector.ts';
import { quote } from '../../../core/input/fault.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import { routeHeightAt } from '../../routing/alignment.ts';
import { type Reshaping, reshapeRoute } from '../../routing/reshape.ts';
import type { Alignment } from '../../routing/types.ts';
import { Cache } from '../cache.ts';
import type { GraphSplinePoint, Splines } from '../ports.ts';
import { ARM_M, type RoadLink } from './layout.ts';
import type { LinkRouter } from './link-router.ts';

/** What became of a link at one node of the graph, as plain data that can cross between threads. */
export type LinkOutcome = (Omit<Alignment, 'path'> & { start: Pose; bends: Bend[] }) | Diagnostic;

/** A link's road, or why it has none. */
type LinkCourse =
  | { route: Alignment; points: GraphSplinePoint[]; box: Box; failure?: undefined }
  | { route?: undefined; failure: Diagnostic };

const POINT_STEP_M = 6;
/** Routes are kept apart from the graph's cache, where a flood of cheap tiles would push them out. Some 400 km fit. */
const BUDGET_BYTES = 8 * 2 ** 20;
const BYTES_PER_STEP = 100;

const packed = ({ path, heightsM, structures }: Alignment): LinkOutcome => ({
  start: path.start,
  bends: path.pieces.map(({ lengthM, curvature }) => ({ lengthM, curvature })),
  heightsM,
  structures,
});

function courseOf(outcome: LinkOutcome): LinkCourse {
  if ('code' in outcome) return { failure: outcome };
  const { start, bends, heightsM, structures } = outcome;
  const route = { path: new Path(start, bends), heightsM, structures };
  const steps = Math.ceil(route.path.lengthM / POINT_STEP_M);
  const points = evenSteps(route.path.lengthM, steps).map((atM): GraphSplinePoint => {
    const { x, z } = route.path.at(atM);
    const isOffGround = structures.some(({ fromM, toM }) => fromM <= atM && atM <= toM);
    return { x, y: routeHeightAt(route, atM), z, ...(isOffGround && { isOffGround }) };
  });
  return { route, points, box: boxOf(points) };
}

/** Splines for which paths have been found carry the exact roads that their points lie on. */
type RoutedSplines = Splines & { routes?: Routes };

export const routesOf = (splines: RoutedSplines) => splines.routes;

/** The routes of one node of the graph. Each is worked out once, here or in another thread, and kept. */
export class Routes {
  readonly router: LinkRouter;
  readonly #source: { routes: Routes; reshaping: Reshaping } | undefined;
  readonly #kept = new Cache(BUDGET_BYTES);

  constructor(router: LinkRouter, source?: { routes: Routes; reshaping: Reshaping }) {
    this.router = router;
    this.#source = source;
  }

  reshaped(reshaping: Reshaping): Routes {
    return new Routes(this.router, { routes: this, reshaping });
  }

  /** The links whose roads might touch a box. It routes nothing. */
  linksNear(box: Box): RoadLink[] {
    return this.router.layout.linksNear(box, this.router.marginM + ARM_M);
  }

  of(link: RoadLink): LinkCourse {
    return this.#keep(link.id, () => this.#work(link)).course;
  }

  /** A link's outcome at the first node of the chain, and at each one after it up to this. */
  outcomesOf(link: RoadLink): LinkOutcome[] {
    return [...(this.#source?.routes.outcomesOf(link) ?? []), this.#keep(link.id, () => this.#work(link)).outcome];
  }

  supply(id: string, outcomes: readonly LinkOutcome[]): void {
    this.#source?.routes.supply(id, outcomes.slice(0, -1));
    this.#keep(id, () => outcomes[outcomes.length - 1]);
  }

  toSplines(): RoutedSplines {
    const within: Splines['within'] = (box) =>
      this.linksNear(box).flatMap((link) => {
        const course = this.of(link);
        if (!course.route || !boxesMeet(course.box, box)) return [];
        const { id, isLoop } = link;
        const ends = link.ends.map((node) => this.router.terminusOf(link, node));
        return { id, points: course.points, ends: [ends[0].id, ends[1].id] as [string, string], isLoop };
      });
    const { layout, marginM } = this.router;
    return { within, extent: layout.extent && grown(layout.extent, marginM), routes: this };
  }

  #keep(id: string, make: () => LinkOutcome): { outcome: LinkOutcome; course: LinkCourse } {
    const entryOf = (outcome: LinkOutcome) => ({ outcome, course: courseOf(outcome) });
    const bytesOf = ({ course }: { course: LinkCourse }) => BYTES_PER_STEP * (course.route?.heightsM.length ?? 5);
    return this.#kept.get(id, () => entryOf(make()), bytesOf);
  }

  #work(link: RoadLink): LinkOutcome {
    if (this.#source) {
      const { route, failure } = this.#source.routes.of(link);
      return route ? packed(reshapeRoute(route, this.router.requestFor(link), this.#source.reshaping)) : failure;
    }
    const { route, failure } = this.router.route(link);
    if (route) return packed(route);
    const ids = link.ends.map(({ id }) => id);
    const message = `No road joins ${ids.map(quote).join(' and ')}. ${failure.message}`;
    return { code: failure.code, severity: 'warning', message, at: failure.at, ids };
  }
}
