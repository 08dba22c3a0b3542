import RAPIER from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three/webgpu';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import {
  Collisions,
  type Contact,
  heightSurface,
  STEP_S,
  solidPropsOf,
  Traffic,
  Vehicle,
  WorldSurface,
} from '../../src/query.ts';
import { impulseOf, type Mover, touchOf } from '../../src/runtime/collisions/impact.ts';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import { createWorldScene } from '../../src/three/world-scene.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { carOf, launch, straightRoad } from '../traffic/worlds.ts';

await RAPIER.init();
const EAST = Math.PI / 2;
const flat = heightSurface(() => 0);
const floor = {
  solid: true,
  positions: Float64Array.of(-999, 0, -999, -999, 0, 999, 999, 0, 0),
  indices: Uint32Array.of(0, 1, 2),
};

function drive(placement: object, options: object, ground = flat) {
  const car = new Vehicle(ground, { headingRad: EAST, ...placement });
  const [collisions, contacts] = [new Collisions(car, options), [] as Contact[]];
  collisions.onContact = (contact) => contacts.push(contact);
  const run = (seconds: number, input = {}, until = () => false) => {
    for (let step = 0; step < seconds / STEP_S && !until(); step++) collisions.advance(STEP_S * 1.000001, input);
  };
  return { car, collisions, contacts, run };
}

const sceneryOf = (model: string, x: number, z: number, headingRad = 0) => ({
  parts: [floor],
  props: [propBatch(model, [{ at: [x, 0, z], headingRad, scale: 1 }])],
});

it('a blow gains no energy, and pushes only what is closing', () => {
  const random = new Random(1);
  const mover = (): Mover => ({
    ...{
      x: random.range(-1, 1),
      y: 0,
      z: random.range(-1, 1),
      headingRad: random.range(0, 7),
      lengthM: 4.4,
      widthM: 1.8,
      heightM: 1.4,
    },
    ...{
      velocity: { x: random.range(-30, 30), y: 0, z: random.range(-30, 30) },
      spinRadPerS: 0,
      massKg: random.range(900, 5000),
    },
  });
  for (let i = 0; i < 300; i++) {
    const pair = [mover(), mover()];
    const touch = touchOf(...pair);
    const impulse = impulseOf(...pair, touch);
    const after = pair.map((own, side) => {
      const [x, z] = [impulse.x, impulse.z].map((ns) => (side ? ns : -ns) / own.massKg);
      const spinRadPerS = (12 * ((touch.at.z - own.z) * x - (touch.at.x - own.x) * z)) / (4.4 ** 2 + 1.8 ** 2);
      return { ...own, velocity: { x: own.velocity.x + x, y: 0, z: own.velocity.z + z }, spinRadPerS };
    });
    const energyOf = (both: Mover[]) =>
      both.reduce(
        (sum, { velocity: v, spinRadPerS: w, massKg }) =>
          sum + massKg * (v.x ** 2 + v.z ** 2 + (w * w * (4.4 ** 2 + 1.8 ** 2)) / 12),
        0,
      );
    expect(energyOf(after)).toBeLessThanOrEqual(energyOf(pair) * 1.000001);
    expect(impulse.x * touch.normal.x + impulse.z * touch.normal.z > 0).toBe(touch.closingMps > 0);
  }
});

describe('the player and a car of the traffic', () => {
  function meeting(vehicle: string, place: (other: { x: number; speedMps: number }) => object, options = {}) {
    const traffic = new Traffic(straightRoad(2000, { speedMps: 22 }), { cars: 0, mix: true });
    const id = traffic.addCar({ lane: 'main:f0', distanceM: 10 }, vehicle);
    traffic.advance(30);
    return { traffic, id, ...drive(place(carOf(traffic, id)), { traffic, ...options }) };
  }

  it.each([
    ['from behind', 'saloon', ({ x, speedMps }) => ({ x: x - 5, z: 0, speedMps: speedMps + 12 })],
    ['head on', 'hatchback', ({ x }) => ({ x: x + 9, z: 0.6, headingRad: -EAST, speedMps: 40 })],
    ['from the side', 'truck', ({ x, speedMps }) => ({ x: x + speedMps / 10, z: 5.2, headingRad: 0, speedMps: 20 })],
  ])('keep their momentum in a crash %s', (_, vehicle, place) => {
    const { traffic, id, car, collisions, contacts, run } = meeting(vehicle, place);
    let before: number[];
    run(2, {}, () => {
      const [{ speedMps, size, headingRad }] = traffic.carsNear(car.position, 99);
      const [x, z] = [Math.sin(headingRad), -Math.cos(headingRad)].map((share) => share * speedMps * size.massKg);
      if (contacts.length === 0) before = [car.velocity.x * 1250 + x, car.velocity.z * 1250 + z];
      return contacts.length > 0;
    });
    const other = collisions.push(id, { x: 0, y: 0, z: 0 });
    expect(contacts).toMatchObject([{ hit: { kind: 'car', id }, byPlayer: true }]);
    expect(contacts[0].impulseNs).toBeGreaterThan(8000);
    // Tyres and drag act for one step too.
    for (const [i, axis] of ['x', 'z'].entries())
      expect(Math.abs(car.velocity[axis] * 1250 + other.velocity[axis] * other.spec.massKg - before[i])).toBeLessThan(
        250,
      );
  });

  it('feel a touch at 2 m/s as that, and the other drives on in its lane', () => {
    const { traffic, id, car, contacts, run } = meeting('saloon', ({ x, speedMps }) => ({
      x: x - 4.5,
      z: 0,
      speedMps: speedMps + 2,
    }));
    const speedMps = car.speedMps;
    run(0.3);
    expect(contacts).toMatchObject([{ speedMps: expect.closeTo(2, 0) }]);
    expect([car.speedMps - speedMps, carOf(traffic, id).lane]).toEqual([expect.closeTo(-1.6, 0), -1]);
    run(4, { brake: 0.3 });
    expect(carOf(traffic, id)).toMatchObject({ lane: 0, speedMps: expect.toSatisfy((mps) => mps > 15) });
  });

  it('a wreck holds up traffic while it is seen, and is then cleared', () => {
    let isSeen = true;
    const { traffic, id, collisions, run } = meeting('saloon', () => ({ x: 0, z: 30 }), { isSeen: () => isSeen });
    const follower = launch(traffic, 'main:f0', 200);
    collisions.push(id, { x: -1400 * 15, y: 0, z: 0 });
    run(40);
    const [wreck, behind] = [carOf(traffic, id), carOf(traffic, follower)];
    expect([wreck.lane, behind.speedMps, wreck.x - behind.x]).toEqual([-1, 0, expect.closeTo(10, -1)]);
    isSeen = false;
    run(10);
    expect([carOf(traffic, id), carOf(traffic, follower).x > wreck.x, traffic.statistics().cars]).toEqual([
      undefined,
      true,
      2,
    ]);
  });

  it('a car that is knocked aside stops, and then finds its way back', () => {
    const traffic = new Traffic(straightRoad(500), { cars: 0 });
    const id = launch(traffic, 'main:f0', 50);
    const { collisions, run } = drive({ x: 40, z: 20 }, { traffic, isSeen: () => true });
    collisions.push(id, { x: 0, y: 0, z: 1400 * 5 }, { x: 50.5, y: 0.5, z: 0 });
    run(3);
    expect(carOf(traffic, id)).toMatchObject({ lane: -1, z: expect.toSatisfy((z) => z > 0.8) });
    run(15);
    expect(carOf(traffic, id)).toMatchObject({ lane: 0, z: expect.closeTo(0, 1) });
  });
});

describe.each([
  ['with Rapier', RAPIER],
  ['without', undefined],
])('props, %s', (_, rapier) => {
  it('no car goes through a lamp or a tree at 200 km/h, wherever it meets the nose', () => {
    for (let z = -0.8; z <= 0.8; z += 0.2) {
      for (const x of [20, 20.15, 20.3]) {
        const lamp = drive({ x: 0, z: 0, speedMps: 200 / 3.6 }, { scenery: sceneryOf('lamp', x, z), rapier });
        lamp.run(1, {}, () => lamp.car.position.x > x - 1);
        expect(lamp.contacts).toMatchObject([
          { hit: { model: 'lamp' }, hasKnockedOver: true, speedMps: expect.closeTo(55, -0.5) },
        ]);
        expect(lamp.collisions.knocked[0].position.x).toBeGreaterThan(lamp.car.position.x + 1.5);
        expect(lamp.car.speedMps).toBeLessThan(52);
        lamp.collisions.reset();

        const tree = drive({ x: 0, z: 0, speedMps: 200 / 3.6 }, { scenery: sceneryOf('tree', x, z), rapier });
        tree.run(0.7, {}, () => {
          const { position, forward, right } = tree.car;
          const to = new Vector3(x, position.y, z).sub(position);
          expect(Math.abs(to.dot(forward)) > 2 || Math.abs(to.dot(right)) > 0.7).toBe(true);
          return false;
        });
        expect(tree.contacts[0]).toMatchObject({ hit: { model: 'tree' }, hasKnockedOver: false });
      }
    }
  });

  it.each(['lamp', 'stop-sign', 'bin'])('a %s that is knocked over comes to rest on the ground', (model) => {
    const { collisions, run } = drive({ x: 0, z: 0, speedMps: 12 }, { scenery: sceneryOf(model, 6, 0.3), rapier });
    run(0.5);
    run(8, { brake: 1 });
    const [{ position, solid }] = collisions.knocked;
    const at = new Vector3().copy(position);
    run(1);
    expect([solid.model, at.x > 7, at.y > -0.1 && at.y < 1.6, at.distanceTo(position) < 0.05]).toEqual([
      model,
      true,
      true,
      true,
    ]);
  });

  it('a lamp stands firm against a nudge', () => {
    const { car, collisions, run } = drive({ x: 0, z: 0 }, { scenery: sceneryOf('lamp', 2.6, 0), rapier });
    run(3, { throttle: 0.5 });
    expect([collisions.knocked, car.position.x < 0.4]).toEqual([[], true]);
  });
});

it('a parked car is solid, and is shoved', () => {
  const { car, collisions, contacts, run } = drive(
    { x: 0, z: 0, speedMps: 14 },
    { scenery: sceneryOf('car-red', 10, 0, EAST) },
  );
  run(6);
  const [{ position }] = collisions.knocked;
  expect(contacts[0].hit).toEqual({ kind: 'parked-car', model: 'car-red' });
  expect([position.x > 12, position.x - car.position.x > 4]).toEqual([true, true]);
});

it('a gantry has a box for each leg, and a bush has none', () => {
  expect(solidPropsOf(sceneryOf('gantry', 0, 0)).map(({ x }) => Math.round(Math.abs(x)))).toEqual(
    [8, 8].map(() => expect.closeTo(8.5, -0.5)),
  );
  expect(solidPropsOf(sceneryOf('bush', 0, 0))).toEqual([]);
});

describe('in a town', () => {
  const built = buildWorld(
    checkWorld({
      version: 1,
      nodes: { a: { x: -90, z: 0 }, b: { x: 0, z: 0 }, c: { x: 90, z: 0 }, d: { x: 0, z: 90 } },
      roads: Object.fromEntries(
        ['ab', 'bc', 'bd'].map(([from, to]) => [from + to, { from, to, profile: 'city', name: `${to} Street` }]),
      ),
      buildings: {
        shed: {
          outline: [
            [30, -40],
            [50, -40],
            [50, -25],
            [30, -25],
          ],
        },
      },
      terrain: { kind: 'flat' },
    }),
    { check: false },
  );
  const ground = new WorldSurface(built);

  it('a wall is a contact with its owner', () => {
    const { contacts, run } = drive({ x: 40, z: -19, headingRad: 0, speedMps: 12 }, {}, ground);
    run(2);
    expect(contacts).toMatchObject([{ hit: { kind: 'wall', owner: { kind: 'building', id: 'shed' } } }]);
  });

  it.each(['lamp', 'sign'])(
    'a %s is drawn where it falls and nowhere else, and stands again after a reset',
    (model) => {
      const { x, z } = solidPropsOf(built).find((solid) => solid.model === model && solid.kind === 'light');
      const { collisions, run } = drive({ x: x - 3, z, speedMps: 15 }, { scenery: built, rapier: RAPIER }, ground);
      const scene = createWorldScene(built, { paint: 'geometry' });
      const standing = () =>
        scene.group.children
          .filter(({ name }) => name.includes(' prop '))
          .flatMap((own) => [own, ...own.children])
          .reduce((sum, { geometry, count = 1 }) => sum + (geometry?.index.count ?? 0) * count, 0);
      const before = standing();
      run(0.2);
      run(5, { brake: 1 });
      scene.showKnocked(collisions.knocked);
      const [fallen] = scene.group.getObjectByName('knocked props').children;
      const box = new Box3().setFromObject(fallen, true);
      expect([standing() < before, box.min.y > -0.3, box.max.y < 2.5]).toEqual([true, true, true]);
      expect(box.distanceToPoint(new Vector3().copy(collisions.knocked[0].position))).toBeLessThan(0.1);
      collisions.reset();
      scene.showKnocked(collisions.knocked);
      expect([standing(), fallen.parent]).toEqual([before, null]);
    },
  );

  it('a field slows a car', () => {
    const topSpeedOn = (look: object) => {
      const { car, run } = drive(
        { x: 0, z: 0 },
        {},
        heightSurface(() => 0, look),
      );
      run(15, { throttle: 1 });
      return car.speedMps;
    };
    expect(topSpeedOn({ surface: 'ground', material: 'grass' })).toSatisfy((mps) => mps > 8 && mps < 18);
    expect(topSpeedOn({ surface: 'road', material: 'dirt' })).toBeGreaterThan(40);
  });
});
