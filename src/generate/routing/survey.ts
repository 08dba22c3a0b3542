import type { Box } from '../../core/geometry/loops.ts';
import { InputError } from '../../core/input/input-error.ts';
import { type Rules, waterToBridge } from './rules.ts';

/** What the survey knows of one place. */
export class SurveySample {
  groundY = 0;
  /** The level of the water, or -Infinity on dry land. */
  waterY = -Infinity;
  /** The ground's rise per metre. */
  perEast = 0;
  perSouth = 0;
  /** The caller's cost here. It is Infinity deep in forbidden ground, and outside the survey. */
  cost = 0;
  /** Forbidden ground is close by, so only an exact test can tell. */
  isDoubtful = false;
}

/** The ground, water and cost on a lattice, each corner read once and only when it is needed. */
export class GroundSurvey {
  readonly rules: Rules;
  readonly cellM: number;
  readonly minX: number;
  readonly minZ: number;
  readonly columns: number;
  readonly rows: number;
  readonly groundY: Float64Array;
  readonly waterY: Float32Array;
  readonly costs: Float32Array;
  readonly #isRead: Uint8Array;

  constructor(rules: Rules, box: Box, cellM: number) {
    this.rules = rules;
    this.cellM = cellM;
    this.minX = (Math.floor(box.minX / cellM) - 1) * cellM;
    this.minZ = (Math.floor(box.minZ / cellM) - 1) * cellM;
    this.columns = Math.ceil((box.maxX - this.minX) / cellM) + 2;
    this.rows = Math.ceil((box.maxZ - this.minZ) / cellM) + 2;
    const corners = this.columns * this.rows;
    this.groundY = new Float64Array(corners);
    this.waterY = new Float32Array(corners);
    this.costs = new Float32Array(corners);
    this.#isRead = new Uint8Array(corners);
  }

  xOf(corner: number): number {
    return this.minX + (corner % this.columns) * this.cellM;
  }

  zOf(corner: number): number {
    return this.minZ + Math.floor(corner / this.columns) * this.cellM;
  }

  /** The north-west corner of the cell that holds a place; -1 outside. */
  cornerAt(x: number, z: number): number {
    const column = Math.floor((x - this.minX) / this.cellM);
    const row = Math.floor((z - this.minZ) / this.cellM);
    return column >= 0 && row >= 0 && column < this.columns - 1 && row < this.rows - 1
      ? row * this.columns + column
      : -1;
  }

  read(corner: number): void {
    if (!this.#isRead[corner]) this.#measure(corner);
  }

  /** Fills `spot`, and returns it. */
  look(x: number, z: number, spot: SurveySample): SurveySample {
    const a = this.cornerAt(x, z);
    if (a < 0) {
      spot.cost = Infinity;
      return spot;
    }
    const { groundY, waterY, costs, cellM } = this;
    const b = a + 1;
    const c = a + this.columns;
    const d = c + 1;
    this.read(a);
    this.read(b);
    this.read(c);
    this.read(d);
    const east = (x - this.xOf(a)) / cellM;
    const south = (z - this.zOf(a)) / cellM;
    const northY = groundY[a] + (groundY[b] - groundY[a]) * east;
    const southY = groundY[c] + (groundY[d] - groundY[c]) * east;
    spot.groundY = northY + (southY - northY) * south;
    spot.perSouth = (southY - northY) / cellM;
    spot.perEast = ((groundY[b] - groundY[a]) * (1 - south) + (groundY[d] - groundY[c]) * south) / cellM;

    spot.waterY = Math.max(waterY[a], waterY[b], waterY[c], waterY[d]);
    const isShore = spot.waterY > -Infinity && waterY[a] + waterY[b] + waterY[c] + waterY[d] === -Infinity;
    if (isShore) spot.waterY = waterToBridge(this.rules, x, z, spot.groundY);

    spot.isDoubtful = costs[a] + costs[b] + costs[c] + costs[d] === Infinity;
    spot.cost = spot.isDoubtful
      ? Math.min(costs[a], costs[b], costs[c], costs[d])
      : (costs[a] + (costs[b] - costs[a]) * east) * (1 - south) + (costs[c] + (costs[d] - costs[c]) * east) * south;
    return spot;
  }

  #measure(corner: number): void {
    const { rules } = this;
    const [x, z] = [this.xOf(corner), this.zOf(corner)];
    const groundY = rules.ground.heightAt(x, z);
    const cost = rules.costAt?.(x, z) ?? 0;
    if (!Number.isFinite(groundY)) throw badAnswer('ground.heightAt', groundY, x, z, 'a finite height');
    if (!(cost >= 0)) throw badAnswer('costAt', cost, x, z, '0 or more, or Infinity');
    this.#isRead[corner] = 1;
    this.groundY[corner] = groundY;
    this.waterY[corner] = waterToBridge(rules, x, z, groundY);
    this.costs[corner] = cost === Infinity ? cost : cost * rules.costStrength;
  }
}

const badAnswer = (place: string, value: number, x: number, z: number, wanted: string) =>
  new InputError({ place, cause: `It gave ${value} at x ${x}, z ${z}.`, cure: `Return ${wanted}.` });
