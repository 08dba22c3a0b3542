import { describe, expect, it } from 'vitest';
import { endCurvatureOf } from '../../src/core/geometry/curves/spiral.ts';
import { DEG, distance } from '../../src/core/geometry/vector.ts';
import { connectNodes } from '../../src/index.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { inspectBuilt } from '../support/judges.ts';
import { build, errorsOf, lanePointNear, lanesOn, roadLanesAfter, worldOf } from './support.ts';

const open = (x: number, z: number, y?: number) => ({ x, z, ...(y !== undefined && { y }), end: 'open' as const });
const LINE = { a: open(0, 0), b: open(300, 0) };
const runOf = (world: Omit<World, 'version'>) => layOutRoads(worldOf(world)).runs[0];

async function expectSound(world: Omit<World, 'version'>) {
  const built = build(world);
  expect([errorsOf(built), (await inspectBuilt(built)).faults]).toEqual([[], []]);
  return built;
}

describe('spirals', () => {
  it('lays lanes 1.75 m beside a stored spiral, by its Fresnel series', () => {
    const at = (s: number) => {
      const turn = (s * s) / (2 * 50 * 100);
      const x = s * (1 - turn ** 2 / 10 + turn ** 4 / 216 - turn ** 6 / 9360);
      return { x, z: s * (turn / 3 - turn ** 3 / 42 + turn ** 5 / 1320 - turn ** 7 / 75600) };
    };
    const arcs = { headingDeg: 90, pieces: [{ lengthM: 100, toRadiusM: 50 }] };
    const nodes = { a: open(0, 0), b: open(at(100).x, at(100).z) };
    const { lanes } = build({
      nodes,
      roads: { ab: { from: 'a', to: 'b', arcs, section: { leftM: [3.5], rightM: [3.5] } } },
    });
    for (const lane of lanes)
      for (let s = 5; s < 100; s += 5)
        expect(Math.abs(lanePointNear([lane], at(s).x, at(s).z).gapM - 1.75)).toBeLessThan(0.025);
  });

  const bend = (bends?: 'eased') => ({
    nodes: { a: open(0, 0), b: open(900, 400) },
    roads: { ab: { from: 'a', to: 'b', profile: 'highway', via: [150, 300].map((x) => ({ x, z: 0 })), bends } },
  });
  const jumpsOf = ({ pieces }) =>
    pieces.slice(1).map((piece, i) => Math.abs(piece.curvature - endCurvatureOf(pieces[i])));

  it('eases a bend, so that curvature has no step and the bank grows with it', async () => {
    const { path, verticalProfile } = runOf(bend('eased'));
    expect(Math.max(...jumpsOf(path))).toBeLessThan(0.02 / path.minRadiusM);
    expect(distance(path.end, { x: 900, z: 400 })).toBeLessThan(1e-3);
    const spiral = path.pieces.findIndex(({ sharpness }) => sharpness !== 0);
    const banks = [0, 0.5, 1].map((share) =>
      Math.abs(verticalProfile.crossSlopeAt(path.startsM[spiral] + share * path.pieces[spiral].lengthM)),
    );
    expect(banks[0]).toBeLessThan(banks[2] / 5);
    expect(banks[1] / banks[2]).toBeCloseTo(0.5, 0);
    await expectSound(bend('eased'));
  });

  it('leaves the plan of a stored highway as it was, and eases one that is newly drawn', () => {
    expect(runOf(bend()).path.pieces.every(({ sharpness }) => sharpness === 0)).toBe(true);
    const drawn = (profile: string) =>
      Object.values(connectNodes(worldOf({ nodes: LINE, roads: {} }), 'a', 'b', { road: { profile } }).world.roads)[0]
        .bends;
    expect([drawn('highway'), drawn('city')]).toEqual(['eased', undefined]);
  });
});

describe('sections', () => {
  const withVia = (via: object[], more = {}) => ({ nodes: LINE, roads: { ab: { from: 'a', to: 'b', via, ...more } } });

  it('gives each lane its own width, beside an axis that is not the middle', () => {
    const section = { centreM: -1, leftM: [3], rightM: [4, 2.8] };
    const { lanes } = build(withVia([], { lanesForward: 2, section }));
    const found = lanes.map(({ widthM, points }) => [points[0][2], widthM]).sort((a, b) => a[0] - b[0]);
    expect(found.flat()).toEqual([-2.5, 3, 1, 4, 4.4, 2.8].map((value) => expect.closeTo(value, 3)));
  });

  it('drops a lane, and moves no other', async () => {
    const at = (x: number, outerM: number) => ({
      x,
      z: 0,
      section: { centreM: 0, leftM: [3.5], rightM: [3.5, outerM] },
    });
    const built = await expectSound(withVia([at(100, 3.5), at(180, 0)], { lanesForward: 2 }));
    const [merge] = built.lanes.filter(({ turn }) => turn === 'merge');
    expect([merge.points[0][2] > 4.5, merge.points.at(-1)?.[2]]).toEqual([true, expect.closeTo(1.75, 3)]);
    const others = built.lanes.filter((lane) => lane !== merge && !lane.next.includes(merge.id));
    for (const [, , z] of others.flatMap(({ points }) => points)) expect(Math.abs(z)).toBeCloseTo(1.75, 3);
  });

  it('follows the cubic that heights and grades give, over a short hill', () => {
    const via = [140, 150, 160].map((x) => ({ x, z: 0, y: x === 150 ? 0.5 : 0, grade: 0 }));
    const ends = [1, 299].map((x) => ({ x, z: 0, y: 0, grade: 0 }));
    const { verticalProfile } = runOf({
      ...withVia([ends[0], ...via, ends[1]]),
      nodes: { a: open(0, 0, 0), b: open(300, 0, 0) },
    });
    for (let x = 100; x <= 200; x++) {
      const t = Math.max(0, 1 - Math.abs(x - 150) / 10);
      expect(Math.abs(verticalProfile.heightAt(x) - 0.5 * t * t * (3 - 2 * t))).toBeLessThan(0.02);
    }
  });
});

describe('links set by hand', () => {
  const tee = (links: object[]) => ({
    nodes: { hub: { x: 0, z: 0, links }, w: open(-100, 0), e: open(100, 0), s: open(0, 100) },
    roads: Object.fromEntries(
      ['w', 'e', 's'].map((id) => [id, { from: id, to: 'hub', lanesForward: 2, lanesBackward: 2 }]),
    ),
  });
  const exitsOf = (built, id: string) =>
    roadLanesAfter(
      built,
      built.lanes.find((lane) => lane.id === id),
    )
      .map((lane) => lane.id)
      .sort();

  it('lead each lane where they say, and leave other roads their usual turns', async () => {
    const links = [
      { from: 'w', fromLane: 0, to: 's', toLane: 0 },
      { from: 'w', fromLane: 1, to: 's', toLane: 1 },
      { from: 'w', fromLane: 0, to: 'e', toLane: 1 },
    ];
    const [built, usual] = [await expectSound(tee(links)), build(tee([]))];
    expect([exitsOf(built, 'w:f0'), exitsOf(built, 'w:f1')]).toEqual([['e:b1', 's:b0'], ['s:b1']]);
    for (const id of ['s:f0', 's:f1', 'e:f0', 'e:f1']) expect(exitsOf(built, id)).toEqual(exitsOf(usual, id));
  });

  it('leave no lane without a way on', () => {
    const built = build(tee([{ from: 'w', fromLane: 0, to: 'e', toLane: 0 }]));
    expect([exitsOf(built, 'w:f1').length > 0, errorsOf(built)]).toEqual([true, []]);
  });

  it('are refused if they name a road that does not end there', () => {
    expect(() => worldOf(tee([{ from: 'w', fromLane: 0, to: 'north', toLane: 0 }]))).toThrow(/links.*north/s);
  });
});

describe.each(['exit', 'entry'])('a motorway %s', (kind) => {
  const isExit = kind === 'exit';
  const rampEnd = open((isExit ? 220 : -220) * Math.cos(15 * DEG), 220 * Math.sin(15 * DEG));
  let world = worldOf({ nodes: { a: open(-500, 0), fork: { x: 0, z: 0 }, b: open(500, 0), end: rampEnd }, roads: {} });
  const main = { profile: 'highway', lanesForward: 2, lanesBackward: 0 };
  world = connectNodes(world, 'a', 'fork', { id: 'before', road: main }).world;
  world = connectNodes(world, 'fork', 'b', { id: 'after', road: main }).world;
  const ends = isExit ? ['fork', 'end'] : ['end', 'fork'];
  world = connectNodes(world, ...ends, { id: 'ramp', road: { ...main, lanesForward: 1, speedMps: 20 } }).world;

  it("keeps the through lanes' line and speed, and gives the ramp a lane with a taper", async () => {
    const built = await expectSound(world);
    const [left, right] = lanesOn(buildWorld({ ...world, roads: { after: world.roads.after } }), 'after');
    const through = built.lanes.filter(({ points }) =>
      [left, right].some((lane) => points.every(([, , z]) => Math.abs(z - lane.points[0][2]) < 0.01)),
    );
    const lengthM = through.reduce((sum, { points }) => sum + (points.at(-1)?.[0] ?? 0) - points[0][0], 0);
    expect(lengthM).toBeCloseTo(2000, 0);
    expect(new Set(through.map(({ speedMps }) => speedMps))).toEqual(new Set([left.speedMps]));
    expect(built.lanes.filter(({ turn }) => turn === (isExit ? 'split' : 'merge'))).toHaveLength(1);
    const slip = lanesOn(built, isExit ? 'before' : 'after').filter((lane) => !through.includes(lane));
    expect(slip.map(({ points }) => (points.at(-1)?.[0] ?? 0) - points[0][0] > 50)).toEqual([true]);
  });
});
