import type { Path } from '../../../core/geometry/curves/path.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { evenSteps } from '../../../core/geometry/vector.ts';
import { quote } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { cellAt, neighboursOf, type StepCost, walkCells, wayTo } from '../land/cells/walks.ts';
import type { NaturalIsland } from '../land/island.ts';
import type { RoadClass } from '../types.ts';
import { CLASS_LIMITS } from './classes.ts';

/** The share of its cost that an edge loses once a road runs along it. */
const ROAD_DISCOUNT = 0.55;
const MOST_DISCOUNT = 0.9;

export function checkDiscount(discount: unknown = ROAD_DISCOUNT): void {
  if (typeof discount === 'number' && discount >= 0 && discount <= MOST_DISCOUNT) return;
  const cure = `Give a share from 0 to the limit of ${MOST_DISCOUNT}.`;
  throw new InputError({ place: 'roadDiscount', cause: `It is ${quote(discount)}.`, cure });
}

/** The cost of a bridge. All costs here are in metres of level road. */
const BRIDGE_M = 70;
const JUNCTION_M = 30;
const OVER_WATER = 25;
const BESIDE_ROAD = 0.5;
const ON_HILLSIDE = 4;
/** Past this many times its grade limit a road winds, and so costs only in proportion to the climb. */
const WINDING_STEEPNESS = 1.5;

type SurveyedLand = Pick<NaturalIsland, 'cells' | 'land' | 'rivers' | 'marks'>;

/** Finds rough routes from cell to cell. Existing roads are cheaper, so new routes merge into them. */
export class CellCosts {
  /** By cell: 1 where a road runs. */
  readonly onRoad: Uint8Array;
  readonly #besideRoad: Uint8Array;
  readonly #island: SurveyedLand;

  constructor(island: SurveyedLand) {
    this.#island = island;

    this.onRoad = new Uint8Array(island.cells.count);
    this.#besideRoad = new Uint8Array(island.cells.count);
  }

  addCells(way: Iterable<number>): void {
    for (const cell of way) {
      this.onRoad[cell] = 1;
      for (const next of neighboursOf(this.#island.cells, cell)) this.#besideRoad[next] = 1;
    }
  }

  /** Marks an unbroken chain of cells, so that no route crosses the line without meeting it. */
  addLine(path: Path): void {
    const { cells } = this.#island;
    const cellOf = (alongM: number) => cellAt(cells, path.at(alongM).x, path.at(alongM).z);
    const fill = (fromM: number, toM: number, from: number, to: number): void => {
      this.addCells([from, to]);
      if (from === to || toM - fromM < 1e-3 || neighboursOf(cells, from).includes(to)) return;
      const middleM = (fromM + toM) / 2;
      fill(fromM, middleM, from, cellOf(middleM));
      fill(middleM, toM, cellOf(middleM), to);
    };
    const stopsM = evenSteps(path.lengthM, Math.ceil((2 * path.lengthM) / cells.spacingM));
    for (const [i, toM] of stopsM.slice(1).entries()) fill(stopsM[i], toM, cellOf(stopsM[i]), cellOf(toM));
  }

  /** Whether the roads lead from one of their cells to another within a distance. */
  joins(from: number, to: number, withinM: number): boolean {
    const byRoad: StepCost = (_, cell, distanceM) => (this.onRoad[cell] ? distanceM : Infinity);
    return walkCells(this.#island.cells, [from], byRoad, { to, mostCost: withinM }).cost[to] <= withinM;
  }

  /** The cells of the cheapest way. */
  route(from: Point, to: Point, roadClass: RoadClass, discount = ROAD_DISCOUNT): number[] {
    const { cells } = this.#island;
    const [start, goal] = [from, to].map(({ x, z }) => cellAt(cells, x, z));
    return wayTo(walkCells(cells, [start], this.#costFor(roadClass, discount), { to: goal }), goal);
  }

  #costFor(roadClass: RoadClass, discount: number): StepCost {
    const { land, rivers, marks } = this.#island;
    const { surfaceY, isRiver, lake } = rivers;
    const { maxGrade } = CLASS_LIMITS[roadClass];
    const { onRoad } = this;
    const share = 1 - discount;
    return (from, to, distanceM) => {
      const steepness = Math.abs(surfaceY[to] - surfaceY[from]) / distanceM / maxGrade;
      const climb = steepness * Math.min(steepness, WINDING_STEEPNESS) * 1.6;
      const isWet = land.isSea[to] || lake[to] >= 0;
      const newM = isWet
        ? OVER_WATER * distanceM
        : distanceM * (1 + climb + ON_HILLSIDE * marks.slope[to] ** 2 + 2 * isRiver[to]) +
          (isRiver[to] > isRiver[from] ? BRIDGE_M : 0);
      // A road has paid for its bridges and cuttings, and those count for less the greater the discount.
      if (onRoad[from] && onRoad[to]) return share * (distanceM + (newM - distanceM) * share ** 2);
      return newM + (onRoad[from] ? JUNCTION_M : 0) + this.#besideRoad[to] * BESIDE_ROAD * distanceM;
    };
  }
}
