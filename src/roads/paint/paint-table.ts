import type { Marking, MeshPart, PaintLayer } from '../../world/built/mesh.ts';
import { signedArea } from './drape-clip.ts';
import { hasArea, paintBounds } from './drape-paint.ts';

/*
 * The markings of one mesh, as a float texture that the road material reads. Paint space is cut into bands along v, so
 * that a pixel tests only the markings near it. Each line below is one texel:
 *
 *   header   v of the first band, number of bands, v where tyre tracks begin, v where they end
 *   bands    first entry, number of entries                 (straight after their header)
 *   entry    middle u, half width, first outline texel, kind
 *   outline  u, v of two corners                            (two texels, turning from u toward v)
 */

export const TABLE_WIDTH = 1024;
export const BAND_M = 4;
/** A band also lists what lies this near, so that a far pixel, which is long, sees all that it covers. */
export const BAND_MARGIN_M = 2;
export const ENTRY_KINDS: Record<Marking['color'] | 'lane', number> = { white: 0, yellow: 1, red: 2, lane: 3 };
const LANE_HALF_WIDTH_M = 1.6;
/** The table begins with a header that has no bands, for parts with no paint. */
export const BLANK_TABLE: readonly number[] = [0, 0, 0, 0];

export function inWholeRows(texels: readonly number[]): Float32Array {
  const data = new Float32Array(Math.ceil(texels.length / 4 / TABLE_WIDTH) * TABLE_WIDTH * 4);
  data.set(texels);
  return data;
}

/** The table for a mesh of these pieces, if any has paint, and the u, v and header of each of its vertices. */
export function paintTableOf(pieces: readonly { part: MeshPart; vertices: Uint32Array }[]) {
  const texels = [...BLANK_TABLE];
  const places = new Float32Array(3 * pieces.reduce((sum, { vertices }) => sum + vertices.length, 0));
  let first = 0;
  for (const { part, vertices } of pieces) {
    const { paint } = part;
    if (paint) {
      const uvs = Array.from(vertices).flatMap((vertex) => [paint.uvs[vertex * 2], paint.uvs[vertex * 2 + 1]]);
      const header = writeLayer(texels, paint, uvs);
      for (let i = 0; i < vertices.length; i++) {
        places[(first + i) * 3] = uvs[i * 2];
        places[(first + i) * 3 + 1] = uvs[i * 2 + 1];
        places[(first + i) * 3 + 2] = header;
      }
    }
    first += vertices.length;
  }
  return { texels: texels.length > BLANK_TABLE.length ? texels : undefined, places };
}

/** Appends what a piece with these `uvs` needs of its part's paint. Returns the place of its header. */
function writeLayer(texels: number[], paint: PaintLayer, uvs: number[]): number {
  const [, fromV, , toV] = paintBounds(uvs);
  const lanes = (paint.laneOffsetsM ?? []).flatMap((offsetM) => [offsetM, LANE_HALF_WIDTH_M, 0, ENTRY_KINDS.lane]);
  const bands = Array.from({ length: Math.floor((toV - fromV) / BAND_M) + 1 }, () => [...lanes]);
  for (const marking of paint.markings.filter(hasArea)) {
    const [minU, minV, maxU, maxV] = paintBounds(marking.corners);
    const first = Math.max(0, Math.floor((minV - BAND_MARGIN_M - fromV) / BAND_M));
    const last = Math.min(bands.length - 1, Math.floor((maxV + BAND_MARGIN_M - fromV) / BAND_M));
    if (first > last) continue;
    const entry = [(minU + maxU) / 2, (maxU - minU) / 2, texels.length / 4, ENTRY_KINDS[marking.color]];
    for (let band = first; band <= last; band++) bands[band].push(...entry);
    texels.push(...fourCorners(marking.corners));
  }
  const header = texels.length / 4;
  const [, partFromV, , partToV] = paintBounds(paint.uvs);
  texels.push(fromV, bands.length, ...(paint.wholeV ?? [partFromV, partToV]));
  let entry = header + 1 + bands.length;
  for (const entries of bands) {
    texels.push(entry, entries.length / 4, 0, 0);
    entry += entries.length / 4;
  }
  for (const entries of bands) for (const value of entries) texels.push(value);
  return header;
}

/** A triangle repeats its last corner. */
function fourCorners(corners: number[]): number[] {
  const last = corners.length / 2 - 1;
  const order = signedArea(corners) > 0 ? [0, 1, 2, last] : [last, 2, 1, 0];
  return order.flatMap((corner) => [corners[corner * 2], corners[corner * 2 + 1]]);
}

/** Leaves out the paint that a table draws. Paint that was not made from markings, such as a ribbon, stays. */
export function withoutDrapedPaint(parts: readonly MeshPart[]): MeshPart[] {
  const ownerOf = ({ owner }: MeshPart) => `${owner.kind} ${owner.id}`;
  const painted = new Set(parts.filter(({ paint }) => paint?.markings.length).map(ownerOf));
  return parts.filter(
    (part) => !(part.surface === 'paint' && part.material.startsWith('paint-') && painted.has(ownerOf(part))),
  );
}
