import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';
import { shared } from './paths.ts';

/** The full path of a program on the PATH. */
export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/**
 * `describe`, for a suite that needs `shared` (the data beside the repository) or programs such as `chromium`.
 * Where one is missing the suite's body never runs: it says so and skips, or fails if CI is set.
 */
export function describeWith(needs: string[], name: string, body: () => void) {
  const missing = needs.filter((need) => (need === 'shared' ? !existsSync(shared('scenes')) : !findProgram(need)));
  if (missing.length === 0) return describe(name, body);
  const reason = `${name} needs ${missing.map((need) => (need === 'shared' ? '../shared' : need)).join(' and ')}`;
  it(reason, ({ skip }) => {
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipped: ${reason}.`);
    skip();
  });
}
