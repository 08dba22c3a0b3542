import { join } from 'node:path';
import type { Picture } from './page.ts';
import { ROOT } from './shots.ts';

export const DOCS_FOLDER = join(ROOT, 'docs/pictures');
const DOCS_LIMIT_BYTES = 100_000;
const DOCS_QUALITIES = [0.8, 0.65, 0.5, 0.3];

/** A PNG, or for the docs a WebP that is small enough. `draw` gives its bytes in base 64. */
export async function takePicture(
  draw: (picture: Picture) => Promise<string>,
  options: { size: string; docs?: boolean },
) {
  const [width, height] = options.size.split('x').map(Number);
  if (!(width > 0 && height > 0)) throw new Error(`The size "${options.size}" is not like 960x540.`);
  const mimeType = options.docs ? 'image/webp' : 'image/png';
  let bytes = Buffer.alloc(0);
  for (const quality of options.docs ? DOCS_QUALITIES : [1]) {
    bytes = Buffer.from(await draw({ width, height, mimeType, quality }), 'base64');
    if (bytes.length <= DOCS_LIMIT_BYTES) break;
  }
  return bytes;
}
