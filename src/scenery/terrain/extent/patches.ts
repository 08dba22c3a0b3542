// Where there is ground. It takes boxes round a world's content, and gives patches that lie well apart.
//
//   1. Content that is small, or fills enough of its box, gets that whole box with a margin.
//   2. Otherwise it is parted wherever a wide empty strip runs right across it (the XY cut), and each part starts again.
//   3. What cannot be parted gets a band that follows it, without small holes. `rim.ts` draws the band's edge.

import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxArea, boxOfBoxes, overlapOf } from '../../../core/geometry/loops.ts';

/** Ground lies within a margin of any of these boxes. */
export interface Band {
  content: BoxIndex<Box>;
  marginM: number;
}

export interface Patch {
  bounds: Box;
  /** About how much ground it has. */
  areaM2: number;
  /** Without one, ground fills the bounds. */
  band?: Band;
}

/** The box that some content would get as a world of its own, and the margin in that. */
export type Framing = (content: readonly Box[]) => { bounds: Box; marginM: number };

const ALWAYS_WHOLE_M2 = 16e6;
/** A box stays whole if this share of its squares hold something. */
const WHOLE_SHARE = 0.25;
const LEAST_SQUARE_M = 512;
/** A narrower strip between two patches is filled. */
const LEAST_GAP_M = 1536;
/** Over half the diagonal of a square, so that no gap is left between a road and a hole that is filled. */
const LEAST_BAND_MARGIN_M = 384;
const MOST_HOLE_SQUARES = 64;
/** A box that is larger than this is counted by its area, and not square by square. */
const MOST_MARKED_SQUARES = 4096;
const ROW_STRIDE = 2 ** 22;
const BESIDE = [1, -1, ROW_STRIDE, -ROW_STRIDE];
const AROUND = [-ROW_STRIDE, 0, ROW_STRIDE].flatMap((row) => [row - 1, row, row + 1]);

export const wholePatch = (bounds: Box): Patch => ({ bounds, areaM2: boxArea(bounds) });

/** `wanting` gives boxes that keep their ground if they lie in the content's whole box. It is seldom called. */
export function patchesOf(content: readonly Box[], framing: Framing, wanting = (): Box[] => []): Patch[] {
  const { bounds, marginM } = framing(content);
  const whole = wholePatch(bounds);
  if (whole.areaM2 <= ALWAYS_WHOLE_M2) return [whole];
  const squareM = Math.max(LEAST_SQUARE_M, marginM);
  const { squares, heldM2 } = squaresOf(content, squareM);
  if (heldM2 >= WHOLE_SHARE * whole.areaM2) return [whole];

  const more = wanting()
    .map((box) => overlapOf(box, bounds))
    .filter(({ minX, minZ, maxX, maxZ }) => minX <= maxX && minZ <= maxZ);
  if (more.length > 0) return patchesOf([...content, ...more], framing);

  const bandM = Math.max(LEAST_BAND_MARGIN_M, marginM);
  const gapM = 2 * bandM + LEAST_GAP_M;
  for (const [min, max] of [['minX', 'maxX'] as const, ['minZ', 'maxZ'] as const]) {
    const parts = parted(content, min, max, gapM);
    if (parts.length > 1) return parts.flatMap((part) => patchesOf(part, framing));
  }
  const filled = [...content, ...holesIn(squares).map((key) => boxOfSquare(key, squareM))];
  const band = { content: new BoxIndex(filled, (box) => box), marginM: bandM };
  const areaM2 = Math.min(whole.areaM2, heldM2 * Math.max(1, (2 * bandM) / squareM));
  return [{ bounds: grown(boxOfBoxes([...filled, grown(bounds, -marginM)]), bandM), areaM2, band }];
}

/** The squares that hold something, as keys. */
function squaresOf(content: readonly Box[], squareM: number): { squares: Set<number>; heldM2: number } {
  const squares = new Set<number>();
  let largeM2 = 0;
  for (const box of content) {
    if (boxArea(box) > MOST_MARKED_SQUARES * squareM * squareM) largeM2 += boxArea(box);
    else {
      for (let row = Math.floor(box.minZ / squareM); row * squareM <= box.maxZ; row++) {
        for (let column = Math.floor(box.minX / squareM); column * squareM <= box.maxX; column++)
          squares.add(row * ROW_STRIDE + column);
      }
    }
  }
  return { squares, heldM2: largeM2 + squares.size * squareM * squareM };
}

function boxOfSquare(key: number, squareM: number): Box {
  const row = Math.round(key / ROW_STRIDE);
  const [minX, minZ] = [(key - row * ROW_STRIDE) * squareM, row * squareM];
  return { minX, minZ, maxX: minX + squareM, maxZ: minZ + squareM };
}

function parted(content: readonly Box[], min: keyof Box, max: keyof Box, gapM: number): Box[][] {
  const parts: Box[][] = [];
  let reached = -Infinity;
  for (const box of content.toSorted((a, b) => a[min] - b[min])) {
    if (box[min] > reached + gapM) parts.push([]);
    parts[parts.length - 1].push(box);
    reached = Math.max(reached, box[max]);
  }
  return parts;
}

/** The empty squares in narrow gaps and small holes: the squares are grown by one, filled, and shrunk again. */
function holesIn(squares: ReadonlySet<number>): number[] {
  const wide = new Set<number>();
  for (const key of squares) for (const step of AROUND) wide.add(key + step);
  const open = new Set<number>();
  for (const start of [...wide].map((key) => key + 1)) {
    if (wide.has(start) || open.has(start)) continue;
    const hole = new Set([start]);
    let isOpen = false;
    for (const key of hole) {
      isOpen = hole.size > MOST_HOLE_SQUARES || open.has(key);
      if (isOpen) break;
      for (const step of BESIDE) if (!wide.has(key + step)) hole.add(key + step);
    }
    for (const key of hole) (isOpen ? open : wide).add(key);
  }
  return [...wide].filter((key) => !squares.has(key) && AROUND.every((step) => wide.has(key + step)));
}
