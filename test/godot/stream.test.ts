import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listOf } from '../../src/core/collections/group-by.ts';
import type { SplitTile } from '../../src/world/built/manifest.ts';
import { describeWith } from '../support/needs.ts';
import { useProject } from './project.ts';

const RADIUS_M = 600;
const NODES = 9;
const APART_M = 1500;

describeWith(['godot'], 'a split build in Godot', () => {
  const { cli, project, build, inProject } = useProject();

  it('streams round its target, has the road there at once, and keeps its traffic near', () => {
    const nodes = Object.fromEntries(listOf(NODES, (i) => [`n${i}`, { x: i * APART_M, z: 100 }]));
    const roads = Object.fromEntries(
      listOf(NODES - 1, (i) => [`r${i}`, { from: `n${i}`, to: `n${i + 1}`, profile: 'avenue' }]),
    );
    writeFileSync(join(cli.folder, 'long.json'), JSON.stringify({ version: 1, nodes, roads }));
    build(join(cli.folder, 'long.json'), 'long', '--split');
    expect(project.import().filter((name) => /^(tile|texture)_/.test(name))).toEqual([]);
    const places = [300, 9000, 300].map((x) => [x, 0, 104]);
    const stops = project.probe<{ hasRoad: boolean; tiles: string[]; carsM: number[] }[]>('stream', {
      folder: 'long',
      radiusM: RADIUS_M,
      places,
    });
    const tiles: SplitTile[] = JSON.parse(readFileSync(inProject('long/manifest.json'), 'utf8')).tiles;
    for (const [i, [x]] of places.entries()) {
      const within = (reachM: number) =>
        tiles.filter(({ min, max }) => min[0] < x + reachM && max[0] > x - reachM).map(({ name }) => name);
      const loaded = stops[i].tiles.filter((name) => name.startsWith('tile_'));
      expect(stops[i].hasRoad).toBe(true);
      expect(loaded).toEqual(expect.arrayContaining(within(RADIUS_M)));
      expect(within(RADIUS_M + 200)).toEqual(expect.arrayContaining(loaded));
      expect(stops[i].tiles.some((name) => name.startsWith('walks_'))).toBe(true);
      expect(stops[i].carsM.length).toBeGreaterThan(15);
      expect(Math.max(...stops[i].carsM)).toBeLessThan(500);
    }
  });
});
