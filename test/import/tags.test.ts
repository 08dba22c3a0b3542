import { describe, expect, it } from 'vitest';
import type { ImportOptions } from '../../src/import/import-world.ts';
import { parseLengthM, parseSpeedMps } from '../../src/import/streets/tag-values.ts';
import { findProfile } from '../../src/world/document/resolve-profile.ts';
import { importSketch, lone, osmXml, refusalOf, type Tags } from './maps.ts';

async function streetOf(tags: Tags, options?: ImportOptions) {
  const { world } = await importSketch(lone(tags), options);
  const road = world.roads.w5;
  const profile = findProfile(world.profiles, road.profile);
  const kinds = (side: 'left' | 'right') => profile?.[side].map(({ kind }) => kind).join(' ');
  return {
    ...road,
    material: profile?.material,
    median: profile?.median?.kind,
    left: kinds('left'),
    right: kinds('right'),
  };
}

describe('values', () => {
  it.each([
    ['7', 7],
    ['7,5 m', 7.5],
    [`12'6"`, 3.81],
    ['12′', 3.6576],
    ['20 ft', 6.096],
    ['5-7', 5],
    ['4;6', 4],
  ])('reads the width %s', (tag, lengthM) => expect(parseLengthM(tag)).toBeCloseTo(lengthM));

  it.each([
    ['36', 10],
    ['30 mph', 13.41],
    ['30mph', 13.41],
    ['72 km/h', 20],
    ['10 knots', 5.14],
  ])('reads the speed %s', (tag, speedMps) => expect(parseSpeedMps(tag)).toBeCloseTo(speedMps));

  it('passes over values that mean nothing', async () => {
    const odd = await streetOf({ lanes: 'many', width: '900', maxspeed: '0', layer: 'top', oneway: 'constructor' });
    expect(odd).toEqual(await streetOf({}));
    const { warnings } = await importSketch(lone({ lanes: 'many', width: '6' }));
    expect(warnings).toMatchObject([
      { code: 'unread-tag', ids: ['w5'], message: expect.stringContaining('lanes="many"') },
    ]);
  });
});

describe('lanes', () => {
  it.each<[Tags, number, number]>([
    [{}, 1, 1],
    [{ lanes: '4' }, 2, 2],
    [{ lanes: '2;3' }, 1, 1],
    [{ lanes: '3', 'lanes:backward': '2' }, 1, 2],
    [{ lanes: '5', 'lanes:both_ways': '1' }, 2, 2],
    [{ lanes: '1' }, 1, 1],
    [{ oneway: 'yes', lanes: '3' }, 3, 0],
    [{ oneway: 'yes', lanes: '3', 'lanes:backward': '1' }, 2, 0],
    [{ highway: 'motorway' }, 2, 0],
    [{ highway: 'motorway', oneway: 'no' }, 1, 1],
    [{ junction: 'roundabout' }, 1, 0],
  ])('%j has %i and %i', async (tags, lanesForward, lanesBackward) => {
    expect(await streetOf(tags)).toMatchObject({ lanesForward, lanesBackward });
  });

  it('turns a way that runs backward round, with its sides', async () => {
    const street = await streetOf({
      oneway: '-1',
      'lanes:backward': '2',
      sidewalk: 'left',
      'turn:lanes': 'left|through;right',
    });
    expect(street).toMatchObject({ from: 'n2', to: 'n1', lanesForward: 2, lanesBackward: 0 });
    expect(street.turnsForward).toEqual([['left'], ['straight', 'right']]);
    expect([street.left, street.right]).toEqual(['gutter curb verge', 'gutter curb sidewalk']);
  });

  it('drops arrows that are for another number of lanes', async () => {
    expect((await streetOf({ oneway: 'yes', lanes: '3', 'turn:lanes': 'left|right' })).turnsForward).toBeUndefined();
  });

  it('leaves each lane room for a car', async () => {
    expect((await streetOf({ width: '3' })).widthM).toBe(4.6);
    expect(await streetOf({ width: '6', 'parking:both': 'lane' })).toMatchObject({
      widthM: 6,
      profile: 'country-lane',
    });
  });
});

describe('profiles', () => {
  it('builds each side from its own tags', async () => {
    const street = await streetOf({
      highway: 'primary',
      sidewalk: 'both',
      'cycleway:right': 'lane',
      'parking:lane:left': 'parallel',
    });
    expect(street.profile).toBe('main-street+cycle-right+parking-left');
    expect([street.left, street.right]).toEqual(['parking gutter curb sidewalk', 'cycle gutter curb sidewalk']);
  });

  it("puts a one-way street's cycle lane on the side that is driven on", async () => {
    const tags = { oneway: 'yes', cycleway: 'lane' };
    expect((await streetOf(tags)).right).toMatch(/^cycle/);
    expect((await streetOf(tags, { driveOn: 'left' })).left).toMatch(/^cycle/);
  });

  it('tells town from country', async () => {
    expect((await streetOf({ highway: 'secondary', maxspeed: '50' })).profile).toBe('main-street');
    expect((await streetOf({ highway: 'secondary', maxspeed: '90', lit: 'yes' })).profile).toBe('country-road');
  });

  it('gives a median only to a centre lane', async () => {
    expect(await streetOf({ highway: 'motorway' })).toMatchObject({ median: undefined, right: 'shoulder guard-rail' });
    expect((await streetOf({ lanes: '3', 'lanes:both_ways': '1' })).median).toBe('divider');
  });

  it.each([
    ['concrete:plates', 'concrete'],
    ['sett', 'cobbles'],
    ['compacted', 'gravel'],
    ['earth', 'dirt'],
    ['lava', 'asphalt'],
  ])('makes %s of %s', async (surface, material) => expect((await streetOf({ surface })).material).toBe(material));
});

describe('classes', () => {
  it('stores structure and layer, and no height', async () => {
    expect(await streetOf({ bridge: 'viaduct', layer: '2' })).toMatchObject({ structure: 'bridge', layer: 2 });
    expect(await streetOf({ tunnel: 'yes', layer: '-1' })).toMatchObject({ structure: 'tunnel', layer: -1 });
    expect((await streetOf({ tunnel: 'building_passage' })).structure).toBeUndefined();
  });

  it.each<[Tags, ImportOptions]>([
    [{ access: 'private' }, { serviceRoads: true }],
    [{ highway: 'track' }, { tracks: true }],
  ])('brings in %j only on request', async (tags, options) => {
    expect(await refusalOf(osmXml(lone(tags)))).toMatch(/no public streets.*--service-roads or --tracks/);
    expect((await streetOf(tags, options)).from).toBe('n1');
  });

  it('brings in a service road, closed to through traffic, unless it is asked not to', async () => {
    expect((await streetOf({ highway: 'service' })).access).toBe('service');
    expect(await refusalOf(osmXml(lone({ highway: 'service' })), { serviceRoads: false })).toMatch(/no public streets/);
  });

  it('lets the most specific access tag decide', async () => {
    expect((await streetOf({ access: 'no', motorcar: 'yes' })).from).toBe('n1');
  });
});
