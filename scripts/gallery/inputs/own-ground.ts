import { Document } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { listOf } from '../../../src/core/collections/group-by.ts';
import { buildWorld } from '../../../src/index.ts';
import { glbOf } from '../../model-of.ts';

const [SIDE, STEP_M, PIXELS] = [61, 8, 64];
const heightAt = (x: number, z: number) =>
  7 * Math.sin(x / 37 + 2.4) * Math.cos(z / 75) + 2 * Math.sin(z / 23 + x / 51);

/** Dunes with a chequered texture, which shows that the cut copy keeps its UVs. */
function dunes(): Document {
  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3', values: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>) =>
    model.createAccessor('', buffer).setType(type).setArray(values);
  const grid = listOf(SIDE ** 2, (i) => [i % SIDE, Math.floor(i / SIDE)].map((step) => STEP_M * (step - SIDE / 2)));
  const indices = grid.flatMap((_, i) =>
    i % SIDE < SIDE - 1 && i + SIDE < grid.length ? [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1] : [],
  );
  const pixels = listOf(PIXELS ** 2, (i) =>
    i % PIXELS < PIXELS / 2 === i < PIXELS ** 2 / 2 ? [196, 140, 92] : [216, 170, 118],
  );
  const picture = encode({ width: PIXELS, height: PIXELS, channels: 3, data: Uint8Array.from(pixels.flat()) });
  const texture = model.createTexture().setImage(picture).setMimeType('image/png');
  const primitive = model
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(grid.flatMap(([x, z]) => [x, heightAt(x, z), z]))))
    .setAttribute(
      'TEXCOORD_0',
      accessor(
        'VEC2',
        Float32Array.from(grid.flat(), (atM) => atM / STEP_M),
      ),
    )
    .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
    .setMaterial(model.createMaterial('dunes').setBaseColorTexture(texture).setMetallicFactor(0));
  model.createScene().addChild(model.createNode().setMesh(model.createMesh().addPrimitive(primitive)));
  return model;
}

export default buildWorld(
  {
    version: 1,
    nodes: { a: { x: -200, y: 0, z: 10, end: 'open' }, b: { x: 200, y: 0, z: -20, end: 'open' } },
    roads: { main: { from: 'a', to: 'b', via: [-100, -30, 40, 110].map((x) => ({ x, y: 0, z: -x / 12 })) } },
    terrain: { kind: 'model', file: 'dunes.glb', cut: true },
    ribbons: {
      trail: {
        ground: 'follow',
        material: 'gravel',
        widthM: 6,
        points: [-150, -70, 0, 70, 150].map((x, i) => ({ x, z: -45 - 22 * (i % 2) })),
      },
    },
  },
  { files: new Map([['dunes.glb', await glbOf(dunes())]]) },
);
