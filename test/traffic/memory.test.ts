import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { Traffic } from '../../src/query.ts';

const streetOf = (lengthM: number) =>
  buildWorld({
    version: 1,
    nodes: { a: { x: 0, z: 0 }, b: { x: lengthM, z: 0 } },
    roads: { ab: { from: 'a', to: 'b' } },
  });

it.each([0, 10])('traffic with %i people lets go of each graph that it leaves', async (people) => {
  const traffic = new Traffic(streetOf(200), { cars: 4, people });
  const graphs = [210, 220, 230, 240].map((lengthM) => {
    traffic.setGraph(streetOf(lengthM));
    traffic.advance(1);
    return new WeakRef(traffic.graph);
  });
  // A weak reference holds its target until the task ends.
  await setImmediate();
  globalThis.gc();
  expect(graphs.map((graph) => graph.deref())).toEqual([undefined, undefined, undefined, traffic.graph]);
});
