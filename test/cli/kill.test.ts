// A killed process leaves the disk as it was after its last call. So every call that changes the disk is a place to stop.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { settleStages, switchFiles } from '../../src/cli/io/switch-files.ts';
import { writeWhole } from '../../src/cli/io/write-file.ts';
import { scratchFolder } from '../support/paths.ts';

const disk = vi.hoisted(() => ({ before: (_call: string, _options?: { recursive?: boolean }) => {} }));

vi.mock('node:fs', async (original) => {
  const fs = await original<Record<string, (...args: unknown[]) => unknown>>();
  const changing = ['linkSync', 'mkdirSync', 'renameSync', 'rmSync', 'symlinkSync'];
  const watched =
    (call: string) =>
    (...args: unknown[]) => {
      disk.before(call, args[1]);
      return fs[call](...args);
    };
  return { ...fs, ...Object.fromEntries(changing.map((call) => [call, watched(call)])) };
});

const OLD = { kept: 'old', other: 'old', gone: 'old', notes: 'mine' };
const NEW = { kept: 'new', other: 'new', added: 'new', notes: 'mine' };

const systemError = (code: string) => Object.assign(new Error(code), { code, syscall: 'write' });

function shownIn(folder: string) {
  const names = readdirSync(folder).filter((name) => !name.startsWith('.') && existsSync(join(folder, name)));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

function expectPlainFiles(folder: string, contents: object): void {
  expect(shownIn(folder)).toEqual(contents);
  expect(readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isFile())).toEqual([]);
}

function* newText() {
  disk.before('write');
  yield 'new';
}

const refuseLinks = (call: string) => {
  if (call === 'symlinkSync' || call === 'linkSync') throw systemError('EPERM');
};

/** Writes the new files over the old ones, while the disk answers each call with `before`. */
async function replaceWhile(before: typeof disk.before) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(OLD)) writeFileSync(join(folder, name), text);
  disk.before = before;
  try {
    await switchFiles(folder, new Map(['kept', 'other', 'added'].map((name) => [name, newText()])), ['gone']);
    return { folder };
  } catch (error) {
    return { folder, error };
  } finally {
    disk.before = () => {};
  }
}

describe.skipIf(process.platform === 'win32')('files that are written together', () => {
  it('are all old or all new wherever a kill falls, and the next run tidies up', async () => {
    const outcomes = new Set<object>();
    for (let callsLived = 0, wasKilled = true; wasKilled; callsLived++) {
      let calls = 0;
      const { folder, error } = await replaceWhile(() => {
        if (calls++ >= callsLived) throw new Error('killed');
      });
      wasKilled = error !== undefined;
      const outcome = shownIn(folder).kept === 'old' ? OLD : NEW;
      expect(shownIn(folder)).toEqual(outcome);
      settleStages(folder);
      expectPlainFiles(folder, outcome);
      if (wasKilled) outcomes.add(outcome);
    }
    expect(outcomes).toEqual(new Set([OLD, NEW]));
  });

  it('stay as they were wherever the disk fills', async () => {
    for (let room = 0; ; room++) {
      let used = 0;
      const { folder, error } = await replaceWhile((call) => {
        if (call !== 'renameSync' && call !== 'rmSync' && used++ >= room) throw systemError('ENOSPC');
      });
      expectPlainFiles(folder, error ? OLD : NEW);
      if (!error) return expect(room).toBeGreaterThan(10);
      expect(String(error)).toMatch(/The disk is full/);
    }
  });

  it('are never mixed on a disk that has no links, and are whole again after the next run', async () => {
    const outcomes = new Set<object>();
    for (let callsLived = 0, wasKilled = true; wasKilled; callsLived++) {
      let calls = 0;
      const { folder, error } = await replaceWhile((call) => {
        if (calls++ >= callsLived) throw new Error('killed');
        refuseLinks(call);
      });
      wasKilled = error !== undefined;
      expect(Object.values(shownIn(folder))).not.toEqual(expect.arrayContaining(['old', 'new']));
      settleStages(folder);
      const outcome = shownIn(folder).kept === 'old' ? OLD : NEW;
      expectPlainFiles(folder, outcome);
      outcomes.add(outcome);
    }
    expect(outcomes).toEqual(new Set([OLD, NEW]));
  });

  it('stay as they were when another program holds one open, as on Windows', async () => {
    let renames = 0;
    const { folder, error } = await replaceWhile((call) => {
      refuseLinks(call);
      if (call === 'renameSync' && ++renames === 2) throw systemError('EBUSY');
    });
    expect(String(error)).toMatch(/holds it open/);
    expectPlainFiles(folder, OLD);
  });
});

it.each([
  ['EROFS', /The disk is read-only/],
  ['ENOENT', /No folder can be made here/],
])('a folder that cannot be made for %s is refused as that', (code, message) => {
  const folder = scratchFolder();
  onTestFinished(() => {
    disk.before = () => {};
  });
  disk.before = (call, options) => {
    // Node's recursive mkdir reports any such disk as a missing file.
    if (call === 'mkdirSync') throw systemError(options?.recursive ? 'ENOENT' : code);
  };
  expect(() => writeWhole(join(folder, 'a/b/world.json'), ['{}'])).toThrow(message);
});
