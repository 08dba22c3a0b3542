import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/input/input-error.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { traceOf } from '../../src/runtime/traffic/trace.ts';
import { faultsOf, judgedRun } from './judged-run.ts';
import { carOf, carsOf, grid, journeyOf, lanesDriven, launch, plainLane, straightRoad } from './worlds.ts';

const EAST = Math.PI / 2;

describe('obstacles', () => {
  it('stop a car until they go, but not from a bridge or the verge', () => {
    const traffic = new Traffic(straightRoad(400), { cars: 0 });
    const car = launch(traffic, traffic.graph.lanes[0].id, 5);
    traffic.setObstacle('above', { x: 50, y: 6, z: 0 });
    traffic.setObstacle('parked', { x: 80, z: 2.4, headingRad: EAST });
    traffic.setObstacle('player', { x: 150, y: 0, z: 2 });
    traffic.advance(40);
    expect(150 - 0.9 - 2.2 - (carOf(traffic, car)?.x ?? 0)).toSatisfy((gapM: number) => gapM > 5 && gapM < 6.5);
    traffic.setObstacle('player', undefined);
    traffic.advance(10);
    expect(carOf(traffic, car)?.x).toBeGreaterThan(190);
  });

  it('are driven round where there is a second lane', () => {
    const traffic = new Traffic(straightRoad(400, { lanesForward: 2 }), { cars: 0 });
    traffic.setObstacle('wreck', { x: 250, z: 1.6, headingRad: EAST });
    traffic.advance(0.1);
    traffic.setCars(6);
    traffic.advance(20);
    const nearM: number[] = [];
    const each = () =>
      nearM.push(
        ...carsOf(traffic)
          .filter(({ x }) => Math.abs(x - 250) < 4.4)
          .map(({ z }) => Math.abs(z - 1.6)),
      );
    const verdict = judgedRun(traffic, 200, { each });
    expect([faultsOf(verdict), verdict.longestStandS < 30, nearM.length > 20, Math.min(...nearM) > 2]).toEqual([
      [],
      true,
      true,
      true,
    ]);
  });

  it('keep cars from entering a junction that they block', () => {
    const traffic = new Traffic(grid(), { cars: 0 });
    traffic.setObstacle('player', { x: 0, z: 0, headingRad: EAST, lengthM: 12 });
    const car = launch(traffic, '0,0:s:in0', 30, '0,0:n:out0');
    traffic.advance(25);
    expect(carOf(traffic, car)).toMatchObject({ laneId: '0,0:s:in0', speedMps: 0 });
  });
});

describe('routes', () => {
  const from = { lane: '0,0:w:in0', distanceM: 10 };
  const to = { lane: '2,0:e:out0', distanceM: 30 };

  it('take the quickest way, go round a closed road, and are driven to the end', () => {
    const traffic = new Traffic(grid({ size: 3 }), { cars: 0 });
    expect(traffic.route(from, to)).toMatchObject({
      lengthM: expect.closeTo(320, 3),
      timeS: expect.closeTo(320 / 13.9, 2),
    });
    traffic.setRoadOpen('1,0:w:in', false);
    const detour = traffic.route(from, to)?.lanes;
    expect(detour).toContain('1,1:w:in0');
    expect(traffic.pathState('1,0:w:in0')).toBe('closed');
    const car = launch(traffic, from.lane, from.distanceM);
    const arrivals: [number, number | undefined][] = [];
    traffic.onArrive = (id) => arrivals.push([id, traffic.statistics().timeS]);
    traffic.sendCar(car, to);
    const journey = journeyOf(traffic, car, 120);
    expect(lanesDriven(journey)).toEqual(detour);
    const thereS = journey.find(({ laneId, distanceM }) => laneId === to.lane && distanceM >= to.distanceM)?.timeS ?? 0;
    expect(arrivals).toEqual([[car, expect.toSatisfy((timeS: number) => timeS >= thereS && timeS < thereS + 1.5)]]);
  });

  it('go round the block to a place behind, and are refused where there is no way', () => {
    const traffic = new Traffic(grid({ size: 2 }), { cars: 0 });
    const [ahead, behind] = [60, 20].map((distanceM) => ({ lane: '1,0:w:in0', distanceM }));
    expect(traffic.route(behind, ahead)).toMatchObject({ lanes: ['1,0:w:in0'], lengthM: 40 });
    expect(traffic.route(ahead, behind)?.lanes).toHaveLength(9);
    expect(traffic.route(ahead, from)).toBeUndefined();
    const car = launch(traffic, ahead.lane, ahead.distanceM);
    expect([traffic.sendCar(car, from), traffic.sendCar(car, behind)]).toEqual([false, true]);
    let arrivedS = 0;
    traffic.onArrive = () => (arrivedS = traffic.timeS);
    traffic.advance(80);
    expect(arrivedS).toBeGreaterThan(25);
  });

  it('start from the nearest lane, on the level that is asked for', () => {
    const lanes = [
      plainLane('under', [
        [0, 0, 0],
        [100, 0, 0],
      ]),
      plainLane('over', [
        [50, 6, -50],
        [50, 6, 50],
      ]),
    ];
    const traffic = new Traffic({ lanes }, { cars: 0 });
    expect(traffic.nearestLane({ x: 52, z: 1 })).toMatchObject({
      lane: 'under',
      distanceM: 52,
      apartM: 1,
      headingRad: expect.closeTo(EAST),
    });
    expect(traffic.nearestLane({ x: 52, y: 6, z: 1 })).toMatchObject({ lane: 'over', distanceM: 51, y: 6, apartM: 2 });
  });
});

describe('a running game', () => {
  it('empties a closed road, and fills it again once it is open', () => {
    const traffic = new Traffic(grid({ size: 2 }), { cars: 40 });
    const framesInUse = () => {
      let frames = 0;
      const each = () => (frames += Number(carsOf(traffic).some((car) => car.laneId === '1,0:w:in0')));
      expect(faultsOf(judgedRun(traffic, 60, { each }))).toEqual([]);
      return frames;
    };
    traffic.setRoadOpen('1,0:w:in', false);
    framesInUse();
    expect(framesInUse()).toBe(0);
    traffic.setRoadOpen('1,0:w:in', true);
    expect(framesInUse()).toBeGreaterThan(10);
  });

  it('keeps cars to an area that moves, and brings none in near its middle', () => {
    const area = { x: 300, z: 350, radiusM: 250 };
    const traffic = new Traffic(grid({ size: 8 }), { cars: 60, area });
    const known = new Set(carsOf(traffic).map(({ id }) => id));
    const each = () => {
      for (const { id, x, z } of carsOf(traffic)) {
        const apartM = Math.hypot(x - area.x, z - area.z);
        expect(apartM).toSatisfy((m: number) => m < 400 && (known.has(id) || m > 150));
        known.add(id);
      }
      area.x += 1;
      traffic.setArea(area);
    };
    expect(faultsOf(judgedRun(traffic, 60, { each, mayVanish: true }))).toEqual([]);
    expect(known.size).toBeGreaterThan(80);
    expect(carsOf(traffic).length).toBeGreaterThan(56);
  });

  it('adds and removes cars without upsetting the rest', () => {
    const traffic = new Traffic(grid({ size: 2 }), { cars: 20, maxCars: 50 });
    traffic.setCars(50);
    expect(carsOf(traffic)).toHaveLength(50);
    const each = () => {
      const inJunction = carsOf(traffic).find((car) => car.laneId.includes('>'));
      if (!inJunction || traffic.statistics().cars < 30) return;
      expect([
        traffic.removeCar(inJunction.id),
        carOf(traffic, inJunction.id),
        traffic.removeCar(inJunction.id),
      ]).toEqual([true, undefined, false]);
    };
    expect(faultsOf(judgedRun(traffic, 60, { each, mayVanish: true }))).toEqual([]);
    traffic.setCars(5);
    traffic.advance(60);
    expect(carsOf(traffic)).toHaveLength(5);
  });

  it('goes on through changes of graph, and cars on roads that stay do not notice', () => {
    const shape = { blockM: 120, lanesEachWay: 2, control: 'signals' } as const;
    const traffic = new Traffic(grid({ size: 2, ...shape }), { cars: 90, mix: true });
    let frame = 0;
    const each = () => {
      if (++frame % 23 !== 0) return;
      const before = carsOf(traffic);
      const signal = traffic.pathState('0,0:n>s:0');
      traffic.setGraph(grid({ size: frame % 2 ? 3 : 2, ...shape }));
      const inner = (cars: typeof before) =>
        cars
          .filter(({ x, z }) => x < 60 && z < 60)
          .map(({ id, x, z, laneId }) => [id, laneId, x.toFixed(3), z.toFixed(3)]);
      expect(inner(carsOf(traffic))).toEqual(inner(before));
      expect(traffic.pathState('0,0:n>s:0')).toBe(signal);
    };
    const verdict = judgedRun(traffic, 100, { each, mayVanish: true });
    // Where a junction appears right before a car at an open end, that car may have to stop short.
    const isAtSeam = (jump: string) => / at (2[12]\d\.\d,|[\d.-]+,2[12]\d\.)/.test(jump);
    expect(faultsOf({ ...verdict, jumps: verdict.jumps.filter((jump) => !isAtSeam(jump)) })).toEqual([]);
    expect(carsOf(traffic).length).toBeGreaterThan(80);
  });

  it('moves cars along with a road that is nudged', () => {
    const laneAt = (z: number) => ({
      lanes: [
        plainLane('a', [
          [0, 0, z],
          [300, 0, z],
        ]),
      ],
    });
    const traffic = new Traffic(laneAt(0), { cars: 0 });
    const car = launch(traffic, 'a', 100);
    traffic.setGraph(laneAt(1.5));
    expect(carOf(traffic, car)).toMatchObject({ x: 100, z: 1.5 });
    traffic.setGraph(laneAt(50));
    expect(carOf(traffic, car)).toBeUndefined();
  });

  it('goes on from a saved state exactly as it would have', () => {
    const start = (seed: number) =>
      new Traffic(grid({ size: 2, lanesEachWay: 2, control: 'signals' }), { cars: 60, mix: true, seed });
    const [first, second] = [start(1), start(2)];
    first.setRoadOpen('1,0:w:in', false);
    first.sendCar(3, { lane: '0,0:n:out0', distanceM: 5 });
    first.advance(33.33);
    second.advance(5);
    second.restore(first.save());
    expect([...traceOf(second, 60)]).toEqual([...traceOf(first, 60)]);
    expect(() => new Traffic(grid()).restore(first.save())).toThrow(/another lane graph/);
    expect(() => second.restore(first.save().subarray(0, 500))).toThrow(InputError);
  });
});

describe('bad input', () => {
  const traffic = new Traffic(grid());
  it.each<[RegExp, () => unknown]>([
    [/not a lane graph/, () => new Traffic(JSON.parse('{}'))],
    [/lanes\[0\].*three numbers/, () => new Traffic({ lanes: [plainLane('a', [[0, 0, Number.NaN]])] })],
    [/room for \d+\./, () => new Traffic(grid(), { cars: 1000 })],
    [/cars: It is 1.5/, () => new Traffic(grid(), { cars: 1.5 })],
    [/stepS.*0.01 to 0.5/, () => new Traffic(grid(), { stepS: 0 })],
    [/seconds: It is NaN/, () => traffic.advance(Number.NaN)],
    [/no lane "x"/, () => traffic.setPathOpen('x', true)],
    [/no road "x"/, () => traffic.setRoadOpen('x', false)],
    [/x: It is Infinity/, () => traffic.setObstacle('a', { x: Infinity, z: 0 })],
    [/no truck/, () => traffic.addCar({ lane: '0,0:n:in0', distanceM: 9 }, 'truck')],
  ])('is refused with %s', (message, work) => {
    expect(work).toThrow(InputError);
    expect(work).toThrow(message);
  });
});
