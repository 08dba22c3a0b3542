// Deals triangles and props out to the tiles of an export. Each goes to the cell that holds its middle, and cells are then
// merged upwards, as in a quadtree, for as long as they hold little.

import { groupBy } from '../../core/collections/group-by.ts';
import { type Box, EVERYWHERE, owns } from '../../core/geometry/loops.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import { EXACT_TILE_M } from './corner-rounding.ts';
import { splitByTile, type Tile, type TriangleSet, tileKeyAt, tileOf } from './tiles.ts';

const CELL_M = 256;
/** Cells are merged up to this many triangles, where most meshes still have indices of 16 bits. */
const MOST_TRIANGLES = 60_000;
/** A prop's copy is cheap to store, but all the copies in a tile are drawn together. */
const TRIANGLES_A_PROP = 20;
/** Open ground has its corners on a lattice, which float32 holds exactly in far larger tiles. */
const LATTICE = { stepsPerM: 64, tileM: 16_384 };

/** It is named after the 128 m at its north-west corner. */
export interface SizedTile extends Tile {
  sizeM: number;
}

export interface TileContents {
  tile: SizedTile;
  /** At most one of each part, in the order of the parts. */
  pieces: TriangleSet<MeshPart>[];
  props: PropBatch[];
}

export interface ToDeal {
  parts: readonly MeshPart[];
  props: readonly PropBatch[];
}

/** A region of a split build. What it is given to deal goes to its nearest cell, even from beyond its border. */
export interface DealtRegion {
  box: Box;
  /** Of these it takes only what has its middle in the box. */
  shared: readonly MeshPart[];
}

/** Cells that make one tile. */
interface Merged {
  tile: SizedTile;
  cells: number[];
  weight: number;
  mostM: number;
}

function sizedTile(key: number, sizeM: number): SizedTile {
  const { x, z } = tileOf(key, sizeM);
  return { name: tileOf(tileKeyAt(x - sizeM / 2, z - sizeM / 2)).name, x, z, sizeM };
}

export const squareOf = ({ x, z, sizeM }: SizedTile): Box => ({
  minX: x - sizeM / 2,
  minZ: z - sizeM / 2,
  maxX: x + sizeM / 2,
  maxZ: z + sizeM / 2,
});

export const inTileOrder = (a: Tile, b: Tile) => a.x - b.x || a.z - b.z;

function isOnLattice({ mesh: { positions }, indices }: TriangleSet): boolean {
  const isWhole = (at: number) => Number.isInteger(positions[at] * LATTICE.stepsPerM);
  return indices.every((corner) => isWhole(corner * 3) && isWhole(corner * 3 + 2));
}

/** A square is one tile if all that it holds may be. Something that is alone in its square keeps its smaller tile. */
function merged(cells: Merged[], within: Box): Merged[] {
  const finished: Merged[] = [];
  let squares = cells.map((cell) => ({ at: cell.tile, open: cell as Merged | undefined }));
  for (let sizeM = 2 * CELL_M; sizeM <= LATTICE.tileM; sizeM *= 2) {
    squares = Array.from(
      groupBy(squares, ({ at }) => tileKeyAt(at.x, at.z, sizeM)),
      ([key, quarters]) => {
        const tile = sizedTile(key, sizeM);
        const open = quarters.flatMap((quarter) => quarter.open ?? []);
        const weight = open.reduce((sum, own) => sum + own.weight, 0);
        const mostM = Math.min(...open.map((own) => own.mostM));
        const { minX, minZ, maxX, maxZ } = squareOf(tile);
        const fits = minX >= within.minX && minZ >= within.minZ && maxX <= within.maxX && maxZ <= within.maxZ;
        if (open.length === quarters.length && weight <= MOST_TRIANGLES && sizeM <= mostM && fits) {
          const all = { tile, cells: open.flatMap((own) => own.cells), weight, mostM };
          return { at: tile, open: open.length > 1 ? all : open[0] };
        }
        finished.push(...open);
        return { at: tile, open: undefined };
      },
    );
  }
  return finished.concat(squares.flatMap(({ open }) => open ?? []));
}

function joinedPieces(pieces: readonly TriangleSet<MeshPart>[]): TriangleSet<MeshPart> {
  if (pieces.length === 1) return pieces[0];
  const { mesh } = pieces[0];
  const count = pieces.reduce((sum, { indices }) => sum + indices.length, 0);
  if (count === mesh.indices.length) return { mesh, indices: mesh.indices };
  const indices = new Uint32Array(count);
  let at = 0;
  for (const piece of pieces) {
    indices.set(piece.indices, at);
    at += piece.indices.length;
  }
  return { mesh, indices };
}

/** The tiles that hold anything, from west to east. */
export function dealToTiles({ parts, props }: ToDeal, region?: DealtRegion): TileContents[] {
  const { box = EVERYWHERE, shared = [] } = region ?? {};
  const cells = new Map<number, Merged>();
  const weigh = (x: number, z: number, weight: number) => {
    const key = tileKeyAt(clamp(x, box.minX, box.maxX - 1), clamp(z, box.minZ, box.maxZ - 1), CELL_M);
    let cell = cells.get(key);
    if (!cell) {
      cell = { tile: sizedTile(key, CELL_M), cells: [key], weight: 0, mostM: LATTICE.tileM };
      cells.set(key, cell);
    }
    cell.weight += weight;
    return cell;
  };
  // All the parts of one building go to the cell of its first corner.
  const homes = new Map<string, number>();
  const wholeBuilding = (mesh: MeshPart) => {
    const { owner, positions, indices } = mesh;
    homes.set(
      owner.id,
      homes.get(owner.id) ?? tileKeyAt(positions[3 * indices[0]], positions[3 * indices[0] + 2], CELL_M),
    );
    return new Map([[homes.get(owner.id) as number, { mesh, indices }]]);
  };
  const cut = [...shared, ...parts].map((part, i) => {
    const pieces: { cell: Merged; piece: TriangleSet<MeshPart> }[] = [];
    for (const [key, piece] of part.isOneBuilding ? wholeBuilding(part) : splitByTile(part, CELL_M)) {
      const middle = tileOf(key, CELL_M);
      if (i < shared.length && !owns(box, middle)) continue;
      const cell = weigh(middle.x, middle.z, piece.indices.length / 3);
      if (cell.mostM > EXACT_TILE_M && !isOnLattice(piece)) cell.mostM = EXACT_TILE_M;
      pieces.push({ cell, piece });
    }
    return pieces;
  });
  const cellsOfProps = props.map(({ instances }) => instances.map(({ at }) => weigh(at[0], at[2], TRIANGLES_A_PROP)));
  for (const own of cellsOfProps) for (const cell of own) cell.mostM = EXACT_TILE_M;

  const contentsOf = new Map<Merged | undefined, TileContents>();
  const tiles = merged([...cells.values()], box).map(({ tile, cells: keys }) => {
    const contents: TileContents = { tile, pieces: [], props: [] };
    for (const key of keys) contentsOf.set(cells.get(key), contents);
    return contents;
  });
  for (const pieces of cut) {
    for (const [contents, own] of groupBy(pieces, ({ cell }) => contentsOf.get(cell))) {
      contents?.pieces.push(joinedPieces(own.map(({ piece }) => piece)));
    }
  }
  for (const [i, batch] of props.entries()) {
    for (const [contents, own] of groupBy([...batch.instances.keys()], (k) => contentsOf.get(cellsOfProps[i][k]))) {
      contents?.props.push({ ...batch, instances: own.map((k) => batch.instances[k]) });
    }
  }
  return tiles.sort((a, b) => inTileOrder(a.tile, b.tile));
}
