import { decode } from 'fast-png';
import { expect, it, vi } from 'vitest';
import { ktx2Of } from '../../src/export/gltf/ktx2.ts';
import { exportGlb, exportGlbFiles } from '../../src/gltf.ts';
import { resolveMaterial } from '../../src/scenery/materials/resolve-material.ts';
import { validateGlb } from '../support/judges.ts';
import { jsonOf, smallTown } from './support.ts';

const town = smallTown({ materials: { gravel: { textured: false }, dirt: { textured: false } } });
const ROADS = { compress: true, layers: ['road'] } as const;
const BASIS = 'KHR_texture_basisu';
const { color, normal } = resolveMaterial('asphalt').textures;

/** The width, the number of mipmaps, and whether it is in sRGB. */
function headerOf(ktx2: Uint8Array) {
  const view = new DataView(ktx2.buffer, ktx2.byteOffset);
  expect(new TextDecoder().decode(ktx2.subarray(1, 7))).toBe('KTX 20');
  return [view.getUint32(20, true), view.getUint32(40, true), ktx2[view.getUint32(48, true) + 14] === 2];
}

it('compression adds KTX2 textures without a word, and is smaller even with a PNG for readers that have none', async () => {
  const log = vi.spyOn(console, 'log');
  const [packed, plain] = [await exportGlb(town, ROADS), await exportGlb(town, { ...ROADS, ktx2: false })];
  expect(log).not.toHaveBeenCalled();
  expect(packed.length).toBeLessThan(0.8 * plain.length);
  expect((await validateGlb(packed)).errors).toEqual([]);
  const { textures, images, bufferViews, extensionsUsed, extensionsRequired } = jsonOf(packed);
  expect(
    [extensionsUsed, extensionsRequired, jsonOf(plain).extensionsUsed].map((list) => list.includes(BASIS)),
  ).toEqual([true, false, false]);
  expect(textures.every(({ extensions }) => images[extensions[BASIS].source].mimeType === 'image/ktx2')).toBe(true);
  const { byteOffset, byteLength } = bufferViews[images.find(({ name }) => name === color.key).bufferView];
  const start = 28 + new DataView(packed.buffer, packed.byteOffset).getUint32(12, true) + byteOffset;
  expect(decode(packed.subarray(start, start + byteLength)).width).toBe(color.pixels().width / 2);
});

it('in files, they stand beside whole PNGs, with mipmaps and the right colour space', async () => {
  const files = await exportGlbFiles(town, { ...ROADS, textures: 'files' });
  expect(files.get('texture_asphalt-color.png')).toEqual(color.bytes());
  expect(headerOf(files.get('texture_asphalt-color.ktx2'))).toEqual([512, 10, true]);
  expect(headerOf(files.get('texture_asphalt-normal.ktx2'))).toEqual([256, 9, false]);
  expect(await ktx2Of({ ...normal.pixels() }, 'normal')).toEqual(files.get('texture_asphalt-normal.ktx2'));
});
