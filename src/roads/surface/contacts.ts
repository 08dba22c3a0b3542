import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import { lerp } from '../../core/geometry/vector.ts';
import type { Run } from '../run.ts';
import { middleOf, type Reach } from '../run.ts';
import { overlappingQuads, type Quad, type QuadPair } from './quads.ts';

/** One unbroken overlap of the footprints of two runs, or of a run with itself. */
export interface Contact {
  pairs: QuadPair[];
  reaches: [Reach, Reach];
  /** Whether it begins inside a junction that both runs belong to, as at a fork. */
  isAtJunction: boolean;
  /** How far along each run their axes cross, outside any junction that they share. */
  crossingM: [number, number] | undefined;
}

export const isWithinJunction = ([a, b]: QuadPair) => a.junction !== undefined && a.junction === b.junction;

export const layerOf = (quad: Quad) => quad.run.spanAt(middleOf(quad)).road.layer;

export function findContacts(runs: readonly Run[]): Contact[] {
  const order = new Map(runs.map((run, i) => [run, i]));
  const byRuns = groupBy(
    overlappingQuads(runs),
    ([a, b]) => (order.get(a.run) as number) * runs.length + (order.get(b.run) as number),
  );
  return flattened(byRuns.values(), unbrokenGroups).map((pairs) => ({
    pairs,
    reaches: [reachOver(pairs.map(([a]) => a)), reachOver(pairs.map(([, b]) => b))],
    isAtJunction: pairs.some(isWithinJunction),
    crossingM: pairs
      .filter((pair) => !isWithinJunction(pair))
      .map(axesCrossing)
      .find(Boolean),
  }));
}

/** Pairs come in order of their first quad. */
function unbrokenGroups(pairs: QuadPair[]): QuadPair[][] {
  const groups = new DisjointSets<QuadPair>();
  for (let i = 1; i < pairs.length; i++) {
    const pair = pairs[i];
    for (let j = i - 1; j >= 0 && pair[0].index - pairs[j][0].index <= 1; j--) {
      if (Math.abs(pair[1].index - pairs[j][1].index) <= 1) groups.join(pairs[j], pair);
    }
  }
  return groups.groups(pairs);
}

export function reachOver(quads: readonly Quad[]): Reach {
  return {
    run: quads[0].run,
    fromM: quads.reduce((least, quad) => Math.min(least, quad.fromM), Infinity),
    toM: quads.reduce((most, quad) => Math.max(most, quad.toM), 0),
  };
}

function axesCrossing([a, b]: QuadPair): [number, number] | undefined {
  const shares = crossing(a.run.path.at(a.fromM), a.run.path.at(a.toM), b.run.path.at(b.fromM), b.run.path.at(b.toM));
  return shares && [lerp(a.fromM, a.toM, shares[0]), lerp(b.fromM, b.toM, shares[1])];
}
