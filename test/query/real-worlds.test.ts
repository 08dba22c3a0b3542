import { readFileSync } from 'node:fs';
import RAPIER from '@dimforge/rapier3d-compat';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { exportGlb, exportLanes } from '../../src/gltf.ts';
import { buildWorld, importWorld, type Lane } from '../../src/index.ts';
import {
  Autopilot,
  addToRapier,
  type Collider,
  createSurfaceHit,
  routeOfLanes,
  STEP_S,
  Vehicle,
  WorldSurface,
  wanderLanes,
  worldColliders,
} from '../../src/query.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { readScene } from '../support/paths.ts';
import { bvhOf, heightsIn } from './peer.ts';
import { RapierCar } from './rapier-car.ts';

const buildData = async (path: string) =>
  buildWorld((await importWorld(readFileSync(dataPath(path)))).world, { check: false });

/** What a game would load: the nodes of `world.glb` that are marked as colliders. */
async function collidersIn(glb: Uint8Array): Promise<Collider[]> {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(glb);
  const nodes = document
    .getRoot()
    .listNodes()
    .filter((node) => node.getExtras().collider);
  return nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).map((primitive) => {
      const origin = node.getWorldTranslation();
      const local: ArrayLike<number> = primitive.getAttribute('POSITION')?.getArray() ?? [];
      const positions = Float64Array.from(local, (value, i) => value + origin[i % 3]);
      return { ...node.getExtras(), positions, indices: primitive.getIndices()?.getArray() ?? [] };
    }),
  );
}

describeWith(['data'], 'real worlds', () => {
  it('are lapped by the autopilot at Spa, with every wheel on the road', async () => {
    const built = await buildData('tracks/spa.csv');
    const route = routeOfLanes(wanderLanes(built.lanes, built.lanes[0]));
    const pilot = new Autopilot(route);
    const car = new Vehicle(new WorldSurface(built), pilot.startAt());
    const lap = { wheelsOff: 0, topMps: 0, strayM: 0, impactMps: 0 };
    while (pilot.progressM < route.spline.lengthM && car.stepCount * STEP_S < 260) {
      car.step(pilot.drive(car));
      lap.wheelsOff += car.wheels.filter(({ grounded, hit }) => !grounded || hit.surface !== 'road').length;
      lap.topMps = Math.max(lap.topMps, car.speedMps);
      lap.strayM = Math.max(lap.strayM, Math.abs(pilot.lateralM));
      lap.impactMps = Math.max(lap.impactMps, car.impactMps);
    }
    expect(route.spline.closed).toBe(true);
    expect(pilot.progressM).toBeGreaterThan(6950);
    expect(lap).toMatchObject({ wheelsOff: 0, impactMps: 0 });
    expect(lap.topMps).toBeGreaterThan(55);
    expect(lap.strayM).toBeLessThan(1.5);
  });

  it("are driven by Rapier's vehicle on the exported colliders and lanes, with every wheel on the road", async () => {
    const built = await buildData('osm/small/london-borough.osm');
    const { lanes }: { lanes: Lane[] } = JSON.parse(exportLanes(built));
    const [taken] = lanes
      .filter((lane) => lane.road && !lane.access)
      .map((lane) => wanderLanes(lanes, lane, { count: 60 }))
      // At full lock this car's nose swings wider than a lane, so out of the tightest U-turn a wheel may touch the curb.
      .filter((route) => route.every(({ turn }) => turn !== 'u-turn'))
      .sort((a, b) => b.length - a.length);
    const route = routeOfLanes(taken);
    await RAPIER.init();
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const added = addToRapier(RAPIER, world, await collidersIn(await exportGlb(built)));
    const roads = added
      .filter(({ surface }) => surface === 'road')
      .map(({ collider }): number | undefined => collider.handle);
    const pilot = new Autopilot(route, { corneringMps2: 3, brakingMps2: 3 });
    const car = new RapierCar(world, pilot.startAt(4));
    world.step();
    const trip = { steps: 0, wheelsOff: 0, strayM: 0 };
    for (; !pilot.arrived && pilot.progressM < route.spline.lengthM && trip.steps < 20_000; trip.steps++) {
      car.step(pilot.drive(car));
      trip.wheelsOff += car.standsOn.filter((handle) => !roads.includes(handle)).length;
      trip.strayM = Math.max(trip.strayM, Math.abs(pilot.lateralM));
    }
    world.free();
    expect(taken.filter(({ turn }) => turn === 'left' || turn === 'right').length).toBeGreaterThan(4);
    expect(pilot.progressM).toBeGreaterThan(Math.max(500, route.spline.lengthM - 5));
    expect(trip.wheelsOff).toBe(0);
    expect(trip.strayM).toBeLessThan(0.8);
  });
});

describe('WorldSurface', () => {
  const built = buildWorld(readScene('streets/bridge-over-highway'), { check: false });
  const surface = new WorldSurface(built);
  const hit = createSurfaceHit();

  it('finds the road and the lane under each point of each lane, on either level', () => {
    for (const lane of built.lanes.filter(({ road }) => road)) {
      let atM = 0;
      for (let i = 1; i < lane.points.length; i++) {
        const [from, to] = [lane.points[i - 1], lane.points[i]];
        const [dx, dy, dz] = to.map((value, axis) => value - from[axis]);
        const asidePerM = 0.5 / Math.hypot(dx, dz);
        expect(
          surface.sample(from[0] + dx / 2 - dz * asidePerM, from[2] + dz / 2 + dx * asidePerM, hit, from[1] + dy / 2),
        ).toBe(true);
        expect([hit.surface, hit.owner?.id, hit.lane?.id]).toEqual(['road', lane.road, lane.id]);
        const expected = [atM + Math.hypot(dx, dy, dz) / 2, 0.5, lane.widthM / 2 - 0.5];
        expect([hit.distanceM, hit.lateralM, hit.edgeM]).toEqual(expected.map((value) => expect.closeTo(value, 2)));
        atM += Math.hypot(dx, dy, dz);
      }
    }
  });

  it('agrees with rays at the colliders, and tells the kinds of surface apart', () => {
    const bvh = bvhOf(worldColliders(built));
    const random = new Random(2);
    const kinds = new Set<string>();
    for (let i = 0; i < 1500; i++) {
      const [x, , z] = random.pick(random.pick(built.lanes).points).map((value) => value + random.range(-12, 12));
      const [highest] = heightsIn(bvh, x, z);
      expect(surface.sample(x, z, hit) ? hit.y : undefined).toEqual(
        highest === undefined ? undefined : expect.closeTo(highest, 2),
      );
      kinds.add(hit.surface);
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['road', 'sidewalk', 'curb', 'ground']));
  });

  it('finds the nearest lane from far off the roads', () => {
    const ends = built.lanes.flatMap((lane) => lane.points.map(([x]) => ({ x, lane })));
    const eastmostX = Math.max(...ends.map(({ x }) => x));
    const lane = surface.nearestLane(1e6, 0, 0, hit);
    expect(Math.max(...(lane?.points ?? []).map(([x]) => x))).toBeCloseTo(eastmostX, 0);
    expect(new WorldSurface({ parts: [], lanes: [] }).nearestLane(0, 0, 0, hit)).toBeUndefined();
  });

  it("grips by material, by what a world's own material extends, or as it is told", () => {
    const [part] = built.parts.filter(({ solid }) => solid);
    const parts = ['gravel', 'lawn', 'oil'].map((material) => ({ ...part, material }));
    const colliders = worldColliders(
      { parts, world: { materials: { lawn: { extends: 'grass' } } } },
      { grips: { oil: 0.1 } },
    );
    expect(colliders.map(({ grip }) => grip)).toEqual([0.65, 0.55, 0.1]);
  });
});
