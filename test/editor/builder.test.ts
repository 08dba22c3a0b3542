import { effect } from '@preact/signals';
import { expect, it } from 'vitest';
import { Builder } from '../../src/editor/building/builder.ts';
import { type BuiltWorld, buildWorld, moveNode, type World, WorldBuilder } from '../../src/index.ts';
import { differences } from '../build/differences.ts';
import { gridTown } from '../build/towns.ts';

const TOWN = gridTown({ columns: 3, rows: 2, terrain: { kind: 'implied', cellM: 20 } });
const moved = (z: number) => moveNode(TOWN, 'n1-0', { x: 100, z });

function sitting() {
  const [unfinished, finished, errors]: [BuiltWorld[], BuiltWorld[], unknown[]] = [[], [], []];
  const builder = new Builder(new WorldBuilder(), {
    near: () => ({ x: 0, z: 0 }),
    onUnfinished: (built) => unfinished.push(built),
    onFinished: (built) => finished.push(built),
    onError: (error) => errors.push(error),
  });
  const edit = (world: World, isPreview = false, isNew = false) =>
    builder.build({ world, files: new Map(), isPreview }, isNew);
  const reaches = (stage: string | undefined) =>
    new Promise<void>((resolve) => effect(() => void (builder.stage.value === stage && resolve())));
  return { builder, edit, reaches, unfinished, finished, errors };
}

it('drafts the first and the latest of quick moves, and finishes only the last', async () => {
  const { edit, reaches, unfinished, finished } = sitting();
  edit(TOWN, false, true);
  await reaches(undefined);
  unfinished.length = 0;
  const worlds = [-10, -20, -30].map(moved);
  for (const [i, world] of worlds.entries()) edit(world, i < 2);
  await reaches(undefined);
  expect([...new Set(unfinished.map(({ world }) => worlds.indexOf(world)))]).toEqual([0, 2]);
  expect(finished.map(({ world }) => world)).toEqual([TOWN, worlds[2]]);
  expect(differences(finished[1], buildWorld(worlds[2]))).toEqual([]);
});

it('drops a finished build for a new edit, and tells only of the faults of committed worlds', async () => {
  const { edit, reaches, finished, errors } = sitting();
  const refused = { ...TOWN, profiles: { odd: { material: 'cheese' } } };
  edit(TOWN, false, true);
  await reaches('terrain');
  edit(moved(-10));
  await reaches(undefined);
  for (const isPreview of [true, false]) {
    edit(refused, isPreview);
    await reaches(undefined);
  }
  expect(finished.map(({ world }) => world)).toEqual([moved(-10)]);
  expect(errors).toMatchObject([{ name: 'InputError' }]);
});

it('tells how far a build has come, and never goes back', async () => {
  const { builder, edit, reaches } = sitting();
  const shares: number[] = [];
  effect(() => void shares.push(builder.progress.value));
  edit(TOWN, false, true);
  await reaches(undefined);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares.length > 5, shares.at(-1) > 0.9, shares.at(-1) <= 1]).toEqual([true, true, true]);
});
