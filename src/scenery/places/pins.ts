// The points at which a paved surface must meet its roads.
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, boxOfBoxes, distanceToBox } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';

interface Cell<Pin> {
  pins: Pin[];
  box: Box;
  lowY: number;
  highY: number;
}

const CELL_M = 24;

/** Pins are kept in cells, so that all those of a cell that is far enough off are passed over at once. */
export class Pins<Pin extends SurfacePoint = SurfacePoint> {
  readonly #cells = new Map<string, Cell<Pin>>();

  constructor(pins: readonly Pin[] = []) {
    for (const pin of pins) this.add(pin);
  }

  add(pin: Pin): void {
    const key = `${Math.floor(pin.x / CELL_M)} ${Math.floor(pin.z / CELL_M)}`;
    const cell = this.#cells.get(key) ?? { pins: [], box: boxOf([pin]), lowY: pin.y, highY: pin.y };
    cell.pins.push(pin);
    cell.box = boxOfBoxes([cell.box, boxOf([pin])]);
    cell.lowY = Math.min(cell.lowY, pin.y);
    cell.highY = Math.max(cell.highY, pin.y);
    this.#cells.set(key, cell);
  }

  /** Those that cannot be reached from a point at a grade. */
  outOfReach(point: Point, y: number, grade: number): Pin[] {
    const found: Pin[] = [];
    for (const { pins, box, lowY, highY } of this.#cells.values()) {
      if (Math.max(highY - y, y - lowY) <= grade * distanceToBox(box, point.x, point.z)) continue;
      for (const pin of pins) if (Math.abs(pin.y - y) > grade * distance(pin, point)) found.push(pin);
    }
    return found;
  }

  /** A height, raised to reach the pins above it at `grade`, and lowered to reach those below. */
  withinReach(point: Point, y: number, grade: number): number {
    let [upM, downM] = [0, 0];
    for (const pin of this.outOfReach(point, y, grade)) {
      const riseM = grade * distance(pin, point);
      upM = Math.max(upM, pin.y - riseM - y);
      downM = Math.max(downM, y - pin.y - riseM);
    }
    return y + upM - downM;
  }
}
