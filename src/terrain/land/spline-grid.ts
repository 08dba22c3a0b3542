/** A height as a function of the plan. */
export type HeightFunction = (x: number, z: number) => number;

/** Rows of controls are this far apart in the key, which keeps keys small integers near the origin. */
const ROW_STRIDE = 2 ** 15;

/** The weights of the three controls round a place that lies `f` cells, from -0.5 to 0.5, off the middle one. */
const splineWeight = (f: number, control: number) => (control === 0 ? 0.75 - f * f : 0.5 * (0.5 + control * f) ** 2);

/** Their rates of change, per cell. */
const splineRate = (f: number, control: number) => (control === 0 ? -2 * f : control * (0.5 + control * f));

/** A smooth surface, as a quadratic B-spline that stores only the controls that are not 0. */
export class SplineGrid {
  readonly cellM: number;
  readonly originX: number;
  readonly originZ: number;
  readonly controls = new Map<number, number>();

  constructor(cellM: number, originX: number, originZ: number) {
    this.cellM = cellM;
    this.originX = originX;
    this.originZ = originZ;
  }

  static key(column: number, row: number): number {
    return row * ROW_STRIDE + column;
  }

  /** The finest cell with which a surface this wide has no two controls with one key. */
  static finestCellM(widthM: number): number {
    return (2 * widthM) / ROW_STRIDE;
  }

  /** Visits the nine controls that shape a place, with their weights and the weights' rates of change per metre. */
  eachControl(
    x: number,
    z: number,
    visit: (column: number, row: number, weight: number, east: number, south: number) => void,
  ): void {
    const u = (x - this.originX) / this.cellM;
    const v = (z - this.originZ) / this.cellM;
    const [column, row] = [Math.round(u), Math.round(v)];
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
        y += down * splineWeight(u - column, i) * (this.controls.get(SplineGrid.key(column + i, row + j)) ?? 0);
      }
    }
    return y;
  }
}
