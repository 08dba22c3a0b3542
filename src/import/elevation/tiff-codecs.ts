import type { GeoTIFFImage } from 'geotiff';
import { inflated } from '../../core/input/inflate.ts';
import { InputError } from '../../core/input/input-error.ts';

/** One tile or strip, unpacked. LERC keeps its voids apart from its samples, as a 0 for each pixel. */
interface TiffBlock {
  bytes: Uint8Array;
  isValid?: Uint8Array | null;
}

interface Lerc {
  decode(packed: ArrayBufferLike, options: object): { pixels: ArrayBufferView[]; mask?: Uint8Array | null };
}

const COMPRESSION = {
  none: 1,
  lzw: 5,
  jpeg: 7,
  deflate: 8,
  packBits: 32773,
  oldDeflate: 32946,
  lerc: 34887,
  zstd: 50000,
};
/** The second codec that packs a LERC block, by the second of LERC's parameters. */
const AFTER_LERC = [COMPRESSION.none, COMPRESSION.deflate, COMPRESSION.zstd];
const UNREAD_COMPRESSIONS: Record<number, string> = {
  2: 'CCITT RLE',
  3: 'CCITT Fax 3',
  4: 'CCITT Fax 4',
  6: 'old-style JPEG',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50001: 'WEBP',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};
const MOST_BLOCK_BYTES = 2 ** 30;
/** A block may be this much too large, since programs pad their blocks, and a codec at its worst makes one larger. */
const SLACK = { times: 2, bytes: 16_384 };

/** The refusal of a file that is valid, but in a form that is not read here. */
export const notReadHere = (what: string) =>
  new InputError({
    cause: `This GeoTIFF uses ${what}, which is not read here.`,
    cure: 'Rewrite it with: gdal_translate -ot Float32 -co COMPRESS=DEFLATE old.tif new.tif',
  });

/** Unpacks the blocks of an image, and stops at one that swells past its own size. Predictors are left to the caller. */
export async function unpackerOf(image: GeoTIFFImage): Promise<(packed: Uint8Array) => Promise<TiffBlock>> {
  const tags = image.fileDirectory;
  const compression: number = tags.getValue('Compression') ?? COMPRESSION.none;
  if (!Object.values(COMPRESSION).includes(compression)) {
    throw notReadHere(`the compression ${UNREAD_COMPRESSIONS[compression] ?? `number ${compression}`}`);
  }
  if (compression === COMPRESSION.jpeg && image.getBitsPerSample() !== 8) throw notReadHere('JPEG of 12 bits');
  const [columns, rows] = [image.getTileWidth(), image.getTileHeight()];
  const blockBytes = columns * rows * image.getBytesPerPixel();
  if (!(blockBytes <= MOST_BLOCK_BYTES)) throw notReadHere(`blocks of ${columns} by ${rows}, beyond the limit of 1 GB`);
  const mostBytes = SLACK.times * blockBytes + SLACK.bytes;
  const { getDecoder } = await import('geotiff');
  const parameters = { JPEGTables: await tags.loadValue('JPEGTables') } as unknown as Parameters<typeof getDecoder>[1];

  async function unpack(method: number, packed: Uint8Array): Promise<Uint8Array> {
    let bytes: Uint8Array | undefined;
    if (method === COMPRESSION.deflate || method === COMPRESSION.oldDeflate) bytes = inflated(packed, mostBytes);
    else if (packed.length <= mostBytes) {
      // The decoders take a buffer of their own, and a Node Buffer's `slice` would not copy.
      bytes = new Uint8Array(await (await getDecoder(method, parameters)).decodeBlock(new Uint8Array(packed).buffer));
    }
    if (bytes) return bytes;
    throw new Error(`a block swells past its ${columns} by ${rows} heights`);
  }

  if (compression !== COMPRESSION.lerc) return async (packed) => ({ bytes: await unpack(compression, packed) });
  // The GeoTIFF library drops LERC's mask, which would turn every void into 0.
  // @ts-expect-error It ships no declarations.
  const lerc = (await import('lerc')).default as Lerc;
  const [, after = 0] = (await tags.loadValue('LercParameters')) ?? [];
  return async (packed) => {
    const { buffer } = new Uint8Array(await unpack(AFTER_LERC[after], packed));
    const {
      pixels: [samples],
      mask,
    } = lerc.decode(buffer, { returnPixelInterleavedDims: true });
    return { bytes: new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength), isValid: mask };
  };
}
