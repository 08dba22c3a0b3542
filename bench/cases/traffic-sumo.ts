import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { lanesOfInput } from '../../src/cli/traffic-lanes.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import { hasProgram } from '../inputs/programs.ts';
import { runSumo, writeSumoScenario } from '../inputs/sumo.ts';
import { type TrafficProof, trafficRound } from '../inputs/traffic-round.ts';
import { defineCase } from '../runner/case.ts';

const MAP = dataPath('osm/city/monaco.osm.gz');
const CARS = 1000;
const STEP_S = 0.1;
/** Loading, and the time in which cars get on the road and up to speed, count on neither side. */
const SETTLE_S = 30;
const TIMED_S = 120;

export default defineCase<TrafficProof>({
  title: `Traffic on Monaco, ${CARS} cars at a step of ${STEP_S} s`,
  peerName: 'SUMO',
  unit: 'vehicle update',
  target: 10,
  rounds: 3,
  warmUpRounds: 0,
  skip: () => (!existsSync(MAP) ? NO_DATA : hasProgram('sumo') ? undefined : 'It needs sumo.'),
  async ours() {
    const traffic = new Traffic(await lanesOfInput(MAP), { cars: CARS, stepS: STEP_S });
    traffic.advance(SETTLE_S);
    return trafficRound(traffic, TIMED_S);
  },
  peer: () => () => {
    const folder = mkdtempSync(join(tmpdir(), 'roadloom-sumo-'));
    try {
      writeFileSync(join(folder, 'map.osm'), gunzipSync(readFileSync(MAP)));
      writeSumoScenario(folder, join(folder, 'map.osm'), CARS, SETTLE_S + TIMED_S);
      const [settled, whole] = [SETTLE_S, SETTLE_S + TIMED_S].map((seconds) => runSumo(folder, seconds, STEP_S));
      const units = (Math.max(settled.running, whole.running) * TIMED_S) / STEP_S;
      return { units, seconds: whole.cpuS - settled.cpuS, proof: { cars: Math.min(settled.running, whole.running) } };
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
  check(ours, peer) {
    for (const { cars } of [ours, peer]) assert(Math.abs(cars / CARS - 1) < 0.03, `One side ran ${cars} cars.`);
    assert((ours.meanSpeedMps ?? 0) > 3, 'Our cars hardly moved.');
  },
});
