import { describe, expect, it } from 'vitest';
import { DEG } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import {
  Autopilot,
  colliderSurface,
  heightSurface,
  RibbonSurface,
  Vehicle,
  type VehicleInput,
} from '../../src/query.ts';
import { buildRibbon, Spline } from '../../src/roads/ribbons/public.ts';
import { circle, verticalLoop } from '../ribbon/shapes.ts';
import { plain, plainWithBlock, run } from './grounds.ts';

const slideDeg = ({ velocity: v, right, speedMps }: Vehicle) =>
  Math.abs(Math.atan2(v.x * right.x + v.z * right.z, speedMps)) / DEG;

describe('Vehicle', () => {
  it('rests on four wheels that share its weight', () => {
    const car = new Vehicle(plain());
    run(car, 2, {});
    expect(car.wheels.map(({ loadN }) => loadN)).toEqual(Array(4).fill(expect.closeTo((1250 * 9.81) / 4, 0)));
  });

  it('stays parked across a steep hill', () => {
    const car = new Vehicle(
      heightSurface((x) => 0.3 * x),
      { headingRad: 1 },
    );
    run(car, 2, {});
    const { x, z } = car.position;
    run(car, 5, {});
    expect(Math.hypot(car.position.x - x, car.position.z - z)).toBeLessThan(0.005);
  });

  it('pulls away straight, brakes to a stop, and reverses', () => {
    const car = new Vehicle(plain());
    run(car, 4, { throttle: 1 });
    expect(car.speedMps).toBeGreaterThan(27.8);
    expect(Math.abs(car.position.x)).toBeLessThan(0.02);
    run(car, 3, { brake: 1 });
    expect(car.speedMps).toBeCloseTo(0, 1);
    run(car, 2, { throttle: -1 });
    expect(car.speedMps).toBeLessThan(-5);
  });

  it('stops in the distance that the surface allows', () => {
    for (const [material, grip] of [
      ['asphalt', 1],
      ['gravel', 0.65],
      ['ice', 0.12],
    ] as const) {
      const car = new Vehicle(plain(material), { speedMps: 15 });
      run(car, 12, { brake: 1 });
      expect(-car.position.z / (15 ** 2 / (2 * 9.81 * car.spec.grip * grip))).toBeCloseTo(1, 0.6);
    }
  });

  it('turns right for positive steering, and leans out of the bend', () => {
    const car = new Vehicle(plain(), { speedMps: 20 });
    run(car, 1, { steer: 1 });
    expect(car.forward.x).toBeGreaterThan(0.4);
    expect(car.wheels[0].loadN).toBeGreaterThan(2 * car.wheels[1].loadN);
  });

  it.each(['asphalt', 'gravel'])('does not spin on %s, however the keys are mashed', (material) => {
    const random = new Random(4);
    const presses = Array.from({ length: 60 }, () => ({
      steer: random.int(3) - 1,
      throttle: random.pick([1, 1, 1, 0, -1]),
    }));
    const car = new Vehicle(plain(material), { speedMps: 45 });
    const watch = () => (car.speedMps > 15 ? slideDeg(car) : 0);
    expect(run(car, 30, (timeS) => presses[Math.floor(timeS * 2)], watch)).toBeLessThan(15);
  });

  it('slides on the handbrake, and straightens when it is let go', () => {
    const car = new Vehicle(plain(), { speedMps: 20 });
    expect(run(car, 0.9, { steer: 1, handbrake: true }, () => slideDeg(car))).toBeGreaterThan(20);
    expect(car.wheels[2].skidMps).toBeGreaterThan(5);
    run(car, 2, { throttle: 0.5 });
    expect(slideDeg(car)).toBeLessThan(1);
  });

  it('holds a banked bend at a speed that throws it off a flat one', () => {
    const strayM = (bankRad: number) => {
      const spline = new Spline(circle(50, { bankRad, widthM: 14 }), { closed: true });
      const pilot = new Autopilot(spline, { maxSpeedMps: 29, corneringMps2: 99 });
      const car = new Vehicle(new RibbonSurface(spline), { ...pilot.startAt(), speedMps: 29 });
      return run(
        car,
        5,
        () => pilot.drive(car),
        () => Math.abs(pilot.lateralM),
      );
    };
    expect(strayM(30 * DEG)).toBeLessThan(2);
    expect(strayM(0)).toBeGreaterThan(7);
  });

  it('feels a curb, and climbs it', () => {
    const car = new Vehicle(plainWithBlock(0.15), { speedMps: 10 });
    const restY = car.position.y;
    expect(run(car, 3, { throttle: 0.1 }, () => car.forward.y)).toBeGreaterThan(0.04);
    expect(car.position.y - restY).toBeCloseTo(0.15, 2);
  });

  it.each([1 / 30, 1 / 50, 1 / 240])('tells of a crash once, in frames of %f s', (frameS) => {
    for (const speedMps of [17, 18, 19, 20]) {
      const car = new Vehicle(plainWithBlock(2), { speedMps });
      const impactsMps = Array.from({ length: Math.round(1 / frameS) }, () => {
        car.advance(frameS);
        return car.impactMps;
      });
      expect(impactsMps.filter((impactMps) => impactMps > speedMps - 3)).toHaveLength(1);
    }
  });

  it.each([
    ['a thin wall', plainWithBlock(2, { lengthM: 0.05 })],
    ['a low wall', plainWithBlock(0.7, { lengthM: 0.3 })],
    ['a cliff in a height function', heightSurface((_, z) => (z < -10 ? 5 : 0))],
  ])('is stopped by %s at full speed', (_, ground) => {
    const car = new Vehicle(ground, { speedMps: 70 });
    expect(run(car, 0.5, { throttle: 1 }, () => car.impactMps)).toBeGreaterThan(60);
    run(car, 4, { throttle: 1 });
    expect(car.position.z).toBeCloseTo(-10 + 2.2, 0);
    expect(car.up.y).toBeGreaterThan(0.99);
  });

  it('glances off a wall and drives on', () => {
    const car = new Vehicle(plainWithBlock(2), { speedMps: 30, headingRad: 75 * DEG });
    expect(run(car, 3, { throttle: 0.3 }, () => -car.position.z)).toBeLessThan(9.2);
    expect(car.speedMps).toBeGreaterThan(25);
  });

  describe('at a gap', () => {
    const heights = [
      [-80, 0],
      [-50, 0],
      [-30, 0],
      [-15, 1],
      [0, 4],
      [15, 5.5],
      [30, 3.5],
      [50, 0.5],
      [80, 0],
      [200, 0],
    ];
    const spline = new Spline(heights.map(([x, y]) => ({ x, y, z: 0 })));
    const holes = [{ fromM: spline.pointsM[4], toM: spline.pointsM[6] - 5 }];
    const grounds = [new RibbonSurface(spline, { holes }), colliderSurface(buildRibbon(spline, { holes }).colliders)];

    it.each(grounds)('flies over and lands on its wheels (%#)', (ground) => {
      const car = new Vehicle(ground, { x: -40, headingRad: 90 * DEG, speedMps: 30 });
      let stepsInAir = 0;
      run(car, 5, { throttle: 0.2 }, () => (stepsInAir += Number(!car.grounded)));
      expect(stepsInAir).toBeGreaterThan(120);
      expect([car.grounded, car.up.y > 0.99, car.speedMps > 24]).toEqual([true, true, true]);
    });

    it('falls in when it is too slow', () => {
      const car = new Vehicle(grounds[0], { x: -5, headingRad: 90 * DEG, speedMps: 10 });
      run(car, 3, {});
      expect(car.position.y).toBeLessThan(-5);
    });
  });

  it('does not fall through a thin slab from a great height', () => {
    const slab = colliderSurface(
      buildRibbon(new Spline([-9, 9].map((z) => ({ x: 0, z }))), { thicknessM: 0 }).colliders,
    );
    const car = new Vehicle(colliderSurface([]), { y: 300 });
    car.ground = slab;
    run(car, 14, {});
    expect([car.grounded, car.position.y]).toEqual([true, expect.closeTo(0.5, 1)]);
  });

  it('goes round a loop', () => {
    const spline = new Spline(verticalLoop(12));
    const pilot = new Autopilot(spline, { maxSpeedMps: 28 });
    const car = new Vehicle(new RibbonSurface(spline), pilot.startAt(5));
    expect(
      run(
        car,
        18,
        () => pilot.drive(car),
        () => -car.up.y,
      ),
    ).toBeGreaterThan(0.99);
    expect([pilot.arrived, car.grounded, car.speedMps]).toEqual([true, true, expect.closeTo(0, 1)]);
  });

  it('replays from its inputs to the last bit, at any frame rate and after any history', () => {
    const random = new Random(9);
    const tape = Array.from(
      { length: 900 },
      (): VehicleInput => ({ throttle: 1, steer: random.range(-1, 1.5), handbrake: random.chance(0.1) }),
    );
    const car = new Vehicle(plainWithBlock(2));
    const play = (frameS: () => number) => {
      const path: number[] = [];
      car.place({ x: 0, z: 20, headingRad: -0.5 });
      while (car.stepCount < 800) {
        car.advance(frameS(), (step) => {
          path.push(car.position.x, car.position.y, car.rotation.w);
          return tape[step];
        });
      }
      return path.slice(0, 2400);
    };
    expect(play(() => random.range(0, 0.1))).toEqual(play(() => 1 / 60));
  });

  it('is drawn at an even speed when frames and steps do not match', () => {
    const car = new Vehicle(plain(), { speedMps: 30 });
    car.advance(0.02);
    for (let frame = 0; frame < 20; frame++) {
      const { z } = car.drawnPosition;
      car.advance(1 / 144);
      expect((z - car.drawnPosition.z) * 144).toBeCloseTo(car.speedMps, 1);
    }
  });

  it('ignores input that is not a number, and refuses a spec that is not', () => {
    const car = new Vehicle(plain());
    car.advance(Number.NaN);
    car.advance(1e9, { throttle: Number.NaN, steer: Number.POSITIVE_INFINITY });
    expect([car.stepCount, car.position.z]).toEqual([30, expect.closeTo(0, 3)]);
    expect(() => new Vehicle(plain(), { massKg: 0 })).toThrow('massKg');
  });

  it.each([
    { massKg: 9000, lengthM: 9, widthM: 2.5, heightM: 3, wheelRadiusM: 0.5, springHz: 1.2, grip: 0.8 },
    { massKg: 160, lengthM: 1.8, widthM: 1.3, heightM: 0.6, wheelRadiusM: 0.15, springHz: 4, powerW: 15_000 },
  ])('drives and settles as a lorry or a kart (%#)', (spec) => {
    const car = new Vehicle(plain(), spec);
    expect(
      run(
        car,
        6,
        (timeS) => ({ throttle: 1, steer: timeS > 2 ? 1 : 0 }),
        () => -car.up.y,
      ),
    ).toBeLessThan(-0.98);
    expect(car.speedMps).toBeGreaterThan(10);
    run(car, 6, { brake: 1 });
    expect(Math.hypot(car.velocity.x, car.velocity.y, car.velocity.z)).toBeLessThan(0.01);
  });
});
