import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../src/core/collections/group-by.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';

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

/** How far apart in height the surfaces and lanes of the roads of two worlds lie. Infinite if they differ otherwise. */
export function greatestRiseM(a: BuiltWorld, b: BuiltWorld): number {
  const [first, second] = [heightsOf(a), heightsOf(b)];
  let greatestM = first.size === second.size ? 0 : Infinity;
  for (const [name, heights] of first) {
    for (const [i, y] of heights.entries())
      greatestM = Math.max(greatestM, Math.abs(y - (second.get(name)?.[i] ?? Infinity)));
  }
  return greatestM;
}

/** Curves may be cut into other chords, so lanes count by their ends, and surfaces by their lowest and highest corner. */
function heightsOf({ parts, lanes }: BuiltWorld): Map<string, number[]> {
  const surfaces = groupBy(
    parts.filter(({ surface }) => surface === 'road'),
    ({ owner }) => `surface ${owner.kind} ${owner.id}`,
  );
  const heights = new Map<string, number[]>();
  for (const [name, own] of surfaces) {
    const all = own.flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === 1)]);
    heights.set(name, [Math.min(...all), Math.max(...all)]);
  }
  for (const { id, next, points } of lanes) {
    const ends = [points[0], points[points.length - 1]];
    heights.set(
      `lane ${id} to ${next} ${ends.map(([x, , z]) => [x, z])}`,
      ends.map(([, y]) => y),
    );
  }
  return heights;
}
