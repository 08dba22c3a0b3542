// A killed process leaves the disk as it was after its last call. So every call that changes the disk is a place to stop.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { writeFiles } from '../../src/cli/io/write-files.ts';
import { scratchFolder } from '../support/paths.ts';

const disk = vi.hoisted(() => ({ before: (_call: string) => {} }));

vi.mock('node:fs', async (original) => {
  const fs = await original<Record<string, (...args: unknown[]) => unknown>>();
  const changing = ['appendFileSync', 'linkSync', 'mkdirSync', 'openSync', 'renameSync', 'rmSync', 'symlinkSync'];
  const watched =
    (call: string) =>
    (...args: unknown[]) => {
      disk.before(call);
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

/** Writes the new files over the old ones, while the disk answers each call with `before`. */
function replaceWhile(before: typeof disk.before) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(OLD)) writeFileSync(join(folder, name), text);
  disk.before = before;
  try {
    writeFiles(folder, new Map(['kept', 'other', 'added'].map((name) => [name, ['new']])), ['gone']);
    return { folder };
  } catch (error) {
    return { folder, error };
  } finally {
    disk.before = () => {};
  }
}

describe.skipIf(process.platform === 'win32')('files that are written together', () => {
  it('are all old or all new wherever a kill falls, and the next run tidies up', () => {
    const outcomes = new Set<object>();
    for (let callsLived = 0, wasKilled = true; wasKilled; callsLived++) {
      let calls = 0;
      const { folder, error } = replaceWhile(() => {
        if (calls++ >= callsLived) throw new Error('killed');
      });
      wasKilled = error !== undefined;
      const outcome = shownIn(folder).kept === 'old' ? OLD : NEW;
      expect(shownIn(folder)).toEqual(outcome);
      writeFiles(folder, new Map([['notes', ['mine']]]));
      expectPlainFiles(folder, outcome);
      if (wasKilled) outcomes.add(outcome);
    }
    expect(outcomes).toEqual(new Set([OLD, NEW]));
  });

  it('stay as they were wherever the disk fills', () => {
    for (let room = 0; ; room++) {
      let used = 0;
      const { folder, error } = replaceWhile((call) => {
        if (call !== 'renameSync' && call !== 'rmSync' && used++ >= room) throw systemError('ENOSPC');
      });
      expectPlainFiles(folder, error ? OLD : NEW);
      if (!error) return expect(room).toBeGreaterThan(10);
      expect(String(error)).toMatch(/The disk is full/);
    }
  });

  it('are replaced on a disk that has no links', () => {
    const { folder } = replaceWhile((call) => {
      if (call === 'symlinkSync' || call === 'linkSync') throw systemError('EPERM');
    });
    expectPlainFiles(folder, NEW);
  });
});
