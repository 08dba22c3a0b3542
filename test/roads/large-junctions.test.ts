import { describe, expect, it } from 'vitest';
import { lanesOfInput } from '../../src/cli/traffic-lanes.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { faultsOf, judgedRun } from '../traffic/judged-run.ts';
import { build, errorsOf, lanesOn, movementsOf } from './support.ts';

/** Three nodes that make one junction, and a one-way road from the last round to the first. */
const withLoop = (control: 'signals' | 'priority', depthM: number, lanesBackward = 0) =>
  build({
    nodes: {
      west: { x: -100, z: 0, end: 'open' },
      a: { x: -10, z: 0, control },
      b: { x: 0, z: 0 },
      c: { x: 10, z: 0 },
      east: { x: 100, z: 0, end: 'open' },
      south: { x: 0, z: 100, end: 'open' },
    },
    roads: {
      w: { from: 'west', to: 'a' },
      ab: { from: 'a', to: 'b' },
      bc: { from: 'b', to: 'c', lanesBackward },
      e: { from: 'c', to: 'east' },
      s: { from: 'b', to: 'south' },
      loop: { from: 'c', to: 'a', lanesBackward: 0, via: [{ x: 0, z: -depthM }] },
    },
  });

describe('a road that leaves a junction and comes back', () => {
  it('is part of it where it could hold no queue for a signal', () => {
    const built = withLoop('signals', 11);
    expect(errorsOf(built)).toEqual([]);
    expect(lanesOn(built, 'loop')).toEqual([]);
    expect(movementsOf(built)).toEqual(['e>w', 's>e', 's>w', 'w>e', 'w>s']);
  });

  it('keeps its lane where there is room, no signal, or a shorter way beside it', () => {
    expect(lanesOn(withLoop('signals', 40), 'loop')).toHaveLength(1);
    expect(lanesOn(withLoop('priority', 11), 'loop')).toHaveLength(1);
    expect(lanesOn(withLoop('signals', 11, 1), 'loop')).toHaveLength(1);
  });
});

describeWith(['data'], 'an interchange that is one junction, 140 m across', () => {
  it('slows no long path to its tightest bend, and starves no approach', async () => {
    const graph = await lanesOfInput(dataPath('osm/small/phoenix-interchange.osm'));
    const longTurn = graph.lanes.find(({ id }) => id === 'w606189735:f0>w1051003905:f0');
    expect(longTurn?.speedMps).toBeGreaterThan(10);
    expect(faultsOf(judgedRun(new Traffic(graph, { cars: 236, seed: 2 }), 720))).toEqual([]);
  });
});
