import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { buildRibbon, buildWorld, parseWorld, Spline } from '../../src/index.ts';
import { Autopilot, createSurfaceHit, RibbonSurface, Vehicle, WorldSurface } from '../../src/query.ts';
import { splineOfRibbon } from '../../src/roads/ribbons/public.ts';
import { ROOT } from '../support/paths.ts';

it('builds a world and a ribbon, and queries the ribbon, by the names that outside programs rely on', () => {
  const text = '{"version":1,"nodes":{"a":{"x":0,"z":0},"b":{"x":80,"z":0}},"roads":{"r":{"from":"a","to":"b"}}}';
  const built = buildWorld(parseWorld(text));
  const spline = new Spline([
    { x: 0, y: 0, z: 0, bankRad: 0, widthM: 8 },
    { x: 50, y: 3, z: -20 },
  ]);
  const holes = [{ fromM: 20, toM: 24 }];
  const slab = buildRibbon(spline, { holes });
  const hit = createSurfaceHit();
  const surface = new RibbonSurface(spline, { holes });

  expect(built.lanes.length).toBeGreaterThan(1);
  expect([slab.mesh.positions.length, slab.mesh.indices.length, slab.colliders.length]).toEqual([144, 72, 2]);
  expect(surface.sample(10, -4, hit, 5)).toBe(true);
  const { y, normalX, normalY, normalZ, distanceM, lateralM, edgeM } = hit;
  const expected = [0.6, -0.0517, 0.9985, 0.0207, Math.hypot(10, 0.6, 4), 0, 4];
  expect([y, normalX, normalY, normalZ, distanceM, lateralM, edgeM]).toEqual(expected.map((n) => expect.closeTo(n, 3)));
  expect([surface.sample(20, -8, hit, 5), surface.sample(10, 4, hit, 5)]).toEqual([false, false]);
});

/** The files whose code ends up in a program that imports these names from `roadloom/query`. */
async function bundledFor(names: string): Promise<string[]> {
  const stdin = { contents: `export ${names} from './src/query.ts';`, resolveDir: ROOT };
  const { metafile } = await build({
    stdin,
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

it('keeps the builder, three.js and Rapier out of roadloom/query', async () => {
  const isOfBuilder = (file: string) =>
    /^src\/(pipeline|roads(?!\/(ribbons|conflicts))|scenery|import)\/|\/(three|zod|@dimforge)\//.test(file);
  const driving = await bundledFor('{ Traffic, Vehicle, WorldSurface }');
  expect(driving).toContain('src/runtime/vehicle/vehicle.ts');
  expect(driving.filter(isOfBuilder)).toEqual([]);

  // A split build names the built-in materials and models, so its loader knows them.
  const ofLoader = /^src\/(pipeline\/(streaming\/|endless\/grid)|scenery\/(materials|props\/(models|cars))\/)/;
  expect((await bundledFor('*')).filter((file) => isOfBuilder(file) && !ofLoader.test(file))).toEqual([]);
});

it('laps the stunt track: over the jump, round the banks and through the loop', () => {
  const world = parseWorld(readFileSync(join(ROOT, 'examples/stunt-track.json')));
  const built = buildWorld({ ...world, terrain: { kind: 'none' } });
  const [spline] = Object.values(world.ribbons ?? {}).map(splineOfRibbon);
  const pilot = new Autopilot(spline, { maxSpeedMps: 28 });
  const car = new Vehicle(new WorldSurface(built), pilot.startAt());
  const most = { stepsInAir: 0, lean: 0, upsideDown: 0, strayM: 0, impactMps: 0 };
  while (pilot.progressM < spline.lengthM && car.stepCount < 7000) {
    car.step(pilot.drive(car));
    most.stepsInAir += Number(!car.grounded);
    most.lean = Math.max(most.lean, Math.abs(car.right.y));
    most.upsideDown = Math.max(most.upsideDown, -car.up.y);
    most.strayM = Math.max(most.strayM, Math.abs(pilot.lateralM));
    most.impactMps = Math.max(most.impactMps, car.impactMps);
  }
  expect(built.diagnostics).toEqual([]);
  expect(pilot.progressM).toBeGreaterThan(spline.lengthM);
  expect(most.stepsInAir).toBeGreaterThan(100);
  expect(Math.min(most.lean / 0.55, most.upsideDown / 0.98)).toBeGreaterThan(1);
  expect(most.strayM).toBeLessThan(1);
  expect(most.impactMps).toBeLessThan(3);
});
