import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEG } from '../../../src/core/geometry/vector.ts';
import { importWorld } from '../../../src/import/import-world.ts';
import { buildWorld } from '../../../src/pipeline/build-world.ts';
import { checkWorld } from '../../../src/world/document/parse-world.ts';
import { errorsOf, lanesOn, movementsOf } from '../../roads/support.ts';
import { inspectBuilt } from '../../support/judges.ts';
import { describeWith } from '../../support/needs.ts';
import { dataFiles, dataPath } from '../../support/outside-data.ts';
import { casePath, scratchFolder } from '../../support/paths.ts';

const pathOf = (name: string) => casePath(`opendrive/${name}.xodr`);

async function builtFrom(path: string) {
  const { world } = await importWorld(readFileSync(path));
  return { world: checkWorld(world), built: buildWorld(world) };
}
const caseOf = (name: string) => builtFrom(pathOf(name));

async function expectAsDrawn(path: string) {
  const { world, built } = await builtFrom(path);
  const { faults, kept } = await inspectBuilt(built, { xodr: path });
  expect([faults, errorsOf(built)]).toEqual([[], []]);
  expect(built.diagnostics.map(({ code }) => code)).not.toContain('junction-reshaped');
  expect(kept).toBeGreaterThanOrEqual(0.99);
  return { world, built };
}

describe('lanes stay where a file has them', () => {
  it.each(['short-hill', 'short-road-after-a-lane-drop', 'junction-meets-junction', 'travel-dir', 'reversed-lanes'])(
    'in %s',
    async (name) => {
      expect((await expectAsDrawn(pathOf(name))).built.lanes.length).toBeGreaterThan(0);
    },
  );

  it('makes one street of two one-way roads on one line', async () => {
    const { built } = await expectAsDrawn(pathOf('one-road-per-direction'));
    const hubs = built.junctions.filter(({ arms }) => arms.length > 1);
    expect(hubs.map(({ arms }) => arms.map((arm) => [arm.incoming.length, arm.outgoing.length]))).toEqual([
      Array(4).fill([2, 2]),
    ]);
  });

  it('keeps the through lanes of an exit straight, and on the motorway', async () => {
    const { built } = await expectAsDrawn(pathOf('exit-on-a-bend'));
    const [{ arms }] = built.junctions.filter(({ kind }) => kind === 'junction');
    const onward = arms.reduce((most, arm) => (arm.outgoing.length > most.outgoing.length ? arm : most)).outgoing;
    const through = built.lanes.filter(({ junction, next }) => junction && onward.includes(next[0]));
    expect(through.map(({ turn }) => turn)).toEqual(onward.map(() => 'straight'));
    expect(onward.length).toBeGreaterThan(1);
  });

  it('keeps a bank of 55°', async () => {
    const { built } = await expectAsDrawn(pathOf('bank-of-55-degrees'));
    const steepest = Math.max(...built.lanes.flatMap(({ crossSlopes }) => crossSlopes.map(Math.abs)));
    expect(Math.atan(steepest) / DEG).toBeCloseTo(55, 0);
  });
});

describe('what a file says of its traffic', () => {
  it.each(['bidirectional-lane', 'shared-lane'])('drives %s both ways', async (name) => {
    const { built } = await caseOf(name);
    const ways = built.lanes.filter(({ road }) => road).map(({ points }) => Math.sign(points[1][0] - points[0][0]));
    expect([new Set(ways), errorsOf(built)]).toEqual([new Set([-1, 1]), []]);
  });

  it('keeps general traffic out of a bus lane', async () => {
    const forward = lanesOn((await caseOf('bus-only-lane')).built, 'r1').filter(({ id }) => id.includes(':f'));
    expect(forward.map(({ access }) => access)).toEqual([undefined, 'bus']);
  });

  it("gives a motorway's speed to a road with no limit", async () => {
    expect((await caseOf('no-limit')).built.lanes[0].speedMps).toBeCloseTo(130 / 3.6, 1);
  });

  it('does not take a variable speed sign for a traffic light', async () => {
    const controls = (await caseOf('variable-speed-sign')).built.junctions.map(({ control }) => control);
    expect(controls).toEqual(['priority']);
  });

  it.each([
    ['junction-priority', { r1: 'give-way', r2: 'give-way', r3: undefined }],
    ['stop-sign-on-connecting-road', { r1: undefined, r2: undefined, r3: 'stop' }],
  ])('signs the arms of %s', async (name, signs) => {
    const { built } = await caseOf(name);
    expect(Object.fromEntries(built.junctions[0].arms.map(({ road, sign }) => [road, sign]))).toEqual(signs);
    expect(movementsOf(built).some((movement) => movement.startsWith('r3>'))).toBe(true);
  });
});

describe('where a file lies', () => {
  it.each([
    ['georeference-with-exponents', 52.5, 13.4],
    ['old-sumo-offset', 50, 9],
  ])('places %s', async (name, lat, lon) => {
    expect((await caseOf(name)).world.geo).toMatchObject({ lat: expect.closeTo(lat, 2), lon: expect.closeTo(lon, 2) });
  });

  it('raises it by the offset', async () => {
    for (const [, y] of (await caseOf('offset-z')).built.lanes.flatMap(({ points }) => points))
      expect(y).toBeCloseTo(120, 2);
  });
});

describeWith(['data'], "other makers' files", () => {
  const names = ['opendrive', 'opendrive-towns'].flatMap((folder) =>
    dataFiles(folder, '.xodr').map((file) => `${folder}/${basename(file)}`),
  );
  it.each(names)('%s comes through as it was drawn', async (name) => {
    expect((await expectAsDrawn(dataPath(name))).built.lanes.length).toBeGreaterThan(1);
  });
});

describeWith(['netgenerate'], "SUMO's networks", () => {
  it.each([
    '--grid --grid.number 3 --grid.length 80 --default.lanenumber 2',
    '--grid --grid.number 3 --sidewalks.guess --tls.guess',
    '--spider --spider.arm-number 5 --spider.circle-number 2',
  ])('%s comes through as it was drawn', async (flags) => {
    const path = join(scratchFolder(), 'net.xodr');
    execFileSync('netgenerate', [...flags.split(' '), '--no-turnarounds', '--opendrive-output', path], {
      stdio: 'pipe',
    });
    const { world } = await expectAsDrawn(path);
    expect(Object.values(world.roads).every(({ lanesBackward }) => lanesBackward !== 0)).toBe(true);
  });
});
