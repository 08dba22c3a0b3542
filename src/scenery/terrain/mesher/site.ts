import { once } from '../../../core/collections/memoized.ts';
import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet } from '../../../core/geometry/loops.ts';
import { divided, Outlines, type Segment, segmentBox } from '../../../core/geometry/segments.ts';
import type { Footprint, Ring } from '../../../world/built/footprint.ts';
import { Edges, placedPoints, settled } from './edges.ts';
import type { Land } from './land.ts';
import { type Span, spansOf, withThresholds } from './spans.ts';

export interface Grading {
  /** The finest spacing of corners; a power of two. */
  cellM: number;
  cutSlope: number;
  fillSlope: number;
  /** Over this width a slope rounds off into the road's edge. */
  shoulderM: number;
}

/** The land and the roads round one tile. */
export interface Worksite {
  /** Its sides are multiples of the cell, and of 16 cells and 64 m where another tile adjoins. */
  box: Box;
  /** All whose earthworks may reach the tile lies here. */
  area: Box;
  land: Land;
  grading: Grading;
  /** How far from a road earthworks can run. */
  reachM: number;
  rings: Ring[];
  edges: Edges;
  spans: Span[];
  breakLines: Segment[];
  /** A road covers what this winds round. */
  roads(): Outlines;
}

const REACH_M = 48;
const LONGEST_REACH_M = 128;
/** Gentle slopes get the room to climb this high before they steepen. */
const FULL_SLOPE_HEIGHT_M = 12;

/** The longest side that a triangle has along a road. */
export const edgeLengthM = (cellM: number) => 2 + 2 * cellM;

export const reachOf = ({ cutSlope, fillSlope }: Grading) =>
  Math.min(LONGEST_REACH_M, Math.max(REACH_M, (2 * FULL_SLOPE_HEIGHT_M) / Math.min(cutSlope, fillSlope)));

/** The footprint need hold only the rings and corridors within reach of the box. */
export function siteOf(land: Land, footprint: Footprint, grading: Grading, box: Box): Worksite {
  const maxM = edgeLengthM(grading.cellM);
  const reachM = reachOf(grading);
  const area = grown(box, reachM + grading.cellM);
  const { corridors, rings: thresholds } = withThresholds(footprint.corridors, maxM);
  const rings = [...footprint.rings, ...thresholds];
  const edges = new Edges();
  for (const ring of rings) edges.addRing(ring, maxM, area);
  for (const screen of land.screens ?? []) edges.addScreen(screen);
  const spans = corridors.flatMap((corridor) => spansOf(corridor, maxM, area));

  const near = grown(box, 1);
  const breakLines: Segment[] = [];
  // With a corridor's outline among them, a triangle lies wholly over it or wholly beside it.
  for (const lines of [land.breakLines ?? [], ...spans.map(({ outline }) => outline)]) {
    for (const line of lines) {
      if (!boxesMeet(segmentBox(line), near)) continue;
      for (const { ax, az, bx, bz } of divided(line, 2 * maxM))
        breakLines.push({ ax: settled(ax), az: settled(az), bx: settled(bx), bz: settled(bz) });
    }
  }
  const roads = once(() => Outlines.of(rings.map(placedPoints)));
  return { box, area, land, grading, reachM, rings, edges, spans, breakLines, roads };
}
