import { PbfReader } from 'pbf';

const VARINT = 0;
const BYTES = 2;
const NO_BYTES = new Uint8Array();

export const zigzag = (value: number) => (value % 2 === 1 ? (value + 1) / -2 : value / 2);

/** The fields of one Protocol Buffers message. No length in it can make a read run past its end. */
export class PbfMessage {
  readonly #numbers: (number | undefined)[] = [];
  readonly #bytes: (Uint8Array[] | undefined)[] = [];

  constructor(bytes: Uint8Array = NO_BYTES) {
    const reader = new PbfReader(bytes);
    while (reader.pos < reader.length) {
      const key = reader.readVarint();
      const field = key >>> 3;
      if ((key & 7) === VARINT) this.#numbers[field] = reader.readVarint(true);
      else if ((key & 7) === BYTES) {
        this.#bytes[field] ??= [];
        this.#bytes[field].push(reader.readBytes());
      } else reader.skip(key);
    }
    if (reader.pos !== reader.length) throw new RangeError('A field runs past the end of its message.');
  }

  number(field: number): number | undefined {
    return this.#numbers[field];
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#bytes[field]?.[0];
  }

  all(field: number): Uint8Array[] {
    return this.#bytes[field] ?? [];
  }

  packed(field: number): number[] {
    const values: number[] = [];
    for (const bytes of this.all(field)) {
      const reader = new PbfReader(bytes);
      while (reader.pos < reader.length) values.push(reader.readVarint());
    }
    return values;
  }

  /** A packed list in which each value is stored as a step from the one before. */
  deltas(field: number): number[] {
    const values = this.packed(field);
    for (let i = 0, sum = 0; i < values.length; i++) {
      sum += zigzag(values[i]);
      values[i] = sum;
    }
    return values;
  }
}
