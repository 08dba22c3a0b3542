import { SparseGrid } from './sparse-grid.ts';

/** A height as a function of the plan. */
export type HeightFunction = (x: number, z: number) => number;

/** The weights of the three controls round a place that lies `f` cells, from -0.5 to 0.5, off the middle one. */
const splineWeight = (f: number, control: number) => (control === 0 ? 0.75 - f * f : 0.5 * (0.5 + control * f) ** 2);

/** Their rates of change, per cell. */
const splineRate = (f: number, control: number) => (control === 0 ? -2 * f : control * (0.5 + control * f));

/** A smooth surface, as a quadratic B-spline whose controls are 0 until added to. */
export class SplineGrid {
  readonly cellM: number;
  readonly originX: number;
  readonly originZ: number;
  readonly controls = new SparseGrid();

  constructor(cellM: number, originX: number, originZ: number) {
    this.cellM = cellM;
    this.originX = originX;
    this.originZ = originZ;
  }

  /** The finest cell with which a surface this wide fits the grid of its controls. */
  static finestCellM(widthM: number): number {
    return (2 * widthM) / SparseGrid.MOST_COLUMNS;
  }

  /** Visits the nine controls that shape a place, with their weights and the weights' rates of change per metre. */
  eachControl(
    x: number,
    z: number,
    visit: (column: number, row: number, weight: number, east: number, south: number) => void,
  ): void {
    const u = (x - this.originX) / this.cellM;
    const v = (z - this.originZ) / this.cellM;
    const column = Math.round(u);
    const row = Math.round(v);
    for (let j = -1; j <= 1; j++) {
      for (let i = -1; i <= 1; i++) {
        const across = splineWeight(u - column, i);
        const down = splineWeight(v - row, j);
        const east = (splineRate(u - column, i) * down) / this.cellM;
        visit(column + i, row + j, across * down, east, (across * splineRate(v - row, j)) / this.cellM);
      }
    }
  }

  heightAt(x: number, z: number): number {
    const u = (x - this.originX) / this.cellM;
    const v = (z - this.originZ) / this.cellM;
    const column = Math.round(u);
    const row = Math.round(v);
    let y = 0;
    for (let j = -1; j <= 1; j++) {
      const down = splineWeight(v - row, j);
      for (let i = -1; i <= 1; i++) {
        y += down * splineWeight(u - column, i) * this.controls.at(column + i, row + j);
      }
    }
    return y;
  }
}
