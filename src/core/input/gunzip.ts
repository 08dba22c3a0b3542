import { slices } from './bytes.ts';
import { damaged } from './input-error.ts';

/** Deflate swells by at most 1,032 times, so one step yields at most 17 MB. */
const STEP_BYTES = 16_384;

/** Throws if what has been unpacked so far is too much for what has been read. */
type SwellingCheck = (packedBytes: number, unpackedBytes: number) => void;

/** Unpacks gzip as it streams in. A wrong checksum is refused, and `checkSwelling` is asked after every piece. */
export async function* gunzipped(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  checkSwelling: SwellingCheck,
): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let [packedBytes, unpackedBytes] = [0, 0];
  let sourceError: unknown;
  // A failed write is ignored here, since the next read fails with the same error.
  const goesOn = (writing: Promise<void>) =>
    writing.then(
      () => true,
      () => false,
    );
  async function feed(): Promise<void> {
    for await (const chunk of chunks) {
      for (const step of slices(chunk, STEP_BYTES)) {
        packedBytes += step.length;
        if (!(await goesOn(writer.write(step as BufferSource)))) return;
      }
    }
    await goesOn(writer.close());
  }
  feed().catch((error) => {
    sourceError = error;
    return goesOn(writer.abort(error));
  });
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(() => {
        throw sourceError ?? damaged('The gzip data');
      });
      if (done) return;
      unpackedBytes += value.length;
      checkSwelling(packedBytes, unpackedBytes);
      yield value;
    }
  } finally {
    await goesOn(reader.cancel());
  }
}
