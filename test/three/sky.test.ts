import { Group, Scene } from 'three/webgpu';
import { expect, it } from 'vitest';
import { buildWorld } from '../../src/index.ts';
import { PERSON, Traffic } from '../../src/query.ts';
import { darknessAt, sunAt } from '../../src/three/sky/hours.ts';
import { tellWeather } from '../../src/three/sky/weather.ts';
import { addDaylight, createTrafficScene, createWorldScene } from '../../src/three.ts';
import { instancesOf } from '../level/support.ts';
import { crossroads } from '../streets/support.ts';

const built = buildWorld(crossroads({ blocks: { fill: 'lots' } }));

it('moves the sun from east to west, as high as the latitude and the season say', () => {
  const equinox = { latitudeDeg: 50, dayOfYear: 80 };
  expect(sunAt(6, equinox).toArray()).toEqual([1, 0, 0].map((value) => expect.closeTo(value)));
  expect(sunAt(12, equinox).toArray()).toEqual(
    [0, Math.sin((40 * Math.PI) / 180), Math.cos((40 * Math.PI) / 180)].map((value) => expect.closeTo(value)),
  );
  expect(sunAt(12, { latitudeDeg: -34 }).z).toBeLessThan(0);
  expect(sunAt(0, { latitudeDeg: 75, dayOfYear: 172 }).y).toBeGreaterThan(0);
  expect([darknessAt(20), darknessAt(-10)]).toEqual([0, 1]);
  expect(() => addDaylight(new Scene()).setHour(25)).toThrow(/hour/);
});

it('lights windows, lamps and headlights after dark, and not by day', () => {
  const traffic = new Traffic(built, { cars: 5 });
  const world = createWorldScene(built, { paint: 'geometry' });
  const scene = new Scene().add(new Group().add(world.group), createTrafficScene(traffic).group);
  const facade = world.group.children.find(({ userData }) => userData.material?.startsWith('facade-')).material;
  const [[, { lamps }], [, { cars }]] = tellWeather(scene, { darkness: 1, wetness: 0 });
  expect([lamps.length, cars.length, facade.emissive.r > 1]).toEqual([instancesOf(built, 'lamp').length, 5, true]);
  expect([tellWeather(scene, { darkness: 0, wetness: 0 })[1][1].cars, facade.emissive.r]).toEqual([[], 0]);
});

it('moves a model of the user’s for each person, and frees it when they go', () => {
  const [traffic, models] = [new Traffic(built, { people: 9 }), new Map()];
  const person = (id) => {
    const model = {
      object: new Group(),
      walkedM: 0,
      animate: (walkedM) => Object.assign(model, { walkedM }),
      dispose: () => models.delete(id),
    };
    return models.set(id, model).get(id);
  };
  const drawn = createTrafficScene(traffic, [], { person });
  traffic.advance(3);
  drawn.update();
  const poses = traffic.peoplePoses();
  const { object, walkedM } = models.get(poses[PERSON.id]);
  expect([...object.position, walkedM]).toEqual([...poses.subarray(0, 3), poses[PERSON.walkedM]]);
  traffic.setPeople(2);
  drawn.update();
  expect(models.size).toBe(2);
  drawn.dispose();
  expect([models.size, object.parent]).toEqual([0, null]);
});
