import assert from 'node:assert/strict';
import { resolveConflicts } from '../../src/roads/conflicts/resolve-conflicts.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { gridGraph } from '../../test/conflicts/grid-graph.ts';
import { type TrafficProof, trafficRound } from '../inputs/traffic-round.ts';
import { defineCase } from '../runner/case.ts';

/** At 10 cars for each kilometre of lane, in blocks of 200 m. */
const CARS_PER_CROSSROADS = 9.3;
const SETTLE_S = 40;
/** So long that the rarest work, which comes every 20 s, falls into each round. */
const CAR_SECONDS = 1e6;

function cityOf(cars: number) {
  const graph = gridGraph({ size: Math.round(Math.sqrt(cars / CARS_PER_CROSSROADS)), blockM: 200, control: 'signals' });
  resolveConflicts(graph);
  const traffic = new Traffic(graph, { cars });
  traffic.advance(SETTLE_S);
  return trafficRound(traffic, CAR_SECONDS / cars);
}

export default defineCase<TrafficProof>({
  title: 'Traffic, 50,000 cars on a grid of signals',
  peerName: 'itself with 1,000 cars, as dense',
  unit: 'vehicle update',
  target: 0.75,
  rounds: 3,
  warmUpRounds: 0,
  ours: () => cityOf(50_000),
  peer: () => cityOf(1000),
  check(large, small) {
    assert(large.cars > 49_500 && small.cars > 990, 'Cars went missing.');
    assert(Math.abs((large.meanSpeedMps ?? 0) / (small.meanSpeedMps ?? 0) - 1) < 0.15, 'The two cities are not alike.');
  },
});
