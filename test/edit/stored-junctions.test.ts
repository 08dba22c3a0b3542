import { describe, expect, it } from 'vitest';
import { importWorld } from '../../src/import/import-world.ts';
import { dissolveNode, insertNode, moveNode, removeRoad } from '../../src/index.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { tee } from '../import/opendrive/files.ts';
import { movementsOf } from '../roads/support.ts';
import { inspectBuilt } from '../support/judges.ts';

const { world } = await importWorld(new TextEncoder().encode(tee()));
const MOVEMENTS = movementsOf(buildWorld(world));

async function outcomeOf(edited: World) {
  const built = buildWorld(checkWorld(edited));
  expect((await inspectBuilt(built)).faults).toEqual([]);
  const turns = built.lanes.filter(({ junction }) => junction === 'j9').map(({ points }) => points);
  const starts = turns.map(([[x, y, z]]) => [x, y, z]).sort((a, b) => a[0] - b[0] || a[2] - b[2]);
  return { codes: built.diagnostics.map(({ code }) => code), movements: movementsOf(built), starts };
}
const near = (points: number[][], [byX, byY, byZ] = [0, 0, 0]) =>
  points.map(([x, y, z]) => [x + byX, y + byY, z + byZ].map((value) => expect.closeTo(value, 1)));

describe('a junction with stored paths', () => {
  it('moves whole with its node, while its roads bend to follow', async () => {
    const { x, z } = world.nodes.j9;
    const moved = await outcomeOf(moveNode(world, 'j9', { x: x + 3, y: 1, z: z - 4 }));
    expect(moved).toEqual({
      codes: [],
      movements: MOVEMENTS,
      starts: near((await outcomeOf(world)).starts, [3, 1, -4]),
    });
  });

  it('is shaped anew when an arm no longer meets its paths, says so, and keeps its turns', async () => {
    const wider = { ...world, roads: { ...world.roads, rsouth: { ...world.roads.rsouth, widthM: 10 } } };
    const far = moveNode(world, 'rsouth:start', { x: 45, z: 30 });
    for (const edited of [wider, far])
      expect(await outcomeOf(edited)).toMatchObject({ codes: ['junction-reshaped'], movements: MOVEMENTS });
  });

  it('stays as it is when an arm is cut, and joined again', async () => {
    const { starts } = await outcomeOf(world);
    const cut = insertNode(world, 'rwest', 20);
    for (const edited of [cut.world, dissolveNode(cut.world, cut.node)])
      expect(await outcomeOf(edited)).toMatchObject({ codes: [], starts: near(starts) });
  });

  it('forgets the links of a road that is removed', async () => {
    const { movements } = await outcomeOf(removeRoad(world, 'rsouth'));
    expect(movements).toEqual(['reast>rwest', 'rwest>reast']);
  });
});
