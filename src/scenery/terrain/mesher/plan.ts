import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { clipped, type Segment } from '../../../core/geometry/segments.ts';
import { triangulate } from '../../../core/geometry/triangulate.ts';
import type { Earthworks } from './earthworks.ts';
import { Lattice, type LatticeCorner } from './lattice.ts';
import type { Worksite } from './site.ts';
import { offerSlopeCorners } from './slope-corners.ts';
import { Spacing } from './spacing.ts';

/** A tile's triangles, seen from above. */
export interface TilePlan {
  /** x, z pairs. */
  points: Float64Array;
  /** Of the ground only: the roads are cut out. */
  triangles: number[];
  /** The points whose height is known already. */
  sampled: Map<number, LatticeCorner>;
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
    const index = this.points.push(x, z) / 2 - 1;
    if (onBorder(this.#box, x, z)) this.#border.push({ index, roundM: this.#distanceRound(x, z), arriving });
    return index;
  }

  addLine({ ax, az, bx, bz }: Segment, isRoadEdge: boolean): void {
    const { minX, minZ, maxX, maxZ } = this.#box;
    const alongBorder = (ax === bx && (ax === minX || ax === maxX)) || (az === bz && (az === minZ || az === maxZ));
    const flow = isRoadEdge && !alongBorder ? 1 : 0;
    const ends = [this.addPoint(ax, az, -flow), this.addPoint(bx, bz, flow)];
    if (!alongBorder) (isRoadEdge ? this.roadEdges : this.breakLines).push(...ends);
    this.spacing.takeLine({ ax, az, bx, bz });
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
  for (const z of [minZ, maxZ]) {
    for (const x of [minX, ...lattice.border(minX, maxX, (at) => lattice.nodeAt(at, z)), maxX]) sketch.addPoint(x, z);
  }
  for (const x of [minX, maxX]) {
    for (const z of lattice.border(minZ, maxZ, (at) => lattice.nodeAt(x, at))) sketch.addPoint(x, z);
  }
}

function addLines(sketch: Sketch, site: Worksite, box: Box): void {
  for (const edge of site.edges.within(box)) {
    const piece = edge.kind === 'screen' ? undefined : clipped(edge, box);
    if (piece) sketch.addLine(piece, true);
  }
  for (const line of site.breakLines.within(box)) {
    const piece = clipped(line, box);
    if (piece) sketch.addLine(piece, false);
  }
}

/** The middle of the largest triangle is a safe place to ask the whole rings what the winding number is. */
function windingOffset(site: Worksite, { points: p, triangles, winding }: ReturnType<typeof triangulate>): number {
  let [largest, largestArea] = [0, -1];
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = [2 * triangles[i], 2 * triangles[i + 1], 2 * triangles[i + 2]];
    const area = Math.abs((p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1]));
    if (area > largestArea) [largest, largestArea] = [i, area];
  }
  const middle = (axis: number) => [0, 1, 2].reduce((sum, k) => sum + p[2 * triangles[largest + k] + axis], 0) / 3;
  return site.roads.windingAt(middle(0), middle(1)) - winding[largest / 3];
}

export function planTile(site: Worksite, box: Box, ground: Earthworks, coarseness: number): TilePlan {
  const sketch = new Sketch(box, site.grading.cellM);
  const { spacing } = sketch;
  const lattice = new Lattice(site, box, ground);
  addLines(sketch, site, box);
  addBorder(sketch, lattice, box);
  sketch.closeRings();

  const inner = grown(box, -SLOPE_CLEARANCE_M);
  offerSlopeCorners(site, ground, box, (x, z) => {
    const inside = x > inner.minX && x < inner.maxX && z > inner.minZ && z < inner.maxZ;
    if (!inside || !spacing.isFree(x, z, SLOPE_CLEARANCE_M)) return;
    sketch.addPoint(x, z);
    spacing.take(x, z);
  });
  const sampled = new Map<number, LatticeCorner>();
  for (const corner of lattice.inner(coarseness)) {
    const { x, z, spacingM } = corner;
    if (spacing.isFree(x, z, LATTICE_CLEARANCE * spacingM)) sampled.set(sketch.addPoint(x, z), corner);
  }

  const mesh = triangulate(sketch.points, sketch.roadEdges, sketch.breakLines);
  const offset = windingOffset(site, mesh);
  const triangles: number[] = [];
  for (let i = 0; i < mesh.triangles.length; i += 3) {
    if (mesh.winding[i / 3] + offset > 0) continue;
    triangles.push(mesh.triangles[i], mesh.triangles[i + 1], mesh.triangles[i + 2]);
  }
  return { points: mesh.points, triangles, sampled };
}
