import { describe, expect, it } from 'vitest';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import type { LaneGraph } from '../../src/world/built/lanes.ts';
import { carOf, carsOf, grid, journeyOf, launch } from './worlds.ts';

const OPPOSITE = { n: 's', e: 'w', s: 'n', w: 'e' };
type Side = keyof typeof OPPOSITE;

const across = (traffic: Traffic, from: Side, distanceM: number) =>
  launch(traffic, `0,0:${from}:in0`, distanceM, `0,0:${OPPOSITE[from]}:out0`);

/** The cars in the order in which they got across. */
function orderAcross(traffic: Traffic, cars: number[], seconds: number): number[] {
  const order = new Set<number>();
  for (let frame = 0; frame < seconds * 4; frame++) {
    traffic.advance(0.25);
    for (const car of carsOf(traffic)) if (cars.includes(car.id) && car.laneId.includes(':out')) order.add(car.id);
  }
  return [...order];
}

const mainRoad = (sign: 'stop' | 'give-way') => (graph: LaneGraph) => {
  for (const side of [1, 3]) graph.junctions[0].arms[side].sign = sign;
};

describe('junction control', () => {
  it('lets the main road pass a car that gives way, though that came first and from the right', () => {
    const traffic = new Traffic(grid({}, mainRoad('give-way')), { cars: 0 });
    const [minor, major] = [across(traffic, 'e', 45), across(traffic, 's', 30)];
    expect(orderAcross(traffic, [minor, major], 22)).toEqual([major, minor]);
  });

  it.each([
    ['stop', true],
    ['give-way', false],
  ] as const)('at a %s sign on an empty road, stopping is %s', (sign, stops) => {
    const traffic = new Traffic(grid({}, mainRoad(sign)), { cars: 0 });
    const journey = journeyOf(traffic, across(traffic, 'e', 5), 20);
    expect(journey.some((car) => car.distanceM > 75 && car.speedMps === 0)).toBe(stops);
    expect(journey.at(-1)?.laneId).toBe('0,0:w:out0');
  });

  it('serves an all-way stop in order of arrival', () => {
    const traffic = new Traffic(grid({ control: 'all-way-stop' }), { cars: 0 });
    const cars = [
      across(traffic, 's', 74),
      across(traffic, 'e', 66),
      across(traffic, 'n', 52),
      across(traffic, 'w', 35),
    ];
    expect(orderAcross(traffic, cars, 30)).toEqual(cars);
  });

  it('resolves four cars that each wait for the one on their right, long before any loses patience', () => {
    const traffic = new Traffic(grid(), { cars: 0 });
    const sides = ['n', 'e', 's', 'w'] as const;
    for (const side of sides) traffic.setPathOpen(`0,0:${side}>${OPPOSITE[side]}:0`, false);
    const cars = sides.map((side) => across(traffic, side, 75));
    traffic.advance(4);
    const upstream = { n: { x: -2, z: -40 }, e: { x: 40, z: -2 }, s: { x: 2, z: 40 }, w: { x: -40, z: 2 } };
    // A passer-by from each side keeps all four waiting until each has seen the others.
    for (const side of sides) traffic.setPathOpen(`0,0:${side}>${OPPOSITE[side]}:0`, undefined);
    for (const side of sides) {
      const { x, z, headingRad } = traffic.nearestLane(upstream[side]);
      traffic.setObstacle(side, { x, z, headingRad, speedMps: 14 });
    }
    traffic.advance(1);
    for (const side of sides) traffic.setObstacle(side, undefined);
    expect(orderAcross(traffic, cars, 18)).toHaveLength(4);
    expect(traffic.statistics().cyclesResolved).toBeGreaterThan(0);
  });

  it('runs signals through green, amber and all red, never green across green, and no car enters on red', () => {
    const traffic = new Traffic(grid({ control: 'signals', blockM: 200 }), { cars: 30 });
    const shown: string[] = [];
    const inside = new Set<number>();
    const entries = { green: 0, amber: 0, red: 0, free: 0, closed: 0 };
    for (let step = 0; step < 1600; step++) {
      traffic.advance(0.25);
      const both = `${traffic.pathState('0,0:n>s:0')} ${traffic.pathState('0,0:e>w:0')}`;
      if (shown.at(-1) !== both) shown.push(both);
      for (const { id, laneId } of carsOf(traffic)) {
        if (laneId.includes('>') && !inside.has(id)) entries[traffic.pathState(laneId)]++;
        if (laneId.includes('>')) inside.add(id);
      }
    }
    const round = ['green red', 'amber red', 'red red', 'red green', 'red amber', 'red red'];
    expect(shown.length).toBeGreaterThan(30);
    expect(shown).toEqual(shown.map((_, i) => round[i % round.length]));
    expect(entries.green).toBeGreaterThan(100);
    expect(entries.red).toBe(0);
  });

  it('lets a game shut a path, open it against the signal, and hand it back', () => {
    const traffic = new Traffic(grid({ control: 'signals' }), { cars: 0 });
    const car = across(traffic, 'n', 40);
    traffic.setPathOpen('0,0:n>s:0', false);
    traffic.advance(40);
    expect([traffic.pathState('0,0:n>s:0'), carOf(traffic, car)]).toMatchObject([
      'red',
      { laneId: '0,0:n:in0', speedMps: 0 },
    ]);
    expect(traffic.pathState('0,0:n>e:0')).toBe('red');
    traffic.setPathOpen('0,0:n>s:0', true);
    traffic.advance(8);
    expect(carOf(traffic, car)?.laneId).toBe('0,0:s:out0');
    traffic.setPathOpen('0,0:n>s:0', undefined);
    expect(traffic.pathState('0,0:n>s:0')).toBe(traffic.pathState('0,0:n>e:0'));
  });

  it.each([32, 20])('never lets a car stand in a junction when the way on is shut, with blocks of %i m', (blockM) => {
    const graph = grid({ size: 2, blockM }, ({ lanes }) => {
      // Long approaches, so that there is somewhere to wait however short the inner links are.
      for (const lane of lanes.filter(({ id }) => /^0,\d:w:in/.test(id))) lane.points[0][0] -= 100;
    });
    const traffic = new Traffic(graph, { cars: 0 });
    traffic.setPathOpen('1,0:w>e:0', false);
    const cars = [90, 75, 60, 45, 30].map((distanceM) => launch(traffic, '0,0:w:in0', distanceM, '1,0:e:out0'));
    traffic.advance(35);
    const lanes = cars.map((car) => carOf(traffic, car)?.laneId);
    expect(lanes.filter((lane) => lane === '1,0:w:in0')).toHaveLength(blockM === 32 ? 2 : 0);
    expect(lanes.filter((lane) => lane?.includes('>'))).toEqual([]);
    expect(traffic.congestion('0,0:w:in0')).toBeGreaterThan(0.8);
    expect(traffic.congestion('0,0:n:in0')).toBe(0);
    expect(traffic.statistics().crowdedJunctions[0].id).toBe('0,0');
  });
});
