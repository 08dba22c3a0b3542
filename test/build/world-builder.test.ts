import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { localWorker } from '../../src/core/workers/serve.ts';
import {
  type BuildProgress,
  type BuiltTile,
  type BuiltWorld,
  buildWorld,
  InputError,
  moveNode,
  type World,
  WorldBuilder,
} from '../../src/index.ts';
import { stageTasks } from '../../src/pipeline/scheduler/stage-tasks.ts';
import { filesSnapshot, snapshotOf } from '../../src/pipeline/snapshot.ts';
import { STAGES } from '../../src/pipeline/stages.ts';
import type { BuildContext } from '../../src/world/built/jobs.ts';
import { cracks, differences } from './differences.ts';
import { EDIT_KINDS, rebuilt, stepsOf } from './edits.ts';
import { gridTown, hillyTown } from './towns.ts';

/** Its messages are cloned, as those of a real one are. */
const spawn = () => localWorker((context: BuildContext) => stageTasks(STAGES, context));
const SMALL = gridTown({ columns: 3, rows: 2, terrain: { kind: 'implied', cellM: 20 } });
const moved = (world: World, z = -15) => moveNode(world, 'n1-0', { x: 90, z });
const newIn = <Item>(after: readonly Item[], before: readonly Item[]) => after.filter((item) => !before.includes(item));
const partsOf = ({ parts }: BuiltWorld, kind: string) => parts.filter(({ owner }) => owner.kind === kind);
const ribbonAt = (z: number) => ({ points: [0, 60].map((x) => ({ x, y: 9, z })) });

/** How near to its node the surface of the moved junction comes. */
function offNodeM({ world, parts }: BuiltWorld): number {
  const own = parts.filter(({ owner, surface }) => owner.id === 'n1-0' && surface === 'road');
  const zs = own.flatMap(({ positions }) => [...positions.filter((_, i) => i % 3 === 2)]);
  return Math.abs(Math.min(...zs) - world.nodes['n1-0'].z);
}

describe('after any edits, drafts and cancelled builds, a builder gives a fresh build', () => {
  const STREET = { columns: 9, rows: 2, blockM: 80 };
  it.each([
    ['on hills, with implied ground and lots', hillyTown(STREET), {}, 1],
    ['on workers, with no room for old results', hillyTown(STREET), { spawn, budgetBytes: 0 }, 2],
    ['on ground with heights of its own', gridTown({ ...STREET, terrain: { kind: 'noise', cellM: 20 } }), {}, 3],
    ['on banks', gridTown(STREET), {}, 4],
  ])('%s', async (_, start, options, seed) => {
    const sample = (kinds: string[], count: number) => fc.sample(stepsOf(kinds, count), { seed, numRuns: 1 })[0];
    const builder = new WorldBuilder(options);
    let built = await builder.build(start);
    // Whatever one edit gets wrong is still there at the end, unless a new setting makes all anew.
    const kinds = EDIT_KINDS.filter((kind) => kind !== 'setting');
    for (const step of [...sample(['bridge'], 1), ...sample(kinds, 4), ...sample(['move'], 1)]) {
      built = await rebuilt(builder, built, step);
    }
    builder.close();
    expect(differences(built, buildWorld(built.world))).toEqual([]);
    if (start.terrain) expect(cracks(built)).toEqual([]);
  });
});

describe.each([
  ['this thread', {}],
  ['workers', { spawn }],
])('a builder on %s', (_, options) => {
  it('follows ribbons, settings, and nodes that are moved onto each other and apart again', async () => {
    const builder = new WorldBuilder(options);
    const start = gridTown({ columns: 3, rows: 2 });
    const merged = moveNode(start, 'n1-0', start.nodes['n1-1']);
    const [empty, left]: World[] = [
      { version: 1, nodes: {}, roads: {} },
      { ...start, driveOn: 'left' },
    ];
    for (const world of [empty, start, { ...start, ribbons: { ramp: ribbonAt(200) } }, merged, left, start]) {
      await builder.build(world, { draft: true });
      expect(differences(await builder.build(world), buildWorld(world))).toEqual([]);
    }
  });

  it('sees a change that was made in place, but none made after the call', async () => {
    const builder = new WorldBuilder(options);
    const world = structuredClone(SMALL);
    (await builder.build(world)).parts.length = 0;
    world.nodes['n1-0'].z = -40;
    expect(offNodeM(await builder.build(world, { draft: true }))).toBeLessThan(10);
    const [building, expected] = [builder.build(world), buildWorld(structuredClone(world))];
    world.nodes['n1-0'].z = 20;
    expect(differences(await building, expected)).toEqual([]);
    expect((await building).world).toBe(world);
  });

  it('drafts roads and ribbons among the old scenery, and without any earlier build', async () => {
    const builder = new WorldBuilder(options);
    expect(offNodeM(await builder.build(SMALL, { draft: true }))).toBeLessThan(10);
    const before = await builder.build({ ...SMALL, ribbons: { stays: ribbonAt(200), goes: ribbonAt(220) } });
    const edited = { ...moved(SMALL, -40), ribbons: { stays: ribbonAt(200), comes: ribbonAt(240) } };
    for (const world of [edited, { ...edited, driveOn: 'left' as const }]) {
      const draft = await builder.build(world, { draft: true });
      expect(offNodeM(draft)).toBeLessThan(10);
      expect(new Set(partsOf(draft, 'ribbon').map(({ owner }) => owner.id))).toEqual(new Set(['stays', 'comes']));
      expect(partsOf(draft, 'terrain')).toHaveLength(partsOf(before, 'terrain').length);
      expect(newIn(partsOf(draft, 'terrain'), before.parts).length).toBe(0);
    }
  });

  it('answers overlapping calls each with its own world, and a draft first', async () => {
    const builder = new WorldBuilder(options);
    await builder.build(SMALL);
    const worlds = [moved(SMALL, -10), moved(SMALL, -20), moved(SMALL, -30)];
    const calls = worlds.map((world, i) => builder.build(world, { draft: i === 2 }));
    expect((await Promise.race(calls)).world).toBe(worlds[2]);
    for (const i of [0, 1]) expect(differences(await calls[i], buildWorld(worlds[i]))).toEqual([]);
  });

  it('goes on after a refusal and a cancelled build, and fails once it is closed', async () => {
    const builder = new WorldBuilder(options);
    const refused = { ...SMALL, ribbons: { ramp: { ...ribbonAt(0), material: 'cheese' } } };
    for (const draft of [true, false]) await expect(builder.build(refused, { draft })).rejects.toThrow(InputError);
    const controller = new AbortController();
    const onStage = (stage: string) => stage === 'terrain' && controller.abort('enough');
    await expect(builder.build(SMALL, { signal: controller.signal, onStage })).rejects.toBe('enough');
    expect(differences(await builder.build(SMALL), buildWorld(SMALL))).toEqual([]);
    const unfinished = builder.build(moved(SMALL));
    builder.close();
    for (const call of [unfinished, builder.build(SMALL)]) {
      await expect(call).rejects.toMatchObject({ name: 'AbortError' });
    }
  });
});

it('makes anew only what lies near an edit, even of a copied world, and reports how it goes', async () => {
  const builder = new WorldBuilder();
  const start = hillyTown({ columns: 14, rows: 2 });
  const before = await builder.build(start);
  const [stages, reports, tiles]: [string[], BuildProgress[], BuiltTile[]] = [[], [], []];
  const after = await builder.build(structuredClone(moved(start)), {
    onStage: (stage) => stages.push(stage),
    onProgress: (progress) => reports.push(progress),
    onTile: (tile) => tiles.push(tile),
  });
  const eastsM = newIn(after.parts, before.parts).map(({ positions }) => positions[0]);
  expect(eastsM.length).toBeGreaterThan(0);
  expect(Math.max(...eastsM)).toBeLessThan(800);
  expect(newIn(after.lanes, before.lanes).length).toBeLessThan(after.lanes.length / 2);

  expect(stages).toEqual([
    'plan',
    'roads',
    'places',
    'terrain',
    'fittings',
    'ribbons',
    'objects',
    'blocks',
    'streets',
    'check',
  ]);
  expect(Object.keys(after.timingsMs)).toEqual(stages);
  const checks = reports.filter(({ stage, step }) => stage === 'check' && step === 'test drive');
  expect(checks[0].done).toBeGreaterThan(0);
  expect(checks.at(-1)?.done).toBe(checks[0].total);
  const shown = new Set(before.parts);
  for (const { replaced } of tiles) for (const part of replaced) shown.delete(part);
  for (const { parts } of tiles) for (const part of parts) shown.add(part);
  expect(newIn(after.parts, [...shown]).length).toBe(0);

  const renamed = await builder.build({ ...after.world, name: 'Renamed' });
  for (const list of ['parts', 'props', 'lanes'] as const)
    expect(newIn<object>(renamed[list], after[list]).length).toBe(0);
});

describe('a snapshot', () => {
  it('equals any data, keys in order, whatever it goes on from', () => {
    const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom('a', 'b') });
    fc.assert(
      fc.property(json, json, (value, old) => {
        const text = JSON.stringify(old);
        const copy = snapshotOf(value, old);
        expect([copy, old].map((each) => JSON.stringify(each))).toEqual([JSON.stringify(value), text]);
        expect(snapshotOf(value, copy)).toBe(copy);
      }),
    );
  });

  it('sees a byte of a file that was changed in place', () => {
    for (const at of [0, 5, 8]) {
      const files = new Map([['a.png', new Uint8Array(10).subarray(1)]]);
      const old = filesSnapshot(files, new Map());
      expect(filesSnapshot(files, old)).toBe(old);
      files.get('a.png')?.fill(1, at, at + 1);
      expect(filesSnapshot(files, old).get('a.png')?.[at]).toBe(1);
    }
  });
});
