import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { planOf } from '../../core/geometry/vector.ts';
import { sortedDiagnostics } from '../../export/gltf/json-files.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';

const SAME_PLACE_M = 20;

/** A diagnostic, and those that say more about the same things at the same place. */
export interface Problem extends Diagnostic {
  also: Diagnostic[];
}

const isAmong = (some: Diagnostic, all: Diagnostic) =>
  some.ids.length > 0 && some.ids.every((id) => all.ids.includes(id));

/** One fault often shows in several ways, as where two roads cross with no junction. It is listed once. */
export const problemsOf = weaklyMemoized((built: BuiltWorld): Problem[] => {
  const all = sortedDiagnostics(built).map((diagnostic): Problem => ({ ...diagnostic, also: [] }));
  const index = new BoxIndex(all, ({ at }) => boxOf([planOf(at)]));
  const listed = new Set<Problem>();
  for (const own of all) {
    const first = index
      .near(own.at[0], own.at[2], SAME_PLACE_M)
      .find((other) => listed.has(other) && (isAmong(own, other) || isAmong(other, own)));
    if (first) first.also.push(own);
    else listed.add(own);
  }
  return [...listed];
});
