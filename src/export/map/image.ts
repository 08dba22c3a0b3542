import { encode } from 'fast-png';
import { type Attributes, tag } from '../../core/input/xml.ts';
import type { MapView } from './view.ts';

/** Toward the light, which by the custom of maps is in the north-west. */
const LIGHT = [-0.5, Math.SQRT1_2, -0.5];

/** How much more light a face with this unit normal gets than level ground does: about -1 to 0.3. */
export const lightOn = (x: number, y: number, z: number) => x * LIGHT[0] + (y - 1) * LIGHT[1] + z * LIGHT[2];

const BASE64_RUN = 0x6000;

function base64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += BASE64_RUN) {
    text += btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BASE64_RUN)));
  }
  return text;
}

/** The red, green and blue bytes of the pixels of `raster`, stretched over `shown`. */
export function imageOf(
  colors: Uint8Array | Uint8ClampedArray,
  raster: MapView,
  shown: MapView,
  look: Attributes,
): string {
  const png = encode(
    { width: raster.widthPx, height: raster.heightPx, data: colors, channels: 3 },
    { zlib: { level: 1 } },
  );
  const size = { width: shown.widthPx, height: shown.heightPx, preserveAspectRatio: 'none' };
  return tag('image', { ...look, ...size, href: `data:image/png;base64,${base64(png)}` });
}
