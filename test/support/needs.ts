import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';
import { hasData, NO_DATA } from './outside-data.ts';

/** The full path of a program on the PATH. */
export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/**
 * `describe`, for a suite that needs `data` (other people's maps) or programs such as `chromium`.
 * Where one is missing the suite's body never runs: it says so and skips. If CI is set, a missing program is a failure.
 */
export function describeWith(needs: string[], name: string, body: () => void) {
  const programs = needs.filter((need) => need !== 'data' && !findProgram(need));
  if (programs.length === 0 && (hasData() || !needs.includes('data'))) return describe(name, body);
  const reason = programs.length > 0 ? `It needs ${programs.join(' and ')}.` : NO_DATA;
  it(name, ({ skip }) => {
    console.warn(`Skipped: ${name}. ${reason}`);
    skip(reason);
  });
}
