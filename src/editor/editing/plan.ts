import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Connection } from '../../core/geometry/curves/connect.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { planSome, roadsNear } from '../../roads/alignment/plan-near.ts';
import { planRoads } from '../../roads/alignment/plan-roads.ts';
import type { World } from '../../world/document/schema/world.ts';
import { stationsOf } from '../../world/edits/crossings.ts';

/** With more changed nodes than this, planning everything is as quick. */
const MOST_LOCAL_CHANGES = 60;

/** An axis as a polyline. */
export const lineOf = weaklyMemoized(({ path }: Connection): Point[] => stationsOf(path).map((atM) => path.at(atM)));

function changedNodes(before: World, after: World): string[] {
  const nodes = Object.keys(after.nodes).filter((id) => after.nodes[id] !== before.nodes[id]);
  const roadsOnlyIn = (own: World, other: World) =>
    Object.entries(own.roads).filter(([id, road]) => other.roads[id] !== road);
  for (const [, { from, to }] of [...roadsOnlyIn(before, after), ...roadsOnlyIn(after, before)]) nodes.push(from, to);
  return nodes;
}

/** The axes of a world's roads, ahead of any build. Given the plan of a similar world, it plans only what differs. */
export class AxisPlan {
  readonly world: World;
  readonly axes: ReadonlyMap<string, Connection>;
  #index: BoxIndex<[string, Connection]> | undefined;

  constructor(world: World, like?: AxisPlan) {
    this.world = world;
    const isComparable = like && like.world.profiles === world.profiles && like.world.driveOn === world.driveOn;
    const changed = isComparable ? changedNodes(like.world, world) : undefined;
    if (!like || !changed || changed.length > MOST_LOCAL_CHANGES) this.axes = planRoads(world);
    else {
      const stale = roadsNear(world, changed);
      const kept = [...like.axes].filter(([id]) => Object.hasOwn(world.roads, id) && !stale.has(id));
      this.axes = new Map([...kept, ...planSome(world, stale)]);
    }
  }

  /** The roads that may come within a distance of a point. */
  near({ x, z }: Point, radiusM: number): [string, Connection][] {
    this.#index ??= new BoxIndex([...this.axes], ([, axis]) => boxOf(lineOf(axis)));
    return this.#index.near(x, z, radiusM);
  }
}
