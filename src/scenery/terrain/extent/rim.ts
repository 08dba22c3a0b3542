// The edge of a band of ground. Each corner of a lattice that is fixed to the origin has its depth inside the band. The
// edge is where that is zero, blended over the two triangles of each square, so two tiles draw the same line.

import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxLoop, distanceToBox } from '../../../core/geometry/loops.ts';
import { mix, type Segment, segmentBetween } from '../../../core/geometry/segments.ts';
import { clamp, type Point } from '../../../core/geometry/vector.ts';
import type { TriangleFilter } from '../mesher/surface.ts';
import type { Band } from './patches.ts';

/** What a tile needs of a band whose edge may cross it. */
export interface Rim {
  content: Box[];
  marginM: number;
}

const LEAST_STEP_M = 64;
const STEP_CELLS = 8;
/** A square's diagonal is shorter than this many steps. */
const DIAGONAL = 1.5;

const stepFor = (cellM: number) => Math.max(LEAST_STEP_M, STEP_CELLS * cellM);

export const meetsBand = ({ content, marginM }: Band, box: Box) =>
  content
    .within(grown(box, marginM))
    .some(
      (own) => distanceToBox(own, clamp(own.minX, box.minX, box.maxX), clamp(own.minZ, box.minZ, box.maxZ)) <= marginM,
    );

/** Undefined for a tile that plainly lies within the band. */
export function rimIn({ content, marginM }: Band, tile: Box, cellM: number): Rim | undefined {
  const near = content.within(grown(tile, marginM + DIAGONAL * stepFor(cellM)));
  const corners = boxLoop(tile);
  const isWithin = near.some((box) => corners.every(({ x, z }) => distanceToBox(box, x, z) < marginM));
  return isWithin ? undefined : { content: near, marginM };
}

/** The lines of the edge in a tile whose sides lie on the lattice, and the test for the triangles inside them. */
export function drawRim(
  { content, marginM }: Rim,
  tile: Box,
  cellM: number,
): { lines: Segment[]; wanted: TriangleFilter } {
  const stepM = stepFor(cellM);
  const columns = (tile.maxX - tile.minX) / stepM + 1;
  const rows = (tile.maxZ - tile.minZ) / stepM + 1;
  const placeOf = (i: number): Point => ({
    x: tile.minX + (i % columns) * stepM,
    z: tile.minZ + Math.floor(i / columns) * stepM,
  });
  // Depths lie halfway between whole metres, which keeps the edge off the lattice's corners.
  const depthsM = new Float64Array(columns * rows).map((_, i) => {
    const { x, z } = placeOf(i);
    let leastM = marginM + DIAGONAL * stepM;
    for (const box of content) leastM = Math.min(leastM, distanceToBox(box, x, z));
    return Math.floor(marginM - leastM) + 0.5;
  });

  function crossingOf(from: number, to: number): Point[] {
    if (depthsM[from] > 0 === depthsM[to] > 0) return [];
    const [a, b, t] = [placeOf(from), placeOf(to), depthsM[from] / (depthsM[from] - depthsM[to])];
    return [{ x: mix(a.x, b.x, t), z: mix(a.z, b.z, t) }];
  }

  const lines: Segment[] = [];
  for (let first = 0; first < columns * (rows - 1); first++) {
    if (first % columns === columns - 1) continue;
    const last = first + columns + 1;
    for (const third of [first + 1, first + columns]) {
      const [from, to] = [...crossingOf(first, third), ...crossingOf(third, last), ...crossingOf(first, last)];
      if (from) lines.push(segmentBetween(from, to));
    }
  }

  const wanted: TriangleFilter = (p, a, b, c) => {
    const east = ((p[a] + p[b] + p[c]) / 3 - tile.minX) / stepM;
    const south = ((p[a + 2] + p[b + 2] + p[c + 2]) / 3 - tile.minZ) / stepM;
    const first = Math.floor(south) * columns + Math.floor(east);
    const [more, less] = [Math.max(east % 1, south % 1), Math.min(east % 1, south % 1)];
    const third = east % 1 > south % 1 ? first + 1 : first + columns;
    return (1 - more) * depthsM[first] + (more - less) * depthsM[third] + less * depthsM[first + columns + 1] > 0;
  };
  return { lines, wanted };
}
