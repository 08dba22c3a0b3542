import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { TriangleGrid } from '../../src/core/geometry/triangle-grid.ts';
import { COUNTRYSIDE } from '../../src/generate/node-graph/countryside.ts';
import { createLandscape, defineNode, fillGrid, type Graph, gridOver, parseGraph } from '../../src/generate.ts';
import { buildWorld, checkWorld, InputError } from '../../src/index.ts';
import { plantsOn } from '../../src/scenery/plants/graph-plants.ts';
import { reachOf } from '../../src/scenery/props/models/index.ts';
import { sceneryOf } from '../../src/scenery/terrain/graph/scenery.ts';
import { meshTile } from '../../src/scenery/terrain/mesher/mesh-tile.ts';
import { siteOf } from '../../src/scenery/terrain/mesher/site.ts';
import { namedFiles, renameFiles } from '../../src/world/document/named-files.ts';

const NO_ROADS = { rings: [], corridors: [] };
const graphOf = (nodes: Graph['nodes'], outputs = {}): Graph => ({
  version: 1,
  nodes: { hills: { type: 'noise' }, ...nodes },
  outputs: { height: 'hills', ...outputs },
});

describe('the countryside’s land', () => {
  it.each([0, 9_000_000])('is the same in any window, order and budget, %i m out', (x) => {
    const budgetBytes = 4 * 2 ** 20;
    const [roomy, tight] = [undefined, budgetBytes].map((budgetBytes) => createLandscape(COUNTRYSIDE, { budgetBytes }));
    const part = boxOf([{ x: x + 131, z: -77 }], 90);
    const stateOf = ({ height, plants }: typeof roomy) =>
      JSON.stringify([height.sample(gridOver(part, 4)), plants.within(part)]);
    tight.plants.within(boxOf([{ x, z: 0 }], 150));
    expect(stateOf(tight)).toBe(stateOf(roomy));
    expect(tight.cachedBytes).toBeLessThanOrEqual(budgetBytes);
    expect(tight.cachedBytes).toBeGreaterThan(budgetBytes / 2);
  });

  it('gives tiles that meet along a river and across fields, and leave no water dry', () => {
    const landscape = createLandscape(COUNTRYSIDE, { seed: 1 });
    const { landIn, grading, painterOn } = sceneryOf(landscape);
    const overWaterAt = (x: number, z: number, y = landscape.height.at(x, z)) => y - (landscape.water?.at(x, z) ?? 0);
    const crossing = Array.from({ length: 400 }, (_, i) => -16 * i).find((z) => overWaterAt(0, z) < -1) as number;
    const minZ = 256 * Math.floor(crossing / 256);
    const [west, east] = [-256, 0].map((minX) => {
      const box = { minX, minZ, maxX: minX + 256, maxZ: minZ + 256 };
      const site = siteOf(landIn(box), NO_ROADS, grading, box);
      return meshTile(site, { painter: painterOn(site), coarseness: minX < 0 ? 1 : 9 }).ground.ground[0];
    });
    const borderOf = ({ positions: p }: typeof west) =>
      new Set([...p].flatMap((x, i) => (i % 3 === 0 && x === 0 ? `${p[i + 1]} ${p[i + 2]}` : [])));
    expect(borderOf(west)).toEqual(borderOf(east));
    const coarse = new TriangleGrid(east.positions, east.indices);
    const wrong = fillGrid(gridOver({ minX: 8, minZ: minZ + 8, maxX: 248, maxZ: minZ + 248 }, 4), (x, z) => {
      const overM = overWaterAt(x, z);
      return Number(Math.abs(overM) > 0.6 && overM * overWaterAt(x, z, coarse.heightAt(x, z)) < 0);
    });
    expect(wrong).not.toContain(1);
  });
});

describe('terrain of the kind graph', () => {
  const pond = { mode: 'level', x: -80, z: 0, radiusM: 60, y: -3 };
  const woods = graphOf(
    {
      swell: { type: 'noise', settings: { minY: 2, maxY: 8, sizeM: 200 } },
      hills: { type: 'stamps', inputs: { ground: 'swell' }, settings: { stamps: [pond] } },
      water: { type: 'water', inputs: { ground: 'hills' } },
      spots: { type: 'scatter', settings: { spacingM: 6 } },
      oaks: { type: 'plants', inputs: { points: 'spots' }, settings: { models: ['oak'], clearM: 0 } },
    },
    { water: 'water.level', plants: ['oaks'] },
  );
  const worldOf = (graph: Graph, keys = {}) =>
    checkWorld({
      version: 1,
      nodes: { a: { x: -250, z: 0 }, b: { x: 250, z: 0 } },
      roads: { road: { from: 'a', to: 'b' } },
      terrain: { kind: 'graph', graph },
      ...keys,
    });

  it('has water, and plants that keep out of it, off the road and its bridges, and out of the world’s areas', () => {
    const outline = [
      [0, 30],
      [90, 30],
      [90, 70],
      [0, 70],
    ];
    const built = buildWorld(worldOf(woods, { areas: { yard: { kind: 'paved', outline } } }));
    expect(built.diagnostics).toEqual([]);
    expect(built.footprint.corridors.map(({ kind }) => kind)).toContain('deck');
    expect(built.parts.map(({ surface }) => surface)).toContain('water');
    const oaks = built.props.find(({ model }) => model === 'oak')?.instances ?? [];
    expect(oaks.length).toBeGreaterThan(1000);
    const crownM = reachOf('oak');
    const strays = oaks.filter(
      ({ at: [x, y, z], scale }) =>
        y < 0 || (Math.abs(x) < 250 && Math.abs(z) < 3 + crownM * scale) || (x > 0 && x < 90 && z > 30 && z < 70),
    );
    expect(strays).toEqual([]);
  });

  it('names its images among the world’s files', () => {
    const world = worldOf(graphOf({ hills: { type: 'image', settings: { file: 'a.png' } } }));
    expect(namedFiles(renameFiles(world, (name) => `../${name}`))).toEqual(['../a.png']);
    expect(namedFiles(world)).toEqual(['a.png']);
    expect(() => buildWorld(world)).toThrow(/terrain.graph.nodes.hills: The file "a.png" was not loaded/);
  });

  it('refuses a graph at fault, and ground beyond its limit', () => {
    expect(() => buildWorld(worldOf(graphOf({ odd: { type: 'nois' } })))).toThrow(
      /terrain.graph.nodes.odd.type: .*"noise"/,
    );
    const area = boxOf([{ x: 0, z: 0 }], 50_000);
    expect(() => buildWorld(worldOf(woods, { terrain: { kind: 'graph', graph: woods, area } }))).toThrow(
      /limit of 400/,
    );
  });

  it('refuses a plant whose model is unknown, by its node', () => {
    const oaks = { ...woods.nodes.oaks, settings: { models: ['oack'] } };
    const landscape = createLandscape({ ...woods, nodes: { ...woods.nodes, oaks } });
    const plant = () => plantsOn(landscape, boxOf([{ x: 0, z: 0 }], 20), { footprint: NO_ROADS, heightAt: () => 1 });
    expect(plant).toThrow(/nodes.oaks: There is no model "oack".*"oak"/);
  });
});

describe('a graph is refused, with the node named,', () => {
  const blur = (value: string) => ({ type: 'blur', inputs: { value } });
  const spots = { type: 'scatter', settings: { spacingM: 1 } };
  it.each<[string, Graph['nodes'], RegExp]>([
    ['a cycle', { a: blur('b'), b: blur('a') }, /nodes\.b\.inputs\.value: The wires form a cycle: a → b → a/],
    ['an unknown type', { a: { type: 'blurr' } }, /nodes\.a\.type: .*"blurr".*"blur"/],
    ['an unknown node', { a: blur('hill') }, /nodes\.a\.inputs\.value: There is no node "hill".*"hills"/],
    ['an unknown output', { a: blur('hills.masc') }, /nodes\.a\.inputs\.value: .*no output "masc"/],
    [
      'mismatched ports',
      { spots, a: blur('spots') },
      /nodes\.a\.inputs\.value: .*height or a mask, but "spots" gives points/,
    ],
    [
      'margins that add up too far',
      {
        a: { type: 'warp', inputs: { value: 'hills' }, settings: { amountM: 2000 } },
        b: blur('a'),
        c: blur('b'),
        d: blur('c'),
      },
      /nodes\.d: .*2,072 m .*limit of 2,048/,
    ],
    ['a missing input', { a: { type: 'slope' } }, /nodes\.a\.inputs\.ground: .*missing/],
    [
      'a setting out of range',
      { a: { type: 'noise', settings: { octaves: 99 } } },
      /nodes\.a\.settings\.octaves: .*12/,
    ],
    [
      'a curve that turns back',
      {
        a: {
          ...blur('hills'),
          type: 'curve',
          settings: {
            points: [
              [1, 0],
              [0, 1],
            ],
          },
        },
      },
      /nodes\.a\.settings\.points: .*rising/,
    ],
  ])('for %s', (_, nodes, message) => {
    const read = () => parseGraph(JSON.stringify(graphOf(nodes), undefined, 2), { file: 'bad.json' });
    expect(read).toThrow(InputError);
    expect(read).toThrow(new RegExp(`^bad.json: line \\d+, ${message.source}`));
  });

  it('for an absurd area', () => {
    const landscape = createLandscape(graphOf({ spots, fields: { type: 'parcels' } }));
    const huge = boxOf([{ x: 0, z: 0 }], 200_000);
    expect(() => landscape.height.sample(gridOver(huge, 4))).toThrow(/nodes.hills: .*beyond the limit/);
    expect(() => landscape.height.at(1e12, 0)).toThrow(/nodes.hills: /);
    expect(() => landscape.output('spots', 'points').within(huge)).toThrow(/nodes.spots: .*beyond the limit/);
    expect(() => landscape.output('fields', 'points').within(huge)).toThrow(/nodes.fields: .*beyond the limit/);
    expect(() => landscape.output('fields', 'colors').parcels?.within(huge)).toThrow(/nodes.fields: /);
  });

  it('for an image that cannot be read, and a node of one’s own that gives no number', () => {
    const files = new Map([['a.png', Uint8Array.of(1, 2, 3)]]);
    const image = graphOf({ hills: { type: 'image', settings: { file: 'a.png' } } });
    expect(() => createLandscape(image, { files })).toThrow(/nodes.hills: "a.png": This is no PNG/);
    const roots = defineNode({
      type: 'roots',
      outputs: { height: 'height' },
      create: () => ({ height: (grid) => fillGrid(grid, Math.sqrt) }),
    });
    const { height } = createLandscape(graphOf({ hills: { type: 'roots' } }), { nodeTypes: [roots] });
    expect(height.at(400, 0)).toBe(20);
    expect(() => height.at(-400, 0)).toThrow(/nodes.hills: It gave NaN/);
  });
});
