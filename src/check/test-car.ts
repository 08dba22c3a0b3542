import { length2 } from '../geometry/vector.ts';
import { DRIVABLE } from './drivable.ts';
import { Column, type FaceGrid } from './face-grid.ts';
import type { FaceSource, FaultLog } from './fault.ts';
import { countOf, runBetween, type Steps } from './steps.ts';

/** A bend is measured over about a car's wheelbase: this many steps behind and ahead. */
const BEND_STEPS = 6;
/** The car's heading is taken over this many steps behind and ahead. */
const HEADING_STEPS = 2;
/** A face that lies this little under the road's top shows through it. */
const FLUSH_M = 0.002;
const NONE = -1;

/** Drives paths on three wheel tracks, and logs what it meets. */
export class TestCar {
  readonly #grid: FaceGrid;
  readonly #log: FaultLog;
  readonly #column = new Column();
  /** The bumper's last move: from x, y, z to x, y, z. */
  readonly #move = new Float64Array(6);

  constructor(grid: FaceGrid, log: FaultLog) {
    this.#grid = grid;
    this.#log = log;
  }

  drive(steps: Steps): void {
    this.#measureBends(steps);
    this.#roll(steps, -DRIVABLE.halfTrackM);
    this.#roll(steps, 0);
    this.#roll(steps, DRIVABLE.halfTrackM);
  }

  #measureBends(steps: Steps): void {
    for (let i = BEND_STEPS; i < countOf(steps) - BEND_STEPS; i++) {
      const radiusM = radiusAt(steps, i - BEND_STEPS, i, i + BEND_STEPS);
      if (radiusM < DRIVABLE.minRadiusM)
        this.#log.add('tight', steps[i * 3], steps[i * 3 + 1], steps[i * 3 + 2], radiusM);
    }
  }

  /** The first and last points lie on the road's very edge at an open end; elsewhere the joints cover them. */
  #roll(steps: Steps, rightM: number): void {
    const move = this.#move;
    const last = countOf(steps) - 1;
    let wasOnRoad = false;
    let lastGrade = Number.NaN;
    for (let i = 1; i < last; i++) {
      const span = Math.min(HEADING_STEPS, i, last - i) * 3;
      const aheadX = steps[i * 3 + span] - steps[i * 3 - span];
      const aheadZ = steps[i * 3 + 2 + span] - steps[i * 3 + 2 - span];
      const shift = rightM / (length2(aheadX, aheadZ) || 1);
      const x = steps[i * 3] - aheadZ * shift;
      const z = steps[i * 3 + 2] + aheadX * shift;
      const road = this.#touchDown(x, steps[i * 3 + 1], z);
      if (road === NONE) {
        wasOnRoad = false;
        continue;
      }
      const y = this.#column.heights[road];
      this.#lookUp(x, y, z, steps[i * 3 + 1]);
      move[0] = move[3];
      move[1] = move[4];
      move[2] = move[5];
      move[3] = x;
      move[4] = y + DRIVABLE.bumperHeightM;
      move[5] = z;
      // The inner wheel hardly moves in a tight bend, which must not turn a small rise into a steep one.
      const runM = Math.max(length2(x - move[0], z - move[2]), DRIVABLE.stepM / 2);
      const grade = wasOnRoad ? (move[4] - move[1]) / runM : Number.NaN;
      const change = Math.abs(grade - lastGrade);
      if (change > DRIVABLE.maxGradeChange) this.#log.add('bump', x, y, z, change, this.#column.sources[road]);
      const obstacle = wasOnRoad && this.#grid.obstacle(move);
      if (obstacle) this.#log.add('blocked', x, y, z, undefined, obstacle);
      wasOnRoad = true;
      lastGrade = grade;
    }
  }

  #isRoadAt(hit: number, laneY: number): boolean {
    const { sources, heights } = this.#column;
    return sources[hit].surface === 'road' && Math.abs(heights[hit] - laneY) <= DRIVABLE.heightToleranceM;
  }

  /** The hit in the column that the wheel rests on. */
  #touchDown(x: number, laneY: number, z: number): number {
    const column = this.#column;
    this.#grid.fillColumn(x, z, column);
    let top = NONE;
    let under: FaceSource | undefined;
    for (let hit = 0; hit < column.count; hit++) {
      if (!this.#isRoadAt(hit, laneY)) continue;
      const y = column.heights[hit];
      if (top === NONE || y > column.heights[top]) top = hit;
      if (!column.isInside[hit]) continue;
      if (!column.facesUp[hit]) this.#log.add('flipped', x, y, z, undefined, column.sources[hit]);
      if (under) this.#log.add('overlap', x, y, z, undefined, under, column.sources[hit]);
      under = column.sources[hit];
    }
    if (top === NONE) this.#log.add('hole', x, laneY, z);
    return top;
  }

  #lookUp(x: number, roadY: number, z: number, laneY: number): void {
    const { count, heights, facesUp, sources } = this.#column;
    let lowest = NONE;
    for (let hit = 0; hit < count; hit++) {
      if (heights[hit] <= roadY - FLUSH_M || this.#isRoadAt(hit, laneY)) continue;
      if (lowest === NONE || heights[hit] < heights[lowest]) lowest = hit;
    }
    if (lowest === NONE) return;
    const freeM = heights[lowest] - roadY;
    // Seen from behind, a face is the ground over a buried road, or the roof of a building round it. Leaves have no behind.
    const isCeiling = !facesUp[lowest] || sources[lowest].surface === 'prop';
    if (freeM < DRIVABLE.headroomM || !isCeiling) this.#log.add('blocked', x, roadY, z, freeM, sources[lowest]);
  }
}

/** Of the circle through three points in plan; 0 where the path turns back on itself. */
function radiusAt(steps: Steps, a: number, b: number, c: number): number {
  const inM = runBetween(steps, a, b);
  const acrossM = runBetween(steps, a, c);
  if (acrossM < inM) return 0;
  const cross =
    (steps[b * 3] - steps[a * 3]) * (steps[c * 3 + 2] - steps[b * 3 + 2]) -
    (steps[b * 3 + 2] - steps[a * 3 + 2]) * (steps[c * 3] - steps[b * 3]);
  const sinTurn = Math.abs(cross) / (inM * runBetween(steps, b, c));
  return acrossM / (2 * sinTurn);
}
