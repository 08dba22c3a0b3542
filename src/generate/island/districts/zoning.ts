import FlatQueue from 'flatqueue';
import { simplifiedLoop } from '../../../core/geometry/loops.ts';
import { offset, signedArea } from '../../../core/geometry/polygons.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import type { DistrictKind, SettlementKind } from '../../../world/document/schema/settlement.ts';
import { areaOf, cellAt, neighboursOf, walkCells } from '../land/cells/walks.ts';
import { CellCosts } from '../roads/survey.ts';
import { siteOf, smoothRegionOf } from '../shapes.ts';
import type { Island, IslandDistrict } from '../types.ts';
import { type DistrictScores, type DistrictSite, scoreOf } from './scores.ts';

export type RoadedIsland = Omit<Island, 'districts' | 'life'>;

const HECTARE_M2 = 10_000;
const HECTARES: Record<DistrictKind, Record<SettlementKind, number>> = {
  docks: { capital: 1.6, town: 1.1, village: 0.6 },
  keep: { capital: 0.5, town: 0, village: 0 },
  market: { capital: 0.8, town: 0.6, village: 0 },
  centre: { capital: 4.5, town: 1.8, village: 0.6 },
  homes: { capital: 17, town: 9, village: 4 },
  farms: { capital: 32, town: 24, village: 18 },
};
const REACH_M = 850;
const FORD_M = 50;
/** An outlying part of a district has at least this share of the district's whole area. */
const SMALLEST_PART = 0.08;
const TRIES = { count: 10, apartM: 60 };
/** Smoothed outlines overlap by this much, so that no gap opens between neighbours. */
const OVERLAP_M = 5;

/** Hands out the land round each settlement to its districts, by their scores. */
export class DistrictZoning {
  readonly list: IslandDistrict[] = [];
  readonly ofCell: Int32Array;
  readonly #island: RoadedIsland;
  readonly #scores: DistrictScores;
  /** By settlement: the cells that are nearer to it than to any other. */
  readonly #sites: DistrictSite[][];

  constructor(island: RoadedIsland, scores: DistrictScores) {
    const { cells, land, rivers, settlements, roads } = island;
    this.#island = island;
    this.#scores = scores;
    this.ofCell = new Int32Array(cells.count).fill(-1);
    const survey = new CellCosts(island);
    for (const { path } of roads.roads) survey.addLine(path);
    const onRoads = [...survey.onRoad.keys()].filter((cell) => survey.onRoad[cell]);
    const fromRoadM = walkCells(cells, onRoads, undefined, { mostCost: REACH_M }).cost;
    const onFoot = (from: number, to: number, distanceM: number) =>
      land.isSea[to] || rivers.lake[to] >= 0
        ? Infinity
        : distanceM + (rivers.isRiver[to] > rivers.isRiver[from] ? FORD_M : 0);
    const centres = settlements.list.map(({ cell }) => cell);
    const { cost, start } = walkCells(cells, centres, onFoot, { mostCost: REACH_M });
    this.#sites = settlements.list.map(() => []);
    start.forEach((index, cell) => {
      const settlement = settlements.list[index];
      this.#sites[index]?.push({
        island,
        settlement,
        cell,
        fromCentreM: cost[cell],
        fromRoadM: Math.min(REACH_M, fromRoadM[cell]),
      });
    });
  }

  at({ x, z }: Point): IslandDistrict | undefined {
    return this.list[this.ofCell[cellAt(this.#island.cells, x, z)]];
  }

  /** A district in one piece, round the best cell that `starts` allows and `takes` accepts. */
  gather(
    kind: DistrictKind,
    settlement: number,
    takes: (cell: number) => boolean = () => true,
    starts: (cell: number) => unknown = () => true,
  ): void {
    const { cells } = this.#island;
    const ranked = this.#ranked(kind, settlement);
    const tried: Point[] = [];
    for (const first of ranked.keys()) {
      const heart = siteOf(cells, first);
      if (!starts(first) || tried.some((other) => distance(other, heart) < TRIES.apartM)) continue;
      if (tried.push(heart) > TRIES.count) return;
      if (!takes(first)) continue;
      const wantedM2 = this.#wantedM2(kind, settlement);
      const priority = (cell: number) =>
        -(ranked.get(cell) ?? 0) / (1 + distance(heart, siteOf(cells, cell)) ** 2 / wantedM2);
      this.#add(kind, settlement, this.#grow(first, new Set(ranked.keys()), wantedM2, priority));
      return;
    }
  }

  /** Makes districts of the best cells wherever they lie, one for each connected group. */
  spread(kind: DistrictKind, settlement: number): void {
    const { areaM2 } = this.#island.cells;
    const wantedM2 = this.#wantedM2(kind, settlement);
    const chosen = new Set<number>();
    let leftM2 = wantedM2;
    for (const cell of this.#ranked(kind, settlement).keys()) {
      if (leftM2 <= 0) break;
      chosen.add(cell);
      leftM2 -= areaM2[cell];
    }
    this.#addParts(kind, settlement, chosen);
  }

  /** Frees the cells of a kind of district that fail a test. */
  trim(kind: DistrictKind, keeps: (site: Point) => boolean): void {
    const isKept = (cell: number) => keeps(siteOf(this.#island.cells, cell));
    const before = this.list.splice(0);
    this.ofCell.fill(-1);
    for (const district of before) {
      if (district.kind !== kind) this.#enter(district);
      else this.#addParts(kind, district.settlement, new Set(district.cells.filter(isKept)));
    }
  }

  #addParts(kind: DistrictKind, settlement: number, chosen: Set<number>): void {
    const leastM2 = SMALLEST_PART * this.#wantedM2(kind, settlement);
    for (const first of chosen) {
      const part = this.#grow(first, chosen, Infinity, () => 0);
      if (areaOf(this.#island.cells, Uint32Array.from(part)) >= leastM2) this.#add(kind, settlement, part);
    }
  }

  #wantedM2(kind: DistrictKind, settlement: number): number {
    return HECTARES[kind][this.#island.settlements.list[settlement].kind] * HECTARE_M2;
  }

  /** The score of each free cell that has one, best first. */
  #ranked(kind: DistrictKind, settlement: number): Map<number, number> {
    if (this.#wantedM2(kind, settlement) === 0) return new Map();
    const free = this.#sites[settlement].filter(({ cell }) => this.ofCell[cell] < 0);
    const scored = free.map((site) => [site.cell, scoreOf(kind, site, this.#scores)] as const);
    return new Map(scored.filter(([, score]) => score > 0).sort((a, b) => b[1] - a[1]));
  }

  /** Takes connected cells out of `free`, those of the lowest priority first. */
  #grow(first: number, free: Set<number>, wantedM2: number, priority: (cell: number) => number): number[] {
    const { cells } = this.#island;
    const [taken, queue] = [[] as number[], new FlatQueue<number>()];
    free.delete(first);
    for (
      let cell: number | undefined = first, leftM2 = wantedM2;
      cell !== undefined && leftM2 > 0;
      cell = queue.pop()
    ) {
      taken.push(cell);
      leftM2 -= cells.areaM2[cell];
      for (const next of neighboursOf(cells, cell)) if (free.delete(next)) queue.push(next, priority(next));
    }
    return taken;
  }

  #add(kind: DistrictKind, settlement: number, cells: number[]): void {
    const loops = offset(smoothRegionOf(this.#island.cells, cells), OVERLAP_M, 'sharp');
    const [outline] = loops.sort((a, b) => signedArea(b) - signedArea(a));
    if (outline) this.#enter({ kind, settlement, cells, outline: simplifiedLoop(outline, 1) });
  }

  #enter(district: IslandDistrict): void {
    for (const cell of district.cells) this.ofCell[cell] = this.list.length;
    this.list.push(district);
  }
}
