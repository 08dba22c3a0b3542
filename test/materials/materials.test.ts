import { decode, encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/input/input-error.ts';
import type { MaterialTexture, Pixels } from '../../src/scenery/materials/material.ts';
import { PAVED } from '../../src/scenery/materials/recipes/paved.ts';
import { reliefMaterial } from '../../src/scenery/materials/relief.ts';
import { averageColor, checkMaterials, resolveMaterial } from '../../src/scenery/materials/resolve-material.ts';
import { linearColor, srgbByte } from '../../src/world/built/color.ts';

const TEXTURED = ['asphalt', 'concrete', 'paving', 'cobbles', 'grass', 'gravel', 'dirt', 'sand', 'rock', 'terrain'];
const PNG = encode({ width: 1, height: 1, data: Uint8Array.of(200, 30, 30), channels: 3 });

function pixelsOf(texture: MaterialTexture | undefined): Pixels {
  if (!texture?.pixels) throw new Error('The material lacks a generated texture.');
  return texture.pixels();
}

function mean({ data, width }: Pixels, channel: number, fromX = 0, fromY = 0, size = width): number {
  let sum = 0;
  for (let y = fromY; y < fromY + size; y++) {
    for (let x = fromX; x < fromX + size; x++) sum += data[(y * width + x) * 4 + channel];
  }
  return sum / size ** 2;
}

/** The mean step in green from each line of texels to the next; the last is the step across the seam. */
function steps({ data, width }: Pixels, acrossRows: boolean): number[] {
  const green = (line: number, at: number) => data[(acrossRows ? line * width + at : at * width + line) * 4 + 1];
  return Array.from({ length: width }, (_, line) => {
    let sum = 0;
    for (let at = 0; at < width; at++) sum += Math.abs(green((line + 1) % width, at) - green(line, at));
    return sum / width;
  });
}

describe.each(TEXTURED)('%s', (name) => {
  const { textures } = resolveMaterial(name);

  it('has no seam', () => {
    for (const texture of [textures.color, textures.orm, textures.normal]) {
      for (const acrossRows of [true, false]) {
        const all = steps(pixelsOf(texture), acrossRows);
        expect(all.pop()).toBeLessThan(Math.max(...all) * 1.1);
      }
    }
  });

  it('has no broad blotch that would show the repeat', () => {
    const color = pixelsOf(textures.color);
    const size = color.width / 4;
    const blocks = Array.from({ length: 16 }, (_, i) => mean(color, 1, (i % 4) * size, (i >> 2) * size, size));
    expect((Math.max(...blocks) - Math.min(...blocks)) / mean(color, 1)).toBeLessThan(0.03);
  });

  it('comes to its average colour, and has normals that are level on the whole', () => {
    for (const [channel, linear] of averageColor(name).entries()) {
      expect(Math.abs(mean(pixelsOf(textures.color), channel) - srgbByte(linear))).toBeLessThan(6);
    }
    for (const channel of [0, 1]) expect(Math.abs(mean(pixelsOf(textures.normal), channel) - 127.5)).toBeLessThan(2);
  });

  it('takes under 300 kB', () => {
    expect(Object.values(textures).reduce((sum, texture) => sum + texture.bytes().length, 0)).toBeLessThan(300_000);
  });
});

it('stores the pixels that it shows, the same every time', () => {
  const { color } = resolveMaterial('asphalt').textures;
  const again = reliefMaterial('asphalt', PAVED.asphalt).textures?.color;
  const bytes = again?.bytes() ?? new Uint8Array();
  expect(Buffer.compare(bytes, color?.bytes() ?? PNG)).toBe(0);
  const { data, palette = [] } = decode(bytes);
  const stored = Buffer.from([...data].flatMap((index) => [...palette[index], 255]));
  expect(stored.equals(pixelsOf(color).data)).toBe(true);
});

it('turns normals away from a rise, with green up', () => {
  // A block in the middle of the picture.
  const draw = ({ height }: { height: Float32Array }) => {
    for (let y = 128; y < 384; y++) height.fill(4, y * 512 + 128, y * 512 + 384);
  };
  const normal = pixelsOf(reliefMaterial('block', { ...PAVED.asphalt, draw }).textures?.normal);
  expect(mean(normal, 0, 64, 128, 1)).toBeLessThan(100);
  expect(mean(normal, 1, 128, 64, 1)).toBeGreaterThan(155);
});

describe("the world's own materials", () => {
  const files = new Map([
    ['red.png', PNG],
    ['short.png', PNG.slice(0, -14)],
    ['text.png', new TextEncoder().encode('not a picture')],
  ]);

  it('take the place of a built-in one, and drop its bumps', () => {
    const material = resolveMaterial(
      'asphalt',
      { materials: { asphalt: { colorFile: 'red.png', repeatM: 7 } } },
      files,
    );
    expect(material).toMatchObject({ repeatM: 7, color: [1, 1, 1], irregular: false });
    expect(Object.keys(material.textures)).toEqual(['color']);
    expect(material.textures.color?.bytes()).toBe(PNG);
  });

  it('recolour a built-in one and share its other pictures', () => {
    const { textures } = resolveMaterial('clay', { materials: { clay: { extends: 'asphalt', color: '#a04030' } } });
    expect(Math.abs(mean(pixelsOf(textures.color), 0) - 0xa0)).toBeLessThan(4);
    expect(textures.normal).toBe(resolveMaterial('asphalt').textures.normal);
  });

  it('can be flat and see-through', () => {
    const material = resolveMaterial('grass', {
      materials: { grass: { textured: false, color: '#336699', opacity: 0.5 } },
    });
    expect(material).toMatchObject({ color: linearColor('#336699'), alphaMode: 'BLEND' });
    expect(material.textures).toEqual({});
  });

  it.each([
    [{ materials: { a: { colorFile: 'absent.png' } } }, /materials\.a\.colorFile.*not loaded/],
    [{ materials: { a: { normalFile: 'short.png' } } }, /materials\.a\.normalFile.*cut short/],
    [{ materials: { a: { ormFile: 'text.png' } } }, /neither a PNG nor a JPEG/],
    [{ materials: { a: { extends: 'asphlat' } } }, /materials\.a\.extends.*Did you mean "asphalt"/],
    [{ profiles: { p: { material: 'constructor' } } }, /profiles\.p\.material.*Define it/],
  ])('are refused with the place and the cure: %j', (world, message) => {
    expect(() => checkMaterials(world, files)).toThrow(InputError);
    expect(() => checkMaterials(world, files)).toThrow(message);
  });
});
