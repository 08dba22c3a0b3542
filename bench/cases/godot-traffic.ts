import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { lanesOfInput } from '../../src/cli/traffic-lanes.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import { lacksGodot, projectOf } from '../inputs/godot.ts';
import { type TrafficProof, trafficRound } from '../inputs/traffic-round.ts';
import { defineCase } from '../runner/case.ts';

const MAP = dataPath('osm/city/monaco.osm.gz');
const CARS = 1000;
const SETTLE_S = 30;
const TIMED_S = 60;

export default defineCase<TrafficProof>({
  title: `Traffic in GDScript on Monaco, ${CARS} cars of five sizes`,
  peerName: 'Roadloom in TypeScript',
  unit: 'vehicle update',
  target: 1 / 50,
  clock: 'wall',
  rounds: 3,
  warmUpRounds: 1,
  skip: () => (existsSync(MAP) ? lacksGodot() : NO_DATA),
  async ours() {
    const project = await projectOf(MAP, '--textures', 'none', '--layers', 'road');
    const options = { folder: 'town', settleS: SETTLE_S, timedS: TIMED_S };
    return () => {
      const traffic = { most_cars: CARS, most_people: 0, radius_m: 0 };
      const { seconds, updates, ...proof } = project.probe<TrafficProof & Record<'seconds' | 'updates', number>>(
        'steps',
        { ...options, traffic },
      );
      return { units: updates, seconds, proof, peakBytes: Number.NaN };
    };
  },
  async peer() {
    const traffic = new Traffic(await lanesOfInput(MAP), { cars: CARS, mix: true });
    traffic.advance(SETTLE_S);
    return trafficRound(traffic, TIMED_S);
  },
  check(ours, peer) {
    for (const { cars, meanSpeedMps = 0 } of [ours, peer]) {
      assert(Math.abs(cars / CARS - 1) < 0.03, `One side ran ${cars} cars.`);
      assert(meanSpeedMps > 3, 'The cars of one side hardly moved.');
    }
  },
});
