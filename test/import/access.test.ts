import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { checkBuilt } from '../../src/pipeline/check/check-built.ts';
import { crossroads, importCase, importSketch, laneAccess, lone, reachedFrom, type Sketch } from './maps.ts';

const LONDON = { lat: 51.5, lon: -0.1 };
const rowsOf = async (tags, origin?) =>
  laneAccess((await importSketch(lone(tags, origin), { serviceRoads: true })).world, 'w5');
const errorsOf = (world) => checkBuilt(buildWorld(world));

describe('access', () => {
  it('closes streets that are for farms, forests, the army or emergencies', async () => {
    const { lanes } = buildWorld((await importCase('closed-to-cars.osm')).world);
    expect(Object.fromEntries(lanes.map(({ road, access }) => [road, access]))).toEqual({
      w1: undefined,
      w2: 'agricultural',
      w3: 'forestry',
      w4: 'military',
      w5: 'emergency',
      w6: 'agricultural',
    });
  });

  it('makes a street one-way for cars', async () => {
    const { lanes } = buildWorld((await importCase('one-way-for-cars.osm')).world);
    const runsEast = lanes.map(({ road, points }) => [road, points.at(-1)[0] > points[0][0]]);
    expect(runsEast).toEqual([
      ['w1', true],
      ['w2', false],
      ['w3', true],
    ]);
  });

  it.each([
    [{ access: 'no', motorcar: 'yes' }, 'all / all'],
    [{ access: 'yes', vehicle: 'private' }, 'private / private'],
    [{ vehicle: 'no', motor_vehicle: 'permissive' }, 'all / all'],
    [{ access: 'no', psv: 'yes' }, 'bus / bus'],
    [{ motor_vehicle: 'agricultural;destination' }, 'destination / destination'],
    [{ 'motor_vehicle:forward': 'delivery' }, 'delivery / all'],
    [{ access: 'no', 'motorcar:forward': 'yes' }, 'all /'],
    [{ 'motor_vehicle:backward': 'no', 'bus:backward': 'yes' }, 'all / bus'],
    [{ oneway: 'yes', 'oneway:motor_vehicle': 'no' }, 'all / all'],
    [{ oneway: 'yes', 'oneway:bicycle': 'no', cycleway: 'opposite_lane' }, 'all /'],
    [{ 'motor_vehicle:conditional': 'no @ (07:00-09:00)' }, 'all / all'],
    [{ highway: 'service' }, 'service / service'],
    [{ highway: 'busway' }, 'bus / bus'],
  ])('reads %j', async (tags, rows) => expect(await rowsOf(tags)).toBe(rows));

  it('brings in a street for buses unasked, and not a private one', async () => {
    const sketch = crossroads();
    sketch.ways[10][1] = { access: 'no', bus: 'designated' };
    sketch.ways[20][1] = { access: 'private' };
    const { world } = await importSketch(sketch);
    expect(Object.keys(world.roads)).toEqual(['w10', 'w30', 'w40']);
    expect(reachedFrom(buildWorld(world).lanes, 'w30')).toEqual(['w30', 'w40']);
  });

  it.each([
    [{ restriction: 'no_left_turn', hour_on: '07:00', hour_off: '09:00' }],
    [{ 'restriction:conditional': 'no_left_turn @ (Mo-Fr 07:00-09:00)' }],
  ])('counts the restriction %j and does not apply it', async (tags) => {
    const { world, warnings } = await importSketch({
      ...crossroads(),
      relations: { 7: [['from w10', 'via n1', 'to w20'], tags] },
    });
    expect(world.restrictions).toBeUndefined();
    expect(warnings).toMatchObject([{ code: 'left-out', message: expect.stringContaining('some hours (1)') }]);
  });

  it('has no restriction in the timed case', async () =>
    expect((await importCase('timed-restriction.osm')).world.restrictions).toBeUndefined());
});

describe('bus and cycle lanes', () => {
  it('are built beside the general lanes, and against them', async () => {
    const { world } = await importCase('bus-lanes.osm');
    expect(['w1', 'w2', 'w3'].map((road) => laneAccess(world, road))).toEqual([
      'all bus /',
      'all / bus',
      'all bus / all',
    ]);
  });

  it('do not count as car lanes in lists', async () => {
    const { world } = await importCase('cycle-lane-in-lane-lists.osm');
    expect(world.roads.w1).toMatchObject({
      lanesForward: 2,
      lanesBackward: 2,
      turnsForward: [['left'], ['straight', 'right']],
    });
  });

  it.each([
    [{ oneway: 'yes', lanes: '3', 'psv:lanes': 'designated||' }, 'bus all all /'],
    [{ oneway: 'yes', lanes: '2', 'busway:left': 'lane' }, 'bus all /'],
    [{ oneway: 'yes', lanes: '2', 'bus:lanes': '|designated', 'motor_vehicle:lanes': 'yes|yes' }, 'all all /'],
    [{ oneway: 'yes', lanes: '2', 'lanes:psv': '1', 'oneway:psv': 'no' }, 'all / bus'],
    [{ oneway: '-1', lanes: '2', 'lanes:bus:forward': '1' }, 'all / bus'],
    [{ oneway: 'yes', lanes: '1', busway: 'lane' }, 'all bus /'],
    [{ oneway: 'yes', lanes: '3', 'hov:lanes': 'designated|yes|yes' }, 'hov all all /'],
    [{ oneway: 'yes', lanes: '2', 'bicycle:lanes': 'yes|designated' }, 'all all /'],
    [{ oneway: 'yes', lanes: '2', 'cycleway:lanes': 'no|lane|no', 'bus:lanes': '||designated' }, 'all bus /'],
    [{ lanes: '4', 'lanes:psv': '2' }, 'all bus / all bus'],
    [{ lanes: '3', 'busway:left': 'lane' }, 'all / all bus'],
    [{ busway: 'lane' }, 'all bus / all bus'],
    [{ lanes: '2', 'lanes:bus:backward': '1' }, 'all / bus'],
  ])('reads %j', async (tags, rows) => expect(await rowsOf(tags)).toBe(rows));

  it('lie at the left kerb where traffic keeps left', async () =>
    expect(await rowsOf({ lanes: '3', 'lanes:forward': '2', 'lanes:bus:forward': '1' }, LONDON)).toBe('bus all / all'));

  it.each([undefined, LONDON])('leave general traffic every turn (%j)', async (origin) => {
    const sketch = { ...crossroads(), origin };
    for (const way of Object.values(sketch.ways)) way[1] = { highway: 'primary', lanes: '4', 'lanes:psv': '2' };
    const { world } = await importSketch(sketch);
    const roads = Object.keys(world.roads);
    for (const road of roads) expect(reachedFrom(buildWorld(world).lanes, road)).toEqual(roads);
    expect(errorsOf(world)).toEqual([]);
  });
});

describe('a barrier', () => {
  const street = (tags, atX = 0): Sketch => ({
    nodes: { 1: [-80, 0], 2: [atX, 0, tags], 3: [80, 0] },
    ways: { 5: [[1, 2, 3]] },
  });
  const passing = ({ world }) =>
    buildWorld(world)
      .lanes.filter(({ points }) => points[0][0] * points.at(-1)[0] <= 0)
      .map(({ access }) => access ?? 'all');

  it('lets no lane pass a bollard', async () => {
    const imported = await importCase('bollard.osm');
    expect(passing(imported)).toEqual([]);
    expect(buildWorld(imported.world).lanes).toHaveLength(4);
    expect(errorsOf(imported.world)).toEqual([]);
  });

  it.each([
    [{ barrier: 'block' }, []],
    [{ barrier: 'gate', motor_vehicle: 'no' }, []],
    [{ barrier: 'bollard', motor_vehicle: 'yes' }, ['all', 'all']],
    [{ barrier: 'gate' }, ['all', 'all']],
    [{ barrier: 'toll_booth' }, ['all', 'all']],
    [{ barrier: 'lift_gate', access: 'private' }, ['private', 'private']],
    [{ barrier: 'bus_trap' }, ['bus', 'bus']],
    [{ barrier: 'bollard', bollard: 'rising', bus: 'yes' }, ['bus', 'bus']],
  ])('with %j lets through %j', async (tags, lanes) =>
    expect(passing(await importSketch(street(tags)))).toEqual(lanes),
  );

  it("in a street's mouth takes that arm from the junction", async () => {
    const sketch = crossroads();
    sketch.nodes[12] = [-4, 0, { barrier: 'bollard' }];
    const { world } = await importSketch(sketch);
    expect(reachedFrom(buildWorld(world).lanes, 'w30')).toEqual(['w20', 'w30', 'w40']);
    expect(errorsOf(world)).toEqual([]);
  });

  it('on a junction bars the side streets only', async () => {
    const sketch = crossroads();
    sketch.nodes[1] = [0, 0, { barrier: 'bollard' }];
    sketch.ways[10][1] = sketch.ways[30][1] = { highway: 'primary' };
    const { world } = await importSketch(sketch);
    expect(reachedFrom(buildWorld(world).lanes, 'w10')).toEqual(['w10', 'w30']);
    expect(errorsOf(world)).toEqual([]);
  });
});
