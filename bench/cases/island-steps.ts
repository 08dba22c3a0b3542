import assert from 'node:assert/strict';
import { generateIsland, ISLAND_STEPS } from '../../src/generate/island/generate-island.ts';
import { ISLAND_SEED } from '../inputs/island.ts';
import { defineCase, type Side } from '../runner/case.ts';

interface Run {
  cellCount: number;
  roads: number;
  /** CPU time, in the order of the steps. */
  stepsMs: number[];
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e3;
}

function run(cellCount: number): Run {
  const endsMs = [cpuMs()];
  const { roads } = generateIsland({ seed: ISLAND_SEED, cellCount }, { onStep: () => endsMs.push(cpuMs()) });
  return { cellCount, roads: roads.roads.length, stepsMs: endsMs.slice(1).map((endMs, i) => endMs - endsMs[i]) };
}

const runsOf =
  (...cellCounts: number[]): Side<Run[]> =>
  () => {
    // Warms the engine up.
    run(10_000);
    return () => {
      const runs = cellCounts.map(run);
      const seconds = runs[runs.length - 1].stepsMs.reduce((sum, ms) => sum + ms) / 1e3;
      return { units: 1, seconds, proof: runs };
    };
  };

const row = (name: string, values: number[]) =>
  name.padEnd(14) + values.map((value) => Math.round(value).toLocaleString('en').padStart(11)).join('');

export default defineCase<Run[]>({
  title: 'Each of the twelve steps of an island, with up to 1,000,000 cells',
  peerName: 'itself with 100,000',
  unit: 'island',
  rounds: 1,
  warmUpRounds: 0,
  ours: runsOf(1_000_000),
  peer: runsOf(25_000, 100_000),
  notes(many, fewer) {
    const runs = [...fewer, ...many];
    return [
      row(
        'ms, by cells',
        runs.map(({ cellCount }) => cellCount),
      ),
      ...ISLAND_STEPS.map((name, step) =>
        row(
          name,
          runs.map(({ stepsMs }) => stepsMs[step]),
        ),
      ),
    ];
  },
  check(many, fewer) {
    for (const { roads, stepsMs } of [...many, ...fewer]) {
      assert(roads > 0);
      assert.equal(stepsMs.length, ISLAND_STEPS.length);
    }
  },
});
