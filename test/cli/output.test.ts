import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { writeBuildFolder } from '../../src/cli/io/build-folder.ts';
import { scratchFolder } from '../support/paths.ts';

const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function write(folder: string, build: string, extras: Record<string, string> = {}) {
  const bytes = new Map(Object.entries(extras).map(([name, text]) => [name, Buffer.from(text)]));
  const report = (digests = {}) => JSON.stringify({ generator: 'Roadloom', build, ...digests });
  const main = { 'world.glb': [report()], 'lanes.json': [report()], 'map.png': [report()] };
  return writeBuildFolder(folder, { main, extras: bytes, report });
}

const disk = vi.hoisted(() => ({ isFull: false }));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const noSpace = Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' });
  const fail = (...args) => args.at(-1)(noSpace);
  const fullDisk = { ...fs, write: fail, writev: fail };
  const createWriteStream = (path, options) =>
    fs.createWriteStream(path, { ...options, fs: disk.isFull && path.endsWith('map.png') ? fullDisk : fs });
  return { ...fs, createWriteStream };
});

function writeToFullDisk(folder: string) {
  disk.isFull = true;
  return write(folder, 'new').finally(() => {
    disk.isFull = false;
  });
}

describe('a build folder', () => {
  it('keeps the whole of the old build when the disk fills', async () => {
    const folder = scratchFolder();
    await write(folder, 'old');
    const before = contentsOf(folder);
    await expect(writeToFullDisk(folder)).rejects.toThrow(/map.png: The disk is full/);
    expect(contentsOf(folder)).toEqual(before);
  });

  it('is not left behind by a first build that fails', async () => {
    const folder = scratchFolder();
    await expect(writeToFullDisk(join(folder, 'a/b'))).rejects.toThrow(/disk is full/);
    expect(readdirSync(folder)).toEqual([]);
  });

  it('loses the drafts of a killed build, and no other file', async () => {
    const folder = scratchFolder();
    const { pid } = spawnSync(process.execPath, ['--version']);
    for (const name of [`.world.glb.roadloom-${pid}.tmp`, 'notes.tmp']) writeFileSync(join(folder, name), 'x');
    await write(folder, 'new');
    expect(readdirSync(folder).sort()).toEqual(['lanes.json', 'map.png', 'notes.tmp', 'report.json', 'world.glb']);
  });

  it("refuses to replace somebody else's file or a folder", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'map.png'), 'mine');
    await expect(write(folder, 'new')).rejects.toThrow(/map.png: .*did not write it.*--force/);
    expect(contentsOf(folder)).toEqual({ 'map.png': 'mine' });
    mkdirSync(join(folder, 'world.glb'));
    await expect(write(folder, 'new')).rejects.toThrow(/world.glb: This is a folder/);
  });

  it('replaces or removes its own extra files, unless they were changed since', async () => {
    const folder = scratchFolder();
    await write(folder, 'first', { 'a.raw': '1', 'b.raw': '1', 'c.raw': '1' });
    writeFileSync(join(folder, 'c.raw'), 'retouched');
    await expect(write(folder, 'second', { 'c.raw': '2' })).rejects.toThrow(/c.raw: .*did not write it/);
    await write(folder, 'second', { 'a.raw': '2' });
    const { 'a.raw': a, 'b.raw': b, 'c.raw': c } = contentsOf(folder);
    expect([a, b, c]).toEqual(['2', undefined, 'retouched']);
  });

  it('keeps lanes that were edited by hand', async () => {
    const folder = scratchFolder();
    await write(folder, 'first');
    appendFileSync(join(folder, 'lanes.json'), ' edited');
    await expect(write(folder, 'second')).rejects.toThrow(/lanes.json: .*changed since/);
    expect(contentsOf(folder)['lanes.json']).toContain('edited');
  });

  it('holds one whole build after many at once', async () => {
    const folder = scratchFolder();
    await Promise.all(['a', 'b', 'c', 'd'].map((name) => write(folder, name, { [`${name}.raw`]: name })));
    const contents = contentsOf(folder);
    const { build } = JSON.parse(contents['report.json']);
    expect(Object.keys(contents).sort()).toEqual([`${build}.raw`, 'lanes.json', 'map.png', 'report.json', 'world.glb']);
    for (const name of ['lanes.json', 'map.png', 'world.glb']) expect(JSON.parse(contents[name]).build).toBe(build);
  });

  it('is not kept shut by the lock of a killed build', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, '.roadloom.lock'));
    const killedS = Date.now() / 1000 - 9;
    utimesSync(join(folder, '.roadloom.lock'), killedS, killedS);
    await write(folder, 'new');
    expect(readdirSync(folder).sort()).toEqual(['lanes.json', 'map.png', 'report.json', 'world.glb']);
  });
});
