import { describe, expect, it } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { inBox } from '../../src/core/geometry/loops.ts';
import { runScript, town } from '../../src/generate.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';

const SMALL = { minX: 1000, minZ: -250, maxX: 1450, maxZ: 200 };

describe('the town preset', () => {
  it.each([1, 2, 3])('is one network of main roads, side streets and cul-de-sacs with seed %i', async (seed) => {
    const world = await runScript(town, { seed });
    const profiles = Object.values(world.roads).map(({ profile }) => profile);
    const ends = Object.keys(world.nodes).filter((id) => armsAt(world, id).length === 1);
    const exits = ends.filter((id) => world.nodes[id].end === 'open');
    expect(countNetworks(world)).toBe(1);
    expect(profiles).toEqual(expect.arrayContaining(['high-street', 'main-road', 'residential', 'close']));
    expect(exits.length).toBeGreaterThanOrEqual(3);
    expect(ends.length - exits.length).toBeGreaterThan(5);
    expect(Object.values(world.areas ?? {}).some(({ kind }) => kind === 'farmland')).toBe(true);
  });

  it('fills its area, and can be driven', async () => {
    const world = await runScript(town, { seed: 4, area: SMALL });
    const corners = Object.values(world.areas ?? {}).flatMap(({ outline }) => outline.map(([x, z]) => ({ x, z })));
    expect([...Object.values(world.nodes), ...corners].filter((point) => !inBox(SMALL, point))).toEqual([]);
    const built = buildWorld(world);
    expect(built.diagnostics).toEqual([]);
    expect(built.junctions.length).toBeGreaterThan(8);
  });

  it('depends on its seed alone', async () => {
    const textOf = async (seed: number) => stringifyWorld(await runScript(town, { seed, area: SMALL }));
    expect(await textOf(5)).toBe(await textOf(5));
    expect(await textOf(5)).not.toBe(await textOf(6));
  });

  it('takes its settings', async () => {
    const world = await runScript(town, { area: SMALL, settings: { hillsM: 0, buildings: false, driveOn: 'left' } });
    expect(world).toMatchObject({ driveOn: 'left', terrain: { kind: 'flat' } });
    expect(world.blocks).toBeUndefined();
  });

  it('refuses an area that is too small or too large', async () => {
    for (const maxX of [1100, 1e6]) {
      await expect(runScript(town, { area: { ...SMALL, maxX } })).rejects.toThrow(/does not suit a town/);
    }
  });
});
