import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { readGraph } from '../../src/runtime/traffic/network/check-graph.ts';
import { TrafficNetwork } from '../../src/runtime/traffic/network/network.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { traceOf } from '../../src/runtime/traffic/trace.ts';
import { fleetOf } from '../../src/runtime/traffic/vehicles.ts';
import { readScene } from '../support/paths.ts';
import { judgedRun } from './judged-run.ts';
import { carsOf, lanesOf, plainLane } from './worlds.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const crossroads = lanesOf(readScene('roads/crossroads'));

/** The same roads, and a lane far away that makes it another graph. */
const withFarLane = (graph, turn: number) => ({
  ...graph,
  lanes: [
    ...graph.lanes,
    plainLane('far', [
      [9000, 0, turn],
      [9003, 0, turn],
    ]),
  ],
});

function overlapsWhile(graph, seed: number, everyFrames: number, graphAt: (turn: number) => object) {
  const traffic = new Traffic(graph, { cars: 24, seed });
  let frame = 0;
  const each = () => {
    if (++frame % everyFrames === 0) traffic.setGraph(graphAt(frame / everyFrames));
  };
  return judgedRun(traffic, 120, { each, mayVanish: true }).overlaps;
}

describe('setGraph', () => {
  it('changes nothing when given an equal graph', () => {
    const [left, told] = [0, 1].map(() => new Traffic(crossroads, { cars: 24 }));
    const advance = (seconds: number) => {
      told.setGraph(structuredClone(crossroads));
      told.advance(seconds);
    };
    expect([...traceOf(told, 60, advance)]).toEqual([...traceOf(left, 60)]);
  });

  it('prepares just what a fresh start would, and sweeps only near the change', () => {
    const world = readScene('roads/left-hand-grid');
    const netOf = (graph, before?) => new TrafficNetwork(readGraph(graph), fleetOf(true), before);
    const random = new Random(1);
    let net = netOf(lanesOf(world));
    for (let edit = 0; edit < 6; edit++) {
      world.nodes[random.pick(Object.keys(world.nodes))].x += 3;
      if (edit % 2) delete world.roads[random.pick(Object.keys(world.roads))];
      const graph = lanesOf(world);
      const { links, zones, speeds } = netOf(graph);
      net = netOf(graph, net);
      expect([net.links, net.zones, net.speeds]).toEqual([links, zones, speeds]);
      expect(net.linkBefore.filter((twin) => twin >= 0).length).toSatisfy((kept) => kept > 0 && kept < links.count);
    }
  });

  it('notices a graph that was changed in place', () => {
    const graph = {
      lanes: [
        plainLane('a', [
          [0, 0, 0],
          [300, 0, 0],
        ]),
      ],
    };
    const traffic = new Traffic(graph, { cars: 1 });
    for (const point of graph.lanes[0].points) point[2] = 1;
    traffic.setGraph(graph);
    expect(carsOf(traffic)[0].z).toBe(1);
  });

  it.each([1, 4])('keeps the order of grants when the graph changes elsewhere every %i half seconds', (frames) => {
    const overlaps = SEEDS.flatMap((seed) =>
      overlapsWhile(crossroads, seed, frames, (n) => withFarLane(crossroads, n)),
    );
    expect(overlaps).toEqual([]);
  });

  it('lets no cars meet when turns are taken away under them', () => {
    const overlaps = SEEDS.flatMap((seed) => {
      const random = new Random(seed);
      return overlapsWhile(crossroads, seed, 3, () => {
        const gone = random.pick(crossroads.lanes.filter(({ junction }) => junction === 'hub')).id;
        const lanes = crossroads.lanes.filter(({ id }) => id !== gone);
        return {
          ...crossroads,
          lanes: lanes.map((lane) => ({ ...lane, next: lane.next.filter((id) => id !== gone) })),
        };
      });
    });
    expect(overlaps).toEqual([]);
  });
});

describe('a graph with no lanes', () => {
  it.each([
    [{}, new Traffic(crossroads).statistics().cars],
    [{ cars: 7 }, 7],
    [{ cars: 7, area: { x: 0, z: 0, radiusM: 200 } }, 7],
  ])('starts a stream with %j, which has cars once it has lanes', (options, cars) => {
    const traffic = new Traffic({ lanes: [] }, options);
    for (const _ of ['first', 'again']) {
      traffic.setObstacle('player', { x: 500, z: 500 });
      traffic.advance(1);
      expect(carsOf(traffic)).toEqual([]);
      expect(() => traffic.nearestLane({ x: 0, z: 0 })).toThrow(/no lanes/);
      traffic.setGraph(crossroads);
      expect(carsOf(traffic)).toHaveLength(cars);
      traffic.advance(5);
      traffic.setGraph({ lanes: [] });
    }
  });
});

it('advance refuses a clock reading at once, and goes on as before', () => {
  const traffic = new Traffic(crossroads);
  expect(() => traffic.advance(1.8e9)).toThrow(/time since the last call/);
  traffic.advance(1);
  expect(traffic.timeS).toBeCloseTo(1);
});
