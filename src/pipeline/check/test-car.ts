import { length2 } from '../../core/geometry/vector.ts';
import { DRIVABLE } from './drivable.ts';
import type { FaceSource, FaultLog } from './fault.ts';
import { Column, NearFaces } from './near-faces.ts';
import { countOf, type PathSteps, runBetween } from './steps.ts';
import { WheelPath } from './wheel-path.ts';
import { legsOf, type TrackLeg, wheelShifts } from './wheel-tracks.ts';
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
  readonly #path = new WheelPath();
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

  #roll(steps: PathSteps, shifts: number[], legs: TrackLeg[], side: number): void {
    const [move, near, path] = [this.#move, this.#near, this.#path];
    let lastX = 0;
    let lastY = Number.NaN;
    let lastZ = 0;
    let lastGrade = Number.NaN;
    for (const leg of legs) {
      const { from, to, firstFace, endFace } = leg;
      path.follow(steps, shifts, leg, side);
      near.findLoneFaces(firstFace, endFace, path);
      path.heights[0] = lastY;
      near.findCrossings(firstFace, endFace, path, DRIVABLE.bumperHeightM);
      for (let i = from, place = 1; i < to; i++, place++) {
        const x = steps[i * 3] + side * shifts[i * 2];
        const z = steps[i * 3 + 2] + side * shifts[i * 2 + 1];
        let y = path.heights[place];
        let face = path.faces[place];
        const isPlain = Math.abs(y - steps[i * 3 + 1]) <= DRIVABLE.heightToleranceM;
        move[3] = path.alongM[place];
        move[5] = path.acrossM[place];
        if (!isPlain) {
          const road = this.#lookClosely(steps, i, leg, side, x, z);
          y = road === NONE ? Number.NaN : this.#column.heights[road];
          face = this.#column.faces[road] ?? NONE;
          path.mayHit.fill(1, place, place + 2);
        }
        // The inner wheel hardly moves in a tight bend, which must not turn a small rise into a steep one.
        const grade = (y - lastY) / Math.max(length2(x - lastX, z - lastZ), DRIVABLE.stepM / 2);
        const change = Math.abs(grade - lastGrade);
        if (change > DRIVABLE.maxGradeChange) this.#log.add('bump', x, y, z, change, near.sourceOf(face));
        // There is a grade only where this step and the last were both on the road.
        if (path.mayHit[place] && !Number.isNaN(grade)) {
          move[0] = path.alongM[place - 1];
          move[1] = lastY + DRIVABLE.bumperHeightM;
          move[2] = path.acrossM[place - 1];
          move[4] = y + DRIVABLE.bumperHeightM;
          const obstacle = near.obstacle(firstFace, endFace, move);
          if (obstacle) this.#log.add('blocked', x, y, z, undefined, obstacle);
        }
        lastX = x;
        lastY = y;
        lastZ = z;
        lastGrade = grade;
      }
    }
  }

  /** Logs what is wrong over and under the end of the move, and gives the hit in the column that the wheel rests on. */
  #lookClosely(steps: PathSteps, i: number, leg: TrackLeg, side: number, x: number, z: number): number {
    this.#near.fillColumn(leg.firstFace, leg.endFace, this.#move, this.#column);
    let laneY = steps[i * 3 + 1];
    if (side !== 0 && !this.#hasRoadAt(laneY)) laneY = this.#bankedY(steps, i, leg, laneY);
    const road = this.#touchDown(x, laneY, z);
    if (road !== NONE) this.#lookUp(x, this.#column.heights[road], z, laneY);
    return road;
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
  #bankedY(steps: PathSteps, i: number, { band, firstFace, endFace }: TrackLeg, laneY: number): number {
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
