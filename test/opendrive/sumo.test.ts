import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { importWorld } from '../../src/import/import-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { readScene, scratchFolder } from '../support/paths.ts';
import { judge } from './judge.ts';

function expectAgreement(world: World, turnsWithinM = 0.1) {
  const found = judge(layOutRoads(world), scratchFolder());
  expect(found).toMatchObject({ missing: [], extra: [], arrived: found.cars });
  expect(found.cars).toBeGreaterThan(found.turns);
  expect(found.road.asideM).toBeLessThan(0.1);
  expect(found.turn.asideM).toBeLessThan(turnsWithinM);
  return found;
}

describeWith(['netconvert', 'sumo'], 'SUMO', () => {
  it.each(['crossroads-on-a-slope', 'lanes-come-and-go', 'loop-to-own-node', 'roundabout'])('agrees on %s', (name) => {
    expect(expectAgreement(readScene(`roads/${name}`)).turns).toBeGreaterThan(1);
  });

  it('agrees on a cul-de-sac of three lanes', () => {
    const nodes = { a: { x: 0, z: 0, end: 'open' as const }, b: { x: 0, z: -100 } };
    const roads = { ab: { from: 'a', to: 'b', lanesForward: 3, lanesBackward: 3 } };
    expect(expectAgreement({ version: 1, nodes, roads }).turns).toBe(3);
  });

  it('agrees on left-hand traffic', () => {
    expect(expectAgreement({ ...readScene('roads/t-right'), driveOn: 'left' }).turns).toBe(9);
  });

  it('drives round a closed road', () => {
    const nodes = { a: { x: 0, z: 0 }, b: { x: 90, z: 0 }, c: { x: 40, z: 80 } };
    const roads = { ab: { from: 'a', to: 'b' }, bc: { from: 'b', to: 'c' }, ca: { from: 'c', to: 'a' } };
    const { net } = expectAgreement({ version: 1, nodes, roads });
    expect(net.connections.filter(({ from }) => !from.isInternal)).toHaveLength(6);
  });

  it('finds the signals', () => {
    const world = readScene('roads/crossroads');
    world.nodes.hub.control = 'signals';
    expect(expectAgreement(world).net.connections.filter(({ hasSignal }) => hasSignal)).toHaveLength(12);
  });
});

describeWith(['data', 'netconvert', 'sumo'], 'SUMO, given a real map', () => {
  it.each(['atlanta-roundabout', 'bristol-side-streets', 'seattle-slip-lane'])('agrees on the map %s', async (name) => {
    const map = readFileSync(dataPath(`osm/small/${name}.osm`));
    expect(expectAgreement((await importWorld(map, { serviceRoads: false })).world).turns).toBeGreaterThan(5);
    // SUMO's path strays farther where a car park's aisle bends tightly into its junction.
    expectAgreement((await importWorld(map)).world, 0.35);
  });
});
