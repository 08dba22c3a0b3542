import { describe, expect, it } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { distance, wrapAngle } from '../../src/core/geometry/vector.ts';
import { runScript, type WorldScript } from '../../src/generate.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';

const ORIGIN = { x: 0, z: 0 };
const degreesOf = (world: World) =>
  Object.keys(world.nodes)
    .map((id) => armsAt(world, id).length)
    .sort();

async function drivable(script: WorldScript): Promise<World> {
  const world = await runScript(script);
  expect(buildWorld({ ...world, terrain: { kind: 'none' } }).diagnostics).toEqual([]);
  return world;
}

describe('the road pen', () => {
  it('draws lines and arcs as one exact road', async () => {
    const world = await runScript(({ pen }) => {
      const road = pen(ORIGIN, { headingDeg: 90 }).straight(100).turn(90, 40).straight(60);
      expect([road.x, road.z, road.headingDeg]).toEqual([140, 100, 180]);
    });
    const [road, ...others] = Object.values(world.roads);
    expect(others).toEqual([]);
    expect(road.arcs?.pieces.map(({ turnDeg = 0 }) => turnDeg)).toEqual([0, 90, 0]);
  });

  it('branches, crosses and changes its profile', async () => {
    const world = await drivable(({ pen }) => {
      const main = pen(ORIGIN, { profile: 'city', name: 'Main' }).straight(80);
      expect(main.branch('left', { profile: 'residential' }).straight(60).x).toBe(-60);
      for (const arm of main.straight(80).cross()) arm.straight(60);
      main.straight(70).profile('plain').straight(70);
    });
    expect(degreesOf(world)).toEqual([1, 1, 1, 1, 1, 2, 3, 4]);
    expect(Object.values(world.roads).at(-1)).toMatchObject({ profile: 'plain', name: 'Main' });
  });

  it('makes a junction where it crosses a road, or stops near one', async () => {
    const world = await drivable(({ pen }) => {
      pen({ x: -120, z: 0 }, { headingDeg: 90 }).straight(240);
      pen({ x: -40, z: 60 }).straight(120);
      pen({ x: 40, z: 60 }).straight(58);
    });
    expect(degreesOf(world)).toEqual([1, 1, 1, 1, 1, 3, 4]);
    expect(countNetworks(world)).toBe(1);
  });

  it('climbs over itself without a junction', async () => {
    const world = await drivable(({ pen }) => {
      const ramp = pen(ORIGIN).straight(100).turn(270, 35, 8).straight(70);
      expect(ramp.y).toBe(8);
      expect(ramp.land(140).y).toBeUndefined();
    });
    expect(Math.max(...degreesOf(world))).toBe(2);
  });

  it('closes a circuit', async () => {
    const world = await drivable(({ pen }) => {
      const track = pen(ORIGIN, { profile: 'race' });
      const start = track.node;
      track.straight(200).turn(180, 50).straight(150).to(start);
    });
    expect(new Set(degreesOf(world))).toEqual(new Set([2]));
  });

  it('routes round forbidden ground, on from its heading, and draws on from there', async () => {
    const costAt = (x: number, z: number) => (Math.hypot(x, z + 220) < 70 ? Infinity : 0);
    const world = await drivable(({ set, pen }) => {
      set({ terrain: { kind: 'flat' } });
      const road = pen(ORIGIN, { name: 'Bypass' }).straight(40).route({ x: 0, z: -420 }, { costAt });
      expect([road.x, road.y, road.z]).toEqual([0, undefined, -420]);
      road.straight(40);
    });
    const [before, routed, after] = shapesOf(world, Object.keys(world.roads)).values();
    expect(wrapAngle(routed.start.headingRad - before.end.headingRad)).toBeCloseTo(0);
    expect(wrapAngle(after.start.headingRad - routed.end.headingRad)).toBeCloseTo(0);
    expect(distance(routed.at(routed.nearest({ x: 0, z: -220 })), { x: 0, z: -220 })).toBeGreaterThan(70);
    expect(Object.values(world.roads).map(({ name }) => name)).toEqual(['Bypass', 'Bypass', 'Bypass']);
  });

  it.each<[string, WorldScript, RegExp]>([
    ['a length that is no number', ({ pen }) => void pen(ORIGIN).straight(Number.NaN), /lengthM is/],
    ['too tight a bend', ({ pen }) => void pen(ORIGIN).turn(90, 1), /radiusM is 1/],
    ['an unknown profile', ({ pen }) => void pen(ORIGIN, { profile: 'citty' }), /city/],
    ['an unknown node', ({ pen }) => void pen('quay'), /no node "quay"/],
    ['an unknown side', ({ pen }) => void pen(ORIGIN).branch('up' as 'left'), /not a side/],
  ])('refuses %s', async (_, script, message) => {
    await expect(runScript(script)).rejects.toThrow(message);
  });
});
