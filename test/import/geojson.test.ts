import proj4 from 'proj4';
import { describe, expect, it } from 'vitest';
import { distance } from '../../src/core/geometry/vector.ts';
import { boxAbout, importFile, refusalOf } from './maps.ts';
import { collection, lineFeature, positions } from './tracks.ts';

const WEST_EAST = [
  [-100, 0],
  [100, 0],
];
const NORTH_SOUTH = [
  [0, -100],
  [0, 100],
];

/** How many roads meet at each node that is not a dead end. */
async function meetings(...features: object[]) {
  const { roads, nodes } = (await importFile(collection(...features))).world;
  const ends = Object.values(roads).flatMap(({ from, to }) => [from, to]);
  return Object.keys(nodes)
    .map((id) => ends.filter((end) => end === id).length)
    .filter((count) => count > 1);
}

describe('lines from a GIS', () => {
  it.each<[string, number[][][], number[]]>([
    ['cross', [NORTH_SOUTH], [4]],
    [
      'cross, three at one place',
      [
        NORTH_SOUTH,
        [
          [-70, -70],
          [70, 70],
        ],
      ],
      [6],
    ],
    [
      'cross at a point of one',
      [
        [
          [0, -100],
          [0, 0.2],
          [0, 100],
        ],
      ],
      [4],
    ],
    [
      'stop short',
      [
        [
          [0, -100],
          [0, -1.5],
        ],
      ],
      [3],
    ],
    [
      'overshoot',
      [
        [
          [0, -100],
          [0, 1.5],
        ],
      ],
      [3],
    ],
    [
      'stop short from both sides',
      [
        [
          [0, -100],
          [0, -0.5],
        ],
        [
          [0.3, 100],
          [0.3, 0.5],
        ],
      ],
      [4],
    ],
    [
      'nearly meet end to end',
      [
        [
          [101, 1],
          [200, 0],
        ],
      ],
      [2],
    ],
    [
      'keep their distance',
      [
        [
          [0, -100],
          [0, -6],
        ],
      ],
      [],
    ],
    [
      'turn back onto themselves',
      [
        [
          [0, 50],
          [0, 200],
          [60, 150],
          [1, 100],
        ],
      ],
      [3],
    ],
  ])('%s', async (_, others, expected) => {
    expect(await meetings(...[WEST_EAST, ...others].map((line) => lineFeature(line)))).toEqual(expected);
  });

  it('pass over each other by height or by bridge', async () => {
    const at = (line: number[][], y: number) => lineFeature(line.map((point) => [...point, y]));
    expect(await meetings(at(WEST_EAST, 500), at(NORTH_SOUTH, 507))).toEqual([]);
    expect(await meetings(at(WEST_EAST, 500), at(NORTH_SOUTH, 500.4))).toEqual([4]);
    expect(await meetings(lineFeature(WEST_EAST), lineFeature(NORTH_SOUTH, { BRIDGE: 'T' }))).toEqual([]);
  });

  it('keep their heights, unless all are 0', async () => {
    const heightsOf = async (y: number) => {
      const { world } = await importFile(
        collection(
          lineFeature([
            [0, 0, 0],
            [100, 0, y],
          ]),
        ),
      );
      return Object.values(world.nodes).map((node) => node.y);
    };
    expect(await heightsOf(4)).toEqual([0, 4]);
    expect(await heightsOf(0)).toEqual([undefined, undefined]);
  });

  it('keep a height only every 20 m, so that rounded ones make no steps', async () => {
    const stairs = Array.from({ length: 21 }, (_, i) => [i * 5.5, 0, Math.round(i / 3)]);
    const { nodes, roads } = (await importFile(collection(lineFeature(stairs)))).world;
    const heights = [nodes.p1, ...(roads.line1.via ?? []), nodes.p21].flatMap(({ y }) => y ?? []);
    expect(heights).toEqual([0, 1, 3, 4, 5, 7]);
  });

  it('are described by their properties', async () => {
    const road = lineFeature(WEST_EAST, {
      osm_id: 77,
      FCLASS: 'primary',
      Oneway: 'T',
      maxspeed: 72,
      other_tags: '"lanes"=>"3"',
    });
    const { world } = await importFile(collection(road, lineFeature(NORTH_SOUTH, { waterway: 'river' })));
    expect(world.roads).toMatchObject({ w77: { from: 'p2', lanesForward: 3, lanesBackward: 0, speedMps: 20 } });
    expect(Object.keys(world.roads)).toHaveLength(1);
    expect(world.credit).toMatch(/OpenStreetMap/);
  });

  it('come as multi-lines, as a sequence, or cut to a box', async () => {
    const multi = JSON.stringify({ type: 'MultiLineString', coordinates: [WEST_EAST, NORTH_SOUTH].map(positions) });
    const sequence = [WEST_EAST, NORTH_SOUTH].map((line) => `${JSON.stringify(lineFeature(line))}\n`).join('');
    expect((await importFile(sequence)).world.nodes).toEqual((await importFile(multi)).world.nodes);
    const { nodes } = (await importFile(multi, { bbox: boxAbout(40) })).world;
    expect(
      Object.values(nodes)
        .map((node) => Math.round(distance(node, { x: 0, z: 0 })))
        .sort(),
    ).toEqual([0, 40, 40, 40, 40]);
  });

  it('need a coordinate system if they are not in degrees', async () => {
    const utm = proj4('+proj=utm +zone=32 +datum=WGS84');
    const line = { type: 'LineString', coordinates: positions(WEST_EAST).map((position) => utm.forward(position)) };
    expect(await refusalOf(JSON.stringify(line))).toMatch(/--crs/);
    const named = { ...line, crs: { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::32632' } } };
    const { world } = await importFile(JSON.stringify(named));
    expect([world.nodes.p2.x, world.geo?.lat]).toEqual([100, 48.1]);
    expect((await importFile(JSON.stringify(line), { crs: 'EPSG:32632' })).world).toEqual(world);
  });

  it('are refused with the place of a broken position', async () => {
    const broken = { type: 'Feature', geometry: { type: 'LineString', coordinates: [[1, 2], [3]] } };
    expect(await refusalOf(collection(lineFeature(WEST_EAST), broken))).toMatch(
      /^features\[1\]\.geometry\.coordinates\[1\]: /,
    );
  });
});
