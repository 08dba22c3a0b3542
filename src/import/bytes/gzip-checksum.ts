import { joined } from '../../document/bytes.ts';

const POLYNOMIAL = 0xedb88320;
/** The CRC-32, then the length. */
const TRAILER_BYTES = 8;

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ POLYNOMIAL : crc >>> 1;
  return crc;
});

/** The inflater does not check gzip's CRC-32, and a flipped bit may well give another valid coordinate. */
export class GzipChecksum {
  #crc = ~0;
  #trailer: Uint8Array = new Uint8Array();

  addPacked(bytes: Uint8Array): void {
    this.#trailer = joined([this.#trailer, bytes.subarray(-TRAILER_BYTES)]).subarray(-TRAILER_BYTES);
  }

  addUnpacked(bytes: Uint8Array): void {
    let crc = this.#crc;
    for (let i = 0; i < bytes.length; i++) crc = TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
    this.#crc = crc;
  }

  matches(): boolean {
    const [a, b, c, d] = this.#trailer;
    return (a | (b << 8) | (c << 16) | (d << 24)) === ~this.#crc;
  }
}
