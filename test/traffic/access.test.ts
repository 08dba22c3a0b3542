import { describe, expect, it } from 'vitest';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { readScene } from '../support/paths.ts';
import { faultsOf, judgedRun } from './judged-run.ts';
import { carsOf, journeyOf, lanesDriven, lanesOf, launch } from './worlds.ts';

const BUS_LANES = { lanesForward: 2, lanesBackward: 2, accessForward: ['all', 'bus'], accessBackward: ['all', 'bus'] };

function crossroads(...settings: object[]) {
  const world = readScene('roads/crossroads');
  const roads = Object.entries(world.roads).map(([id, road], i) => [id, { ...road, ...settings[i] }]);
  return lanesOf({ ...world, roads: Object.fromEntries(roads) });
}

describe('lanes with an access', () => {
  it.each([
    ['bus lanes', crossroads(BUS_LANES, BUS_LANES, BUS_LANES, BUS_LANES)],
    ['a private road', crossroads({ access: 'private' })],
    [
      'a lane that becomes a bus lane',
      lanesOf({
        nodes: { a: { x: 0, z: 0 }, b: { x: 200, z: 0 }, c: { x: 400, z: 0 } },
        roads: {
          ab: { from: 'a', to: 'b', lanesForward: 2, lanesBackward: 2 },
          bc: { from: 'b', to: 'c', ...BUS_LANES },
        },
      }),
    ],
  ])('see no roaming car, with %s', (_, graph) => {
    const traffic = new Traffic(graph, { cars: 12, seed: 3 });
    const driven = new Set<string>();
    const each = () => {
      for (const car of carsOf(traffic)) driven.add(car.laneId);
    };
    expect(faultsOf(judgedRun(traffic, 240, { each }))).toEqual([]);
    expect(graph.lanes.filter(({ id, access }) => access && driven.has(id))).toEqual([]);
    expect(driven.size).toBeGreaterThan(4);
  });

  it('are driven by a car that is sent there', () => {
    const graph = crossroads({ access: 'private' });
    const to = graph.lanes.find(
      ({ id, road, access }) =>
        road && access && graph.lanes.some((lane) => lane.id.endsWith(`>${id}`) && lane.turn === 'left'),
    );
    const from = graph.lanes.find(({ road, next }) => road && next.some((id) => id.endsWith(`>${to.id}`)));
    const traffic = new Traffic(graph, { cars: 0 });
    expect(lanesDriven(journeyOf(traffic, launch(traffic, from.id, 20, to.id), 60))).toContain(to.id);
  });
});
