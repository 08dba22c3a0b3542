import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportRacing } from '../../src/gltf.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import {
  Autopilot,
  type Circuit,
  centreLine,
  circuitOf,
  LapTimer,
  Race,
  type RacingLine,
  racingLine,
  STEP_S,
  Vehicle,
  type VehicleInput,
  WorldSurface,
} from '../../src/query.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { gapM, hasWheelOff, importCase, stadium, TRACKS } from './support.ts';

const built = buildWorld(stadium(), { check: false });
const [circuit, ground] = [circuitOf(built), new WorldSurface(built)];
const FAST_CAR = { massKg: 800, powerW: 600_000, topSpeedMps: 90, grip: 2.2, springHz: 3 };

/** The time of one lap from rest under an autopilot, or Infinity if a wheel left the track. */
function drivenS(own: Circuit, surface: WorldSurface, line: RacingLine, spec = {}): number {
  const pilot = new Autopilot(line);
  const [car, timer] = [new Vehicle(surface, { ...spec, ...pilot.startAt(own.closed ? 0 : 4) }), new LapTimer(own)];
  while (timer.laps.length === 0 && car.stepCount * STEP_S < 600) {
    car.step(pilot.drive(car));
    timer.update(car.position, car.stepCount * STEP_S);
    if (hasWheelOff(car)) return Infinity;
  }
  return timer.laps[0]?.timeS ?? Infinity;
}

/** Runs a race until its opponents have finished, and says how they behaved. */
function watched(race: Race, inputOf?: () => VehicleInput) {
  const cars = [...race.opponents, ...(race.player ? [race.player] : [])].map(({ car }) => car as Vehicle);
  let [stepsOff, nearestM] = [0, Infinity];
  for (
    let step = 0;
    race.opponents.some(({ finishedS }) => finishedS === undefined) && race.timeS < 400 * race.laps;
    step++
  ) {
    race.step(inputOf?.());
    for (const { car } of race.opponents) {
      if (hasWheelOff(car)) stepsOff++;
      for (const other of step % 4 === 0 ? cars : [])
        if (other !== car) nearestM = Math.min(nearestM, gapM(car, other));
    }
  }
  return { stepsOff, nearestM, finished: race.opponents.filter(({ finishedS }) => finishedS).length };
}

describe('a racing line', () => {
  const line = racingLine(circuit);

  it('keeps a car within the limits, and goes from the outside to the apex and out again', () => {
    const roomM = circuit.widthsM[0] / 2 - 0.9;
    expect(Math.max(...line.rightsM.map(Math.abs))).toBeLessThan(roomM);
    const rightAt = (x: number, z: number) =>
      line.rightsM[circuit.points.findIndex((own) => Math.hypot(own[0] - x, own[2] - z) < 4)];
    const hairpin = line.rightsM.filter((_, i) => circuit.points[i][0] > 440);
    expect([rightAt(385, 0) < -3, Math.max(...hairpin) > 3.5, rightAt(385, 50) < -3]).toEqual([true, true, true]);
  });

  it.each([{}, FAST_CAR])('can be driven at its speeds, by the car that it is for (%#)', (car) => {
    const own = racingLine(circuit, car);
    const timeS = drivenS(circuit, ground, own, car);
    expect(timeS).toBeGreaterThan(own.lapTimeS);
    expect(timeS).toBeLessThan(1.03 * own.lapTimeS + 6);
  });

  it('is in the export, for the car of the world, and a race can be run from that file', () => {
    const file = JSON.parse(
      exportRacing({ ...built, world: { ...built.world, race: { car: { grip: 2 }, sectorsM: [500] } } }),
    );
    expect(file).toMatchObject({ version: 1, closed: true, sectorsM: [500, expect.closeTo(circuit.lengthM, 3)] });
    expect(file.line.lapTimeS).toBeCloseTo(racingLine(circuit, { grip: 2 }).lapTimeS, 3);
    expect(file.line.points).toHaveLength(file.points.length);
    expect(watched(new Race(file, ground, { opponents: 1, laps: 1 }))).toMatchObject({ finished: 1, stepsOff: 0 });
  });

  it('leads along a stage, from rest to rest', async () => {
    const stage = buildWorld((await importCase('recording-stands-still')).world, { check: false });
    const [own, surface] = [circuitOf(stage), new WorldSurface(stage)];
    expect(drivenS(own, surface, racingLine(own))).toBeLessThan(20);
    expect(watched(new Race(own, surface))).toMatchObject({ finished: 1, stepsOff: 0 });
  });
});

describe('a lap timer', () => {
  /** Moves along the middle of the track at 30 m/s, by steps that do not fall on the lines. */
  function run(timer: LapTimer, fromM: number, toM: number, startS = 0) {
    const { spline } = centreLine(circuit);
    const way = Math.sign(toM - fromM);
    for (let goneM = 0; goneM <= way * (toM - fromM); goneM += 1.7)
      timer.update(spline.sampleAt(fromM + way * goneM), startS + goneM / 30);
  }

  it('times laps and sectors between its steps', () => {
    const timer = new LapTimer(circuit);
    run(timer, -30, 2.1 * circuit.lengthM);
    const lapS = circuit.lengthM / 30;
    expect(timer.laps.map(({ timeS }) => timeS)).toEqual([expect.closeTo(lapS + 1, 1), expect.closeTo(lapS, 1)]);
    expect(timer.best?.sectorsS).toEqual(Array(3).fill(expect.closeTo(lapS / 3, 1)));
  });

  it('counts no lap for crossing the line backward and again, or for a short cut', () => {
    const timer = new LapTimer(circuit);
    run(timer, 20, -20);
    run(timer, -20, 200, 5);
    run(timer, 700, circuit.lengthM + 50, 20);
    expect(timer.laps).toEqual([]);
  });

  it('marks a lap on which all of the car left the track', () => {
    const timer = new LapTimer(circuit);
    run(timer, 0, 100);
    timer.update({ x: 100, y: 0, z: 6.3 }, 4);
    expect(timer.offTrack).toBe(false);
    timer.update({ x: 101, y: 0, z: 6.9 }, 4.1);
    run(timer, 102, 2 * circuit.lengthM + 5, 4.2);
    expect([timer.laps.map(({ clean }) => clean), timer.best]).toEqual([[false, true], timer.laps[1]]);
  });
});

describe('opponents', () => {
  it.each([{}, FAST_CAR])('pass each other without touching, and are placed by their times (%#)', (car) => {
    const race = new Race(circuit, ground, { opponents: 6, laps: 3, pace: [0.85, 1], car });
    const { nearestM, ...rest } = watched(race);
    expect([rest, nearestM > 0.3]).toEqual([{ stepsOff: 0, finished: 6 }, true]);
    expect(race.standings).not.toEqual(race.opponents);
    expect(race.standings.map(({ position }) => position)).toEqual([1, 2, 3, 4, 5, 6]);
    const timesS = race.standings.map(({ finishedS = 0 }) => finishedS);
    expect(timesS).toEqual(timesS.toSorted((a, b) => a - b));
  });

  it.each([
    ['in the middle of a straight', { x: 200, z: 0 }],
    ['on the racing line', { x: 330, z: -3.5 }],
    ['at the edge', { x: 200, z: 4 }],
  ])('get round a player who stands %s', (_, place) => {
    const player = new Vehicle(ground);
    const race = new Race(circuit, ground, { opponents: 4, laps: 2, player });
    player.place({ ...place, headingRad: Math.PI / 2 });
    const { nearestM, ...rest } = watched(race);
    expect([rest, nearestM > 0.2, race.player?.position]).toEqual([{ stepsOff: 0, finished: 4 }, true, 5]);
  });

  it('lap a slow player who keeps to the middle', () => {
    const player = new Vehicle(ground);
    const race = new Race(circuit, ground, { opponents: 4, laps: 3, player });
    const pilot = new Autopilot(centreLine(circuit), { maxSpeedMps: 18 });
    player.place(pilot.startAt(150));
    const { nearestM, ...rest } = watched(race, () => pilot.drive(player));
    expect([rest, nearestM > 0.1]).toEqual([{ stepsOff: 0, finished: 4 }, true]);
    expect(race.player?.timer.laps.length).toBeLessThan(2);
  });

  it('race alike however the frames fall', () => {
    const [a, b] = [0, 1].map(() => new Race(circuit, ground, { opponents: 2 }));
    for (let frame = 0; frame < 300; frame++) a.advance(1 / 37);
    while (b.timeS < a.timeS) b.step();
    expect(a.opponents[1].car.position).toEqual(b.opponents[1].car.position);
  });

  it('must fit on the grid', () => {
    expect(() => new Race(circuit, ground, { opponents: 11 })).toThrow(/room for 10/);
  });
});

describeWith(['data'], 'on real circuits', () => {
  async function open(name: string) {
    const own = buildWorld((await importWorld(readFileSync(dataPath('tracks', name)))).world, { check: false });
    return { real: circuitOf(own), surface: new WorldSurface(own) };
  }

  it.each(TRACKS)('the racing line laps %s faster than its centre line', async (name) => {
    const { real, surface } = await open(name);
    const [racingS, centreS] = [racingLine(real), centreLine(real)].map((line) => drivenS(real, surface, line));
    expect(centreS).toBeLessThan(Infinity);
    expect(racingS).toBeLessThan(0.97 * centreS);
  });

  it('eight opponents finish five laps of Spa with no wheel off the track', async () => {
    const { real, surface } = await open('spa.csv');
    const { nearestM, ...rest } = watched(new Race(real, surface, { opponents: 8, laps: 5 }));
    expect([rest, nearestM > 0.5]).toEqual([{ stepsOff: 0, finished: 8 }, true]);
  }, 180_000);
});
