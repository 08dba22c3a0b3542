import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { distanceAt, distanceTo, mix, nearestFraction, segmentBox, sideOf } from '../../../core/geometry/segments.ts';
import { HEADROOM_M, SLAB_M } from '../../../world/built/footprint.ts';
import { Bins } from './bins.ts';
import { ON_EDGE_M, type RingEdge } from './edges.ts';
import type { Worksite } from './site.ts';
import { distanceToSpan, roadYOn, type Span, spanHolds } from './spans.ts';

/** Ground that would miss a road's edge by less than this meets it; a greater step gets a wall. */
const LEAST_WALL_M = 0.25;
const OVER_TUNNEL_M = HEADROOM_M + SLAB_M + 0.1;
const UNDER_DECK_M = SLAB_M + 0.3;
/** Where a deck lies right on a tunnel, the ground between them goes into its slab. */
const IN_DECK_M = SLAB_M - 0.15;
/** An edge hides only what lies at least this far behind it. */
const BEHIND_M = 1e-3;

/** 1 lifts the ground to a bank; -1 digs it down to a cutting. */
type Push = 1 | -1;

/**
 * The height of the graded ground in one tile: the land, held between the fill slopes and the cut slopes of the roads
 * in sight. Where two roads are too close for both slopes, the lower road's wins, and leaves the upper on a wall.
 */
export class Earthworks {
  /** From the point of the last `heightAt` to a road's edge, or the reach if that is less. */
  roadDistanceM = 0;
  readonly #site: Worksite;
  readonly #edges: Bins<RingEdge>;
  readonly #spans: Bins<Span>;
  #nearestY = 0;
  #lastHider: RingEdge | undefined;

  constructor(site: Worksite, tile: Box) {
    const area = grown(tile, site.reachM + site.grading.cellM);
    this.#site = site;
    this.#edges = new Bins(site.edges.within(area), segmentBox, area, site.reachM);
    this.#spans = new Bins(site.spans.within(area), ({ box }) => box, area, site.reachM);
  }

  heightAt(x: number, z: number): number {
    const { land } = this.#site;
    this.#edges.gather(x, z);
    this.#spans.gather(x, z);
    this.#findNearest(x, z);
    const naturalY = land.heightAt(x, z);
    let y = this.#pushedByEdges(x, z, naturalY, 1);
    if (y > naturalY && land.ceilingAt) y = Math.max(naturalY, Math.min(y, land.ceilingAt(x, z)));
    y = this.#pushedByEdges(x, z, y, -1);
    if (this.#spans.gathered.length > 0) y = this.#clearOfSpans(x, z, y);
    return this.roadDistanceM < ON_EDGE_M && Math.abs(y - this.#nearestY) < LEAST_WALL_M ? this.#nearestY : y;
  }

  /** How far a slope has climbed or fallen at a distance. Past half the reach it steepens, so that it always ends. */
  slopeHeightM(distanceM: number, push: Push): number {
    const { reachM, grading } = this.#site;
    if (distanceM >= reachM) return Infinity;
    const { shoulderM } = grading;
    const runM = distanceM < shoulderM ? (distanceM * distanceM) / (2 * shoulderM) : distanceM - shoulderM / 2;
    const pastM = Math.max(0, distanceM - reachM / 2);
    return runM * (push > 0 ? grading.fillSlope : grading.cutSlope) + (pastM * pastM) / (reachM - distanceM);
  }

  /** The roads' edges that pass within `radiusM` of the point; one may be listed twice. */
  edgesNear(x: number, z: number, radiusM: number): RingEdge[] {
    const bins = this.#edges;
    const found: RingEdge[] = [];
    for (let row = bins.row(z - radiusM); row <= bins.row(z + radiusM); row++) {
      for (let column = bins.column(x - radiusM); column <= bins.column(x + radiusM); column++) {
        for (const edge of bins.at(column, row)?.items ?? []) {
          if (edge.kind !== 'screen' && distanceTo(edge, x, z) <= radiusM) found.push(edge);
        }
      }
    }
    return found;
  }

  spansOver(x: number, z: number): Span[] | undefined {
    return this.#spans.at(this.#spans.column(x), this.#spans.row(z))?.items.filter((span) => spanHolds(span, x, z));
  }

  #findNearest(x: number, z: number): void {
    let leastM = this.#site.reachM;
    let nearestY = Infinity;
    for (const bin of this.#edges.gathered) {
      if (bin.distanceM > leastM + ON_EDGE_M) continue;
      for (const edge of bin.items) {
        if (edge.kind === 'screen') continue;
        const t = nearestFraction(edge, x, z);
        const distanceM = distanceAt(edge, t, x, z);
        // Where edges cross at two heights, the ground goes with the lower.
        if (distanceM < ON_EDGE_M) nearestY = Math.min(nearestY, mix(edge.ay, edge.by, t));
        if (distanceM < leastM) leastM = distanceM;
      }
    }
    this.roadDistanceM = leastM;
    this.#nearestY = nearestY;
  }

  #pushedByEdges(x: number, z: number, startY: number, push: Push): number {
    let y = startY;
    for (const bin of this.#edges.gathered) {
      const strongestY = push > 0 ? bin.maxY : bin.minY;
      const leastM = this.slopeHeightM(Math.max(bin.distanceM, this.roadDistanceM), push);
      if ((strongestY - y) * push <= leastM) continue;
      for (const edge of bin.items) {
        if (edge.kind === 'screen' || Math.max((edge.ay - y) * push, (edge.by - y) * push) <= leastM) continue;
        const t = nearestFraction(edge, x, z);
        const distanceM = distanceAt(edge, t, x, z);
        const slopeY = mix(edge.ay, edge.by, t) - push * this.slopeHeightM(distanceM, push);
        if ((slopeY - y) * push <= 0) continue;
        if (distanceM > this.roadDistanceM + ON_EDGE_M && sideOf(edge, x, z) < 0) continue;
        if (this.#inSight(x, z, mix(edge.ax, edge.bx, t), mix(edge.az, edge.bz, t), push)) y = slopeY;
      }
    }
    return y;
  }

  /** A tunnel's cover outranks the slope beside a deck, but nothing may rise through the deck itself. */
  #clearOfSpans(x: number, z: number, startY: number): number {
    const belowDecksY = this.#pushedBySpans(x, z, startY, -UNDER_DECK_M, this.#site.reachM);
    const y = this.#pushedBySpans(x, z, belowDecksY, OVER_TUNNEL_M, this.#site.reachM);
    return y > belowDecksY ? this.#pushedBySpans(x, z, y, -IN_DECK_M, ON_EDGE_M) : y;
  }

  /** Lifts the ground to `offsetM` above tunnels, or, if that is negative, digs it down below decks. */
  #pushedBySpans(x: number, z: number, startY: number, offsetM: number, withinM: number): number {
    const push = offsetM > 0 ? 1 : -1;
    const kind = push > 0 ? 'tunnel' : 'deck';
    let y = startY;
    for (const bin of this.#spans.gathered) {
      const strongestY = (push > 0 ? bin.maxY : bin.minY) + offsetM;
      if (bin.distanceM > withinM || (strongestY - y) * push <= this.slopeHeightM(bin.distanceM, push)) continue;
      for (const span of bin.items) {
        if (span.kind !== kind) continue;
        const limitY = roadYOn(span, x, z) + offsetM;
        if ((limitY - y) * push <= 0) continue;
        const distanceM = distanceToSpan(span, x, z);
        const slopeY = limitY - push * this.slopeHeightM(distanceM, push);
        if (distanceM > withinM || (slopeY - y) * push <= 0) continue;
        if (distanceM < ON_EDGE_M || this.#seesSpan(x, z, span, distanceM, push)) y = slopeY;
      }
    }
    return y;
  }

  #seesSpan(x: number, z: number, span: Span, distanceM: number, push: Push): boolean {
    const side = span.sides.find((candidate) => distanceTo(candidate, x, z) <= distanceM) ?? span;
    const t = nearestFraction(side, x, z);
    return this.#inSight(x, z, mix(side.ax, side.bx, t), mix(side.az, side.bz, t), push);
  }

  /** Whether no road or screen lies between two points. */
  #inSight(x: number, z: number, toX: number, toZ: number, push: Push): boolean {
    const passed = push > 0 ? 'cut' : 'fill';
    if (this.#lastHider && this.#lastHider.stops !== passed && hides(this.#lastHider, x, z, toX, toZ)) return false;
    const bins = this.#edges;
    const lastRow = bins.row(Math.max(z, toZ) + ON_EDGE_M);
    const firstColumn = bins.column(Math.min(x, toX) - ON_EDGE_M);
    const lastColumn = bins.column(Math.max(x, toX) + ON_EDGE_M);
    for (let row = bins.row(Math.min(z, toZ) - ON_EDGE_M); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const bin = bins.at(column, row);
        if (!bin) continue;
        for (const edge of bin.items) {
          if (edge.stops === passed || !hides(edge, x, z, toX, toZ)) continue;
          this.#lastHider = edge;
          return false;
        }
      }
    }
    return true;
  }
}

/** Whether the line of sight enters the road through this edge. It may start on the edge. */
function hides(edge: RingEdge, x: number, z: number, toX: number, toZ: number): boolean {
  const slack = ON_EDGE_M * edge.lengthM;
  const fromSide = sideOf(edge, x, z);
  if (fromSide < -slack) return false;
  const toSide = sideOf(edge, toX, toZ);
  if (toSide > -BEHIND_M * edge.lengthM) return false;
  const t = Math.max(0, fromSide) / (fromSide - toSide);
  const along = (mix(x, toX, t) - edge.ax) * (edge.bx - edge.ax) + (mix(z, toZ, t) - edge.az) * (edge.bz - edge.az);
  return along >= -slack && along <= edge.lengthM * edge.lengthM + slack;
}
