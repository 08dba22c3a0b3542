import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { expect, it } from 'vitest';
import { exportGlb, exportGlbFiles } from '../../src/gltf.ts';
import { averageColor } from '../../src/scenery/materials/resolve-material.ts';
import { validateGlb } from '../support/judges.ts';
import { jsonOf, openEdges, smallTown, trianglesOf } from './support.ts';

await MeshoptDecoder.ready;
const io = new WebIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
const town = smallTown({ terrain: { kind: 'implied', marginM: 30 } });
const VALID = { errors: [], warnings: [] };

async function exported(options) {
  const glb = await exportGlb(town, { textures: 'none', ...options });
  expect(await validateGlb(glb)).toEqual(VALID);
  const document = await io.readBinary(glb);
  const nodes = document.getRoot().listNodes();
  const select = (surface: string, collider?: true) =>
    nodes.filter((node) => node.getExtras().surface === surface && node.getExtras().collider === collider);
  return { glb, json: jsonOf(glb), document, nodes, select };
}

const plain = await exported({});
const lengthOf = (edges: string[]) =>
  edges.reduce((sum, edge) => {
    const [from, to] = edge.split(' ').map((end) => end.split(',').map(Number));
    return sum + Math.hypot(...from.map((value, axis) => value - to[axis]));
  }, 0);
const roadEdgeM = lengthOf(openEdges(plain.select('road').flatMap(trianglesOf)));

it('compression keeps every corner within a millimetre, opens no crack, and decodes to a valid file', async () => {
  const { glb, document, select } = await exported({ compress: true });
  expect(glb.length).toBeLessThan(plain.glb.length / 2);
  for (const collider of [undefined, true]) {
    const [before, after] = [plain.select, select].map((from) => from('road', collider).flatMap(trianglesOf));
    const toSteps = (corner) => corner.map((value, axis) => Math.round(value * (axis === 1 ? 4096 : 1024))).join();
    expect(after).toHaveLength(before.length);
    expect(new Set(after.flat().map(toSteps))).toEqual(new Set(before.flat().map(toSteps)));
    expect(lengthOf(openEdges(after))).toBeCloseTo(roadEdgeM, 0);
  }
  const normal = select('road')[0].getMesh().listPrimitives()[0].getAttribute('NORMAL').getElement(0, []);
  expect(normal[1]).toBeGreaterThan(0.98);
  // The validator cannot see into compressed data.
  const extensions = document.getRoot().listExtensionsUsed();
  extensions.find(({ extensionName }) => extensionName === 'EXT_meshopt_compression').dispose();
  expect((await validateGlb(await io.writeBinary(document))).errors).toEqual([]);
});

it('coarser levels stand outside the scene, have fewer triangles, and keep their edges', async () => {
  const { json, nodes } = await exported({ lod: true });
  const finest = json.nodes.flatMap((node, i) => (node.extras?.surface === 'ground' && node.extensions ? i : []));
  expect(finest.length).toBeGreaterThan(0);
  for (const i of finest) {
    const coarsest = json.nodes[i].extensions.MSFT_lod.ids.at(-1);
    expect(json.nodes[coarsest].extras.lod).toBeGreaterThan(0);
    expect(nodes[coarsest].getParentNode()).toBeNull();
    nodes[i].getParentNode().addChild(nodes[coarsest]);
    const [fine, coarse] = [trianglesOf(nodes[i]), trianglesOf(nodes[coarsest])];
    expect(coarse.length).toBeLessThanOrEqual(0.8 * fine.length);
    expect(openEdges(coarse)).toEqual(openEdges(fine));
  }
});

it('the welded road is one collider, whose triangles share corners by number', async () => {
  const { select } = await exported({ weldRoad: true });
  const [road, ...others] = select('road', true);
  const primitives = road.getMesh().listPrimitives();
  expect(others).toEqual([]);
  expect(primitives.map((primitive) => primitive.getExtras().material)).toEqual(['asphalt', 'gravel']);
  expect(new Set(trianglesOf(road).flat().map(String)).size).toBe(primitives[0].getAttribute('POSITION').getCount());
  // A seam inside the road would be an open edge. Its outline is both sides of 325 m of road, and five ends.
  expect(lengthOf(openEdges(trianglesOf(road)))).toBeCloseTo(roadEdgeM, 0);
  expect(roadEdgeM).toBeLessThan(2 * 325);
  expect(select('ground', true).length).toBeGreaterThan(0);
});

it('only the layers asked for are written', async () => {
  const { nodes } = await exported({ layers: ['road', 'paint'] });
  expect(new Set(nodes.flatMap((node) => node.getExtras().surface ?? []))).toEqual(new Set(['road', 'paint']));
  await expect(exportGlb(town, { layers: ['raod'] })).rejects.toThrow(/no layer "raod".*road/);
  await expect(exportGlb(town, { layers: ['ground'], weldRoad: true })).rejects.toThrow(/no road to weld/);
});

it('without textures a material keeps its name and its average colour', () => {
  expect(plain.json.images).toBeUndefined();
  const { baseColorFactor } = plain.json.materials.find(({ name }) => name === 'asphalt').pbrMetallicRoughness;
  for (const [i, value] of averageColor('asphalt').entries()) expect(baseColorFactor[i]).toBeCloseTo(value, 1);
});

it.each([{}, { compress: true, ktx2: false, lod: true, weldRoad: true }])(
  'split tiles share their textures, with %o',
  async (more) => {
    const files = await exportGlbFiles(town, { split: true, ...more });
    const tiles = jsonOf(files.get('world.glb')).nodes.flatMap(({ extras }) => extras.file ?? []);
    for (const name of ['world.glb', ...tiles]) expect(await validateGlb(files.get(name), files), name).toEqual(VALID);
    const manifest = JSON.parse(new TextDecoder().decode(files.get('manifest.json')));
    expect(manifest.tiles.map(({ glb }) => glb)).toEqual(tiles);
    const lanes = manifest.tiles.flatMap((tile) => tile.lanes ?? []);
    const details = ['world.glb', ...tiles].map((name) => name.replace('.glb', '.details'));
    const jsons = tiles.map((name) => jsonOf(files.get(name)));
    const pictures = new Set(jsons.flatMap(({ images = [] }) => images.map(({ uri }) => uri)));
    expect(new Set(files.keys())).toEqual(
      new Set(['world.glb', 'manifest.json', 'tileset.json', ...tiles, ...lanes, ...details, ...pictures]),
    );
    const drawn = ({ nodes }) => nodes.flatMap(({ name, extras }) => (extras?.collider || extras?.lod ? [] : name));
    expect(jsons.flatMap(drawn).sort()).toEqual(drawn(plain.json).sort());
  },
);
