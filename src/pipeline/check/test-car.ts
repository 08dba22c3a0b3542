import { length2 } from '../../core/geometry/vector.ts';
import { DRIVABLE } from './drivable.ts';
import type { FaceSource, FaultLog } from './fault.ts';
import { Column, NearFaces } from './near-faces.ts';
import { countOf, type PathSteps, runBetween } from './steps.ts';
import { type Leg, legsOf, wheelShifts } from './wheel-tracks.ts';
import type { WorldFaces } from './world-faces.ts';

/** A bend is measured over about a car's wheelbase: this many steps behind and ahead. */
const BEND_STEPS = 6;
/** A face that lies this little under the road's top shows through it. */
const FLUSH_M = 0.002;
const NONE = -1;

/** Drives paths on three wheel tracks, and logs what it meets. */
export class TestCar {
  readonly #faces: WorldFaces;
  readonly #near = new NearFaces();
  readonly #log: FaultLog;
  readonly #column = new Column();
  /** The bumper's last move: from x, y, z to x, y, z, in the frame of its band. */
  readonly #move = new Float64Array(6);

  constructor(faces: WorldFaces, log: FaultLog) {
    this.#faces = faces;
    this.#log = log;
  }

  drive(steps: PathSteps): void {
    this.#measureBends(steps);
    const shifts = wheelShifts(steps);
    const legs = legsOf(steps, shifts);
    this.#near.count = 0;
    for (const leg of legs) {
      leg.firstFace = this.#near.count;
      this.#faces.gather(leg.band, this.#near);
      leg.endFace = this.#near.count;
    }
    for (let side = -1; side <= 1; side++) this.#roll(steps, shifts, legs, side);
  }

  #measureBends(steps: PathSteps): void {
    for (let i = BEND_STEPS; i < countOf(steps) - BEND_STEPS; i++) {
      const radiusM = radiusAt(steps, i - BEND_STEPS, i, i + BEND_STEPS);
      if (radiusM < DRIVABLE.minRadiusM)
        this.#log.add('tight', steps[i * 3], steps[i * 3 + 1], steps[i * 3 + 2], radiusM);
    }
  }

  #roll(steps: PathSteps, shifts: number[], legs: Leg[], side: number): void {
    const move = this.#move;
    let lastX = 0;
    let lastY = Number.NaN;
    let lastZ = 0;
    let lastGrade = Number.NaN;
    for (const leg of legs) {
      const { from, to, band, firstFace, endFace } = leg;
      for (let i = from; i < to; i++) {
        const x = steps[i * 3] + side * shifts[i * 2];
        let laneY = steps[i * 3 + 1];
        const z = steps[i * 3 + 2] + side * shifts[i * 2 + 1];
        move[3] = band.along(x, z);
        move[5] = band.across(x, z);
        this.#near.fillColumn(firstFace, endFace, move, this.#column);
        const isPlain = this.#column.count === 1 && this.#column.facesUp[0] && this.#isRoadAt(0, laneY);
        if (!isPlain && side !== 0 && !this.#hasRoadAt(laneY)) laneY = this.#bankedY(steps, i, leg, laneY);
        const road = isPlain ? 0 : this.#touchDown(x, laneY, z);
        const y = road === NONE ? Number.NaN : this.#column.heights[road];
        if (road !== NONE && !isPlain) this.#lookUp(x, y, z, laneY);
        // The inner wheel hardly moves in a tight bend, which must not turn a small rise into a steep one.
        const grade = (y - lastY) / Math.max(length2(x - lastX, z - lastZ), DRIVABLE.stepM / 2);
        const change = Math.abs(grade - lastGrade);
        if (change > DRIVABLE.maxGradeChange) this.#log.add('bump', x, y, z, change, this.#column.sources[road]);
        // There is a grade only where this step and the last were both on the road.
        if (!Number.isNaN(grade)) {
          move[0] = band.along(lastX, lastZ);
          move[1] = lastY + DRIVABLE.bumperHeightM;
          move[2] = band.across(lastX, lastZ);
          move[4] = y + DRIVABLE.bumperHeightM;
          const obstacle = this.#near.obstacle(firstFace, endFace, move);
          if (obstacle) this.#log.add('blocked', x, y, z, undefined, obstacle);
        }
        lastX = x;
        lastY = y;
        lastZ = z;
        lastGrade = grade;
      }
    }
  }

  #isRoadAt(hit: number, laneY: number): boolean {
    const { sources, heights } = this.#column;
    return sources[hit].surface === 'road' && Math.abs(heights[hit] - laneY) <= DRIVABLE.heightToleranceM;
  }

  #hasRoadAt(laneY: number): boolean {
    for (let hit = 0; hit < this.#column.count; hit++) if (this.#isRoadAt(hit, laneY)) return true;
    return false;
  }

  /** The height of the lane carried sideways to the wheel, along the plane of the face under its centre line. */
  #bankedY(steps: PathSteps, i: number, { band, firstFace, endFace }: Leg, laneY: number): number {
    const [x, , z] = steps.subarray(i * 3);
    const middle = new Column();
    this.#near.fillColumn(firstFace, endFace, Float64Array.of(0, 0, 0, band.along(x, z), 0, band.across(x, z)), middle);
    const hit = middle.sources.findIndex(
      ({ surface }, n) => surface === 'road' && Math.abs(middle.heights[n] - laneY) <= DRIVABLE.heightToleranceM,
    );
    return hit === NONE ? laneY : this.#near.planeY(middle.faces[hit], this.#move[3], this.#move[5]);
  }

  /** The hit in the column that the wheel rests on. */
  #touchDown(x: number, laneY: number, z: number): number {
    const column = this.#column;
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
function radiusAt(steps: PathSteps, a: number, b: number, c: number): number {
  const inM = runBetween(steps, a, b);
  const acrossM = runBetween(steps, a, c);
  if (acrossM < inM) return 0;
  const cross =
    (steps[b * 3] - steps[a * 3]) * (steps[c * 3 + 2] - steps[b * 3 + 2]) -
    (steps[b * 3 + 2] - steps[a * 3 + 2]) * (steps[c * 3] - steps[b * 3]);
  const sinTurn = Math.abs(cross) / (inM * runBetween(steps, b, c));
  return acrossM / (2 * sinTurn);
}
