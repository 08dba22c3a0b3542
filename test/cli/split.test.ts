import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { World } from '../../src/world/document/schema/world.ts';
import { gridTown } from '../build/towns.ts';
import { useCli } from '../support/cli.ts';
import { projectFor } from './project.ts';

const cli = useCli();
const FLAGS = ['--split', '--textures', 'none', '--engine', 'unity', '--weld-road'];

/** A crossroads with signals at the origin, where regions meet. Nodes without roads make it look large, at no cost. */
function project() {
  const world: World = gridTown({ columns: 3 });
  for (const node of Object.values(world.nodes)) Object.assign(node, { x: node.x - 100, z: node.z - 100 });
  world.nodes['n1-1'].control = 'signals';
  for (let i = 0; i < 2000; i++) world.nodes[`lone${i}`] = { x: i % 2 ? 400 : -400, z: i & 2 ? 400 : -400 };
  const own = projectFor(cli);
  own.write('world.json', JSON.stringify(world));
  const build = (out: string, ...more: string[]) => own.run('build', 'world.json', '-o', out, ...FLAGS, ...more);
  const filesIn = (folder: string) =>
    Object.fromEntries(
      readdirSync(join(own.cwd, folder)).map((name) => [
        name,
        own
          .read(join(folder, name))
          .toString('latin1')
          .replace(/"timingsMs".*/, ''),
      ]),
    );
  const tilesIn = (folder: string) => readdirSync(join(own.cwd, folder)).filter((name) => /^tile_.*glb$/.test(name));
  return { ...own, world, build, filesIn, tilesIn };
}

it('a split build has the lanes and the report of a whole one, and its shards together equal it', () => {
  const { cwd, run, build, filesIn, readJson } = project();
  expect(build('one').status).toBe(0);
  run('build', 'world.json', '-o', 'whole', ...FLAGS.slice(1));
  const [one, whole] = [filesIn('one'), filesIn('whole')];
  for (const name of ['lanes.json', 'lanes.unity.json']) expect(one[name], name).toBe(whole[name]);
  expect(readJson('one/lanes.json').signals).toHaveLength(1);
  expect(readJson('one/report.json').counts).toEqual(readJson('whole/report.json').counts);
  const listed = readJson('one/manifest.json').tiles.flatMap(({ lanes }) => readJson(`one/${lanes}`).lanes);
  expect(new Set(listed.map(({ id }) => id)).size).toBe(readJson('one/lanes.json').lanes.length);

  const shard = [process.execPath, cli.main, 'build', 'world.json', '-o', 'shared', ...FLAGS, '--shard'].join(' ');
  const together = `${shard} 1/3 --workers 2 & a=$!; ${shard} 2/3 & b=$!; ${shard} 3/3 && wait $a && wait $b`;
  expect(spawnSync('sh', ['-c', together], { cwd }).status).toBe(0);
  expect(filesIn('shared')).toEqual(one);
  expect(build('shared', '--shard', '2/3').stdout).toContain('is complete');

  expect(build('a', '--shard', '1/2').stdout).toContain('still lacks');
  build('b', '--shard', '2/2');
  cpSync(join(cwd, 'b'), join(cwd, 'a'), { recursive: true });
  expect(build('a').stdout).toMatch(/Built 0 regions, and kept \d+ from/);
  expect(filesIn('a')).toEqual(one);
});

it('a killed build goes on, and takes nothing from a build of another world', async () => {
  const { cwd, world, build, write, filesIn, tilesIn } = project();
  const child = spawn(process.execPath, [cli.main, 'build', 'world.json', '-o', 'out', ...FLAGS], { cwd });
  const closed = once(child, 'close');
  await expect
    .poll(() => existsSync(join(cwd, 'out')) && tilesIn('out').length > 0, { interval: 2, timeout: 100_000 })
    .toBe(true);
  child.kill('SIGKILL');
  await closed;
  const first = join(cwd, 'out', tilesIn('out')[0]);
  const writtenMs = statSync(first).mtimeMs;
  expect(build('out').status).toBe(0);
  expect(statSync(first).mtimeMs).toBe(writtenMs);

  build('stopped', '--shard', '1/2');
  for (const node of Object.values(world.nodes)) node.x += 3000;
  write('world.json', JSON.stringify(world));
  expect(build('stopped', '--shard', '2/2').stderr).toContain('unfinished build of another input');
  expect(build('stopped').stdout).not.toContain('kept');
  build('out');
  expect(filesIn('stopped')).toEqual(filesIn('out'));
});

it('a tile that was retouched is neither reused nor lost, and a refusal leaves nothing behind', () => {
  const { cwd, build, write, filesIn, tilesIn } = project();
  build('out', '--shard', '1/2');
  const tile = join(cwd, 'out', tilesIn('out')[0]);
  appendFileSync(tile, 'mine');
  expect(build('out')).toMatchObject({ status: 2, stderr: expect.stringContaining('is in the way') });
  expect(readFileSync(tile, 'latin1')).toMatch(/mine$/);
  expect(build('out', '--force').status).toBe(0);
  expect(readFileSync(tile, 'latin1')).not.toMatch(/mine$/);

  write('other/lanes.unity.json', 'mine');
  expect(build('other').status).toBe(2);
  expect(filesIn('other')).toEqual({ 'lanes.unity.json': 'mine' });
});

it('a world too large for one GLB is refused before it is built', () => {
  const { cwd, run, write } = projectFor(cli);
  write('world.json', JSON.stringify({ ...gridTown({ columns: 60, blockM: 1000 }), blocks: { fill: 'lots' } }));
  const refusal = run('build', 'world.json', '-o', 'out');
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringMatching(/million triangles.*Add --split/) });
  expect(run('build', 'world.json', '-o', 'out', '--shard', '1/2').stderr).toContain('Add --split');
  expect(existsSync(join(cwd, 'out'))).toBe(false);
});
