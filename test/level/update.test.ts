import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  addObject,
  markAsMade,
  moveNode,
  parseWorld,
  removeRoad,
  setProperty,
  stringifyWorld,
  updateWorld,
} from '../../src/index.ts';
import { gridTown } from '../build/towns.ts';
import { crossroads, osmXml } from '../import/maps.ts';
import { useCli } from '../support/cli.ts';
import { scratchFolder } from '../support/paths.ts';

const source = gridTown({ columns: 3, rows: 2 });
const [first, second] = Object.keys(source.roads);
const named = (world, id, name) => setProperty(world, [{ kind: 'road', id }], 'name', name);
const bare = ({ asMade: _, ...world }) => world;

describe('an update', () => {
  it('of a world with no edits is the fresh world', () => {
    const fresh = removeRoad(moveNode(source, 'n0-0', { x: -9, z: 0 }), second);
    expect(updateWorld(markAsMade(source), fresh)).toEqual({ world: markAsMade(fresh), conflicts: [], keptEdits: 0 });
  });

  it('keeps what was changed, added and removed, twice over, and takes the rest', () => {
    const edit = (world) =>
      addObject(removeRoad(named(world, first, 'Mine'), second), { model: 'bench', x: 5, z: 20 }).world;
    let world = edit(markAsMade(source));
    for (const x of [200, 230]) {
      const fresh = moveNode(source, 'n2-1', { x, z: 100 });
      const updated = updateWorld(parseWorld(stringifyWorld(world)), fresh);
      expect([bare(updated.world), updated.conflicts]).toEqual([edit(fresh), []]);
      world = updated.world;
    }
  });

  it.each([
    ['both change', (world) => named(world, first, 'Mine'), (world) => named(world, first, 'Theirs'), 'Mine'],
    ['the source removes', (world) => named(world, first, 'Mine'), (world) => removeRoad(world, first), 'Mine'],
    ['the user removes', (world) => removeRoad(world, first), (world) => named(world, first, 'Theirs'), undefined],
  ])('lists a conflict, and the user wins, where %s a road', (_, mine, theirs, name) => {
    const { world, conflicts } = updateWorld(mine(markAsMade(source)), theirs(source));
    expect(conflicts.map(({ place }) => place.replace(/\W+/g, ' ').trim())).toEqual([
      `roads ${first.replace(/\W+/g, ' ')}`,
    ]);
    expect(world.roads[first]?.name).toBe(name);
    expect(first in world.roads).toBe(name !== undefined);
  });

  it('keeps an object where it stood when the source drops its road', () => {
    const { world, object } = addObject(markAsMade(source), { model: 'bench', road: first, along: 0.5, rightM: 9 });
    const updated = updateWorld(world, removeRoad(source, first));
    expect(updated.world.objects[object]).toMatchObject({ x: expect.any(Number), z: expect.any(Number) });
    expect(updated.conflicts).toHaveLength(1);
  });
});

describe('--update', () => {
  const { run } = useCli();
  const read = (folder) => parseWorld(readFileSync(join(folder, 'world.json')));
  const edit = (folder, change) => writeFileSync(join(folder, 'world.json'), stringifyWorld(change(read(folder))));

  it('brings in a newer, larger map about the same origin, and never lets a plain run write over the edits', () => {
    const [folder, sketch] = [scratchFolder(), crossroads()];
    const importMap = (...flags) => {
      writeFileSync(join(folder, 'map.osm'), osmXml(sketch));
      return run(['import', 'map.osm', '-o', 'world.json', ...flags], folder);
    };
    expect(importMap().status).toBe(0);
    const before = read(folder);
    const [road] = Object.keys(before.roads);
    edit(folder, (world) => named(world, road, 'Mine'));
    sketch.nodes[77] = [900, 900];
    sketch.ways[88] = [[2, 77]];
    expect(importMap('--update').stdout).toContain('Kept 1 edit, with 0 conflicts.');
    const after = read(folder);
    expect([after.roads[road].name, after.nodes.n1, after.geo]).toEqual(['Mine', before.nodes.n1, before.geo]);
    expect(after.roads).toHaveProperty('w88');
    expect(importMap().status).not.toBe(0);
    expect(read(folder)).toEqual(after);
  });

  it('brings in other settings of a generator', () => {
    const folder = scratchFolder();
    const generate = (...flags) =>
      run(['generate', 'town', '--seed', '3', '--area', '0,0,400,400', '-o', 'world.json', ...flags], folder);
    expect(generate().status).toBe(0);
    edit(folder, (world) => ({ ...addObject(world, { model: 'bench', x: 5, z: 20 }).world, name: 'Mine' }));
    expect(generate('--update', '--set', 'hillsM=40').stdout).toContain('Kept 2 edits');
    expect(read(folder)).toMatchObject({ name: 'Mine', terrain: { heightM: 40 }, objects: { 'bench-1': { x: 5 } } });
  });
});
