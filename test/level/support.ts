import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { glbOf, modelOf } from '../../scripts/model-of.ts';
import { buildWorld, checkWorld, namedFiles, parseWorld } from '../../src/index.ts';
import { createSurfaceHit, WorldSurface } from '../../src/query.ts';
import { ROOT } from '../support/paths.ts';

export const HILLS = { kind: 'noise', seed: 3, heightM: 9, sizeM: 300, octaves: 2, marginM: 90 };

/** A city street that runs east along z = 0. The back of its sidewalk lies about 6.4 m from its middle. */
export const street = (more = {}) =>
  checkWorld({
    version: 1,
    nodes: { west: { x: -120, z: 0, end: 'open' }, east: { x: 120, z: 0, end: 'open' } },
    roads: { high: { from: 'west', to: 'east', profile: 'city', name: 'High Street' } },
    terrain: { kind: 'flat', marginM: 90 },
    ...more,
  });

export const box = (x0, z0, x1, z1) => [
  [x0, z0],
  [x1, z0],
  [x1, z1],
  [x0, z1],
];

export const build = (world, files = {}) => buildWorld(world, { files: new Map(Object.entries(files)) });
export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
export const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');
export const instancesOf = ({ props }, model) =>
  props.filter((batch) => batch.model === model).flatMap(({ instances }) => instances);

/** Gives a function that finds what lies at a point, or undefined. */
export function probeOf(built) {
  const surface = new WorldSurface(built);
  return (x, z, nearY?) => {
    const hit = createSurfaceHit();
    return surface.sample(x, z, hit, nearY) ? hit : undefined;
  };
}

/** The greatest step in height along a line, between points 5 cm apart. */
export function greatestStepM(probe, [x0, z0], [x1, z1]) {
  const count = Math.ceil(Math.hypot(x1 - x0, z1 - z0) / 0.05);
  const ys = Array.from(
    { length: count + 1 },
    (_, i) => probe(x0 + ((x1 - x0) * i) / count, z0 + ((z1 - z0) * i) / count).y,
  );
  return Math.max(...ys.slice(1).map((y, i) => Math.abs(y - ys[i])));
}

export { glbOf, modelOf };
export const blockOf = (widthM, heightM, depthM) =>
  modelOf({ block: (shapes) => shapes.box('#ffffff', [0, heightM / 2, 0], [widthM, heightM, depthM]) });

export function deliveryTown() {
  const read = (name) => readFileSync(join(ROOT, 'examples/delivery-town', name));
  const world = parseWorld(read('world.json'));
  return { world, files: new Map(namedFiles(world).map((name) => [name, new Uint8Array(read(name))])) };
}
