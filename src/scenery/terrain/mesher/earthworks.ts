import { distanceTo, mix, nearestFraction } from '../../../core/geometry/segments.ts';
import { HEADROOM_M, SLAB_M } from '../../../world/built/footprint.ts';
import { Bins, type Push } from './bins.ts';
import { AX, AY, AZ, BX, BY, BZ, EDGE_SIZE, type Edges, LENGTH, ON_EDGE_M } from './edges.ts';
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
/** Keeps rounding from passing over an edge that would count. */
const SLACK_M = 1e-6;
const NO_SPANS: readonly Span[] = [];

/**
 * The height of the graded ground in one tile: the land, held between the fill slopes and the cut slopes of the roads
 * in sight. Where two roads are too close for both slopes, the lower road's wins, and leaves the upper on a wall.
 * No height depends on the order in which edges are met, so two tiles agree on their border.
 */
export class Earthworks {
  /** From the point of the last `heightAt` to a road's edge, or the reach if that is less. */
  roadDistanceM = Infinity;
  readonly #site: Worksite;
  readonly #edges: Edges;
  readonly #edgeBins: Bins;
  readonly #spanBins: Bins;
  /** The height of the edge that the last point lay on. */
  #edgeY = Infinity;
  #lastHider = -1;

  constructor(site: Worksite) {
    const spans: number[] = [];
    for (const { box, ay, by } of site.spans) spans.push(box.minX, box.minZ, box.maxX, box.maxZ, ay, by, 0);
    this.#site = site;
    this.#edges = site.edges;
    this.#edgeBins = new Bins(site.edges.numbers, site.area, site.reachM);
    this.#spanBins = new Bins(spans, site.area, site.reachM);
  }

  heightAt(x: number, z: number): number {
    const { land, spans } = this.#site;
    const bin = this.#edgeBins.at(x, z);
    this.#findNearest(x, z, bin);
    const edgeY = this.#edgeY;
    let y: number;
    if (edgeY < Infinity) {
      // The edge's own slopes hold the ground to it, so only what would leave it on a wall is looked for.
      y = edgeY - LEAST_WALL_M + SLACK_M;
      const ceilingY = land.ceilingAt ? land.ceilingAt(x, z) : Infinity;
      if (ceilingY < y) y = Math.min(y, Math.max(ceilingY, land.heightAt(x, z)));
    } else {
      const naturalY = land.heightAt(x, z);
      y = this.#pushedByEdges(x, z, bin, naturalY, 1);
      if (y > naturalY && land.ceilingAt) y = Math.max(naturalY, Math.min(y, land.ceilingAt(x, z)));
    }
    y = this.#pushedByEdges(x, z, bin, y, -1);
    if (spans.length > 0) y = this.#clearOfSpans(x, z, y);
    return Math.abs(y - edgeY) < LEAST_WALL_M ? edgeY : y;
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

  /** The road's edge that runs through two points in their order, or -1. */
  edgeThrough(ax: number, az: number, bx: number, bz: number): number {
    const edges = this.#edges;
    const { starts, members } = this.#edgeBins;
    const bin = this.#edgeBins.at(ax, az);
    for (let i = starts[bin]; i < starts[bin + 1]; i++) {
      const edge = members[i];
      if (Math.abs(edges.sideOf(edge, bx, bz)) > ON_EDGE_M * edges.numbers[edge * EDGE_SIZE + LENGTH]) continue;
      const isThrough = edges.isWithin(edge, ax, az, ON_EDGE_M) && edges.isWithin(edge, bx, bz, ON_EDGE_M);
      if (isThrough && edges.along(edge, bx - ax, bz - az) > 0 && edges.isRoad(edge)) return edge;
    }
    return -1;
  }

  /** The roads' edges that pass within `radiusM` of the point; one may be listed twice. */
  edgesNear(x: number, z: number, radiusM: number): number[] {
    const bins = this.#edgeBins;
    const found: number[] = [];
    for (let row = bins.row(z - radiusM); row <= bins.row(z + radiusM); row++) {
      const end = bins.starts[row * bins.columns + bins.column(x + radiusM) + 1];
      for (let i = bins.starts[row * bins.columns + bins.column(x - radiusM)]; i < end; i++) {
        const edge = bins.members[i];
        if (this.#edges.isRoad(edge) && this.#edges.isWithin(edge, x, z, radiusM)) found.push(edge);
      }
    }
    return found;
  }

  spansOver(x: number, z: number): readonly Span[] {
    const { starts, members } = this.#spanBins;
    const bin = this.#spanBins.at(x, z);
    let found = NO_SPANS;
    for (let i = starts[bin]; i < starts[bin + 1]; i++) {
      const span = this.#site.spans[members[i]];
      if (spanHolds(span, x, z)) found = [...found, span];
    }
    return found;
  }

  /** No slope that has to climb this far reaches further. It is negative if there is nothing to climb. */
  #slopeReachM(heightM: number, push: Push): number {
    const { reachM, grading } = this.#site;
    const slope = push > 0 ? grading.fillSlope : grading.cutSlope;
    return heightM > 0 ? Math.min(reachM, heightM / slope + grading.shoulderM / 2 + SLACK_M) : -1;
  }

  #findNearest(x: number, z: number, ownBin: number): void {
    const bins = this.#edgeBins;
    const edges = this.#edges;
    const { starts, members } = bins;
    const { reachM } = this.#site;
    const n = edges.numbers;
    let edgeY = Infinity;
    for (let i = starts[ownBin]; i < starts[ownBin + 1]; i++) {
      const edge = members[i];
      if (Math.abs(edges.sideOf(edge, x, z)) > ON_EDGE_M * n[edge * EDGE_SIZE + LENGTH]) continue;
      const t = edges.nearestShare(edge, x, z);
      if (edges.squaredDistance(edge, t, x, z) >= ON_EDGE_M * ON_EDGE_M || !edges.isRoad(edge)) continue;
      // Where edges cross at two heights, the ground goes with the lower.
      edgeY = Math.min(edgeY, edges.yAt(edge, t));
    }
    this.#edgeY = edgeY;
    if (edgeY < Infinity) this.roadDistanceM = 0;
    else this.roadDistanceM = bins.strongestRound(ownBin, 1) > -Infinity ? this.#distanceToRoad(x, z) : reachM;
  }

  /** At most the reach. It looks in the point's own bin, and then in those round it, ring by ring. */
  #distanceToRoad(x: number, z: number): number {
    const bins = this.#edgeBins;
    const edges = this.#edges;
    const { starts, members, columns, rows, sizeM } = bins;
    const ownColumn = bins.column(x);
    const ownRow = bins.row(z);
    const { reachM } = this.#site;
    let least = reachM * reachM;
    for (let ring = 0; ring === 0 || ((ring - 1) * sizeM) ** 2 < least; ring++) {
      for (let row = Math.max(0, ownRow - ring); row <= ownRow + ring && row < rows; row++) {
        const step = Math.abs(row - ownRow) === ring ? 1 : 2 * ring;
        for (let column = ownColumn - ring; column <= ownColumn + ring; column += step) {
          const bin = row * columns + column;
          if (column < 0 || column >= columns || starts[bin] === starts[bin + 1]) continue;
          if (bins.squaredDistance(column, row, x, z) > least) continue;
          for (let i = starts[bin]; i < starts[bin + 1]; i++) {
            const squared = edges.squaredDistance(members[i], edges.nearestShare(members[i], x, z), x, z);
            if (squared < least && edges.isRoad(members[i])) least = squared;
          }
        }
      }
    }
    return least < reachM * reachM ? Math.sqrt(least) : reachM;
  }

  #pushedByEdges(x: number, z: number, ownBin: number, startY: number, push: Push): number {
    const bins = this.#edgeBins;
    const edges = this.#edges;
    const { starts, members, columns } = bins;
    const n = edges.numbers;
    const radiusM = this.#slopeReachM(bins.strongestRound(ownBin, push) - push * startY, push);
    if (radiusM <= this.roadDistanceM) return startY;
    const leastM = this.slopeHeightM(this.roadDistanceM, push) - SLACK_M;
    const firstColumn = bins.column(x - radiusM);
    const lastColumn = bins.column(x + radiusM);
    let y = startY;
    for (let row = bins.row(z - radiusM), lastRow = bins.row(z + radiusM); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const bin = row * columns + column;
        const heightM = bins.strongest(bin, push) - push * y;
        if (heightM <= leastM) continue;
        const mostSquared = this.#slopeReachM(heightM, push) ** 2;
        if (bins.squaredDistance(column, row, x, z) > mostSquared) continue;
        for (let i = starts[bin]; i < starts[bin + 1]; i++) {
          const edge = members[i];
          const at = edge * EDGE_SIZE;
          if (!((n[at + AY] - y) * push > leastM || (n[at + BY] - y) * push > leastM)) continue;
          const t = edges.nearestShare(edge, x, z);
          const squared = edges.squaredDistance(edge, t, x, z);
          if (squared > mostSquared) continue;
          const distanceM = Math.sqrt(squared);
          const slopeY = edges.yAt(edge, t) - push * this.slopeHeightM(distanceM, push);
          if ((slopeY - y) * push <= 0) continue;
          if (distanceM > this.roadDistanceM + ON_EDGE_M && edges.sideOf(edge, x, z) < 0) continue;
          if (this.#inSight(x, z, mix(n[at + AX], n[at + BX], t), mix(n[at + AZ], n[at + BZ], t), push)) y = slopeY;
        }
      }
    }
    return y;
  }

  /** A tunnel's cover outranks the slope beside a deck, but nothing may rise through the deck itself. */
  #clearOfSpans(x: number, z: number, startY: number): number {
    const bin = this.#spanBins.at(x, z);
    if (this.#spanBins.strongestRound(bin, 1) === -Infinity) return startY;
    const belowDecksY = this.#pushedBySpans(x, z, bin, startY, -UNDER_DECK_M, this.#site.reachM);
    const y = this.#pushedBySpans(x, z, bin, belowDecksY, OVER_TUNNEL_M, this.#site.reachM);
    return y > belowDecksY ? this.#pushedBySpans(x, z, bin, y, -IN_DECK_M, ON_EDGE_M) : y;
  }

  /** Lifts the ground to `offsetM` above tunnels, or, if that is negative, digs it down below decks. */
  #pushedBySpans(x: number, z: number, ownBin: number, startY: number, offsetM: number, withinM: number): number {
    const bins = this.#spanBins;
    const push = offsetM > 0 ? 1 : -1;
    const kind = push > 0 ? 'tunnel' : 'deck';
    const reachM = this.#slopeReachM(bins.strongestRound(ownBin, push) + push * (offsetM - startY), push);
    if (reachM < 0) return startY;
    const radiusM = Math.min(withinM, reachM);
    const firstColumn = bins.column(x - radiusM);
    const lastColumn = bins.column(x + radiusM);
    let y = startY;
    for (let row = bins.row(z - radiusM), lastRow = bins.row(z + radiusM); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const bin = row * bins.columns + column;
        const mostM = this.#slopeReachM(bins.strongest(bin, push) + push * (offsetM - y), push);
        if (mostM < 0 || bins.squaredDistance(column, row, x, z) > mostM * mostM) continue;
        for (let i = bins.starts[bin]; i < bins.starts[bin + 1]; i++) {
          const span = this.#site.spans[bins.members[i]];
          if (span.kind !== kind) continue;
          const { minX, minZ, maxX, maxZ } = span.box;
          if (x < minX - mostM || x > maxX + mostM || z < minZ - mostM || z > maxZ + mostM) continue;
          const limitY = roadYOn(span, x, z) + offsetM;
          if ((limitY - y) * push <= 0) continue;
          const distanceM = distanceToSpan(span, x, z);
          const slopeY = limitY - push * this.slopeHeightM(distanceM, push);
          if (distanceM > withinM || (slopeY - y) * push <= 0) continue;
          if (distanceM < ON_EDGE_M || this.#seesSpan(x, z, span, distanceM, push)) y = slopeY;
        }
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
    const bins = this.#edgeBins;
    const edges = this.#edges;
    const passed = push > 0 ? 'cut' : 'fill';
    const last = this.#lastHider;
    if (last >= 0 && edges.kinds[last] !== passed && hides(edges, last, x, z, toX, toZ)) return false;
    const firstColumn = bins.column(Math.min(x, toX));
    const lastColumn = bins.column(Math.max(x, toX));
    for (let row = bins.row(Math.min(z, toZ)), lastRow = bins.row(Math.max(z, toZ)); row <= lastRow; row++) {
      const end = bins.starts[row * bins.columns + lastColumn + 1];
      for (let i = bins.starts[row * bins.columns + firstColumn]; i < end; i++) {
        const edge = bins.members[i];
        if (!hides(edges, edge, x, z, toX, toZ) || edges.kinds[edge] === passed) continue;
        this.#lastHider = edge;
        return false;
      }
    }
    return true;
  }
}

/** Whether the line of sight enters the road through this edge. It may start on the edge. */
function hides(edges: Edges, edge: number, x: number, z: number, toX: number, toZ: number): boolean {
  const n = edges.numbers;
  const at = edge * EDGE_SIZE;
  const lengthM = n[at + LENGTH];
  const slack = ON_EDGE_M * lengthM;
  const fromSide = edges.sideOf(edge, x, z);
  if (fromSide < -slack) return false;
  const toSide = edges.sideOf(edge, toX, toZ);
  if (toSide > -BEHIND_M * lengthM) return false;
  const t = Math.max(0, fromSide) / (fromSide - toSide);
  const along = edges.along(edge, mix(x, toX, t) - n[at + AX], mix(z, toZ, t) - n[at + AZ]);
  return along >= -slack && along <= lengthM * lengthM + slack;
}
