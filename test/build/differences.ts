import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../src/geometry/disjoint-sets.ts';
import type { BuiltWorld } from '../../src/model/built-world.ts';

/** Everything in a built world under a name, so that order does not count. */
function contentsOf({ parts, lanes, junctions, props, diagnostics }: BuiltWorld): Map<string, unknown[]> {
  const instances = props.flatMap(({ model, instances }) => instances.map((instance) => ({ model, ...instance })));
  return new Map<string, unknown[]>([
    ...groupBy(parts, ({ owner, surface, material }) => `part ${owner.kind} ${owner.id} ${surface} ${material}`),
    ...groupBy(lanes, ({ id }) => `lane ${id}`),
    ...groupBy(junctions, ({ id }) => `junction ${id}`),
    ...groupBy(instances, ({ model, at }) => `prop ${model} ${at}`),
    ...groupBy(diagnostics, ({ code, at }) => `diagnostic ${code} ${at}`),
  ]);
}

/** The names of all that is not the same, to the last bit, in two built worlds. */
export function differences(a: BuiltWorld, b: BuiltWorld): string[] {
  const [first, second] = [contentsOf(a), contentsOf(b)];
  const isSame = (own: unknown[] = [], others: unknown[] = []) =>
    own.length === others.length && own.every((item) => others.some((other) => isDeepStrictEqual(item, other)));
  return [...new Set([...first.keys(), ...second.keys()])].filter((name) => !isSame(first.get(name), second.get(name)));
}
