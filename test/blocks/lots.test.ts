import { describe, expect, it } from 'vitest';
import { areaOf, contains, intersection, offset, union } from '../../src/core/geometry/polygons.ts';
import { reachOf } from '../../src/scenery/props/models/index.ts';
import { HEADROOM_M } from '../../src/world/built/footprint.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { gridTown } from '../build/towns.ts';
import { blocksOf, box, build, inputOf, STREET } from './support.ts';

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
    ...Object.fromEntries([...'abcd'].map((node) => [`${node}-stub`, straight(node, `${node}2`, 'residential')])),
  },
  terrain: { kind: 'flat', marginM: 50 },
};

const town = inputOf(TOWN);
const roads = town.footprint.rings.map(({ points }) => points);
const isInBlock = ({ x, z }: { x: number; z: number }) => x > 0 && x < 100 && z > 0 && z < 80;
const rebuilt = (rest: Partial<World>) => blocksOf({ ...town, world: { ...TOWN, ...rest } });
const plotsOf = (rest: Partial<World>) => rebuilt(rest).plots;
const plantsOf = (rest: Partial<World>) =>
  rebuilt(rest).props.flatMap(({ instances }) => instances.map(({ at: [x, , z] }) => ({ x, z })));

describe('lots', () => {
  const plots = plotsOf({ blocks: { fill: 'lots' } });
  const loops = plots.flatMap(({ region }) => region);

  it('keep off the roads and each other, and leave every lane clear', () => {
    expect(plots.length).toBeGreaterThan(50);
    expect(areaOf(intersection(loops, roads))).toBeLessThan(0.5);
    expect(areaOf(loops) - areaOf(union(loops))).toBeLessThan(1);
    expect(build({ ...TOWN, blocks: { fill: 'lots' } }).diagnostics).toEqual([]);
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

  it('turn the corner of two city streets without a gap, whatever the seed', () => {
    for (let seed = 0; seed < 8; seed++) {
      const made = plotsOf({ blocks: { fill: 'lots', seed } }).flatMap(({ region }) => region);
      const walls = offset(made, 0.1);
      for (let fromM = 11; fromM < 50; fromM += 0.5) {
        expect(contains(walls, { x: 100 - fromM, z: 11 }), `${seed} ${fromM}`).toBe(true);
        expect(contains(walls, { x: 89, z: fromM }), `${seed} ${fromM}`).toBe(true);
      }
    }
  });

  it.each(['city', 'avenue'])('of one %s street all keep some land when another takes the corner', (profile) => {
    const grid = gridTown({ columns: 4, profiles: [profile] });
    const { jobs, plots, yards } = blocksOf(inputOf({ ...grid, blocks: { fill: 'lots' } }));
    const designed = jobs.flatMap(({ stage, output }) => (stage === 'lots' ? output : []));
    expect(designed.length).toBeGreaterThan(100);
    const fronts = designed.filter(({ layouts }) => layouts[0].plots[0].role !== 'yard');
    expect(plots.filter(({ role }) => !role).length).toBe(fronts.length);
    expect(yards.length).toBeGreaterThan(fronts.length / 8);
  });

  it('run all round a road that has no junction', () => {
    const ring = Array.from({ length: 8 }, (_, n) => corner(90 * Math.cos(n * 0.785), 90 * Math.sin(n * 0.785)));
    const { plots } = blocksOf(
      inputOf({
        ...TOWN,
        nodes: Object.fromEntries(ring.map((node, n) => [`n${n}`, node])),
        roads: Object.fromEntries(
          ring.map((_, n) => [`r${n}`, { from: `n${n}`, to: `n${(n + 1) % 8}`, profile: 'city' }]),
        ),
        blocks: { fill: 'lots' },
      }),
    );
    const made = plots.flatMap(({ region }) => region);
    expect(areaOf(made) - areaOf(union(made))).toBeLessThan(1);
    const walls = offset(made, 0.1);
    for (const radiusM of [79, 101]) {
      const probes = Array.from({ length: 300 }, (_, n) => corner(radiusM * Math.cos(n), radiusM * Math.sin(n)));
      expect(probes.filter((probe) => !contains(walls, probe))).toEqual([]);
    }
  });

  it('follow the settings of their own block', () => {
    const own = plotsOf({ blocks: { at: { one: { x: 50, z: 40, minLevels: 9, maxLevels: 10, district: 'centre' } } } });
    expect(own.every(({ region }) => isInBlock(region[0][0]))).toBe(true);
    expect(new Set(own.flatMap(({ role, levels }) => (role ? [] : levels)))).toEqual(new Set([9, 10]));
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
  it('fill the blocks that are green, and the outside unless it is left empty', () => {
    const [all, inner, outer] = [
      plantsOf({ blocks: { fill: 'forest' } }),
      plantsOf({ blocks: { fill: 'forest', outside: false } }),
      plantsOf({ blocks: { at: { wood: { x: 50, z: -30, fill: 'forest' } } } }),
    ].map((plants) => plants.sort((a, b) => a.x - b.x));
    expect(inner.length).toBeGreaterThan(60);
    expect(inner).toEqual(all.filter(isInBlock));
    expect(outer.length).toBeGreaterThan(300);
    expect(outer).toEqual(all.filter((plant) => !isInBlock(plant)));
  });

  it('stand once in a place where districts and blocks both have yards', () => {
    const districts = [0, 20].map((west) => ({ kind: 'homes' as const, outline: box(west, -30, 130, 110) }));
    const settlements = { here: { name: 'Here', kind: 'town' as const, x: 0, z: 0, districts } };
    const plants = plantsOf({ blocks: { fill: 'lots' }, settlements });
    expect(plants.length).toBeGreaterThan(60);
    expect(new Set(plants.map(({ x, z }) => `${x} ${z}`)).size).toBe(plants.length);
  });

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
