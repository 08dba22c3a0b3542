// Maps as editors, Overpass, osmium and GIS programs really write them.

import { describe, expect, it } from 'vitest';
import { projectionAbout } from '../../src/core/geometry/projection.ts';
import { buildWorld } from '../../src/index.ts';
import { checkBuilt } from '../../src/pipeline/check/check-built.ts';
import { apartM } from '../support/proj.ts';
import {
  crossroads,
  importCase,
  importFile,
  importSketch,
  MUNICH,
  osmXml,
  reachedFrom,
  refusalOf,
  type Sketch,
  village,
} from './maps.ts';

const junctionsOf = ({ junctions }) => junctions.filter(({ kind }) => kind === 'junction');
const position = ([x, z, ...height]: number[]) => {
  const { lat, lon } = projectionAbout(MUNICH).toEarth(x, z);
  return [lon, lat, ...height];
};
const feature = (points: number[][], properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates: points.map(position) },
});
const importFeatures = (...features) => importFile(JSON.stringify({ type: 'FeatureCollection', features }));
const EAST = [
  [0, 0],
  [200, 0],
];

describe('OpenStreetMap', () => {
  it("has multipolygons in Overpass's out geom, as JSON and as XML", async () => {
    const { world } = await importCase('overpass-out-geom.json');
    expect(world.buildings.r7.holes).toHaveLength(1);
    expect(world.areas.r8.kind).toBe('water');
    const half = (ref, corners) =>
      `<member type="way" ref="${ref}" role="outer">${corners
        .map(position)
        .map(([lon, lat]) => `<nd lat="${lat}" lon="${lon}"/>`)
        .join('')}</member>`;
    const lake = `<relation id="8">${half(1, [
      [20, 20],
      [60, 20],
      [60, 60],
    ])}${half(2, [
      [20, 20],
      [20, 60],
      [60, 60],
    ])}<tag k="type" v="multipolygon"/><tag k="natural" v="water"/></relation>`;
    const fromXml = await importFile(osmXml(crossroads()).replace('</osm>', `${lake}</osm>`));
    expect(fromXml.world.areas.r8.outline).toHaveLength(4);
  });

  it("reads a member's type in any letter case, and refuses one that is not known", async () => {
    const xml = osmXml(village());
    expect(await importFile(xml.replaceAll('type="way"', 'type=" Way"'))).toEqual(await importFile(xml));
    expect(await refusalOf(xml.replace('type="way"', 'type="street"'))).toContain('A member has the type "street"');
  });

  it('is read from a history file as it is now', async () => {
    const { world } = await importCase('history.osm');
    expect(Object.keys(world.roads)).toEqual(['w1']);
    expect(world.nodes.n2.x - world.nodes.n1.x).toBeCloseTo(71.7, 0);
  });

  it('may lack a node among locations on ways', async () => {
    const { world, warnings } = await importCase('locations-on-ways.osm.pbf');
    expect(Object.keys(world.roads)).toEqual(['w1']);
    expect(warnings).toMatchObject([{ code: 'missing-nodes', ids: ['w1'] }]);
  });

  it('keeps new ways outside the bounds whole', async () => {
    const { world } = await importCase('drawn-outside-the-bounds.osm');
    expect(reachedFrom(buildWorld(world).lanes, 'w101')).toEqual(['w-102-1', 'w-102-2', 'w-103', 'w101']);
    expect(Object.keys(world.nodes)).toEqual(expect.arrayContaining(['n5', 'n6']));
  });

  it('makes one junction of twin nodes, but none of a bridge and the street below', async () => {
    const built = buildWorld((await importCase('two-nodes-in-one-place.osm')).world);
    expect([junctionsOf(built).length, checkBuilt(built)]).toEqual([1, []]);
    const { nodes } = crossroads();
    const ways = { 10: [[2, 1, 4]], 20: [[3, 9, 5], { bridge: 'yes' }] };
    const { world } = await importSketch({ nodes: { ...nodes, 9: [0, 0] }, ways } as Sketch);
    expect(junctionsOf(buildWorld(world))).toEqual([]);
  });

  it('counts what is left out in one warning', async () => {
    const sketch = crossroads();
    for (const [i, highway] of ['corridor', 'platform', 'service', 'track', 'construction', 'residental'].entries())
      sketch.ways[50 + i] = [[2, 3], { highway }];
    const { warnings } = await importSketch(sketch, { serviceRoads: false });
    expect(warnings).toHaveLength(1);
    expect(warnings[0].message).toMatch(
      /service roads.*\(1\); tracks.*\(1\); paths.*\(2\); .*planned.*\(1\); .*unknown.*\(1\)/,
    );
  });
});

describe('a square', () => {
  it('joins the streets that end on it', async () => {
    const built = buildWorld((await importCase('street-through-a-square.osm')).world);
    expect(reachedFrom(built.lanes, 'w101')).toContain('w102');
    expect(checkBuilt(built)).toEqual([]);
  });

  const square = (corners: number[][]): Sketch => {
    const ids = corners.map((_, i) => 21 + i);
    return {
      nodes: { ...crossroads().nodes, ...Object.fromEntries(corners.map((corner, i) => [ids[i], corner])) },
      ways: { 9: [[...ids, ids[0]], { area: 'yes' }] },
    };
  };

  it('has a junction in its middle for three streets', async () => {
    const sketch = square([
      [-30, 0],
      [0, -30],
      [30, 0],
      [0, 30],
    ]);
    Object.assign(sketch.ways, { 10: [[2, 21]], 20: [[3, 22]], 30: [[4, 23]] });
    const built = buildWorld((await importSketch(sketch)).world);
    expect(reachedFrom(built.lanes, 'w20')).toEqual(expect.arrayContaining(['w10', 'w30']));
    expect([junctionsOf(built).length, checkBuilt(built)]).toEqual([1, []]);
  });

  it('is crossed within its outline, and not twice', async () => {
    const sketch = square([
      [-30, 0],
      [0, 30],
      [30, 0],
      [30, 60],
      [-30, 60],
    ]);
    Object.assign(sketch.ways, { 10: [[2, 21]], 30: [[4, 23]] });
    expect((await importSketch(sketch)).world.roads.w9.via).toHaveLength(1);
    sketch.ways[40] = [[21, 23]];
    expect((await importSketch(sketch)).world.roads.w9).toBeUndefined();
  });
});

describe('placement', () => {
  const middlesOf = (built, road: string, atX: number) =>
    built.lanes
      .filter((lane) => lane.road === road)
      .map(({ points }) => points.reduce((a, b) => (Math.abs(b[0] - atX) < Math.abs(a[0] - atX) ? b : a))[2]);
  const motorway = (...tags): Sketch => ({
    nodes: { 1: [-300, 0], 2: [0, 0], 3: [300, 0] },
    ways: Object.fromEntries(tags.map((own, i) => [5 + i, [[1 + i, 2 + i], { highway: 'motorway', ...own }]])),
  });
  const near = (values: number[]) => values.map((value) => expect.closeTo(value, 0.5));

  it.each([
    [{ lanes: '2', placement: 'left_of:1' }, [1.75, 5.25]],
    [{ lanes: '3', placement: 'middle_of:3' }, [-7, -3.5, 0]],
    [{ oneway: 'no', lanes: '3', 'lanes:forward': '2', 'placement:backward': 'left_of:1' }, [1.75, 5.25, -1.75]],
  ])('%j puts the lanes at %j', async (tags, middlesM) =>
    expect(middlesOf(buildWorld((await importSketch(motorway(tags))).world), 'w5', 0)).toEqual(near(middlesM)),
  );

  it.each([
    ['right_of:1', [-1.75, 1.75, 5.25], undefined],
    ['right_of:2', [-5.25, -1.75, 1.75], 'inner'],
  ])('%s keeps the old lanes straight where one is added', async (placement, middlesM, side) => {
    const { world } = await importSketch(motorway({ lanes: '2' }, { lanes: '3', placement }));
    const built = buildWorld(world);
    expect(middlesOf(built, 'w5', -300)).toEqual(near([-1.75, 1.75]));
    expect(middlesOf(built, 'w6', 300)).toEqual(near(middlesM));
    expect([world.nodes.n2.laneChangeSide, checkBuilt(built)]).toEqual([side, []]);
  });
});

describe('GeoJSON', () => {
  it.each([
    ['belgian-grid.geojson', 50.85, 4.35],
    ['austrian-grid.geojson', 48.2, 16.37],
    ['compound-crs.geojson', 48.2, 16.37],
  ])('%s lies where it should', async (name, lat, lon) => {
    const { world, warnings } = await importCase(name);
    expect(apartM(world.geo, { lat, lon })).toBeLessThan(10);
    expect(warnings).toEqual([]);
  });

  it('has heights in feet where its plan has, unless it names their unit', async () => {
    const climbOf = ({ world: { nodes } }) => nodes.p3.y - nodes.p1.y;
    const imported = await importCase('heights-in-feet.geojson');
    expect(climbOf(imported)).toBeCloseTo(12.2, 1);
    expect(imported.warnings).toMatchObject([{ code: 'height-unit' }]);
    expect(climbOf(await importCase('heights-in-feet.geojson', { crs: 'EPSG:2263+5703' }))).toBe(40);
  });

  it('may give highway as a list', async () => {
    const { world } = await importCase('highway-as-a-list.geojson');
    expect([Object.keys(world.roads).length, junctionsOf(buildWorld(world)).length]).toEqual([3, 1]);
  });

  it.each([
    [['steps', 'primary']],
    ["['steps', 'primary']"],
    ['["steps","primary"]'],
    ['(2:steps,primary)'],
    ['{steps,primary}'],
    ['c("steps", "primary")'],
  ])('reads the list %j', async (highway) => {
    const { world } = await importFeatures(feature(EAST, { highway, bridge: "[nan, 'yes']", name: ['Ring', 'Lane'] }));
    expect(world.roads.line1).toMatchObject({ priority: 70, structure: 'bridge', name: 'Ring' });
  });

  it.each(['None', 'nan', 'NaN', 'NULL', 'NA', '<NA>'])(
    'takes %s for no value, as OpenStreetMap XML does',
    async (empty) => {
      const tags = Object.fromEntries(
        ['maxspeed', 'bridge', 'tunnel', 'name', 'lanes', 'lit'].map((key) => [key, empty]),
      );
      const plain = { highway: 'residential' };
      expect(await importFeatures(feature(EAST, { ...plain, ...tags }))).toEqual(
        await importFeatures(feature(EAST, plain)),
      );
      const sketch = crossroads();
      sketch.ways[10][1] = tags;
      expect(await importSketch(sketch)).toEqual(await importSketch(crossroads()));
    },
  );

  it('gives residential speeds for "None"', async () => {
    const { roads } = (await importCase('empty-value-as-text.geojson')).world;
    expect(Object.values(roads).map(({ speedMps }) => speedMps)).toEqual([8.33, 8.33, 8.33]);
  });

  it('takes both directions of a street from OSMnx as one, with no warning', async () => {
    const properties = { highway: 'residential', osmid: [7, 8], oneway: false };
    const { world, warnings } = await importFeatures(
      feature(EAST, properties),
      feature(EAST.toReversed(), { ...properties, osmid: [8, 7] }),
    );
    expect([Object.keys(world.roads), warnings]).toEqual([['line1'], []]);
  });

  it('lifts lines without heights to those with', async () => {
    const lowestOf = ({ lanes }) => Math.min(...lanes.flatMap(({ points }) => points.map(([, y]) => y)));
    const built = buildWorld((await importCase('line-without-heights.geojson')).world);
    expect(junctionsOf(built)).toHaveLength(1);
    expect(lowestOf(built)).toBeGreaterThan(300);
    const apart = await importFeatures(
      feature([
        [0, 0, 310],
        [200, 0, 312],
      ]),
      feature([
        [0, 50],
        [200, 50],
      ]),
    );
    expect(lowestOf(buildWorld(apart.world))).toBeGreaterThan(300);
  });

  it('keeps a true height of 0 under an overpass', async () => {
    const { world } = await importFeatures(
      feature([
        [0, 0, 7],
        [200, 0, 7],
      ]),
      feature([
        [100, -90, 0],
        [100, 90, 0],
      ]),
    );
    expect(Object.values(world.nodes).map(({ y }) => y)).toEqual([7, 7, 0, 0]);
  });

  it("reads Overture's classes and rules, also for a share of a segment", async () => {
    const road = { subtype: 'road', class: 'primary' };
    const { world, warnings } = await importFeatures(
      feature(EAST, {
        ...road,
        names: { primary: 'High Street' },
        road_flags: [{ values: ['is_bridge'], between: [0.25, 0.75] }],
        speed_limits: JSON.stringify([{ max_speed: { value: 45, unit: 'mph' } }]),
        access_restrictions: [{ access_type: 'denied', when: { heading: 'backward' } }],
      }),
      feature(
        [
          [100, -90],
          [100, 90],
        ],
        { ...road, subclass: 'link' },
      ),
      feature(
        [
          [0, 50],
          [200, 50],
        ],
        { subtype: 'rail', class: 'unknown' },
      ),
      feature(
        [
          [0, 70],
          [200, 70],
        ],
        { subtype: 'road', class: 'footway' },
      ),
    );
    const street = { name: 'High Street', lanesBackward: 0, speedMps: 20.12 };
    expect(Object.values(world.roads)).toMatchObject([
      street,
      { ...street, structure: 'bridge' },
      street,
      { priority: 45 },
    ]);
    expect(warnings).toMatchObject([{ code: 'left-out', message: expect.stringContaining('not for cars (2)') }]);
  });
});
