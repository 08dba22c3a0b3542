import { quote } from '../../core/input/fault.ts';
import { inflated } from '../../core/input/inflate.ts';
import { damaged, InputError, placed } from '../../core/input/input-error.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import type { GeoBox } from '../common/geo-box.ts';
import { checkSwelling, MAX_PBF_BLOCK_BYTES, MAX_PBF_HEADER_BYTES } from '../common/limits.ts';
import { OsmData } from './data.ts';
import { NANO, readBlock, textOf } from './pbf-block.ts';
import { PbfMessage, zigzag } from './pbf-message.ts';
import { readBounds } from './values.ts';

// Field numbers, from the format's fileformat.proto and osmformat.proto.
const BLOB_HEADER = { type: 1, size: 3 };
const BLOB = { raw: 1, rawSize: 2, zlib: 3 };
const HEADER = { box: 1, required: 4 };
const BOX = { minlon: 1, maxlon: 2, maxlat: 3, minlat: 4 };

const LENGTH_BYTES = 4;
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];
const REWRITE = 'Write it again with: osmium cat old.osm.pbf -o new.osm.pbf';

const tooLarge = (limitBytes: number) =>
  new InputError({ cause: `A block is larger than the format's limit of ${limitBytes / 1024} kB.`, cure: REWRITE });

async function takeWhole(bytes: ByteReader, count: number, limitBytes: number): Promise<Uint8Array> {
  if (count > limitBytes) throw tooLarge(limitBytes);
  const taken = await bytes.take(count);
  if (taken.length !== count) throw damaged('The PBF data');
  return taken;
}

function unpack(blob: PbfMessage): Uint8Array {
  const [raw, packed] = [blob.bytes(BLOB.raw), blob.bytes(BLOB.zlib)];
  if (raw) return raw;
  if (!packed) throw new InputError({ cause: 'A block is packed with something other than zlib.', cure: REWRITE });
  const statedBytes = blob.number(BLOB.rawSize);
  const block = (statedBytes ?? 0) > MAX_PBF_BLOCK_BYTES ? undefined : inflated(packed, MAX_PBF_BLOCK_BYTES);
  if (!block) throw tooLarge(MAX_PBF_BLOCK_BYTES);
  if (block.length !== (statedBytes ?? block.length)) throw damaged('The PBF data');
  return block;
}

function readHeader(header: PbfMessage, data: OsmData): void {
  for (const feature of header.all(HEADER.required).map(textOf)) {
    if (KNOWN_FEATURES.includes(feature)) continue;
    const cure = feature === 'HistoricalInformation' ? 'Take one moment from it with: osmium time-filter' : REWRITE;
    throw new InputError({ cause: `The file needs the feature ${quote(feature)}, which is not read here.`, cure });
  }
  if (!header.bytes(HEADER.box)) return;
  const box = new PbfMessage(header.bytes(HEADER.box));
  const edges = Object.entries(BOX).map(([name, field]) => [name, zigzag(box.number(field) ?? 0) / NANO]);
  data.bounds = readBounds(Object.fromEntries(edges));
}

/** Reads OpenStreetMap PBF, one block at a time. */
export async function readPbf(bytes: ByteReader, cut?: GeoBox): Promise<OsmData> {
  const data = new OsmData(cut);
  let offset = 0;
  let unpackedBytes = 0;
  // The decoders throw plain errors at damaged bytes. Errors of the source itself, such as a disk's, pass as they are.
  const decoding = <T>(decode: () => T): T => {
    try {
      return decode();
    } catch (error) {
      throw error instanceof InputError ? error : damaged('The PBF data');
    }
  };
  try {
    while ((await bytes.peek(1)).length > 0) {
      const headerBytes = (await takeWhole(bytes, LENGTH_BYTES, LENGTH_BYTES)).reduce(
        (sum, byte) => sum * 256 + byte,
        0,
      );
      const headerData = await takeWhole(bytes, headerBytes, MAX_PBF_HEADER_BYTES);
      const header = decoding(() => new PbfMessage(headerData));
      const blob = await takeWhole(bytes, header.number(BLOB_HEADER.size) ?? -1, MAX_PBF_BLOCK_BYTES);
      const end = offset + LENGTH_BYTES + headerBytes + blob.length;
      decoding(() => {
        const block = unpack(new PbfMessage(blob));
        unpackedBytes += block.length;
        checkSwelling(end, unpackedBytes);
        const type = textOf(header.bytes(BLOB_HEADER.type));
        if (type === 'OSMHeader') readHeader(new PbfMessage(block), data);
        if (type === 'OSMData') readBlock(new PbfMessage(block), data);
      });
      offset = end;
    }
  } catch (error) {
    throw placed(error, `the block at byte ${offset}`);
  }
  return data;
}
