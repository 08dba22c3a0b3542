import { BufferAttribute, DataTexture, FloatType, RGBAFormat } from 'three/webgpu';
import { BLANK_TABLE, inWholeRows, paintTableOf, TABLE_WIDTH } from '../roads/paint/paint-table.ts';
import type { PartInTile } from './tiles.ts';

export function tableTexture(texels: readonly number[] = BLANK_TABLE): DataTexture {
  const data = inWholeRows(texels);
  const texture = new DataTexture(data, TABLE_WIDTH, data.length / 4 / TABLE_WIDTH, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** The table for a mesh of these pieces, if any has paint, and an attribute that holds each vertex's u, v and header. */
export function paintTable(pieces: readonly PartInTile[]): { table?: DataTexture; attribute: BufferAttribute } {
  const { texels, places } = paintTableOf(pieces);
  return { table: texels && tableTexture(texels), attribute: new BufferAttribute(places, 3) };
}
