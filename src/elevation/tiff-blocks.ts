import type { GeoTIFFImage, Pool } from 'geotiff';
import { inflated } from '../document/inflate.ts';

type Layout = ConstructorParameters<typeof import('geotiff').BaseDecoder>[0];

const DEFLATE = [8, 32946];
const MOST_BLOCK_BYTES = 2 ** 30;
/** Programs pad their blocks, and a codec at its worst makes one larger. */
const SLACK = { times: 2, bytes: 16_384 };

/** The library unpacks a tile or strip however far it swells. Given as its `pool`, these stop at the block's own size. */
export async function boundedDecoders(image: GeoTIFFImage): Promise<Pool> {
  const { BaseDecoder, getDecoder } = await import('geotiff');
  const [columns, rows] = [image.getTileWidth(), image.getTileHeight()];
  const blockBytes = columns * rows * image.getBytesPerPixel();
  if (!(blockBytes <= MOST_BLOCK_BYTES))
    throw new Error(`a block of ${columns} by ${rows} is beyond the limit of 1 GB`);
  const mostBytes = SLACK.times * blockBytes + SLACK.bytes;
  const swollen = () => new Error(`a block swells past its ${columns} by ${rows} heights`);

  class BoundedInflate extends BaseDecoder {
    override decodeBlock(packed: ArrayBufferLike) {
      const bytes = inflated(new Uint8Array(packed), mostBytes);
      if (!bytes) throw swollen();
      return bytes.slice().buffer;
    }
  }

  const bindParameters = (compression: number, parameters: Layout) => ({
    async decode(packed: ArrayBufferLike) {
      if (DEFLATE.includes(compression)) return new BoundedInflate(parameters).decode(packed);
      if (packed.byteLength > mostBytes) throw swollen();
      return (await getDecoder(compression, parameters)).decode(packed);
    },
  });
  return { bindParameters } as unknown as Pool;
}
