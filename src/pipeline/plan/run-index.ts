import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { HorizontalPlan } from '../../roads/plan/run-plan.ts';

export const roadIdsOf = ({ spans }: HorizontalPlan) => spans.map(({ road }) => road.id);

/** Finds runs by their roads, their junctions and their place. Each index is made when it is first needed. */
export class RunIndex {
  readonly #byRoad: () => Map<string, HorizontalPlan>;
  readonly #byJunction: () => Map<string | undefined, { run: HorizontalPlan }[]>;
  readonly #byPlace: () => BoxIndex<{ run: HorizontalPlan; box: Box }>;

  constructor(runs: readonly HorizontalPlan[]) {
    const ends = () => flattened(runs, (run) => run.ends.map(({ junction }) => ({ run, junction })));
    const boxes = () => flattened(runs, (run) => run.boxes.map((box) => ({ run, box })));
    this.#byRoad = once(() => new Map(flattened(runs, (run) => run.spans.map(({ road }) => [road.id, run] as const))));
    this.#byJunction = once(() => groupBy(ends(), ({ junction }) => junction));
    this.#byPlace = once(() => new BoxIndex(boxes(), ({ box }) => box));
  }

  withRoad(id: string): HorizontalPlan | undefined {
    return this.#byRoad().get(id);
  }

  atJunction(id: string | undefined): HorizontalPlan[] {
    return id === undefined ? [] : (this.#byJunction().get(id) ?? []).map(({ run }) => run);
  }

  /** The runs that reach into any of some boxes. One may come more than once. */
  within(boxes: readonly Box[]): HorizontalPlan[] {
    return flattened(boxes, (box) => this.#byPlace().within(box)).map(({ run }) => run);
  }

  /** The runs that could touch this one, or that share a junction with it. */
  neighboursOf({ boxes, ends }: HorizontalPlan): HorizontalPlan[] {
    return [...this.within(boxes), ...ends.flatMap(({ junction }) => this.atJunction(junction))];
  }
}
