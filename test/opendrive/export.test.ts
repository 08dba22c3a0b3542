import { describe, expect, it } from 'vitest';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { shifted, type Vec3 } from '../../src/core/geometry/vector.ts';
import { openDriveWarnings } from '../../src/export/opendrive/export-opendrive.ts';
import { ByteReader, chunksOf } from '../../src/import/bytes/chunks.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { sectionAt, sourceRoad } from '../../src/import/opendrive/source-road.ts';
import { readTree } from '../../src/import/opendrive/tree.ts';
import { exportOpenDrive } from '../../src/opendrive.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';

const bytesOf = (world: World) => new TextEncoder().encode(exportOpenDrive(world));
const treeOf = (world: World) => readTree(new ByteReader(chunksOf(bytesOf(world))));

const TOWN: World = {
  version: 1,
  name: 'Tom & "Jerry" <town>',
  credit: '© Somebody',
  geo: { lat: 43.7, lon: 7.4 },
  nodes: {
    hub: { x: 0, y: 0, z: 0, control: 'signals' },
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
    const road = sourceRoad(tag, (x, y, hdg) => ({ x, z: -y, headingRad: Math.PI / 2 - hdg }));
    expect(road.lengthM).toBeCloseTo(tag.number('length'), 6);
    for (let s = 0.1; s < road.lengthM; s += 3) {
      const { left, right } = sectionAt(road, s);
      for (const [way, lanes] of [[1, left] as const, [-1, right] as const]) {
        let t = road.offsetAt(s);
        for (const { type, widthAt, tag: lane } of lanes) {
          const middle = t + (way * widthAt(s)) / 2;
          t += way * widthAt(s);
          if (type !== 'driving' || (!road.junction && Math.abs(lane.number('id')) > 1 && widthAt(s) < 3.24)) continue;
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

  it('lanes lie on ours in plan, and in height but for the crown', async () => {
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
      expect(Math.min(...heightsM.map((own) => Math.abs(own - y))), `at ${x}, ${z}`).toBeLessThan(0.11);
    }
  });

  it('each connection leads a lane that runs into the junction', async () => {
    const root = await treeOf(world);
    const roads = new Map(root.all('road').map((road) => [road.word('id'), road]));
    const connections = root.all('junction', 'connection');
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
    expect(back).toMatchObject({ driveOn, geo: TOWN.geo, credit: TOWN.credit });
    const nodes = Object.values(back.nodes);
    const near = (x: number, z: number) => nodes.find((node) => Math.hypot(node.x - x, node.z - z) < 1);
    expect([near(0, 0)?.control, near(-120, 30)?.end, near(260, 50)?.end]).toEqual(['signals', 'cul-de-sac', 'open']);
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

it('names the ribbons that it leaves out', () => {
  const points = [0, 50].map((x) => ({ x, y: 9, z: 0 }));
  expect(openDriveWarnings({ ...TOWN, ribbons: { loop: { points } } })).toMatchObject([
    { ids: ['loop'], at: [0, 9, 0] },
  ]);
});
