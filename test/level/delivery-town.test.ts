import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exportGlb, exportPlaces } from '../../src/gltf.ts';
import { buildWorld, moveNode, moveThings, removeBuilding, removeThings, WorldBuilder } from '../../src/index.ts';
import { cracks, differences } from '../build/differences.ts';
import { useCli } from '../support/cli.ts';
import { inspectBuilt, validateGlb } from '../support/judges.ts';
import { ROOT, scratchFolder } from '../support/paths.ts';
import { deliveryTown } from './support.ts';

const { world, files } = deliveryTown();
const built = buildWorld(world, { files });
const { run } = useCli();

it('the delivery town has no fault, by our check, the inspector or the validator', async () => {
  expect([built.diagnostics, cracks(built)]).toEqual([[], []]);
  expect((await inspectBuilt(built, { colliders: true })).faults).toEqual([]);
  expect((await validateGlb(await exportGlb(built))).errors).toEqual([]);
});

it('a builder that has followed edits to each part of it gives a fresh build', async () => {
  const builder = new WorldBuilder();
  const edits = [
    (own) =>
      moveThings(
        own,
        [
          { kind: 'place', id: 'supermarket-car-park' },
          { kind: 'object', id: 'clock-tower' },
        ],
        { x: 2, z: 1 },
      ),
    (own) => moveNode(own, 'toll', { x: -205, z: 4 }),
    (own) =>
      removeThings(own, [
        { kind: 'place', id: 'rose-drive' },
        { kind: 'row', id: 'garden-wall' },
      ]),
    (own) => removeBuilding(own, built, built.buildings.find(({ plot }) => plot).id),
  ];
  let last = await builder.build(world, { files });
  for (const edit of edits) {
    await builder.build(edit(last.world), { files, draft: true });
    last = await builder.build(edit(last.world), { files });
  }
  builder.close();
  const fresh = buildWorld(last.world, { files });
  expect(differences(last, fresh)).toEqual([]);
  expect(exportPlaces(last)).toBe(exportPlaces(fresh));
});

it.each([[[]], [['--split']]])('the command line writes its places, with %j', (flags) => {
  const out = join(scratchFolder(), 'build');
  const { status, stderr } = run(['build', join(ROOT, 'examples/delivery-town/world.json'), '-o', out, ...flags]);
  expect(status, stderr).toBe(0);
  expect(readFileSync(join(out, 'places.json'), 'utf8')).toBe(exportPlaces(built));
});

it('the command line cuts a junction out as a piece, and builds the world that uses it', () => {
  const folder = scratchFolder();
  const input = join(ROOT, 'examples/harbour-town.json');
  const [node] = Object.entries(
    buildWorld(JSON.parse(readFileSync(input, 'utf8')), { check: false }).junctions,
  ).flatMap(([, { nodes }]) => nodes);
  expect(run(['piece', input, node, '-o', 'own.glb', '--world', 'world.json'], folder).stdout).toMatch(
    /Wrote a piece with \d ports/,
  );
  expect(run(['check', 'world.json'], folder).stdout).toContain('0 errors');
  expect(run(['piece', input, node, '-o', 'own.glb'], folder).status).not.toBe(0);
});
