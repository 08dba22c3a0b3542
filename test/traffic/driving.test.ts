import { describe, expect, it } from 'vitest';
import { wrapAngle } from '../../src/core/geometry/vector.ts';
import { Traffic, VEHICLE_SIZES } from '../../src/runtime/traffic/public.ts';
import { carOf, carsOf, grid, journeyOf, lanesDriven, lanesOf, launch, plainLane, straightRoad } from './worlds.ts';

describe('a driver', () => {
  it('keeps to the limit, slows for a bend, and indicates and brakes before it', () => {
    const traffic = new Traffic(grid({ blockM: 200 }), { cars: 0 });
    const journey = journeyOf(traffic, launch(traffic, '0,0:s:in0', 5, '0,0:e:out0'), 40);
    const turning = journey.filter((car) => car.laneId === '0,0:s>e:0');
    const fastestMps = Math.max(...journey.map((car) => car.speedMps));
    expect(fastestMps).toBeGreaterThan(11);
    expect(fastestMps).toBeLessThan(13.9 * 1.05);
    expect(Math.max(...turning.map((car) => car.speedMps ** 2 / 7.6))).toBeLessThan(3.6);
    expect(journey.find((car) => car.distanceM > 170)).toMatchObject({ braking: 1, indicator: 1 });
    expect(journey[20]).toMatchObject({ braking: 0, indicator: 0 });
  });

  it('changes lanes to reach a turn', () => {
    const traffic = new Traffic(grid({ blockM: 250, lanesEachWay: 3 }), { cars: 0 });
    const journey = journeyOf(traffic, launch(traffic, '0,0:s:in2', 5, '0,0:w:out0'), 40);
    expect(lanesDriven(journey).slice(0, 4)).toEqual(['0,0:s:in2', '0,0:s:in1', '0,0:s:in0', '0,0:s>w:0']);
    expect(journey.find((car) => car.laneId === '0,0:s:in1')?.indicator).toBe(-1);
  });

  it('passes something slow and goes back to the outer lane', () => {
    const traffic = new Traffic(straightRoad(900, { lanesForward: 2 }), { cars: 0 });
    const outer = traffic.nearestLane({ x: 10, z: 3 });
    const id = launch(traffic, outer.lane, 10);
    const zs = new Set<number>();
    for (let timeS = 0; timeS < 50; timeS += 0.1) {
      traffic.setObstacle('tractor', { x: 80 + 4 * timeS, z: outer.z, headingRad: Math.PI / 2, speedMps: 4 });
      traffic.advance(0.1);
      zs.add(Math.sign(carOf(traffic, id)?.z ?? 0));
    }
    expect(zs).toContain(-1);
    expect(carOf(traffic, id)?.x).toBeGreaterThan(400);
    expect(carOf(traffic, id)?.laneId).toBe(outer.lane);
  });

  it('turns in a cul-de-sac, with poses that are smooth between steps', () => {
    const graph = lanesOf({ nodes: { a: { x: 0, z: 0 }, b: { x: 60, z: 0 } }, roads: { r: { from: 'a', to: 'b' } } });
    const traffic = new Traffic(graph, { cars: 1, stepS: 0.5 });
    const frames = Array.from({ length: 3000 }, () => {
      traffic.advance(1 / 60);
      return carsOf(traffic)[0];
    });
    const changes = (of: (a: (typeof frames)[0], b: (typeof frames)[0]) => number) =>
      frames.slice(1).map((car, i) => of(frames[i], car));
    expect(new Set(frames.map((car) => car.laneId)).size).toBe(graph.lanes.length);
    expect(Math.max(...changes((a, b) => Math.abs(60 * Math.hypot(b.x - a.x, b.z - a.z) - b.speedMps)))).toBeLessThan(
      2,
    );
    expect(Math.max(...changes((a, b) => Math.abs(wrapAngle(b.headingRad - a.headingRad))))).toBeLessThan(0.04);
  });

  it('follows grade and bank', () => {
    const lane = {
      ...plainLane('hill', [
        [0, 0, 0],
        [100, 10, 0],
      ]),
      crossSlopes: [-0.05, -0.05],
    };
    const [car] = carsOf(new Traffic({ lanes: [lane] }, { cars: 1 }));
    expect([car.y, car.pitchRad, car.rollRad]).toEqual(
      [car.x / 10, Math.atan(0.1), Math.atan(0.05)].map((value) => expect.closeTo(value, 5)),
    );
  });

  it('leaves by an open end, and comes back under a new id', () => {
    const traffic = new Traffic(straightRoad(100), { cars: 1 });
    journeyOf(traffic, 0, 30);
    traffic.advance(0.2);
    expect(carsOf(traffic)).toMatchObject([{ id: 1, x: expect.toSatisfy((x: number) => x < 10) }]);
  });

  it('keeps out of a loop that it could never leave', () => {
    const lanes = [
      plainLane(
        'in',
        [
          [0, 0, 0],
          [300, 0, 0],
        ],
        ['out', 'bait'],
      ),
      plainLane('out', [
        [300, 0, 0],
        [600, 0, 0],
      ]),
      plainLane(
        'bait',
        [
          [300, 0, 0],
          [340, 0, 20],
        ],
        ['loop'],
      ),
      plainLane(
        'loop',
        [
          [340, 0, 20],
          [360, 0, 30],
          [350, 0, 50],
          [325, 0, 35],
          [330, 0, 20],
          [340, 0, 20],
        ],
        ['loop'],
      ),
    ];
    const traffic = new Traffic({ lanes }, { cars: 6 });
    const trapped = () => carsOf(traffic).filter((car) => car.laneId === 'loop').length;
    const atFirst = trapped();
    traffic.advance(600);
    expect(trapped()).toBe(atFirst);
  });

  it('comes in one size unless asked for a mix, and differs from others', () => {
    const carsWith = (mix: boolean) => {
      const traffic = new Traffic(grid({ size: 2, blockM: 600 }), { mix });
      traffic.advance(20);
      return carsOf(traffic);
    };
    expect(new Set(carsWith(false).map((car) => car.vehicle))).toEqual(new Set([0]));
    expect(VEHICLE_SIZES[0]).toMatchObject({ lengthM: 4.4, widthM: 1.8 });
    expect(new Set(carsWith(true).map((car) => car.vehicle)).size).toBe(VEHICLE_SIZES.length);
    const cruising = carsWith(false)
      .filter((car) => car.speedMps > 11)
      .map((car) => car.speedMps);
    expect(Math.max(...cruising) - Math.min(...cruising)).toBeGreaterThan(2);
  });
});
