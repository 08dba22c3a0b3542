import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it, vi } from 'vitest';
import { SOURCE_ALIASES } from '../../scripts/endless/serve-game.ts';
import { Random } from '../../src/core/random/random.ts';
import { useCli } from '../support/cli.ts';
import { playDelivery } from './courier.ts';

const { folder, run } = useCli();

it('writes a game on the delivery town, in which a parcel can be delivered', async () => {
  const game = join(folder, 'My Game');
  expect(run(['new', game]).status).toBe(0);
  expect(readdirSync(join(game, 'world')).sort()).toEqual(['clock-tower.glb', 'toll-plaza.glb', 'world.json']);
  expect(run(['build', 'world/world.json', '-o', 'public/build', '--textures', 'none'], game).status).toBe(0);

  const stdin = {
    contents: `export * from './deliveries.ts'; export * from 'roadloom/query';`,
    resolveDir: join(game, 'src'),
  };
  const outfile = join(folder, 'dist/deliveries.js');
  await build({
    stdin,
    outfile,
    alias: SOURCE_ALIASES,
    tsconfigRaw: {},
    bundle: true,
    format: 'esm',
    external: ['node:*'],
  });
  const { Deliveries, Drive, loadBuild } = await import(outfile);
  const random = new Random(1);
  vi.spyOn(Math, 'random').mockImplementation(() => random.next());
  const loaded = await loadBuild(async (name) => readFileSync(join(game, 'public/build', name)));
  let news = '';
  const drive = new Drive(loaded);
  const deliveries = new Deliveries(loaded, drive, (text) => {
    news = text;
  });
  const told = playDelivery({ drive, deliveries }, ({ KeyW, KeyS, KeyA, KeyD }) => {
    drive.advance(1 / 60, { throttle: KeyW - KeyS, steer: KeyD - KeyA });
    deliveries.advance(1 / 60);
    return news;
  });
  expect([told.includes('Parcel on board'), told.at(-1)]).toEqual([true, expect.stringMatching(/^Delivered/)]);
  expect(drive.traffic.statistics()).toMatchObject({
    cars: expect.toSatisfy((n) => n > 5),
    people: expect.toSatisfy((n) => n > 20),
  });
});

it('refuses a folder that holds anything, or a world that it cannot read, and writes nothing', () => {
  mkdirSync(join(folder, 'full'));
  writeFileSync(join(folder, 'full/index.html'), 'mine');
  expect(run(['new', 'full'], folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('not empty') });
  expect(readdirSync(join(folder, 'full'))).toEqual(['index.html']);
  expect(run(['new', 'other', '--world', 'missing.osm'], folder).status).toBe(2);
  expect(existsSync(join(folder, 'other'))).toBe(false);
});
