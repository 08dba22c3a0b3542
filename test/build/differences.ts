import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../src/core/collections/group-by.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { colliderSurface } from '../../src/runtime/ground/collider-surface.ts';
import { createSurfaceHit } from '../../src/runtime/ground/surface.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';

/** Everything in a built world under a name, in order. */
function contentsOf({ parts, lanes, junctions, props, diagnostics, footprint }: BuiltWorld): [string, unknown][] {
  const named = <Item>(items: readonly Item[], nameOf: (item: Item) => string) =>
    items.map((item): [string, unknown] => [nameOf(item), item]);
  return [
    ...named(parts, ({ owner, surface, material }) => `part ${owner.kind} ${owner.id} ${surface} ${material}`),
    ...named(lanes, ({ id }) => `lane ${id}`),
    ...named(junctions, ({ id }) => `junction ${id}`),
    ...named(props, ({ model }) => `props ${model}`),
    ...named(diagnostics, ({ code, at }) => `diagnostic ${code} ${at}`),
    ...named(footprint.rings, ({ points }) => `ring ${points[0].owner}`),
    ...named(footprint.corridors, ({ owner }) => `corridor ${owner}`),
  ];
}

/** The names of all that is not the same, to the last bit, in two built worlds. Where only the order differs, it says so. */
export function differences(a: BuiltWorld, b: BuiltWorld): string[] {
  const lists = [contentsOf(a), contentsOf(b)];
  if (isDeepStrictEqual(lists[0], lists[1])) return [];
  const [first, second] = lists.map((list) => groupBy(list, ([name]) => name));
  const names = [...new Set([...first.keys(), ...second.keys()])];
  const differing = names.filter((name) => !isDeepStrictEqual(first.get(name), second.get(name)));
  return differing.length > 0 ? differing : ['the order'];
}

const BESIDE_M = 0.002;

/** The places just beside an open edge of a tile of ground where one sees through the world, away from its rim. */
export function cracks({ parts }: BuiltWorld): Vec3[] {
  const [surface, hit] = [colliderSurface(parts), createSurfaceHit()];
  const found: Vec3[] = [];
  for (const { positions, indices } of parts.filter(({ surface }) => surface === 'ground')) {
    const edges = Array.from(indices, (from, i) => [from, indices[i % 3 === 2 ? i - 2 : i + 1]]);
    const known = new Set(edges.map(String));
    for (const [from, to] of edges.filter(([from, to]) => !known.has(`${to},${from}`))) {
      const [[ax, y, az], [bx, , bz]] = [from, to].map((corner) => positions.subarray(3 * corner, 3 * corner + 3));
      const lengthM = Math.hypot(bx - ax, bz - az);
      const beside = (byM: number) =>
        [(ax + bx) / 2 - (byM * (bz - az)) / lengthM, (az + bz) / 2 + (byM * (bx - ax)) / lengthM] as const;
      const isCovered = (byM: number) => surface.sample(...beside(byM), hit);
      if (lengthM > BESIDE_M && !isCovered(BESIDE_M) && isCovered(2)) found.push([ax, y, az]);
    }
  }
  return found;
}
