// What a page needs of a build beside its GLBs, and no other engine does: whose triangles are whose, and the paint that
// a shader draws. A file of details is deflated text, with one JSON value on each line.

import { deflateSync, inflateSync } from 'fflate';
import type { SplitManifest } from './manifest.ts';
import type { MeshPart, PaintLayer } from './mesh.ts';

export const DETAILS_VERSION = 1;
export const WORLD_DETAILS = 'world.details';
export const WHOLE_GLB = 'world.glb';
/** Paint is stored in whole millimetres. */
export const PAINT_STEPS_PER_M = 1000;

/** A run of the triangles of one mesh. Its vertices follow each other too. */
export interface PieceDetails extends Pick<MeshPart, 'owner' | 'solid' | 'buildings' | 'posts'> {
  indexCount: number;
  paint?: Omit<PaintLayer, 'uvs'> & { uvs: number[] };
}

/** For each mesh of a tile's surfaces, in the order of their nodes, its pieces. */
export type TileDetails = PieceDetails[][];

/** The first line of `world.details`. In a whole build a line for each tile follows; in a split one each has a file. */
export interface BuildHead<Marker> extends SplitManifest {
  markers: readonly Marker[];
  hasPlaces: boolean;
}

export const detailsFileOf = (tileName: string) => `${tileName}.details`;

export const packLines = (lines: readonly string[]) =>
  deflateSync(new TextEncoder().encode(lines.join('\n')), { level: 3 });

export const unpackLines = (bytes: Uint8Array) => new TextDecoder().decode(inflateSync(bytes)).split('\n');
