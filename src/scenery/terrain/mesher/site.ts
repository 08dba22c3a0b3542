import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { divided, Outlines, type Segment, segmentBox } from '../../../core/geometry/segments.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import { edgesOf, type RingEdge, screenEdge } from './edges.ts';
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

/** Land and roads, indexed so that any tile can be meshed alone. */
export interface Worksite {
  land: Land;
  grading: Grading;
  /** How far from a road earthworks can run. */
  reachM: number;
  edges: BoxIndex<RingEdge>;
  spans: BoxIndex<Span>;
  breakLines: BoxIndex<Segment>;
  /** A road covers what this winds round. */
  roads: Outlines;
}

const REACH_M = 48;
const LONGEST_REACH_M = 128;
/** Gentle slopes get the room to climb this high before they steepen. */
const FULL_SLOPE_HEIGHT_M = 12;

const HAIR_M = 1e-5;

/** Tiles meet only on multiples of this. */
const BORDER_STEP_M = 64;

function onNearBorder(value: number): number {
  const border = BORDER_STEP_M * Math.round(value / BORDER_STEP_M) + 0;
  return Math.abs(value - border) < HAIR_M ? border : value;
}

/** A corner that rounding left a hair off a tile's border would be in one tile only: it is put on the border. */
function settled<S extends Segment>(segment: S): S {
  segment.ax = onNearBorder(segment.ax);
  segment.az = onNearBorder(segment.az);
  segment.bx = onNearBorder(segment.bx);
  segment.bz = onNearBorder(segment.bz);
  return segment;
}

/** The longest side that a triangle has along a road. */
export const edgeLengthM = (cellM: number) => 2 + 2 * cellM;

export const reachOf = ({ cutSlope, fillSlope }: Grading) =>
  Math.min(LONGEST_REACH_M, Math.max(REACH_M, (2 * FULL_SLOPE_HEIGHT_M) / Math.min(cutSlope, fillSlope)));

/** The footprint need hold only the rings and corridors within reach of the tiles that will be meshed. */
export function siteOf(land: Land, footprint: Footprint, grading: Grading): Worksite {
  const maxM = edgeLengthM(grading.cellM);
  const { corridors, rings } = withThresholds(footprint.corridors, maxM);
  const allRings = [...footprint.rings, ...rings];
  const edges = edgesOf(allRings, maxM).map(settled);
  const spans = corridors.flatMap((corridor) => spansOf(corridor, maxM));
  // With a corridor's outline among them, a triangle lies wholly over it or wholly beside it.
  const breakLines = [...(land.breakLines ?? []), ...spans.flatMap(({ outline }) => outline)]
    .flatMap((line) => divided(line, 2 * maxM))
    .map(settled);
  return {
    land,
    grading,
    reachM: reachOf(grading),
    edges: new BoxIndex([...edges, ...(land.screens ?? []).map(screenEdge)], segmentBox),
    spans: new BoxIndex(spans, ({ box }) => box),
    breakLines: new BoxIndex(breakLines, segmentBox),
    roads: Outlines.of(allRings.map(({ points }) => points.filter(({ x, y, z }) => Number.isFinite(x + y + z)))),
  };
}
