import { Gunzip, Unzip, UnzipInflate } from 'fflate';
import { joined } from '../document/bytes.ts';
import { decodeText } from '../document/decode-text.ts';
import { feed } from '../document/inflate.ts';
import { InputError } from '../document/input-error.ts';
import type { ElevationSource } from './open-raster.ts';
import { hasHgtSize } from './read-hgt.ts';

const MB = 2 ** 20;
const MOST_BYTES = 1024 * MB;
/** A tile of open sea packs to almost nothing, so one of the usual sizes may swell as it likes. */
const FREE_BYTES = 64 * MB;
const MOST_SWELLING = 50;
const RASTER_NAME = /(^|\/)[^./][^/]*\.(hgt|asc|tiff?)$/i;
const PRJ_NAME = /(^|\/)[^./][^/]*\.prj$/i;

/** Collects what comes out of an archive. The sizes that one declares are not trusted. */
class Unpacking {
  readonly #pieces = new Map<string, Uint8Array[]>();
  #bytes = 0;

  keep(name: string, piece: Uint8Array): void {
    if (!this.#pieces.has(name)) this.#pieces.set(name, []);
    this.#pieces.get(name)?.push(piece);
    this.#bytes += piece.length;
  }

  run(stream: Gunzip | Unzip, { name, bytes }: ElevationSource): [name: string, bytes: Uint8Array][] {
    const isPastLimit = (fedBytes: number) => this.#bytes > Math.min(MOST_BYTES, FREE_BYTES + MOST_SWELLING * fedBytes);
    if (feed(stream, bytes, isPastLimit)) return [...this.#pieces].map(([inner, pieces]) => [inner, joined(pieces)]);
    const cause = `This archive swells past the limit of ${MOST_SWELLING} times its size, or holds more than 1 GB.`;
    throw new InputError({ cause, cure: 'If it is real elevation, unpack it first.' }, name);
  }
}

function gunzipped(source: ElevationSource): ElevationSource {
  const unpacking = new Unpacking();
  const [[, bytes]] = unpacking.run(new Gunzip((piece) => unpacking.keep('', piece)), source);
  return { ...source, bytes };
}

function unzipped(source: ElevationSource): ElevationSource {
  const unpacking = new Unpacking();
  const stream = new Unzip((file) => {
    if (!RASTER_NAME.test(file.name) && !PRJ_NAME.test(file.name)) return;
    file.ondata = (error, piece) => {
      if (error) throw error;
      unpacking.keep(file.name, piece);
    };
    file.start();
  });
  stream.register(UnzipInflate);
  const files = unpacking.run(stream, source);
  const rasters = files.filter(([name]) => RASTER_NAME.test(name));
  if (rasters.length !== 1) {
    const cause = `This archive holds ${rasters.length} elevation files, not one.`;
    throw new InputError({ cause, cure: 'Unpack it, and pass each .tif, .asc or .hgt.' }, source.name);
  }
  const [[name, bytes]] = rasters;
  const prj = files.find(([inner]) => PRJ_NAME.test(inner));
  return { name: `${source.name}/${name}`, bytes, prj: prj ? decodeText(prj[1]) : source.prj };
}

/** The file inside a .gz or a .zip; any other as it is. */
export function unpacked(source: ElevationSource): ElevationSource {
  const { name, bytes } = source;
  try {
    if (hasHgtSize(bytes)) return source;
    if (bytes[0] === 0x50 && bytes[1] === 0x4b) return unzipped(source);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipped(source) : source;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError({ cause: 'This archive is truncated or damaged.', cure: 'Get it again, or unpack it.' }, name);
  }
}
