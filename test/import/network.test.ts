import { describe, expect, it } from 'vitest';
import { distance } from '../../src/core/geometry/vector.ts';
import { boxAbout, crossroads, importSketch, type Sketch, type Tags } from './maps.ts';

const ONE_WAY = { oneway: 'yes' };

async function read(sketch: Sketch) {
  const { world, warnings } = await importSketch(sketch);
  const ends = Object.fromEntries(Object.entries(world.roads).map(([id, { from, to }]) => [id, `${from} ${to}`]));
  return { ...world, ends, codes: warnings.map(({ code }) => code) };
}

describe('ways', () => {
  it('are split at junctions only, and keep their ids', async () => {
    const { nodes } = crossroads();
    const world = await read({
      nodes,
      ways: { 10: [[2, 12, 1, 14, 4]], 20: [[3, 13, 1]], 30: [[12, 5], { highway: 'footway' }] },
    });
    expect(world.ends).toEqual({ 'w10-1': 'n2 n1', 'w10-2': 'n1 n4', w20: 'n3 n1' });
    expect(world.roads.w20).toMatchObject({ fit: 'traced', via: [{}] });
    expect(world.credit).toMatch(/OpenStreetMap contributors/);
    expect(Object.values(world.nodes).some(({ y }) => y !== undefined)).toBe(false);
  });

  it('give a ring no node where its drawing starts', async () => {
    const { nodes } = crossroads();
    const world = await read({
      nodes,
      ways: { 10: [[13, 12, 15, 14, 13], { junction: 'roundabout' }], 20: [[2, 12]], 30: [[4, 14]] },
    });
    expect(world.ends).toMatchObject({ 'w10-1': 'n12 n14', 'w10-2': 'n14 n12' });
    expect(world.roads['w10-1'].roundabout).toBe(true);
  });

  it('are cut at the bounds, also where no node lies inside', async () => {
    const world = await read({ boundsM: 50, nodes: { 1: [-200, 10], 2: [200, 10] }, ways: { 5: [[1, 2]] } });
    const [west, east] = Object.values(world.nodes);
    expect([west.x, east.x, west.z].map(Math.round)).toEqual([-50, 50, 10]);
    expect([west.end, east.end]).toEqual(['open', 'open']);
  });

  it('run on past the bounds from a junction just inside, but not where they only clip a corner', async () => {
    const world = await read({
      boundsM: 50,
      nodes: { 1: [-40, 0], 2: [48, 0], 3: [200, 0], 4: [48, 40], 5: [-60, -37], 6: [-37, -60] },
      ways: { 7: [[1, 2, 3]], 8: [[2, 4]], 9: [[5, 6]] },
    });
    expect(world.ends).toEqual({ 'w7-1': 'n1 n2', 'w7-2': 'n2 w7-cut1', w8: 'n2 n4' });
    expect(world.nodes['w7-cut1'].x).toBeCloseTo(56, 1);
  });

  it('make one node of two on a ring that lie in the wrong order by a hair', async () => {
    const { nodes } = crossroads();
    const [x, z] = nodes[12];
    const world = await read({
      nodes: { ...nodes, 16: [x, z - 0.4] },
      ways: { 10: [[13, 12, 16, 15, 14, 13], { junction: 'roundabout' }], 20: [[2, 12]], 30: [[4, 14]], 40: [[3, 16]] },
    });
    expect(world.ends).toMatchObject({ 'w10-1': 'n12 n14', 'w10-2': 'n14 n12', w40: 'n3 n12' });
  });

  it('are cut at what --bbox and the bounds share', async () => {
    const bbox = { ...boxAbout(80), west: boxAbout(20).west };
    const { world } = await importSketch(
      { boundsM: 50, nodes: { 1: [-200, 0], 2: [200, 0] }, ways: { 5: [[1, 2]] } },
      { bbox },
    );
    expect(distance(world.nodes['w5-cut1'], world.nodes['w5-cut2'])).toBeCloseTo(70, 1);
  });

  it('stop where nodes are missing', async () => {
    const world = await read({ nodes: crossroads().nodes, ways: { 5: [[2, 12, 99, 14, 4]] } });
    expect(world.ends).toEqual({ 'w5-1': 'n2 n12', 'w5-2': 'n14 n4' });
    expect(world.codes).toEqual(['missing-nodes']);
  });

  it('are built once where drawn twice, and have no roads of no length', async () => {
    const nodes: Sketch['nodes'] = { 1: [0, 0], 2: [50, 0], 3: [50, 0], 4: [100, 0] };
    const world = await read({
      nodes,
      ways: { 5: [[1, 2]], 6: [[2, 1], { highway: 'primary' }], 7: [[2, 3]], 8: [[3, 4]] },
    });
    expect(world.ends).toEqual({ w6: 'n2 n1', w8: 'n2 n4' });
    expect(world.codes).toEqual(['repeated-way']);
  });

  it.each([
    ['London', 51.5, -0.1, 'left', 'eu'],
    ['Seattle', 47.6, -122.3, 'right', 'us'],
    ['Taveuni, on the antimeridian', -16.8, 180, 'left', 'eu'],
    ['Longyearbyen', 78.2, 15.6, 'right', 'us'],
    ['McMurdo', -77.85, 166.67, 'right', 'eu'],
  ])('keep their length in %s', async (_, lat, lon, driveOn, style) => {
    for (const boundsM of [undefined, 500]) {
      const world = await read({ ...crossroads(), origin: { lat, lon }, boundsM });
      expect(world).toMatchObject({ driveOn, paint: { style } });
      expect(world.nodes.n4.x - world.nodes.n2.x).toBeCloseTo(200, 1);
      expect(world.nodes.n5.z - world.nodes.n3.z).toBeCloseTo(200, 1);
    }
  });
});

describe('ends', () => {
  it('are open unless they are turning circles', async () => {
    const sketch = crossroads();
    sketch.nodes[2][2] = { highway: 'turning_circle', diameter: '20' };
    const { nodes } = await read(sketch);
    expect(nodes.n2).toMatchObject({ end: 'cul-de-sac', radiusM: 10 });
    expect([nodes.n3.end, nodes.n1.end]).toEqual(['open', undefined]);
  });

  it('are open, with a warning, where there is no way onward', async () => {
    const world = await read({ nodes: crossroads().nodes, ways: { 10: [[2, 1], ONE_WAY], 20: [[3, 1]] } });
    expect([world.nodes.n1.end, ...world.codes]).toEqual(['open', 'no-way-onward']);
  });
});

describe('controls', () => {
  const tagged = (tagsByNode: Record<number, Tags>) => {
    const sketch = crossroads();
    for (const [id, tags] of Object.entries(tagsByNode)) sketch.nodes[Number(id)][2] = tags;
    return sketch;
  };

  it('move to their junction, through a joint', async () => {
    const sketch = crossroads();
    sketch.nodes[16] = [-20, 0, { highway: 'traffic_signals' }];
    Object.assign(sketch.ways, { 10: [[12, 1]], 11: [[2, 16, 12]] });
    expect((await read(sketch)).nodes.n1.control).toBe('signals');
  });

  it('face the traffic that their direction names', async () => {
    const world = await read(
      tagged({
        12: { highway: 'stop' },
        13: { highway: 'give_way', direction: 'forward' },
        14: { highway: 'stop', direction: 'backward' },
      }),
    );
    expect(['w10', 'w20', 'w30'].map((id) => world.roads[id].toSign)).toEqual(['stop', 'give-way', undefined]);
    expect(world.nodes.n1.control).toBeUndefined();
  });

  it('make an all-way stop, or stop only the minor road', async () => {
    expect((await read(tagged({ 1: { highway: 'stop' } }))).nodes.n1.control).toBe('all-way-stop');
    const sketch = tagged({ 1: { highway: 'stop', stop: 'minor' } });
    sketch.ways[10][1] = sketch.ways[30][1] = { highway: 'primary' };
    const { roads } = await read(sketch);
    expect([roads.w10.toSign, roads.w20.toSign]).toEqual([undefined, 'stop']);
  });

  it('leave the signal of a crossing to the crossing', async () => {
    const { nodes } = await read(
      tagged({ 12: { highway: 'traffic_signals', traffic_signals: 'pedestrian_crossing' } }),
    );
    expect([nodes.n1.control, nodes.n1.crossings]).toEqual([undefined, true]);
  });
});

describe('restrictions', () => {
  const rule = (restriction: string, members: string, tags?: Tags): [string[], Tags] => [
    members.split(', '),
    { restriction, ...tags },
  ];

  it('pick the arm that their turn names, where a way runs on through', async () => {
    const ways: Sketch['ways'] = { 10: [[2, 1]], 20: [[3, 1, 5]] };
    const relations = { 1: rule('no_right_turn', 'from w10, via n1, to w20') };
    const world = await read({ ...crossroads(), ways, relations });
    expect(world.restrictions).toEqual([{ kind: 'no', from: 'w10', at: 'n1', to: 'w20-2' }]);
  });

  it('follow via ways over their junctions', async () => {
    const ways: Sketch['ways'] = { 10: [[2, 12]], 20: [[14, 1, 12]], 30: [[14, 4]], 40: [[1, 5]] };
    const world = await read({
      ...crossroads(),
      ways,
      relations: { 1: rule('no_straight_on', 'from w10, via w20, to w30') },
    });
    expect(world.restrictions).toEqual([
      { kind: 'no', from: 'w10', at: 'n12', through: ['w20-2', 'w20-1'], to: 'w30' },
    ]);
  });

  it('never remove the last exit', async () => {
    const relations = {
      1: rule('no_left_turn', 'from w10, via n1, to w20'),
      2: rule('no_right_turn', 'from w10, via n1, to w40'),
      3: rule('no_straight_on', 'from w10, via n1, to w30'),
      4: rule('only_left_turn', 'from w20, via n1, to w99'),
    };
    const world = await read({ ...crossroads(), relations });
    expect(world.restrictions?.map(({ to }) => to)).toEqual(['w20', 'w40']);
    expect(world.codes).toEqual(['restriction-ignored', 'restriction-ignored']);
  });

  it('are left out where they do not bind cars', async () => {
    const members = 'from w10, via n1, to w20';
    const relations = {
      1: rule('no_left_turn', members, { except: 'bus;motorcar' }),
      2: rule('no_left_turn', members, { type: 'restriction:hgv' }),
    };
    expect((await read({ ...crossroads(), relations })).restrictions).toBeUndefined();
  });
});
