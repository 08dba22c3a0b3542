// What a kilometre of street costs to store and to draw. These are counts, so they are the same on any machine.
import { basename } from 'node:path';
import { Command } from 'commander';
import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import { loadInput } from '../src/cli/load-input.ts';
import { groupBy } from '../src/core/collections/group-by.ts';
import { glbFiles } from '../src/export/gltf/glb-files.ts';
import { buildWorld } from '../src/pipeline/build-world.ts';
import { planRoads } from '../src/roads/alignment/plan-roads.ts';
import { boundsOf } from '../src/three/bounds.ts';
import { createWorldScene } from '../src/three/world-scene.ts';
import type { BuiltWorld } from '../src/world/built/built-world.ts';
import type { Mesh as Triangles } from '../src/world/built/mesh.ts';
import { drawnBy } from '../test/support/frame.ts';

const HEIGHT_PX = 1080;
const FIELD_OF_VIEW_DEG = 50;
const HEIGHTS_M = [3000, 10_000];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const trianglesIn = (meshes: Triangles[]) => sum(meshes.map(({ indices }) => indices.length / 3));

/** What is drawn from above the middle, without shadows. `full` is from 10 km, with nothing left out for its size. */
function views(built: BuiltWorld) {
  const scene = createWorldScene(built);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 16 / 9, 1, 1e5);
  const middle = boundsOf(built.parts).getCenter(new Vector3());
  const from = (heightM: number, heightPx: number) => {
    camera.position.copy(middle).y += heightM;
    camera.lookAt(middle);
    scene.fitDetail(camera, heightPx);
    const { meshes, triangles } = drawnBy(scene.group, camera);
    return { drawCalls: meshes.length, triangles };
  };
  const fitted = HEIGHTS_M.map((heightM) => [`from ${heightM} m`, from(heightM, HEIGHT_PX)] as const);
  return { full: from(Math.max(...HEIGHTS_M), Infinity), ...Object.fromEntries(fitted) };
}

async function costOf(file: string) {
  const { world, files } = await loadInput(file);
  const built = buildWorld(world, { files, check: false });
  const streetKm = sum([...planRoads(world).values()].map(({ path }) => path.lengthM)) / 1000;
  const perKm = (count: number) => Math.round(count / streetKm);
  const bytesOf = async (compress: boolean) =>
    sum((await glbFiles(built, { compress, textures: 'files' })).world.map(({ length }) => length));
  const surfaces = [...groupBy(built.parts, ({ surface }) => surface)];
  const props = sum(built.props.map(({ meshes, instances }) => trianglesIn(meshes) * instances.length));
  const seen = views(built);
  return {
    name: basename(file),
    streetKm: Number(streetKm.toFixed(1)),
    perKm: {
      triangles: perKm(trianglesIn(built.parts)),
      ...Object.fromEntries(surfaces.map(([surface, parts]) => [`of ${surface}`, perKm(trianglesIn(parts))])),
      'triangles of props': perKm(props),
      'draw calls': perKm(seen.full.drawCalls),
      'GLB bytes': perKm(await bytesOf(false)),
      'GLB bytes, compressed': perKm(await bytesOf(true)),
    },
    views: seen,
  };
}

const program = new Command('npm run bench:size --')
  .description('Count triangles, draw calls and bytes for each kilometre of street. Textures are left out.')
  .argument('[input...]', 'world files or maps', ['examples/harbour-town.json'])
  .option('--json', 'print the results as JSON')
  .parse();
const results = [];
for (const file of program.processedArgs[0] as string[]) results.push(await costOf(file));
if (program.opts().json) console.log(JSON.stringify(results, null, 2));
else {
  for (const { name, streetKm, perKm, views } of results) {
    console.log(`${name}: ${streetKm} km of street`);
    console.table(Object.fromEntries(Object.entries(perKm).map(([what, count]) => [what, { 'per km': count }])));
    console.table(views);
  }
}
