import { groupBy } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { roadsByNode, roadsNear } from '../../roads/alignment/plan-near.ts';
import type { RoadWindow } from '../../roads/plan/horizontal.ts';
import type { HorizontalPlan, RunEnd } from '../../roads/plan/run-plan.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { RunIndex } from './run-index.ts';
import { roadIdsOf } from './run-index.ts';

export type Roads = Pick<World, 'nodes' | 'roads' | 'restrictions'>;

function changedKeys<T extends object>(before: Record<string, T>, after: Record<string, T>): string[] {
  if (before === after) return [];
  const changed = Object.keys(after).filter((key) => !Object.hasOwn(before, key) || !isSame(before[key], after[key]));
  return changed.concat(Object.keys(before).filter((key) => !Object.hasOwn(after, key)));
}

/** The roads that were added, changed or removed, or one of whose nodes was. */
export function editedRoads(before: Roads, after: Roads): Set<string> {
  const byNode = ({ restrictions = [] }: Roads) => Object.fromEntries(groupBy(restrictions, ({ at }) => at));
  const restricted = before.restrictions === after.restrictions ? [] : changedKeys(byNode(before), byNode(after));
  const nodes = [...changedKeys(before.nodes, after.nodes), ...restricted];
  return new Set([
    ...changedKeys(before.roads, after.roads),
    ...nodes.flatMap((id) => roadsByNode(after).get(id) ?? []),
  ]);
}

/** The nodes at which some roads end, or ended before. */
export function nodesOf(roads: Iterable<string>, ...worlds: Roads[]): Set<string> {
  const ends = (id: string) =>
    worlds.flatMap(({ roads }) => (Object.hasOwn(roads, id) ? [roads[id].from, roads[id].to] : []));
  return new Set([...roads].flatMap(ends));
}

/** The roads of all runs within some steps of these nodes. Each step takes in a whole junction, and whole runs. */
export function roadsAround(world: Roads, known: RunIndex, nodes: Iterable<string>, steps: number): Set<string> {
  const found = new Set<string>();
  for (let step = 0, rim = new Set(nodes); step < steps && rim.size > 0; step++) {
    const atRim = [...rim].flatMap((id) => roadsByNode(world).get(id) ?? []);
    const runs = atRim.flatMap((id) => known.withRoad(id) ?? []);
    const junctions = runs.flatMap(({ ends }) =>
      ends.filter(({ node }) => rim.has(node.id)).map(({ junction }) => junction),
    );
    const whole = [...runs, ...[...new Set(junctions)].flatMap((id) => known.atJunction(id))].flatMap(roadIdsOf);
    const added = [...atRim, ...whole].filter((id) => !found.has(id) && Object.hasOwn(world.roads, id));
    for (const id of added) found.add(id);
    rim = nodesOf(added, world);
  }
  return found;
}

/** Some roads, with the others at their nodes, which they take their aims from. */
export function windowOf(world: Roads, wanted: ReadonlySet<string>): RoadWindow {
  const roads = [...roadsNear(world, nodesOf(wanted, world), 1)].sort();
  const nodes = nodesOf(roads, world);
  return {
    nodes: Object.fromEntries([...nodes].map((id) => [id, world.nodes[id]])),
    roads: Object.fromEntries(roads.map((id) => [id, world.roads[id]])),
    restrictions: world.restrictions?.filter(({ at }) => nodes.has(at)),
    wanted: [...wanted].sort(),
  };
}

/** The ends of these runs at nodes that also have roads of other runs. */
export function cutEndsOf(runs: readonly HorizontalPlan[]): Set<RunEnd> {
  const ends = runs.filter(({ isClosed }) => !isClosed).flatMap((run) => run.ends);
  return new Set(
    [...groupBy(ends, ({ node }) => node.id).values()].filter((own) => own.length < own[0].node.degree).flat(),
  );
}

/** The runs that differ and are connected to the rim through others that differ. */
export function doubtful(
  differing: ReadonlySet<HorizontalPlan>,
  rim: HorizontalPlan[],
  neighboursOf: (run: HorizontalPlan) => HorizontalPlan[],
) {
  const doubted = new Set(rim.filter((run) => differing.has(run)));
  for (const run of doubted) for (const other of neighboursOf(run)) if (differing.has(other)) doubted.add(other);
  return doubted;
}
