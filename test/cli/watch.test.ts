import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { useCli } from '../support/cli.ts';
import { scratchFolder } from '../support/paths.ts';

const cli = useCli();

const worldWith = (farX: number) =>
  JSON.stringify({
    version: 1,
    nodes: { a: { x: 30, z: 60 }, b: { x: 90, z: 60 }, c: { x: farX, z: 60 }, d: { x: farX + 40, z: 60 } },
    roads: { near: { from: 'a', to: 'b' }, far: { from: 'c', to: 'd' } },
    terrain: { kind: 'none' },
  });

it('build --watch follows each save, rewrites only the tiles that changed, and outlives a bad save', async () => {
  const cwd = scratchFolder();
  const save = (text: string) => {
    writeFileSync(join(cwd, 'draft'), text);
    renameSync(join(cwd, 'draft'), join(cwd, 'world.json'));
  };
  save(worldWith(3000));
  const flags = ['--watch', '--split', '--textures', 'none', '--engine', 'godot'];
  const child = spawn(process.execPath, [cli.main, 'build', 'world.json', '-o', 'out', ...flags], { cwd });
  onTestFinished(() => void child.kill());
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  const heard = async (words: string) => {
    await expect.poll(() => said, { timeout: 100_000 }).toContain(words);
    said = '';
  };
  const tiles = () => readdirSync(join(cwd, 'out')).filter((name) => /^tile_.*glb$/.test(name));
  const nearWrittenMs = () => statSync(join(cwd, 'out/tile_0_0.glb')).mtimeMs;

  await heard('Watching');
  const firstMs = nearWrittenMs();
  save('{ "version": 1,');
  await heard('The last build stays');
  expect(tiles()).toEqual(['tile_0_0.glb', 'tile_22_0.glb']);
  save(worldWith(3200));
  await heard('Wrote');
  expect(tiles()).toEqual(['tile_0_0.glb', 'tile_24_0.glb']);
  expect(nearWrittenMs()).toBe(firstMs);
  const { lanes } = JSON.parse(readFileSync(join(cwd, 'out/lanes.godot.json'), 'utf8'));
  expect(lanes.find(({ road }) => road === 'far').points[0].x).toBeGreaterThan(3190);
});

it('build refuses what the engine cannot read before it reads the input', () => {
  const cwd = scratchFolder();
  const { status, stderr } = cli.run(['build', 'none.json', '-o', 'out', '--engine', 'unreal', '--compress'], cwd);
  expect([status, stderr, readdirSync(cwd)]).toEqual([
    2,
    'Unreal cannot read meshopt compression. Leave it out.\n',
    [],
  ]);
});
