import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { positiveAngle } from '../../core/geometry/vector.ts';
import type { Arm, Run } from '../run.ts';
import { armBearing } from './corners.ts';

/** A cul-de-sac, or one or more junction nodes whose lanes are joined as a whole. */
export interface PlannedJunction {
  /** The least id of its nodes. */
  id: string;
  kind: 'junction' | 'cul-de-sac';
  /** All the arms at each node, clockwise, by the node's id. */
  nodes: Map<string, Arm[]>;
  /** Runs too short to hold lanes of their own. Movements pass along them. */
  inner: Set<Run>;
  /** The arms of the other runs. */
  arms: Arm[];
}

/** The arms at each node, clockwise. */
export function armsByNode(arms: readonly Arm[]): Map<string, Arm[]> {
  const nodes = groupBy(arms, ({ node }) => node.id);
  for (const own of nodes.values()) own.sort((a, b) => positiveAngle(armBearing(a)) - positiveAngle(armBearing(b)));
  return nodes;
}

/** With `alsoInner`, it is the junction as it would be if it took those runs in too. */
export function junctionOf(nodes: Map<string, Arm[]>, alsoInner: readonly Run[] = []): PlannedJunction {
  const all = allArms({ nodes });
  const inner = new Set(all.map(({ run }) => run).filter((run) => run.isInner || alsoInner.includes(run)));
  return {
    id: [...nodes.keys()].sort()[0],
    kind: all[0].node.degree === 1 ? 'cul-de-sac' : 'junction',
    nodes,
    inner,
    arms: all.filter(({ run }) => !inner.has(run)),
  };
}

/** The junctions that some planned runs enter, or those of `ids`. Each has only the arms that are among the runs. */
export function junctionsOf(runs: readonly Run[], ids?: ReadonlySet<string>): PlannedJunction[] {
  const arms = flattened(runs, (run) => run.arms).filter(
    ({ junction }) => junction !== undefined && (ids?.has(junction) ?? true),
  );
  return [...groupBy(arms, ({ junction }) => junction as string)].map(([id, own]) =>
    Object.assign(junctionOf(armsByNode(own)), { id }),
  );
}

/** With the ends of its inner runs. */
export const allArms = ({ nodes }: Pick<PlannedJunction, 'nodes'>) => flattened(nodes.values(), (arms) => arms);
