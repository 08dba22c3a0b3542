import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import { renderAsync } from '@resvg/resvg-js';
import { GENERATOR } from '../../world/document/generator.ts';
import type { SealFormat } from './seal.ts';

/** The signature and the header chunk. */
const PNG_HEAD_BYTES = 33;
const SERIF_FACES = ['Serif', 'Serif-Bold', 'Serif-Italic', 'Sans'];

function textChunk(keyword: string, text: string): Buffer {
  const type = 'tEXt';
  const body = Buffer.from(`${type}${keyword}\0${text}`, 'latin1');
  const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  chunk.writeUInt32BE(body.length - type.length);
  chunk.writeUInt32BE(crc32(body), chunk.length - 4);
  return chunk;
}

export const PNG_SEAL: SealFormat = {
  offsetIn: () => PNG_HEAD_BYTES,
  carrier: (seal) => textChunk('Seal', seal).toString('latin1'),
  isText: false,
};

/**
 * A map as a PNG, in pieces. It is drawn on another thread, in a font of our own so that every machine agrees.
 * Maps must use `fill-opacity` and `stroke-opacity`: resvg aborts on plain `opacity` far outside the picture.
 */
export async function mapPng(svg: string): Promise<Uint8Array[]> {
  const faces = svg.includes('DejaVu Serif') ? SERIF_FACES : ['Sans'];
  const { resolve } = createRequire(import.meta.url);
  const fontFiles = faces.map((face) => resolve(`dejavu-fonts-ttf/ttf/DejaVu${face}.ttf`));
  const picture = await renderAsync(svg, { font: { loadSystemFonts: false, fontFiles }, logLevel: 'off' });
  const png = picture.asPng();
  return [png.subarray(0, PNG_HEAD_BYTES), textChunk('Software', GENERATOR), png.subarray(PNG_HEAD_BYTES)];
}
