import { describe, expect, it } from 'vitest';
import { areaOf, contains, intersection, union } from '../../src/core/geometry/polygons.ts';
import { buildBlocks } from '../../src/scenery/blocks/block-steps.ts';
import { blocksOf } from '../../src/scenery/blocks/lots/land.ts';
import { madeUpPlots } from '../../src/scenery/blocks/lots/lots.ts';
import { Zones } from '../../src/scenery/blocks/lots/zones.ts';
import { mappedPlots } from '../../src/scenery/blocks/mapped-plots.ts';
import { reachOf } from '../../src/scenery/props/models/index.ts';
import { Vicinity } from '../../src/scenery/vicinity/vicinity.ts';
import { HEADROOM_M } from '../../src/world/built/footprint.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { box, build, STREET } from './support.ts';

const corner = (x: number, z: number) => ({ x, z });
const straight = (from: string, to: string, profile: string) => ({ from, to, profile, fit: 'traced' as const });

/** One block of 100 m by 80 m, with city streets on two sides, and a stub at each corner to make it a junction. */
const TOWN: World = {
  version: 1,
  nodes: {
    ...{ a: corner(0, 0), b: corner(100, 0), c: corner(100, 80), d: corner(0, 80) },
    ...{ a2: corner(-45, 0), b2: corner(145, 0), c2: corner(145, 80), d2: corner(-45, 80) },
  },
  roads: {
    ...{ ab: straight('a', 'b', 'city'), bc: straight('b', 'c', 'city') },
    ...{ cd: straight('c', 'd', 'residential'), da: straight('d', 'a', 'residential') },
    ...Object.fromEntries([...'abcd'].map((node) => [node, straight(node, `${node}2`, 'residential')])),
  },
  terrain: { kind: 'flat', marginM: 50 },
};

const town = build({ ...TOWN, blocks: { fill: 'lots' } });
const roads = town.footprint.rings.map(({ points }) => points);
const isInBlock = ({ x, z }: { x: number; z: number }) => x > 0 && x < 100 && z > 0 && z < 80;
const terrain = { heightAt: (x: number, z: number) => (contains(roads, { x, z }) ? undefined : 0) };

function plotsOf(rest: Partial<World>) {
  const world = { ...TOWN, ...rest };
  const vicinity = new Vicinity(world, town.footprint, town.lanes, terrain);
  return madeUpPlots(
    vicinity,
    town.footprint,
    blocksOf(vicinity, town.footprint, []),
    new Zones(world),
    mappedPlots(world).map(({ region }) => region),
  );
}

const rebuilt = (rest: Partial<World>) => buildBlocks({ ...town, world: { ...TOWN, ...rest }, terrain });

describe('lots', () => {
  const plots = plotsOf({ blocks: { fill: 'lots' } });
  const loops = plots.flatMap(({ region }) => region);

  it('keep off the roads and each other, and leave every lane clear', () => {
    expect(plots.length).toBeGreaterThan(50);
    expect(areaOf(intersection(loops, roads))).toBeLessThan(0.5);
    expect(areaOf(loops) - areaOf(union(loops))).toBeLessThan(1);
    expect(town.diagnostics).toEqual([]);
  });

  it('line a city street wall to wall at the sidewalk, and set houses back', () => {
    for (let x = 15.3; x < 90; x += 5) {
      const edgeZ = Array.from({ length: 200 }, (_, i) => i / 20).find((z) => !contains(roads, { x, z })) ?? 0;
      expect(contains(loops, { x, z: edgeZ + 0.1 }), `at x = ${x}`).toBe(true);
    }
    const houses = plots.filter(({ kind, region }) => kind === 'house' && isInBlock(region[0][0]));
    expect(houses.length).toBeGreaterThanOrEqual(4);
    for (const { x, z } of houses.flatMap(({ region }) => region[0])) expect(Math.min(x, 80 - z)).toBeGreaterThan(8);
  });

  it('follow the settings of their own block', () => {
    const own = plotsOf({ blocks: { at: { one: { x: 50, z: 40, minLevels: 9, maxLevels: 10, district: 'centre' } } } });
    expect(own.every(({ region }) => isInBlock(region[0][0]))).toBe(true);
    expect(new Set(own.map(({ levels }) => levels))).toEqual(new Set([9, 10]));
  });

  it("give way to the world's own buildings and open land", () => {
    const made = plotsOf({
      blocks: { fill: 'lots', outside: false },
      buildings: { hall: { outline: box(30, 7, 50, 25) } },
      areas: { green: { kind: 'park', outline: box(0, 45, 100, 80) } },
    }).flatMap(({ region }) => region);
    expect(made.length).toBeGreaterThan(5);
    expect(made.flat().every((point) => isInBlock(point) && point.z < 45)).toBe(true);
    expect(areaOf(intersection(made, [box(30, 7, 50, 25).map(([x, z]) => ({ x, z }))]))).toBeLessThan(0.5);
  });

  it('can be one building over a whole block', () => {
    const whole = plotsOf({ blocks: { fill: 'whole' } });
    expect(whole).toHaveLength(1);
    expect(areaOf(whole[0].region)).toBeGreaterThan(85 * 65);
  });

  it('are the same for one seed, and others for another', () => {
    expect(plotsOf({ blocks: { fill: 'lots' } })).toEqual(plots);
    expect(plotsOf({ blocks: { fill: 'lots', seed: 1 } })).not.toEqual(plots);
  });

  it('warn of a block that is named by a point on a road', () => {
    expect(rebuilt({ blocks: { at: { oops: { x: 50, z: 0 } } } }).diagnostics).toMatchObject([
      { code: 'block-not-found', ids: ['oops'] },
    ]);
  });
});

describe('plants', () => {
  it('fill a forest, but not its pond, its house or the room over its road', () => {
    const { props, diagnostics } = build({
      ...STREET,
      roads: { street: { from: 'west', to: 'east' } },
      areas: {
        wood: { kind: 'forest', outline: box(-55, -35, 55, 35) },
        pond: { kind: 'water', outline: box(-40, 15, -10, 30) },
      },
      buildings: { house: { outline: box(10, 15, 30, 30) } },
    });
    const trees = props.flatMap(({ model, instances }) =>
      instances.map(({ at, scale }) => ({ model, scale, x: at[0], z: at[2] })),
    );
    expect(trees.length).toBeGreaterThan(60);
    for (const { model, scale, x, z } of trees) {
      expect(Math.abs(z) - scale * reachOf(model, HEADROOM_M / scale)).toBeGreaterThan(3.25);
      expect(z > 15 && z < 30 && ((x > -40 && x < -10) || (x > 10 && x < 30))).toBe(false);
    }
    expect(diagnostics).toEqual([]);
  });

  it('stand where the world puts them, but not in a lane', () => {
    const { props } = rebuilt({ trees: [corner(50, 1), corner(50, 5.6), { x: 50, z: 40, model: 'palm' }] });
    expect(props.map(({ model, instances }) => [model, instances.map(({ at }) => at[2])])).toEqual([
      ['tree', [5.6]],
      ['palm', [40]],
    ]);
  });
});
