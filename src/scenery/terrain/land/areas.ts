import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { areaOf, counterClockwise, type Loop } from '../../../core/geometry/polygons.ts';
import { closed, Outlines, type Segment, segmentsOf } from '../../../core/geometry/segments.ts';
import type { Area, GroundCover } from '../../../world/document/schema/land-use.ts';

/** One of the world's areas, ready for questions. */
export interface Patch {
  area: Area;
  outline: Loop;
  segments: Segment[];
  outlines: Outlines;
  areaM2: number;
  box: Box;
}

/** The smaller first, since it wins where two overlap. */
export function patchesOf(areas: Record<string, Area> = {}): Patch[] {
  const loopOf = (corners: Area['outline']) => counterClockwise(corners.map(([x, z]) => ({ x, z })));
  return Object.values(areas)
    .map((area) => {
      const loops = [loopOf(area.outline), ...(area.holes ?? []).map((hole) => loopOf(hole).toReversed())];
      const segments = loops.flatMap((loop) => segmentsOf(closed(loop)));
      const [outline] = loops;
      return { area, outline, segments, outlines: new Outlines(segments), areaM2: areaOf(loops), box: boxOf(outline) };
    })
    .sort((a, b) => a.areaM2 - b.areaM2);
}

/** A patch as it concerns one square of the plan. */
export interface PatchNear<T> {
  item: T;
  /** Those of its outline that pass near the square. With none, the square lies wholly inside it. */
  segments: Segment[];
  outlines: Outlines;
}

const SQUARE_M = 48;
const ROW_STRIDE = 2 ** 20;

/** Finds the patches at a place, and their outlines within `reachM` of it. Each square is looked up only once. */
export class PatchIndex<T> {
  readonly #entries: BoxIndex<{ item: T; patch: Patch }>;
  readonly #reachM: number;
  readonly #squares = new Map<number, PatchNear<T>[]>();

  constructor(entries: { item: T; patch: Patch }[], reachM: number) {
    this.#entries = new BoxIndex(entries, ({ patch }) => patch.box);
    this.#reachM = reachM;
  }

  near(x: number, z: number): readonly PatchNear<T>[] {
    const column = Math.floor(x / SQUARE_M);
    const row = Math.floor(z / SQUARE_M);
    let found = this.#squares.get(row * ROW_STRIDE + column);
    if (!found) {
      found = this.#lookUp((column + 0.5) * SQUARE_M, (row + 0.5) * SQUARE_M);
      this.#squares.set(row * ROW_STRIDE + column, found);
    }
    return found;
  }

  /** The first patch that holds the place. */
  at(x: number, z: number): PatchNear<T> | undefined {
    for (const near of this.near(x, z)) if (holds(near, x, z)) return near;
    return undefined;
  }

  #lookUp(x: number, z: number): PatchNear<T>[] {
    const radiusM = SQUARE_M / 2 + this.#reachM;
    return this.#entries
      .near(x, z, radiusM)
      .map(({ item, patch: { outlines } }) => ({ item, outlines, segments: outlines.near(x, z, radiusM) }))
      .filter(({ segments, outlines }) => segments.length > 0 || outlines.windingAt(x, z) > 0);
  }
}

export const holds = ({ segments, outlines }: PatchNear<unknown>, x: number, z: number) =>
  segments.length === 0 || outlines.windingAt(x, z) > 0;

export function coverOf(patches: Patch[]): (x: number, z: number) => GroundCover | undefined {
  const index = new PatchIndex(
    patches.map((patch) => ({ item: (patch.area.kind === 'farmland' && patch.area.crop) || patch.area.kind, patch })),
    0,
  );
  return (x, z) => index.at(x, z)?.item;
}
