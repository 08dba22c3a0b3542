import { joined, slices } from '../../core/input/bytes.ts';
import { InputError } from '../../core/input/input-error.ts';

export type Chunks = AsyncIterable<Uint8Array>;

const CHUNK_BYTES = 64 * 1024;

/** Cuts any source into small chunks, so that limits are checked often. */
export async function* chunksOf(source: Uint8Array | Chunks, onProgress?: (bytesRead: number) => void): Chunks {
  let bytesRead = 0;
  for await (const piece of source instanceof Uint8Array ? [source] : source) {
    for (const chunk of slices(piece, CHUNK_BYTES)) {
      yield chunk;
      bytesRead += chunk.length;
      onProgress?.(bytesRead);
    }
  }
}

/** A stream of bytes that can be looked into before it is read. */
export class ByteReader implements Chunks {
  readonly #source: AsyncIterator<Uint8Array>;
  #held: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.#source = chunks[Symbol.asyncIterator]();
  }

  /** The next `count` bytes, or fewer at the end. */
  async peek(count: number): Promise<Uint8Array> {
    const pieces = this.#held.length > 0 ? [this.#held] : [];
    for (let length = this.#held.length; length < count; ) {
      const { done, value } = await this.#source.next();
      if (done) break;
      pieces.push(value);
      length += value.length;
    }
    this.#held = joined(pieces);
    return this.#held.subarray(0, count);
  }

  async take(count: number): Promise<Uint8Array> {
    const bytes = await this.peek(count);
    this.#held = this.#held.subarray(bytes.length);
    return bytes;
  }

  async takeAll(limitBytes: number): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of this) {
      pieces.push(chunk);
      length += chunk.length;
      if (length <= limitBytes) continue;
      throw new InputError({
        cause: `The file holds more than ${limitBytes / 1e6} MB of text, which is the limit for its format.`,
        cure: 'Export a smaller piece. OpenStreetMap XML and PBF may be of any size.',
      });
    }
    return joined(pieces);
  }

  /** Lets go of the source, as after a refusal halfway through a file. */
  async close(): Promise<void> {
    await this.#source.return?.();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    while ((await this.peek(1)).length > 0) yield await this.take(this.#held.length);
  }
}
