import { encode } from 'fast-png';
import { once } from '../../core/collections/memoized.ts';
import type { Material, Pixels } from '../../scenery/materials/material.ts';

export type TextureSlot = keyof Material['textures'];

/** ETC1S makes half of a PNG's bytes. The least effort takes half the time of the next. */
const ETC1S = { isUASTC: false, needSupercompression: false, compressionLevel: 0, qualityLevel: 160 };
const MOST_COLORS = 256;

/** The encoder names modules of Node's, which would break a bundle for a browser. So no bundler is told its name. */
const hiddenImport = (name: string) => import(/* @vite-ignore */ /* webpackIgnore: true */ name);

const loadEncoder = once(async () => {
  if (!globalThis.process?.versions?.node) return undefined;
  const { NodeBasisEncoder }: typeof import('ktx2-encoder') = await hiddenImport('ktx2-encoder');
  // The encoder reports its every step to whatever `console.log` is when it starts, and has no setting against that.
  const { log } = console;
  let isStarting = true;
  console.log = (...said) => isStarting && log(...said);
  try {
    const encoder = new NodeBasisEncoder();
    await encoder.init();
    return encoder;
  } finally {
    isStarting = false;
    console.log = log;
  }
});

const encoded = new WeakMap<Pixels, Promise<Uint8Array>>();

/** A picture as Basis Universal, with its mipmaps, or nothing in a browser. It gives the same bytes each time. */
export async function ktx2Of(pixels: Pixels, slot: TextureSlot): Promise<Uint8Array | undefined> {
  const encoder = await loadEncoder();
  if (encoder && !encoded.has(pixels)) {
    const isColor = slot === 'color' || slot === 'night';
    const space = { isPerceptual: isColor, isSetKTX2SRGBTransferFunc: isColor, isNormalMap: slot === 'normal' };
    encoded.set(pixels, encoder.encode(pixels.data, { ...ETC1S, ...space, imageDecoder: async () => pixels }));
  }
  return encoded.get(pixels);
}

/** A PNG of half the width. Of each four pixels it keeps the one nearest to their mean, so that a palette still serves. */
export function halvedPng({ width, height, data }: Pixels): Uint8Array {
  const size = { width: width / 2, height: height / 2 };
  const kept = new Uint8Array(size.width * size.height * 4);
  const steps = [0, 4, width * 4, width * 4 + 4];
  for (let to = 0; to < kept.length; to += 4) {
    const from = (Math.floor(to / 4 / size.width) * 2 * width + ((to / 4) % size.width) * 2) * 4;
    let [nearest, least] = [0, Infinity];
    for (const step of steps) {
      let apart = 0;
      for (let at = from; at < from + 4; at++) {
        apart +=
          (4 * data[at + step] - data[at] - data[at + steps[1]] - data[at + steps[2]] - data[at + steps[3]]) ** 2;
      }
      if (apart < least) [nearest, least] = [from + step, apart];
    }
    kept.set(data.subarray(nearest, nearest + 4), to);
  }
  const words = new Uint32Array(kept.buffer);
  const colors = [...new Set(words)];
  if (colors.length > MOST_COLORS || colors.some((word) => word >>> 24 < 0xff))
    return encode({ ...size, data: kept, channels: 4 });
  const places = new Map(colors.map((word, i) => [word, i]));
  const palette = colors.map((word) => [word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff]);
  return encode({ ...size, data: Uint8Array.from(words, (word) => places.get(word) ?? 0), channels: 1, palette });
}
