import { describe, expect, it } from 'vitest';
import { defineNode, fillGrid, type Graph, runScript, type WorldScript } from '../../src/generate.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';

const area = { minX: -300, minZ: -200, maxX: 300, maxZ: 200 };
const ends = [-200, 200].map((x) => ({ x, z: 0 }));

const graphOn = (ground: Graph['nodes'][string], outputs?: Partial<Graph['outputs']>): Graph => ({
  version: 1,
  nodes: {
    ground,
    places: { type: 'points', settings: { points: ends } },
    links: { type: 'connect', inputs: { points: 'places' } },
    routes: { type: 'findPath', inputs: { splines: 'links', ground: 'ground' } },
    roads: { type: 'roads', inputs: { splines: 'routes' } },
  },
  outputs: { height: 'ground', roads: 'roads', ...outputs },
});

const slope = defineNode({
  type: 'slope-east',
  summary: 'Rises by 1 in 50.',
  outputs: { height: 'height' },
  create: () => ({ height: (grid) => fillGrid(grid, (x) => x / 50) }),
});

describe('a graph in a script', () => {
  it('gives the world its terrain and roads, with the seed and the area of the run', async () => {
    const script: WorldScript = ({ graph, heightAt, pen }) => {
      pen({ x: 0, z: 150 }, { headingDeg: 90, name: 'Mine' }).straight(60);
      const { height } = graph(graphOn({ type: 'noise', settings: { minY: 0, maxY: 8 } }));
      expect(heightAt(40, 30)).toBe(height.at(40, 30));
    };
    const world = await runScript(script, { seed: 9, area });
    expect(world.terrain).toMatchObject({ kind: 'graph', seed: 9, area });
    expect(Object.values(world.roads).map(({ name }) => name)).toEqual(['Mine', undefined]);
  });

  it('stores what a node of the user’s own gives, so that the world opens without it', async () => {
    const warnings: string[] = [];
    const own = graphOn({ type: 'slope-east' }, { water: 'ground' });
    const script: WorldScript = ({ graph }) => void graph(own, { nodeTypes: [slope] });
    const made = await runScript(script, { area, onWarning: ({ message }) => warnings.push(message) });
    const world = parseWorld(stringifyWorld(made));
    expect(groundOf(world)?.heightAt(250, -150)).toBeCloseTo(5, 1);
    expect(Object.keys(world.roads)).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('its water, which is not level')]);
  });

  it('is refused with the node named', async () => {
    await expect(runScript(({ graph }) => void graph(graphOn({ type: 'nosie' })))).rejects.toThrow(/ground.*noise/s);
  });
});
