import { Box3, Color, Group, type InstancedMesh, Matrix4, PerspectiveCamera, Vector3 } from 'three/webgpu';
import { describe, expect, it, vi } from 'vitest';
import { Traffic, VEHICLE_SIZES } from '../../src/runtime/traffic/public.ts';
import { carModel } from '../../src/scenery/props/cars/car-model.ts';
import { propBatch, SIGNAL_LAMPS } from '../../src/scenery/props/models/index.ts';
import { createTrafficScene, type TrafficScene } from '../../src/three/traffic/traffic-scene.ts';
import { drawnBy } from '../support/frame.ts';
import { carOf, grid, launch, plainLane, straightRoad } from './worlds.ts';

/** The mesh of a name that is drawn for a camera over the place `x`, 0. */
function meshOf({ group }: TrafficScene, name: string, x = 0, y = 120) {
  const camera = new PerspectiveCamera(50, 4, 1, 10_000);
  camera.position.set(x, y, 0);
  camera.lookAt(x, 0, 0);
  return drawnBy(group, camera).meshes.find((mesh) => mesh.name === name) as InstancedMesh;
}

/** Where a point of the model is in the world, for one instance. */
function placed(mesh: InstancedMesh, instance: number, point: readonly number[] = [0, 0, 0]): Vector3 {
  const matrix = new Matrix4();
  mesh.getMatrixAt(instance, matrix);
  mesh.updateWorldMatrix(true, false);
  return new Vector3().fromArray(point).applyMatrix4(matrix).applyMatrix4(mesh.matrixWorld);
}

describe('the traffic scene', () => {
  it.each(VEHICLE_SIZES)('draws a $name at the size that traffic keeps clear', (size) => {
    const box = new Box3();
    for (const { positions } of Object.values(carModel(size))) box.union(new Box3().setFromArray(positions));
    const expected = [size.widthM, size.heightM, size.lengthM].map((metres) => expect.closeTo(metres, 2));
    expect(box.getSize(new Vector3()).toArray()).toEqual(expected);
  });

  it('lays a car on a banked hill, far from the origin', () => {
    const lane = {
      ...plainLane('hill', [
        [5e6, 0, 0],
        [5e6 + 100, 10, 0],
      ]),
      crossSlopes: [0.05, 0.05],
    };
    const traffic = new Traffic({ lanes: [lane] }, { cars: 1 });
    const scene = createTrafficScene(traffic);
    const x = carOf(traffic, 0)?.x;
    expect([meshOf(scene, 'saloon far', x, 500).count, meshOf(scene, 'saloon paint', x, 500)]).toEqual([1, undefined]);
    expect(meshOf(scene, 'saloon far', 5e6 - 5000, 500)).toBeUndefined();
    const paint = meshOf(scene, 'saloon paint', x);
    const frontRight = placed(paint, 0, [0.9, 0, -2]);
    expect(frontRight.x - (carOf(traffic, 0)?.x ?? 0)).toBeCloseTo(2, 1);
    expect(frontRight.z).toBeCloseTo(0.9, 2);
    expect(frontRight.y).toBeCloseTo((frontRight.x - 5e6) / 10 + 0.05 * frontRight.z, 2);
  });

  it('lights brakes, blinks indicators, and shows each signal as it is', () => {
    const traffic = new Traffic(grid({ control: 'signals' }), { cars: 0 });
    const heads = [
      { at: [-4, 0, -9] as [number, number, number], headingRad: 0, scale: 1 },
      { at: [9, 0, -4] as [number, number, number], headingRad: Math.PI / 2, scale: 1 },
    ];
    const scene = createTrafficScene(traffic, [propBatch('signal', heads)]);
    launch(traffic, '0,0:e:in0', 70, '0,0:n:out0');
    const seen = new Set<string>();
    for (let frame = 0; frame < 60; frame++) {
      traffic.advance(0.25);
      scene.update();
      for (const lamp of ['brake', 'left', 'right']) seen.add(`${lamp} ${meshOf(scene, `saloon ${lamp}`)?.count ?? 0}`);
      ['0,0:n>s:0', '0,0:e>w:0'].forEach((path, head) => {
        const state = traffic.pathState(path) as keyof typeof SIGNAL_LAMPS;
        const color = new Color();
        meshOf(scene, 'signal lamps').getColorAt(head, color);
        expect(placed(meshOf(scene, 'signal lamps'), head).y).toBeCloseTo(SIGNAL_LAMPS[state][1]);
        expect(color.g > color.r).toBe(state === 'green');
        seen.add(state);
      });
    }
    expect([...seen].sort()).toEqual(['amber', 'brake 0', 'brake 1', 'green', 'left 0', 'red', 'right 0', 'right 1']);
  });

  it('adds and frees its overlays', () => {
    const scene = createTrafficScene(new Traffic(grid()));
    const counts = [true, false].map((on) => {
      Object.assign(scene, { showPaths: on, showCongestion: on }).update();
      return scene.group.children.length;
    });
    expect(counts[0] - counts[1]).toBe(2);
  });
});

it("draws the user's own cars where they are, and lets go of them", () => {
  const traffic = new Traffic(straightRoad(300), { cars: 0, mix: true });
  const [van] = [
    traffic.addCar({ lane: 'main:f0', distanceM: 80 }, 'van'),
    traffic.addCar({ lane: 'main:f0', distanceM: 20 }),
  ];
  const model = { object: new Group(), animate: vi.fn(), dispose: vi.fn() };
  const drawn = createTrafficScene(traffic, [], { car: (_, { name }) => (name === 'van' ? model : undefined) });
  traffic.advance(2);
  drawn.update();
  const { x, speedMps } = carOf(traffic, van);
  expect([model.object.position.x, model.object.rotation.y]).toEqual([x, expect.closeTo(-Math.PI / 2)]);
  expect(model.animate).toHaveBeenLastCalledWith({ speedMps, isBraking: false, indicator: 0, hasLightsOn: false });
  traffic.removeCar(van);
  drawn.update();
  expect([model.object.parent, model.dispose.mock.calls.length]).toEqual([null, 1]);
});
