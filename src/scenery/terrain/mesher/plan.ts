import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { clipped, type Segment, segmentBetween, windingStep } from '../../../core/geometry/segments.ts';
import { type Triangulation, triangulate } from '../../../core/geometry/triangulate.ts';
import type { Ring } from '../../../world/built/footprint.ts';
import type { Earthworks } from './earthworks.ts';
import { AX, AZ, BX, BZ, EDGE_SIZE, type Edges, placedPoints } from './edges.ts';
import { Lattice } from './lattice.ts';
import type { Worksite } from './site.ts';
import { offerSlopeCorners } from './slope-corners.ts';
import { Spacing } from './spacing.ts';

/** A tile's triangles, seen from above. */
export interface TilePlan {
  /** x, z pairs. */
  points: Float64Array;
  /** Of the ground only: the roads are cut out. */
  triangles: Uint32Array;
  /** The heights that are known already: those of the points from `firstSampled` on. */
  sampledY: number[];
  firstSampled: number;
}

/** Corners keep this share of their spacing from lines and from each other. */
const LATTICE_CLEARANCE = 0.4;
const SLOPE_CLEARANCE_M = 0.5;
const FINEST_SPACING_M = 0.5;
const SPACING_STEPS_PER_CELL = 4;

export const onBorder = (box: Box, x: number, z: number) =>
  x === box.minX || x === box.maxX || z === box.minZ || z === box.maxZ;

/** Points and constraints on their way to the triangulator. */
class Sketch {
  readonly points: number[] = [];
  readonly roadEdges: number[] = [];
  readonly breakLines: number[] = [];
  readonly spacing: Spacing;
  readonly #box: Box;
  /** `arriving` counts the road edges that end there, less those that start. */
  readonly #border: { index: number; roundM: number; arriving: number }[] = [];

  constructor(box: Box, cellM: number) {
    this.#box = box;
    this.spacing = new Spacing(box, Math.max(FINEST_SPACING_M, cellM / SPACING_STEPS_PER_CELL));
  }

  addPoint(x: number, z: number, arriving = 0): number {
    const index = (this.points.push(x, z) >> 1) - 1;
    if (onBorder(this.#box, x, z)) this.#border.push({ index, roundM: this.#distanceRound(x, z), arriving });
    return index;
  }

  /** The part of a line that lies in the tile. */
  addClipped(line: Segment, isRoadEdge: boolean): void {
    const piece = clipped(line, this.#box);
    if (!piece) return;
    const { ax, az, bx, bz } = piece;
    const { minX, minZ, maxX, maxZ } = this.#box;
    const alongBorder = (ax === bx && (ax === minX || ax === maxX)) || (az === bz && (az === minZ || az === maxZ));
    const flow = isRoadEdge && !alongBorder ? 1 : 0;
    const from = this.addPoint(ax, az, -flow);
    const to = this.addPoint(bx, bz, flow);
    if (!alongBorder) (isRoadEdge ? this.roadEdges : this.breakLines).push(from, to);
    this.spacing.takeLine(ax, az, bx, bz);
  }

  /** Most edges lie clear of the border, and start where the one before ended. */
  addEdges(edges: Edges): void {
    const { minX, minZ, maxX, maxZ } = this.#box;
    const { points } = this;
    const n = edges.numbers;
    for (let edge = 0, at = 0; edge < edges.count; edge++, at += EDGE_SIZE) {
      if (!edges.isRoad(edge) || !edges.meets(edge, this.#box)) continue;
      const ax = n[at + AX];
      const az = n[at + AZ];
      const bx = n[at + BX];
      const bz = n[at + BZ];
      if (Math.min(ax, bx) > minX && Math.max(ax, bx) < maxX && Math.min(az, bz) > minZ && Math.max(az, bz) < maxZ) {
        const end = points.length;
        if (end === 0 || points[end - 2] !== ax || points[end - 1] !== az) points.push(ax, az);
        const to = (points.push(bx, bz) >> 1) - 1;
        this.roadEdges.push(to - 1, to);
        this.spacing.takeLine(ax, az, bx, bz);
      } else this.addClipped({ ax, az, bx, bz }, true);
    }
  }

  /** Leads the rings that leave the tile back along its border. Winding numbers are then right but for a constant. */
  closeRings(): void {
    const border = this.#border.sort((a, b) => a.roundM - b.roundM);
    let carried = 0;
    for (let i = 0; i + 1 < border.length; i++) {
      carried += border[i].arriving;
      const [from, to] = carried > 0 ? [border[i], border[i + 1]] : [border[i + 1], border[i]];
      for (let copy = 0; copy < Math.abs(carried); copy++) this.roadEdges.push(from.index, to.index);
    }
  }

  #distanceRound(x: number, z: number): number {
    const { minX, minZ, maxX, maxZ } = this.#box;
    const fromCornerM = x - minX + (z - minZ);
    return z === minZ || x === maxX ? fromCornerM : 2 * (maxX - minX + maxZ - minZ) - fromCornerM;
  }
}

function addBorder(sketch: Sketch, lattice: Lattice, { minX, minZ, maxX, maxZ }: Box): void {
  for (const z of [minZ, maxZ]) for (const x of [minX, ...lattice.border('x', z), maxX]) sketch.addPoint(x, z);
  for (const x of [minX, maxX]) for (const z of lattice.border('z', x)) sketch.addPoint(x, z);
}

function windingAt(rings: readonly Ring[], x: number, z: number): number {
  let winding = 0;
  for (const ring of rings) {
    const points = placedPoints(ring);
    for (let i = 0, j = points.length - 1; i < points.length; j = i++) {
      if (points[j].z > z !== points[i].z > z) winding += windingStep(segmentBetween(points[j], points[i]), x, z);
    }
  }
  return winding;
}

/** The first index of the largest triangle. */
function largestOf(p: Float64Array, triangles: Uint32Array): number {
  let largest = 0;
  let largestArea = -1;
  for (let i = 0; i < triangles.length; i += 3) {
    const a = 2 * triangles[i];
    const b = 2 * triangles[i + 1];
    const c = 2 * triangles[i + 2];
    const area = Math.abs((p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1]));
    if (area <= largestArea) continue;
    largest = i;
    largestArea = area;
  }
  return largest;
}

/** The middle of the largest triangle is a safe place to ask the whole rings what the winding number is. */
function windingOffset({ rings }: Worksite, { points: p, triangles, winding }: Triangulation): number {
  const first = largestOf(p, triangles);
  const middle = (axis: number) => [0, 1, 2].reduce((sum, k) => sum + p[2 * triangles[first + k] + axis], 0) / 3;
  return windingAt(rings, middle(0), middle(1)) - winding[first / 3];
}

export function planTile(site: Worksite, ground: Earthworks, coarseness: number): TilePlan {
  const { box } = site;
  const sketch = new Sketch(box, site.grading.cellM);
  const { spacing } = sketch;
  const lattice = new Lattice(site, ground);
  sketch.addEdges(site.edges);
  for (const line of site.breakLines) sketch.addClipped(line, false);
  addBorder(sketch, lattice, box);
  sketch.closeRings();

  const inner = grown(box, -SLOPE_CLEARANCE_M);
  offerSlopeCorners(site, ground, (x, z) => {
    const inside = x > inner.minX && x < inner.maxX && z > inner.minZ && z < inner.maxZ;
    if (!inside || !spacing.isFree(x, z, SLOPE_CLEARANCE_M)) return;
    sketch.addPoint(x, z);
    spacing.take(x, z);
  });
  const firstSampled = sketch.points.length >> 1;
  const sampledY: number[] = [];
  lattice.eachInner(coarseness, (x, y, z, spacingM) => {
    if (!spacing.isFree(x, z, LATTICE_CLEARANCE * spacingM)) return;
    sketch.points.push(x, z);
    sampledY.push(y);
  });

  const mesh = triangulate(sketch.points, sketch.roadEdges, sketch.breakLines);
  const { points, triangles, winding } = mesh;
  const offset = windingOffset(site, mesh);
  let size = 0;
  for (let t = 0; t < winding.length; t++) {
    if (winding[t] + offset <= 0) for (let k = 0; k < 3; k++) triangles[size++] = triangles[3 * t + k];
  }
  return { points, triangles: triangles.subarray(0, size), sampledY, firstSampled };
}
