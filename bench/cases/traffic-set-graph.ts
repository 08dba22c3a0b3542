import assert from 'node:assert/strict';
import { resolveConflicts } from '../../src/roads/conflicts/resolve-conflicts.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import type { LaneGraph } from '../../src/world/built/lanes.ts';
import { gridGraph } from '../../test/conflicts/grid-graph.ts';
import { defineCase } from '../runner/case.ts';

const CARS = 1000;

/** A city, with and without one of its junctions by turns. */
function changing(take: (graph: LaneGraph, traffic: Traffic) => Traffic) {
  const whole = gridGraph({ size: 20, blockM: 200, control: 'signals' });
  resolveConflicts(whole);
  const [gone, ...junctions] = whole.junctions;
  const graphs = [{ ...whole, junctions, lanes: whole.lanes.filter(({ junction }) => junction !== gone.id) }, whole];
  const traffic = new Traffic(whole, { cars: CARS });
  return () => ({ units: graphs.length, proof: graphs.map((graph) => take(graph, traffic).graph.lanes.length) });
}

export default defineCase<number[]>({
  title: 'setGraph, when one of 400 junctions comes or goes',
  peerName: 'a new Traffic',
  unit: 'change',
  target: 3,
  ours: () =>
    changing((graph, traffic) => {
      traffic.setGraph(graph);
      return traffic;
    }),
  peer: () => changing((graph) => new Traffic(graph, { cars: CARS })),
  check: (ours, peer) => assert.deepEqual(ours, peer),
});
