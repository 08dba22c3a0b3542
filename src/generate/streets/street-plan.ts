import { append } from '../../core/collections/group-by.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point, type Pose } from '../../core/geometry/vector.ts';

/** A junction, a bend or a dead end. */
export interface StreetNode extends Point {
  readonly streets: PlannedStreet[];
}

/** All the streets that were laid as one line, and so would bear one name. */
export interface StreetLine {
  /** The caller's own word, such as `main`. */
  readonly kind: string;
}

/** A street from one corner to the next. */
export interface PlannedStreet {
  readonly from: StreetNode;
  readonly to: StreetNode;
  readonly path: Path;
  readonly line: StreetLine;
}

/** A place on a street. */
export interface StreetPoint {
  street: PlannedStreet;
  atM: number;
}

/** A short chord of a street, which runs from its own place to `next`. */
interface StreetSample extends Pose, StreetPoint {
  next: Point;
  lengthM: number;
}

export const MARK_M = 8;
const CELL_M = 48;
const COLUMNS = 2 ** 20;

const cellOf = (valueM: number) => Math.floor(valueM / CELL_M);
const keyOf = ({ x, z }: Point) => cellOf(z) * COLUMNS + cellOf(x);

/** The street's course away from one of its corners. */
export const awayFrom = (corner: StreetNode, { from, path }: PlannedStreet): Path =>
  from === corner ? path : path.reversed();
export const farCorner = (corner: StreetNode, { from, to }: PlannedStreet): StreetNode => (from === corner ? to : from);
export const armRad = (corner: StreetNode, { from, path }: PlannedStreet): number =>
  from === corner ? path.start.headingRad : path.end.headingRad + Math.PI;

/** Streets in plan that meet only at corners. It changes in place, and stays quick however large it grows. */
export class StreetPlan {
  readonly #marksOf = new Map<PlannedStreet, StreetSample[]>();
  readonly #cells = new Map<number, StreetSample[]>();

  get streets(): PlannedStreet[] {
    return [...this.#marksOf.keys()];
  }

  get corners(): StreetNode[] {
    return [...new Set(this.streets.flatMap(({ from, to }) => [from, to]))];
  }

  /** Lays a street. An end without a corner gets a new one. */
  add(path: Path, line: StreetLine, from?: StreetNode, to?: StreetNode): PlannedStreet {
    const cornerAt = ({ x, z }: Point): StreetNode => ({ x, z, streets: [] });
    const street = { from: from ?? cornerAt(path.start), to: to ?? cornerAt(path.end), path, line };
    street.from.streets.push(street);
    street.to.streets.push(street);
    const count = Math.ceil(path.lengthM / MARK_M);
    const lengthM = path.lengthM / count;
    const poses = Array.from({ length: count + 1 }, (_, i) => path.at(i * lengthM));
    const marks = poses.map(({ x, z, headingRad }, i): StreetSample => {
      return { x, z, headingRad, street, atM: i * lengthM, lengthM, next: poses[Math.min(count, i + 1)] };
    });
    this.#marksOf.set(street, marks);
    for (const mark of marks) append(this.#cells, keyOf(mark), mark);
    return street;
  }

  remove(street: PlannedStreet): void {
    for (const key of new Set(this.#marksOf.get(street)?.map(keyOf))) {
      this.#cells.set(key, this.#cells.get(key)?.filter((mark) => mark.street !== street) ?? []);
    }
    this.#marksOf.delete(street);
    for (const { streets } of [street.from, street.to]) streets.splice(streets.indexOf(street), 1);
  }

  /** Cuts a street in two, and gives the corner between the halves. */
  cut({ street, atM }: StreetPoint): StreetNode {
    const { from, to, path, line } = street;
    this.remove(street);
    const corner = this.add(path.slice(0, atM), line, from).to;
    this.add(path.slice(atM, path.lengthM), line, corner, to);
    return corner;
  }

  /** Whether any street sample within `radiusM` of a point passes a test. */
  some({ x, z }: Point, radiusM: number, test: (mark: StreetSample) => unknown): boolean {
    for (let row = cellOf(z - radiusM); row <= cellOf(z + radiusM); row++) {
      for (let column = cellOf(x - radiusM); column <= cellOf(x + radiusM); column++) {
        const cell = this.#cells.get(row * COLUMNS + column);
        if (!cell) continue;
        for (const mark of cell)
          if ((mark.x - x) ** 2 + (mark.z - z) ** 2 < radiusM * radiusM && test(mark)) return true;
      }
    }
    return false;
  }

  near(point: Point, radiusM: number): StreetSample[] {
    const marks: StreetSample[] = [];
    this.some(point, radiusM, (mark) => void marks.push(mark));
    return marks;
  }

  /** The nearest place on a street, if one is within about `radiusM`. */
  nearest(point: Point, radiusM: number): StreetPoint | undefined {
    let best: StreetSample | undefined;
    for (const mark of this.near(point, radiusM))
      if (!best || distance(mark, point) < distance(best, point)) best = mark;
    return best && { street: best.street, atM: best.street.path.nearest(point) };
  }

  /** Where a path first crosses a street, from `fromM` along it on. */
  firstCrossing(path: Path, fromM: number): (StreetPoint & { alongM: number }) | undefined {
    for (let alongM = fromM; alongM < path.lengthM; alongM += MARK_M) {
      const [a, b] = [path.at(alongM), path.at(alongM + MARK_M)];
      for (const mark of this.near(a, 2 * MARK_M)) {
        const shares = crossing(a, b, mark, mark.next);
        if (!shares) continue;
        return {
          street: mark.street,
          atM: mark.atM + shares[1] * mark.lengthM,
          alongM: lerp(alongM, alongM + MARK_M, shares[0]),
        };
      }
    }
    return undefined;
  }
}
