import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { casePath, scratchFolder } from '../support/paths.ts';

const { run } = useCli();
const input = casePath('circuits/two-edges.csv');

it('writes the same racing.json from a whole build and a split one', () => {
  const folder = scratchFolder();
  const [whole, split] = [[], ['--split']].map((flags, i) => {
    expect(run(['build', input, '-o', join(folder, `${i}`), ...flags]).status).toBe(0);
    return readFileSync(join(folder, `${i}`, 'racing.json'), 'utf8');
  });
  expect(JSON.parse(whole).lengthM).toBeCloseTo(991, -1);
  expect(split).toBe(whole);
}, 120_000);

it('places a plain CSV by --origin, and refuses one that is no place', () => {
  const file = join(scratchFolder(), 'world.json');
  expect(run(['import', input, '--origin', '-37.85,144.97,30', '-o', file]).status).toBe(0);
  expect(JSON.parse(readFileSync(file, 'utf8')).geo).toEqual({ lat: -37.85, lon: 144.97, headingDeg: 30 });
  const { status, stderr } = run(['import', input, '--origin', '144.97,-37.85', '-o', file]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is no place on the Earth/)]);
});
