import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { MaterialTexture } from './material.ts';

const FORMATS = [
  { mimeType: 'image/png', start: [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a], end: [0x49, 0x45, 0x4e, 0x44] },
  { mimeType: 'image/jpeg', start: [0xff, 0xd8, 0xff], end: [0xff, 0xd9] },
] as const;

const holdsAt = (bytes: Uint8Array, mark: readonly number[], at: number) => mark.every((b, i) => bytes[at + i] === b);

/** The user's picture, passed on undecoded. `place` is the key that names it. */
export function fileTexture(file: string, files: WorldFiles, place: string): MaterialTexture {
  const refusal = (cause: string, cure: string) =>
    new InputError({ place, cause: `The picture ${JSON.stringify(file)} ${cause}`, cure });
  const bytes = files.get(file);
  if (!bytes) throw refusal('was not loaded.', 'Put it beside the world file, or pass its bytes in `files`.');
  const format = FORMATS.find(({ start }) => holdsAt(bytes, start, 0));
  if (!format) throw refusal('is neither a PNG nor a JPEG.', 'Save it in one of those formats: glTF takes no other.');
  if (bytes.findLastIndex((byte, at) => byte === format.end[0] && holdsAt(bytes, format.end, at)) < 0) {
    throw refusal('is cut short.', 'Copy or save it again.');
  }
  return { key: `file-${file}`, mimeType: format.mimeType, bytes: () => bytes };
}
