import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { distance, shifted, type Vec3 } from '../../src/core/geometry/vector.ts';
import { signalsOf } from '../../src/export/gltf/signals.ts';
import { openDriveWarnings } from '../../src/export/opendrive/export-opendrive.ts';
import { ByteReader, chunksOf } from '../../src/import/bytes/chunks.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { type SourceRoad, sectionAt, sourceRoad } from '../../src/import/opendrive/source-road.ts';
import { readTree, userData } from '../../src/import/opendrive/tree.ts';
import { exportOpenDrive } from '../../src/opendrive.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import { crossingOf } from '../../src/roads/roadside/crossings.ts';
import { armMiddle } from '../../src/roads/run.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { errorsOf } from '../roads/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { readScene, scratchFolder } from '../support/paths.ts';
import { schemaFaults } from './schema.ts';

const toWorld = (x: number, y: number, hdg: number) => ({ x, z: -y, headingRad: Math.PI / 2 - hdg });
const bytesOf = (world: World) => new TextEncoder().encode(exportOpenDrive(world));
const treeOf = (world: World) => readTree(new ByteReader(chunksOf(bytesOf(world))));

const TOWN: World = {
  version: 1,
  name: 'Tom & "Jerry" <town>',
  credit: '© Somebody',
  geo: { lat: 43.7, lon: 7.4, headingDeg: 2 },
  nodes: {
    hub: { x: 0, y: 0, z: 0, control: 'signals', crossings: true },
    west: { x: -120, y: 5, z: 30 },
    north: { x: 10, z: -100, end: 'open' },
    joint: { x: 120, y: -4, z: 0 },
    east: { x: 260, z: 50, end: 'open' },
  },
  roads: {
    a: { from: 'west', to: 'hub', profile: 'city', name: 'Rue <Haute>' },
    b: { from: 'hub', to: 'north', profile: 'avenue', structure: 'bridge' },
    c: { from: 'hub', to: 'joint' },
    d: { from: 'joint', to: 'east', lanesForward: 2, bankDeg: 12, speedMps: 25 },
  },
};

/** Points down the middle of each lane that has its full width, by the standard's formulas. */
async function lanePoints(world: World): Promise<Vec3[]> {
  const points: Vec3[] = [];
  for (const tag of (await treeOf(world)).all('road')) {
    const road = sourceRoad(tag, toWorld);
    expect(road.lengthM).toBeCloseTo(tag.number('length'), 6);
    for (let s = 0.1; s < road.lengthM; s += 3) {
      const { left, right } = sectionAt(road, s);
      for (const [way, lanes] of [[1, left] as const, [-1, right] as const]) {
        let t = road.offsetAt(s);
        for (const { type, widthAt, tag: lane } of lanes) {
          const middle = t + (way * widthAt(s)) / 2;
          t += way * widthAt(s);
          if (
            type !== 'driving' ||
            (!road.junction && Math.abs(lane.number('id')) > 1 && widthAt(s) * Math.cos(road.rollAt(s)) < 3.24)
          )
            continue;
          const { x, z } = shifted(road.poseAt(s), 0, -middle * Math.cos(road.rollAt(s)));
          points.push([x, road.heightAt(s) + middle * Math.sin(road.rollAt(s)), z]);
        }
      }
    }
  }
  return points;
}

describe.each(['right', 'left'] as const)('driving on the %s', (driveOn) => {
  const world = { ...TOWN, driveOn };

  it('lanes lie on ours in plan, and in height to half the crown', async () => {
    const steps = layOutRoads(world).graph.lanes.flatMap(({ points }) =>
      points.slice(1).map((to, i) => [points[i], to].map(([x, y, z]) => ({ x, y, z }))),
    );
    const points = await lanePoints(world);
    expect(points.length).toBeGreaterThan(300);
    for (const [x, y, z] of points) {
      const near = steps.filter(([a, b]) => distanceToSegment(a, b, { x, z }) < 0.03);
      const heightsM = near.map(
        ([a, b]) => a.y + ((b.y - a.y) * Math.hypot(x - a.x, z - a.z)) / Math.hypot(b.x - a.x, b.z - a.z),
      );
      expect(Math.min(...heightsM.map((own) => Math.abs(own - y))), `at ${x}, ${z}`).toBeLessThan(0.07);
    }
  });

  it('each connection leads a lane that runs into the junction', async () => {
    const root = await treeOf(world);
    const roads = new Map(root.all('road').map((road) => [road.word('id'), road]));
    const connections = root
      .all('junction', 'connection')
      .filter((connection) => roads.get(connection.word('connectingRoad'))?.word('name') !== 'corner');
    expect(connections.length).toBeGreaterThan(6);
    for (const connection of connections) {
      const before = roads.get(connection.word('connectingRoad'))?.first('link', 'predecessor');
      const isForward = connection.all('laneLink')[0].number('from') < 0 === (driveOn === 'right');
      expect(before?.attributes).toMatchObject({
        elementId: connection.word('incomingRoad'),
        contactPoint: isForward ? 'end' : 'start',
      });
    }
  });

  it('comes back as the same world', async () => {
    const back = (await importWorld(bytesOf(world))).world;
    expect(back).toMatchObject({
      driveOn,
      geo: { ...TOWN.geo, headingDeg: expect.closeTo(2, 4) },
      credit: TOWN.credit,
    });
    const nodes = Object.values(back.nodes);
    const near = (x: number, z: number) => nodes.find((node) => Math.hypot(node.x - x, node.z - z) < 1);
    const hub = nodes.find(({ control }) => control);
    expect([hub?.control, hub?.crossings, near(260, 50)?.end]).toEqual(['signals', true, 'open']);
    expect(Object.values(back.roads).map((road) => road.structure)).toContain('bridge');
    const turns = (one: World) => layOutRoads(one).graph.junctions.map(({ kind, lanes }) => `${kind} ${lanes.length}`);
    expect(turns(back).sort()).toEqual(turns(world).sort());
  });
});

it('writes names, the place, marks, speeds and signals', async () => {
  const root = await treeOf(TOWN);
  expect(root.first('header')?.word('name')).toBe(TOWN.name);
  expect(root.first('header', 'geoReference')?.text).toContain('+proj=tmerc +lat_0=43.7 +lon_0=7.4');
  const [city] = root.all('road');
  expect(city.word('name')).toBe('Rue <Haute>');
  const section = city.first('lanes', 'laneSection');
  expect(section?.all('right', 'lane').map((lane) => lane.word('type'))).toEqual([
    'driving',
    'border',
    'curb',
    'sidewalk',
  ]);
  expect(section?.first('center', 'lane', 'roadMark')?.word('type')).toBe('broken');
  expect(root.all('road', 'type', 'speed').map((speed) => speed.number('max'))).toContain(25);
  expect(root.all('road', 'signals', 'signal').map((signal) => signal.word('type'))).toEqual(Array(3).fill('1000001'));
});

it('signs the minor roads, and ranks the turns', async () => {
  const root = await treeOf({ ...TOWN, nodes: { ...TOWN.nodes, hub: { x: 0, z: 0 } } });
  const signed = root.all('road').filter((road) => road.first('signals', 'signal')?.word('type') === '205');
  expect(signed.map((road) => road.first('userData')?.word('value'))).toEqual(['a', 'c']);
  expect(root.all('junction', 'priority').length).toBeGreaterThan(3);
});

it('writes a controller for each phase that our traffic runs, with its times', async () => {
  const root = await treeOf(TOWN);
  const [{ phases }] = signalsOf(layOutRoads(TOWN).graph);
  const written = root.all('controller').map((controller) => ({
    sequence: controller.number('sequence'),
    amberS: Number(userData(controller, 'amberS')),
    maxGreenS: Number(userData(controller, 'maxGreenS')),
  }));
  expect(written).toEqual(
    phases.map(({ amberS, maxGreenS }, sequence) => ({ sequence, amberS: expect.closeTo(amberS, 6), maxGreenS })),
  );
  expect([phases.length > 1, root.all('controller', 'control').length]).toEqual([true, 3]);
  expect(root.all('junction', 'controller')).toHaveLength(phases.length);
});

describe('a town crossroads', () => {
  const crossroads = readScene('roads/crossroads');
  const roads = Object.entries(crossroads.roads).map(([id, road]) => [id, { ...road, profile: 'city' }]);
  const world = { ...crossroads, roads: Object.fromEntries(roads) };
  world.nodes.hub.crossings = true;

  it('has a crossing over each arm, where the zebra is', async () => {
    const arms = [...layOutRoads(world).turns.keys()].find(({ id }) => id === 'hub')?.arms ?? [];
    const objects = (await treeOf(world))
      .all('road')
      .flatMap((tag) => tag.all('objects', 'object').map((object) => ({ object, road: sourceRoad(tag, toWorld) })));
    expect(objects).toHaveLength(4);
    for (const { object, road } of objects) {
      const pose = shifted(road.poseAt(object.number('s')), 0, -object.number('t'));
      const middleOf = (arm) => armMiddle(arm, (crossingOf(arm).fromM + crossingOf(arm).toM) / 2);
      const [middle] = arms.map(middleOf).filter((place) => distance(place, pose) < 0.01);
      expect(Math.cos(pose.headingRad - object.number('hdg') - middle.headingRad)).toBeCloseTo(0, 6);
      expect(object.number('length')).toBeGreaterThan(6);
    }
  });

  it('has a sidewalk round each corner, which meets those of its arms', async () => {
    const roads = new Map((await treeOf(world)).all('road').map((tag) => [tag.word('id'), sourceRoad(tag, toWorld)]));
    const walkAt = (road: SourceRoad, atEnd: boolean, id: number) => {
      const s = atEnd ? road.lengthM : 0;
      const lanes = sectionAt(road, s)[id < 0 ? 'right' : 'left'].slice(0, Math.abs(id));
      expect(lanes.at(-1)?.type).toBe('sidewalk');
      return shifted(
        road.poseAt(s),
        0,
        -road.offsetAt(s) - Math.sign(id) * lanes.reduce((sum, lane) => sum + lane.widthAt(s), 0),
      );
    };
    const corners = [...roads.values()].filter(({ tag }) => tag.word('name') === 'corner');
    // Each of the four cul-de-sacs has one too.
    expect(corners).toHaveLength(8);
    for (const corner of corners) {
      const walk = corner.tag.all('lanes', 'laneSection', 'right', 'lane').at(-1);
      for (const key of ['predecessor', 'successor']) {
        const link = corner.tag.first('link', key);
        const theirs = walkAt(
          roads.get(link.word('elementId')),
          link.word('contactPoint') === 'end',
          walk.first('link', key).number('id'),
        );
        expect(distance(theirs, walkAt(corner, key === 'successor', walk.number('id')))).toBeLessThan(0.01);
      }
    }
  });
});

const HIGHWAY: World = {
  version: 1,
  nodes: { a: { x: 0, z: 0, end: 'open', headingDeg: 90 }, b: { x: 900, y: 20, z: 500, end: 'open' } },
  roads: {
    ab: {
      from: 'a',
      to: 'b',
      profile: 'highway',
      lanesForward: 4,
      bends: 'eased',
      via: [150, 300].map((x) => ({ x, z: 0 })),
    },
  },
};
const WORLDS: Record<string, World> = {
  town: TOWN,
  highway: HIGHWAY,
  ...Object.fromEntries(
    [
      'crossroads-wide-and-narrow',
      'fork-and-merge-8',
      'lanes-come-and-go',
      'left-hand-grid',
      'overpass',
      'roundabout',
    ].map((name) => [name, readScene(`roads/${name}`)]),
  ),
};

it('writes an eased bend as spirals', async () => {
  const shapes = (await treeOf(HIGHWAY)).all('road', 'planView', 'geometry').map(({ children }) => children[0]);
  const spirals = shapes.filter(({ name }) => name === 'spiral');
  expect([spirals[0].number('curvStart'), Math.abs(spirals[0].number('curvEnd')) > 1e-4]).toEqual([
    expect.closeTo(0, 9),
    true,
  ]);
});

it.each(Object.keys(WORLDS))('%s keeps to the schema, and its lanes come back', async (name) => {
  expect(schemaFaults(await treeOf(WORLDS[name]))).toEqual([]);
  const xodr = join(scratchFolder(), 'world.xodr');
  writeFileSync(xodr, bytesOf(WORLDS[name]));
  const back = buildWorld((await importWorld(bytesOf(WORLDS[name]))).world);
  const { faults, kept } = await inspectBuilt(back, { xodr });
  expect([faults, errorsOf(back), kept >= 0.99]).toEqual([[], [], true]);
});

it('has a check of the schema that finds faults', async () => {
  const text = exportOpenDrive(TOWN).replace(' zOffset="0"', '').replace('<elevation s="0"', '<elevation s="-1"');
  const root = await readTree(
    new ByteReader(chunksOf(new TextEncoder().encode(text.replace('<planView>', '<planView><link/>')))),
  );
  expect(schemaFaults(root).join()).toMatch(/<planView> has the wrong children.*has s="-1".*lacks zOffset/);
});

it('names the ribbons that it leaves out', () => {
  const points = [0, 50].map((x) => ({ x, y: 9, z: 0 }));
  expect(openDriveWarnings({ ...TOWN, ribbons: { loop: { points } } })).toMatchObject([
    { ids: ['loop'], at: [0, 9, 0] },
  ]);
});
