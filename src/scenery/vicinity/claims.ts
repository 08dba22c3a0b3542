import { allCorners, type Box, boxesMeet, boxOf, clippedToConvex } from '../../core/geometry/loops.ts';
import { areaOf, type Loop, type Region } from '../../core/geometry/polygons.ts';

const CELL_M = 32;
/** A claim over more cells than this is looked at by every question instead. */
const MOST_CELLS = 256;
const NOTHING_M2 = 0.01;
/** Cell keys are exact within 2^19 cells of the origin. */
const KEYS_A_COLUMN = 2 ** 20;

export const cellKey = (column: number, row: number) => column * KEYS_A_COLUMN + row;

interface Claim {
  region: Region;
  box: Box;
}

/** The land that is taken so far. */
export class Claims {
  readonly #cells = new Map<number, Claim[]>();
  readonly #large: Claim[] = [];

  add(region: Region): void {
    const claim = { region, box: boxOf(allCorners(region)) };
    const keys = keysOf(claim.box);
    if (!keys) this.#large.push(claim);
    for (const key of keys ?? []) {
      const cell = this.#cells.get(key);
      if (cell) cell.push(claim);
      else this.#cells.set(key, [claim]);
    }
  }

  /** The claims that reach into a convex, counter-clockwise loop. */
  within(convex: Loop): Region[] {
    const box = boxOf(convex);
    const near = new Set<Claim>();
    for (const cell of [this.#large, ...(keysOf(box)?.map((key) => this.#cells.get(key)) ?? this.#cells.values())]) {
      for (const claim of cell ?? []) if (boxesMeet(claim.box, box)) near.add(claim);
    }
    return [...near]
      .map(({ region }) => region)
      .filter((region) => areaOf(region.map((loop) => clippedToConvex(loop, convex))) > NOTHING_M2);
  }

  isFree(convex: Loop): boolean {
    return this.within(convex).length === 0;
  }
}

function keysOf({ minX, minZ, maxX, maxZ }: Box): number[] | undefined {
  const [west, north, east, south] = [minX, minZ, maxX, maxZ].map((metres) => Math.floor(metres / CELL_M));
  if ((east - west + 1) * (south - north + 1) > MOST_CELLS) return undefined;
  const keys: number[] = [];
  for (let column = west; column <= east; column++) {
    for (let row = north; row <= south; row++) keys.push(cellKey(column, row));
  }
  return keys;
}
