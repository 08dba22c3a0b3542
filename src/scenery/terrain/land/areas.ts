import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { areaOf, counterClockwise, type Loop } from '../../../core/geometry/polygons.ts';
import { closed, Outlines, type Segment, segmentsOf } from '../../../core/geometry/segments.ts';
import type { Area, GroundCover } from '../../../world/document/schema/land-use.ts';

/** One of the world's areas, ready for questions. */
export interface IndexedArea {
  area: Area;
  outline: Loop;
  segments: Segment[];
  outlines: Outlines;
  areaM2: number;
  box: Box;
}

export function indexedArea(area: Area): IndexedArea {
  const loopOf = (corners: Area['outline']) => counterClockwise(corners.map(([x, z]) => ({ x, z })));
  const loops = [loopOf(area.outline), ...(area.holes ?? []).map((hole) => loopOf(hole).toReversed())];
  const segments = loops.flatMap((loop) => segmentsOf(closed(loop)));
  const [outline] = loops;
  return { area, outline, segments, outlines: new Outlines(segments), areaM2: areaOf(loops), box: boxOf(outline) };
}

/** The smaller area wins where two overlap. */
export const smallestFirst = (areas: readonly IndexedArea[]) => areas.toSorted((a, b) => a.areaM2 - b.areaM2);

/** An area as it concerns one square of the plan. */
export interface AreaNear<T> {
  item: T;
  /** Those of its outline that pass near the square. With none, the square lies wholly inside it. */
  segments: Segment[];
  outlines: Outlines;
}

const SQUARE_M = 48;
const ROW_STRIDE = 2 ** 20;

/** Finds the areas at a place, and their outlines within `reachM` of it. Each square is looked up only once. */
export class AreaIndex<T> {
  readonly #entries: BoxIndex<{ item: T; indexed: IndexedArea }>;
  readonly #reachM: number;
  readonly #squares = new Map<number, AreaNear<T>[]>();

  constructor(entries: { item: T; indexed: IndexedArea }[], reachM: number) {
    this.#entries = new BoxIndex(entries, ({ indexed }) => indexed.box);
    this.#reachM = reachM;
  }

  near(x: number, z: number): readonly AreaNear<T>[] {
    const column = Math.floor(x / SQUARE_M);
    const row = Math.floor(z / SQUARE_M);
    let found = this.#squares.get(row * ROW_STRIDE + column);
    if (!found) {
      found = this.#lookUp((column + 0.5) * SQUARE_M, (row + 0.5) * SQUARE_M);
      this.#squares.set(row * ROW_STRIDE + column, found);
    }
    return found;
  }

  /** The first area that holds the place. */
  at(x: number, z: number): AreaNear<T> | undefined {
    for (const near of this.near(x, z)) if (holds(near, x, z)) return near;
    return undefined;
  }

  #lookUp(x: number, z: number): AreaNear<T>[] {
    const radiusM = SQUARE_M / 2 + this.#reachM;
    return this.#entries
      .near(x, z, radiusM)
      .map(({ item, indexed: { outlines } }) => ({ item, outlines, segments: outlines.near(x, z, radiusM) }))
      .filter(({ segments, outlines }) => segments.length > 0 || outlines.windingAt(x, z) > 0);
  }
}

export const holds = ({ segments, outlines }: AreaNear<unknown>, x: number, z: number) =>
  segments.length === 0 || outlines.windingAt(x, z) > 0;

export function coverOf(areas: IndexedArea[]): (x: number, z: number) => GroundCover | undefined {
  const index = new AreaIndex(
    areas.map((indexed) => ({
      item: (indexed.area.kind === 'farmland' && indexed.area.crop) || indexed.area.kind,
      indexed,
    })),
    0,
  );
  return (x, z) => index.at(x, z)?.item;
}
