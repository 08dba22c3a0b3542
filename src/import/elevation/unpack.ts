import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { joined } from '../../core/input/bytes.ts';
import { gunzipped } from '../../core/input/gunzip.ts';
import { damaged, InputError } from '../../core/input/input-error.ts';
import { hasHgtSize } from './read-hgt.ts';
import { type ElevationSource, isSidecarOf } from './sidecars.ts';

const MB = 2 ** 20;
const MOST_BYTES = 1024 * MB;
/** A file may unpack to this size at any ratio, since a tile of open sea packs to almost nothing. */
const FREE_BYTES = 64 * MB;
const MOST_SWELLING = 50;
const RASTER_NAME = /(^|\/)[^./][^/]*\.(hgt|asc|tiff?)$/i;
const PRJ_NAME = /(^|\/)[^./][^/]*\.prj$/i;

function checkSwelling(packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= Math.min(MOST_BYTES, FREE_BYTES + MOST_SWELLING * packedBytes)) return;
  const cause = `This archive swells past the limit of ${MOST_SWELLING} times its size, or holds more than 1 GB.`;
  throw new InputError({ cause, cure: 'If it is real elevation, unpack it first.' });
}

async function fromGzip(source: ElevationSource): Promise<ElevationSource> {
  const pieces: Uint8Array[] = [];
  for await (const piece of gunzipped([source.bytes], checkSwelling)) pieces.push(piece);
  return { ...source, bytes: joined(pieces) };
}

async function fromZip(source: ElevationSource): Promise<ElevationSource> {
  const { ZipReader, Uint8ArrayReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const archive = new ZipReader(new Uint8ArrayReader(source.bytes), { useWebWorkers: false, checkSignature: true });
  const entries = (await archive.getEntries()).filter((entry): entry is FileEntry => !entry.directory);
  // The library refuses an entry that outgrows its stated size.
  const read = async (entry: FileEntry) => new Uint8Array(await entry.arrayBuffer());
  const rasters = entries.filter(({ filename }) => RASTER_NAME.test(filename));
  if (rasters.length !== 1) {
    const cause = `This archive holds ${rasters.length} elevation files, not one.`;
    throw new InputError({ cause, cure: 'Unpack it, and pass each .tif, .asc or .hgt.' });
  }
  const [raster] = rasters;
  // Some archives name their one .prj for the whole set.
  const own = entries.filter(({ filename }) => isSidecarOf(raster.filename, filename));
  const beside = [...new Set([...own, ...entries.filter(({ filename }) => PRJ_NAME.test(filename)).slice(0, 1)])];
  checkSwelling(
    source.bytes.length,
    [raster, ...beside].reduce((sum, entry) => sum + entry.uncompressedSize, 0),
  );
  const sidecars = await Promise.all(beside.map(async (entry) => ({ name: entry.filename, bytes: await read(entry) })));
  const name = `${source.name}/${raster.filename}`;
  return { ...source, name, bytes: await read(raster), sidecars: [...sidecars, ...(source.sidecars ?? [])] };
}

/** The file inside a .gz or a .zip; any other as it is. */
export async function unpacked(source: ElevationSource): Promise<ElevationSource> {
  const { name, bytes } = source;
  try {
    if (hasHgtSize(bytes)) return source;
    if (bytes[0] === 0x50 && bytes[1] === 0x4b) return await fromZip(source);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? await fromGzip(source) : source;
  } catch (error) {
    throw new InputError((error instanceof InputError ? error : damaged('This archive')).faults, name);
  }
}
