import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { chunksToBake } from '../../src/cli/bake/area.ts';
import { shardOf } from '../../src/cli/shards.ts';
import { useCli } from '../support/cli.ts';
import { validateGlb } from '../support/judges.ts';
import { describeWith } from '../support/needs.ts';
import { hamletAt, villageAt } from './hamlet.ts';

const cli = useCli();
const FAR_M = 1_000_192;
const CALL = ['bake', 'hamlet.json', '--seed', '3', '--area', `${FAR_M - 256},-256,${FAR_M + 256},256`];
/** What version 0.1.0 wrote as the `world` of that call. */
const FIRST_WORLD_HASH = '0b914efb65cb7d6a697e6f2963c3368b3e8482dcf04cdcc321527f7d5f3aa8d6';
const inFolder = (...names: string[]) => join(cli.folder, ...names);
const bake = (out: string, ...flags: string[]) => cli.run([...CALL, '-o', out, ...flags], cli.folder);

const filesIn = (out: string) =>
  new Map(readdirSync(inFolder(out)).map((name) => [name, readFileSync(inFolder(out, name))]));
const digestsOf = (out: string) =>
  Object.fromEntries([...filesIn(out)].map(([name, bytes]) => [name, createHash('sha1').update(bytes).digest('hex')]));

/** Bakes with a script that each worker runs first. */
function bakeWith(script: string, out: string) {
  const preamble = `const { isMainThread, parentPort } = require('node:worker_threads'); if (!isMainThread) { ${script} }`;
  writeFileSync(inFolder('trouble.cjs'), preamble);
  const args = ['--require', './trouble.cjs', cli.main, ...CALL, '-o', out, '--workers', '1'];
  return spawnSync(process.execPath, args, { cwd: cli.folder, encoding: 'utf8' });
}

beforeAll(() => {
  writeFileSync(inFolder('hamlet.json'), JSON.stringify(hamletAt(FAR_M, 0)));
  expect(bake('whole', '--workers', '2')).toMatchObject({ status: 0, stdout: 'Baked 4 chunks to whole\n' });
});

describe('bake', () => {
  it('writes valid chunks, 1,000 km out, whose lanes lead into each other', async () => {
    const files = filesIn('whole');
    const { chunks, chunkM, seed } = JSON.parse(String(files.get('manifest.json')));
    expect([chunks.length, chunkM, seed]).toEqual([4, 256, 3]);
    for (const { glb } of chunks) expect((await validateGlb(files.get(glb), files)).errors).toEqual([]);
    const lanes = chunks.flatMap(({ lanes }) => JSON.parse(String(files.get(lanes))).lanes);
    const byId = new Map(lanes.map((lane) => [lane.id, lane]));
    expect(byId.size).toBe(lanes.length);
    expect(lanes.length).toBeGreaterThan(12);
    for (const { next, points } of lanes) {
      expect(next).not.toEqual([]);
      for (const id of next) {
        const gapM = Math.hypot(...byId.get(id).points[0].map((value, axis) => value - points.at(-1)[axis]));
        expect(gapM).toBeLessThan(0.002);
      }
    }
  });

  it('goes on after a kill in the middle of a file, and ends with the same bytes', () => {
    const killAtSecondGlb = `const fs = require('node:fs'), { renameSync } = fs; let count = 0;
      fs.renameSync = (draft, file) => {
        if (file.endsWith('.glb') && ++count === 2) { fs.truncateSync(draft, 99); process.kill(process.pid, 'SIGKILL'); }
        renameSync(draft, file);
      };
      require('node:module').syncBuiltinESMExports();`;
    expect(bakeWith(killAtSecondGlb, 'killed').status).not.toBe(0);
    expect(bake('killed', '--workers', '1').stdout).toBe('Baked 3 chunks to killed, and kept 1 from an earlier run\n');
    expect(digestsOf('killed')).toEqual(digestsOf('whole'));
  });

  it('names the chunk whose worker died', () => {
    const { status, stderr } = bakeWith('parentPort.postMessage = () => process.exit(9);', 'died');
    expect(status).toBe(70);
    expect(stderr).toMatch(
      /chunk_3906_-1 could not be baked. A worker died in the task "links": it exited with code 9/,
    );
  });

  it('replaces another bake only by force, and only once its own graph has proved sound', () => {
    cpSync(inFolder('whole'), inFolder('other'), { recursive: true });
    expect(bake('other', '--seed', '4')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    const { nodes, ...graph } = hamletAt(0, 0);
    const roads = { type: 'roads', inputs: { splines: 'lines' } };
    writeFileSync(inFolder('unrouted.json'), JSON.stringify({ ...graph, nodes: { ...nodes, roads } }));
    const force = (source: string) => cli.run(['bake', source, '--area=0,0,9,9', '-o', 'other', '--force'], cli.folder);
    expect(force('unrouted.json')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/nodes\.roads.*findPath/s),
    });
    expect(digestsOf('other')).toEqual(digestsOf('whole'));

    writeFileSync(inFolder('other', 'texture_mine.png'), '');
    expect(force('hamlet.json').status).toBe(0);
    const names = [...filesIn('other').keys()];
    expect(names.filter((name) => name.endsWith('.glb'))).toEqual(['chunk_0_0.glb']);
    expect(names).toContain('texture_mine.png');
  });

  it('does not go on with a bake that version 0.1.0 began, whose chunks are others', () => {
    const manifest = String(filesIn('whole').get('manifest.json'));
    mkdirSync(inFolder('begun'));
    writeFileSync(inFolder('begun', 'manifest.json'), manifest.replace(JSON.parse(manifest).world, FIRST_WORLD_HASH));
    expect(bake('begun')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  });

  it('writes the buildings of a village, with their colliders', async () => {
    writeFileSync(inFolder('village.json'), JSON.stringify(villageAt(0, 0)));
    const call = ['bake', 'village.json', '--seed', '3', '--area=0,0,9,9', '-o', 'village', '--workers', '1'];
    expect(cli.run(call, cli.folder).status).toBe(0);
    const files = filesIn('village');
    const glb = files.get('chunk_0_0.glb');
    expect((await validateGlb(glb, files)).errors).toEqual([]);
    const { nodes } = JSON.parse(String(glb.subarray(20, 20 + glb.readUInt32LE(12))));
    expect(nodes.some(({ extras }) => extras?.collider && extras.surface === 'building')).toBe(true);
  });

  it.each([
    ['--area=0,0,1e6,1e6', 'beyond the limit of 250,000 chunks'],
    ['--area=1e9,0,1e9,1', 'Give two corners'],
    ['--area=1e9,0,2e9,1', 'past the edge of the world'],
    ['--shard=0/2', 'i from 1 to n'],
  ])('refuses %s, and writes nothing', (flag, message) => {
    expect(bake('refused', flag)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(inFolder('refused'))).toBe(false);
  });

  it.each([1, 7, 1000])('gives each chunk to one of %i shards', (count) => {
    const all = chunksToBake({ minX: -700, minZ: -3000, maxX: 900, maxZ: 2000 });
    expect(Array.from({ length: count }, (_, i) => shardOf(all, { index: i + 1, count })).flat()).toEqual(all);
  });
});

describeWith(['parallel'], 'shards under GNU Parallel', () => {
  it('equal one whole run, byte for byte', () => {
    const call = [process.execPath, cli.main, ...CALL, '-o', 'shards', '--workers', '1', '--shard', '{}/2'];
    const env = { ...process.env, PARALLEL_HOME: cli.folder };
    const run = spawnSync('parallel', ['--quote', '--jobs', '2', ...call, ':::', '2', '1'], {
      cwd: cli.folder,
      env,
    });
    expect(run.status, String(run.stderr)).toBe(0);
    expect(digestsOf('shards')).toEqual(digestsOf('whole'));
  });
});
