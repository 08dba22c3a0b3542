import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { digestsOf, type StandardFiles, writeBuildFolder } from '../../src/cli/io/build-folder.ts';
import { scratchFolder } from '../support/paths.ts';

const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function write(folder: string, build: string, extras: Record<string, string> = {}, more: Partial<StandardFiles> = {}) {
  const bytes = new Map(Object.entries(extras).map(([name, text]) => [name, Buffer.from(text)]));
  const text = [JSON.stringify({ generator: 'Roadloom', build, extraFiles: digestsOf(bytes) })];
  const standard = { 'world.glb': text, 'lanes.json': text, 'map.png': text, 'report.json': text };
  writeBuildFolder(folder, { ...standard, ...more }, bytes);
}

function* fillsTheDisk() {
  yield new Uint8Array(10);
  throw Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' });
}

describe('a build folder', () => {
  it('keeps the whole of the old build when the disk fills', () => {
    const folder = scratchFolder();
    write(folder, 'old');
    const before = contentsOf(folder);
    expect(() => write(folder, 'new', {}, { 'map.png': fillsTheDisk() })).toThrow(/map.png: The disk is full/);
    expect(contentsOf(folder)).toEqual(before);
  });

  it('is not left behind by a first build that fails', () => {
    const folder = scratchFolder();
    expect(() => write(join(folder, 'a/b'), 'new', {}, { 'map.png': fillsTheDisk() })).toThrow(/disk is full/);
    expect(readdirSync(folder)).toEqual([]);
  });

  it('loses the drafts of a killed build, and no other file', () => {
    const folder = scratchFolder();
    const { pid } = spawnSync(process.execPath, ['--version']);
    for (const name of [`.world.glb.roadloom-${pid}.tmp`, 'notes.tmp']) writeFileSync(join(folder, name), 'x');
    write(folder, 'new');
    expect(readdirSync(folder).sort()).toEqual(['lanes.json', 'map.png', 'notes.tmp', 'report.json', 'world.glb']);
  });

  it("refuses to replace somebody else's file or a folder", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'map.png'), 'mine');
    expect(() => write(folder, 'new')).toThrow(/map.png: .*did not write it.*--force/);
    expect(contentsOf(folder)).toEqual({ 'map.png': 'mine' });
    mkdirSync(join(folder, 'world.glb'));
    expect(() => write(folder, 'new')).toThrow(/world.glb: This is a folder/);
  });

  it('replaces or removes its own extra files, unless they were changed since', () => {
    const folder = scratchFolder();
    write(folder, 'first', { 'a.raw': '1', 'b.raw': '1', 'c.raw': '1' });
    writeFileSync(join(folder, 'c.raw'), 'retouched');
    expect(() => write(folder, 'second', { 'c.raw': '2' })).toThrow(/c.raw: .*did not write it/);
    write(folder, 'second', { 'a.raw': '2' });
    const { 'a.raw': a, 'b.raw': b, 'c.raw': c } = contentsOf(folder);
    expect([a, b, c]).toEqual(['2', undefined, 'retouched']);
  });
});
