import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { SOURCE_ALIASES } from '../../scripts/endless/serve-game.ts';
import { EndlessWorld } from '../../src/generate.ts';
import { POSE } from '../../src/query.ts';
import { packageFolder } from '../support/cli.ts';
import { ROOT } from '../support/paths.ts';
import { hamletAt } from './hamlet.ts';

const GAME = join(ROOT, 'examples/endless-drive');
const FRAME_S = 1 / 30;
const HANDS_OFF = { throttle: 0, steer: 0 };
const bundle = join(packageFolder(), 'dist/game.js');
const world = new EndlessWorld(hamletAt(0, 0), { seed: 3 });

beforeAll(async () => {
  const stdin = { contents: `export * from './game.js'; export * from './rules.js';`, resolveDir: GAME };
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
    game.toggleAutopilot();
    while (!round.isOver) expect(game.advance(FRAME_S, HANDS_OFF, round)).toBe(true);
    expect(game.traffic.poses().length).toBeGreaterThan(0);
    expect(round.distanceM).toBeGreaterThan(120);
    expect(news).toEqual(['New junction +50']);
    expect(round.score).toBe(Math.floor(round.distanceM / 10) + 50);
    expect(round.wasHelped).toBe(true);
  });

  it('takes time for a crash, and counts nothing off the road', async () => {
    const { game, round, news } = await startGame(1);
    const [x, y, z, headingRad] = ['x', 'y', 'z', 'headingRad'].map((key) => game.traffic.poses()[POSE[key]]);
    game.car.place({ x, y, z, headingRad });
    game.advance(FRAME_S, HANDS_OFF, round);
    expect(news[0]).toMatch(/^Crash/);
    expect(round.leftS).toBeCloseTo(50, 0);

    game.car.place({ x: -90, z: 110, headingRad: 0, speedMps: 10 });
    for (let frame = 0; frame < 30; frame++) game.advance(FRAME_S, HANDS_OFF, round);
    expect([game.isOnRoad, round.distanceM]).toEqual([false, 0]);
  });
});
