import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { SOURCE_ALIASES } from '../../scripts/endless/serve-game.ts';
import { EndlessWorld } from '../../src/generate.ts';
import { packageFolder } from '../support/cli.ts';
import { ROOT } from '../support/paths.ts';
import { hamletAt } from './hamlet.ts';

const GAME = join(ROOT, 'examples/endless-drive');
const FRAME_S = 1 / 30;
const HANDS_OFF = { throttle: 0, steer: 0 };
const bundle = join(packageFolder(), 'dist/game.js');
const world = new EndlessWorld(hamletAt(0, 0), { seed: 3 });

beforeAll(async () => {
  const stdin = {
    contents: `export * from './game.js'; export * from './rules.js'; export * from './settings.js';`,
    resolveDir: GAME,
  };
  await build({ stdin, outfile: bundle, alias: SOURCE_ALIASES, tsconfigRaw: {}, bundle: true, format: 'esm' });
  return () => world.close();
});

async function startGame(minutes: number) {
  const { Game, Round } = await import(bundle);
  const stream = world.stream({ solidM: 250, reachM: 250 });
  onTestFinished(() => stream.stop());
  const start = { x: -60, z: -10, headingRad: Math.PI / 2 };
  stream.follow(start);
  await stream.ready();
  const news: string[] = [];
  return { game: new Game(stream, start, 1), round: new Round(minutes, (text: string) => news.push(text)), news };
}

describe('the example game', () => {
  it('imports only the entry points of the package, and names that they export', async () => {
    const { metafile } = await build({
      entryPoints: ['main.js', 'worker.js'],
      ...{ absWorkingDir: GAME, outdir: 'none', alias: SOURCE_ALIASES, tsconfigRaw: {}, external: ['three'] },
      ...{ bundle: true, format: 'esm', write: false, metafile: true },
    });
    const own = Object.entries(metafile.inputs).filter(([name]) => !name.startsWith('..'));
    const imported = own.flatMap(([, { imports }]) => imports.map(({ original, path }) => original ?? path));
    expect(new Set(imported.filter((name) => !name.startsWith('./')))).toEqual(
      new Set(['roadloom/generate', 'roadloom/query', 'roadloom/three', 'three/webgpu']),
    );
  });

  it('scores the road that is driven and its junctions, among traffic, until the time is up', async () => {
    const { game, round, news } = await startGame(0.5);
    game.drive.hasAutopilot = true;
    while (!round.isOver) expect(game.advance(FRAME_S, HANDS_OFF, round)).toBe(true);
    expect(game.drive.traffic.poses().length).toBeGreaterThan(0);
    expect(round.distanceM).toBeGreaterThan(120);
    expect(news).toEqual(['New junction +50']);
    expect(round.score).toBe(Math.floor(round.distanceM / 10) + 50);
    expect(round.wasHelped).toBe(true);
  });

  /** Stands a car in the player's lane, so far ahead. */
  function carAhead({ traffic, pose }, aheadM: number) {
    traffic.setCars(0);
    traffic.advance(20);
    const { lane, distanceM } = traffic.nearestLane(pose);
    return traffic.releaseCar(traffic.addCar({ lane, distanceM: distanceM + aheadM }));
  }

  it('takes time for a crash, and scores at once after an early one', async () => {
    const { game, round, news } = await startGame(1);
    carAhead(game.drive, 12);
    game.drive.car.place({ ...game.drive.pose, speedMps: 15 });
    for (let frame = 0; frame < 60; frame++) game.advance(FRAME_S, HANDS_OFF, round);
    expect([news, Math.round(round.leftS)]).toEqual([[expect.stringMatching(/^Crash/)], 48]);
    round.overtake();
    expect(round.score).toBeGreaterThanOrEqual(100);
  });

  it('counts nothing off the road, and starts the next round on it', async () => {
    const { game, round } = await startGame(1);
    game.advance(FRAME_S, HANDS_OFF, round);
    game.drive.car.place({ x: -90, z: 110, headingRad: 0, speedMps: 10 });
    for (let frame = 0; frame < 30; frame++) game.advance(FRAME_S, HANDS_OFF, round);
    expect([game.drive.isOnRoad, round.distanceM]).toEqual([false, expect.closeTo(0)]);
    game.advance(FRAME_S, HANDS_OFF, new round.constructor(1, () => {}));
    expect(game.drive.isOnRoad).toBe(true);
  });

  it('never puts the car back onto a passing one', async () => {
    const { game, round, news } = await startGame(9);
    const { traffic } = game.drive;
    traffic.setCars(20);
    for (let turn = 0; turn < 20; turn++) {
      game.drive.putBack(traffic.carsNear(game.drive.pose, 100).sort((a, b) => b.speedMps - a.speedMps)[0]);
      for (let frame = 0; frame < 90; frame++) game.advance(FRAME_S, HANDS_OFF, round);
    }
    expect(news.filter((text) => text.startsWith('Crash'))).toEqual([]);
  });

  it('has an autopilot that stops behind a standing car, and indicates its turns', async () => {
    const { game, round, news } = await startGame(9);
    const { drive } = game;
    const other = carAhead(drive, 20);
    drive.hasAutopilot = true;
    for (let frame = 0; frame < 300; frame++) game.advance(FRAME_S, HANDS_OFF, round);
    const gapM = Math.hypot(other.x - drive.pose.x, other.z - drive.pose.z);
    expect([news, Math.abs(drive.car.speedMps) < 0.1, gapM > 5 && gapM < 10]).toEqual([[], true, true]);
    drive.traffic.removeCar(other.id);
    const turns = new Set();
    for (let frame = 0; frame < 3000; frame++) {
      game.advance(FRAME_S, HANDS_OFF, round);
      const { indicator } = drive.pilot;
      if (indicator !== 0 && Math.abs(drive.car.spin.y) > 0.4) turns.add(indicator === -Math.sign(drive.car.spin.y));
    }
    expect(turns).toContain(true);
  });

  it('keeps the better record of two tabs, for each seed', async () => {
    const { recordOf } = await import(bundle);
    const stored = new Map();
    const storage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, `${value}`) };
    const [first, second, other] = [7, 7, 8].map((seed) => recordOf(storage, { seed, minutes: 30 }));
    expect([first.offer(900), second.offer(500), second.bestM(), other.bestM()]).toEqual([true, false, 900, 0]);
  });

  it('says what is wrong in its address', async () => {
    const { settingsOf } = await import(bundle);
    expect(settingsOf('?minutes=5')).toMatchObject({ minutes: 5, seed: 1 });
    expect(() => settingsOf('?reach=100')).toThrow('reach is "100". Give a number from 400 to 4000');
    expect(() => settingsOf('?minutes=abc')).toThrow('minutes is "abc"');
  });
});
