import { encode } from 'fast-png';
import { once } from '../../core/collections/memoized.ts';
import type { MaterialTexture, Pixels } from './material.ts';

/** A square picture of up to 256 colours: a third of the bytes to compress, and of the file. */
export interface IndexedImage {
  size: number;
  indices: Uint8Array;
  palette: number[][];
}

/** A texture from a function that draws it in full colour. */
export function pixelTexture(key: string, draw: () => Pixels): MaterialTexture {
  const pixels = once(draw);
  return { key, mimeType: 'image/png', pixels, bytes: once(() => encode({ ...pixels(), channels: 4 })) };
}

export function indexedTexture(key: string, draw: () => IndexedImage): MaterialTexture {
  const image = once(draw);
  return {
    key,
    mimeType: 'image/png',
    pixels: once(() => expand(image())),
    bytes: once(() => {
      const { size, indices, palette } = image();
      // Compression is light: grain holds few repeats, so a longer search for them costs time and saves nothing.
      return encode({ width: size, height: size, data: indices, channels: 1, palette }, { zlib: { level: 1 } });
    }),
  };
}

function expand({ size, indices, palette }: IndexedImage): Pixels {
  const words = new Uint32Array(Uint8Array.from(palette.flatMap((color) => [...color, 255])).buffer);
  const data = new Uint32Array(indices.length);
  for (let i = 0; i < data.length; i++) data[i] = words[indices[i]];
  return { width: size, height: size, data: new Uint8Array(data.buffer) };
}
