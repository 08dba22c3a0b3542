import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { scratchFolder } from '../support/paths.ts';
import { faultsOf } from './judged-run.ts';
import { judgeTrace } from './trace-judge.ts';

const cli = useCli();

const TEE = {
  version: 1,
  nodes: { hub: { x: 0, z: 0, control: 'signals' }, a: { x: -120, z: 0 }, b: { x: 120, z: 0 }, c: { x: 0, z: 120 } },
  roads: { west: { from: 'hub', to: 'a' }, east: { from: 'hub', to: 'b' }, south: { from: 'hub', to: 'c' } },
};

function folderWith(world: object): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'world.json'), JSON.stringify(world));
  return folder;
}

describe('roadloom traffic', () => {
  it('prints its figures, and writes the same sound trace each time', () => {
    const folder = folderWith(TEE);
    const args = 'traffic world.json --cars 12 --minutes 2 --seed 5 --trace trace.csv'.split(' ');
    const { status, stdout } = cli.run(args, folder);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /Mean speed: \d.*Distance driven: \d.*Longest wait: \d.*junctions:\n {2}hub: .*updates per second: \d/s,
    );
    const trace = readFileSync(join(folder, 'trace.csv'), 'utf8');
    expect(trace).toMatch(/^timeS,car,lane,x,y,z,headingDeg,speedMps\n0,/);

    const figures = JSON.parse(cli.run([...args, '--json'], folder).stdout);
    expect(readFileSync(join(folder, 'trace.csv'), 'utf8')).toBe(trace);
    const verdict = judgeTrace([trace], { openEnds: [] });
    expect([faultsOf(verdict), verdict.rows]).toEqual([[], 12 * 241]);
    expect(figures).toMatchObject({ cars: 12, timeS: 120, vehicleUpdates: 12 * 1200 });
    expect(figures.distanceM / verdict.distanceM).toBeCloseTo(1, 2);
    expect(verdict.longestStandS - figures.longestWaitS).toSatisfy((moreS: number) => moreS > -0.5 && moreS < 5);
  });

  it.each([
    [TEE, '--cars 9999', /world\.json: 9999 cars do not fit: this world has room for \d+/],
    [{ version: 1, nodes: {}, roads: {} }, '--cars 1', /no lanes/],
    [TEE, '--minutes soon', /--minutes/],
  ])('refuses, and writes nothing: %#', (world, flags, message) => {
    const folder = folderWith(world);
    const { status, stderr } = cli.run(`traffic world.json --trace trace.csv ${flags}`.split(' '), folder);
    expect([status, existsSync(join(folder, 'trace.csv'))]).toEqual([2, false]);
    expect(stderr).toMatch(message);
  });

  it('does not write its trace over another file', () => {
    const folder = folderWith(TEE);
    expect(cli.run(['traffic', 'world.json', '--trace', 'world.json'], folder).status).toBe(2);
    expect(JSON.parse(readFileSync(join(folder, 'world.json'), 'utf8'))).toEqual(TEE);
  });
});
