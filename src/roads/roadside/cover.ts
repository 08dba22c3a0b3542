import { memoized, once } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { windingRound } from '../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';
import type { Roadside } from './roadside.ts';
import { LEDGE_M } from './roadside.ts';

/** No roadside is wider than its profile and the ledge of a parapet. */
const boxAround = ({ edges }: Face) => {
  const points = edges.flatMap((edge) => edge.points);
  return boxOf(points, points.reduce((most, { roadside }) => Math.max(most, roadsideWidthM(roadside)), 0) + LEDGE_M);
};

/** The plan of some faces with their roadsides, to keep upright things out of them. */
export class Cover {
  readonly #index: () => BoxIndex<Face>;
  readonly #loopsOf: (face: Face) => SurfacePoint[][];

  constructor(faces: readonly Face[], roadside: Roadside) {
    this.#index = once(() => new BoxIndex(faces, boxAround));
    this.#loopsOf = memoized((face: Face) => outlineOf(face, roadside));
  }

  /** Each face that comes within `radiusM` of a point, and about how high it lies there. */
  near(point: Point, radiusM: number): { face: Face; y: number }[] {
    return this.#index()
      .near(point.x, point.z, radiusM)
      .flatMap((face) => {
        let [nearestM, y, winding] = [Infinity, 0, 0];
        for (const loop of this.#loopsOf(face)) {
          winding += windingRound(loop, point);
          for (const [i, a] of loop.entries()) {
            const b = loop[(i + 1) % loop.length];
            const awayM = distanceToSegment(a, b, point);
            if (awayM >= nearestM) continue;
            const [toA, toB] = [distance(a, point), distance(b, point)];
            [nearestM, y] = [awayM, a.y + ((b.y - a.y) * toA) / (toA + toB || 1)];
          }
        }
        return winding > 0 || nearestM < radiusM ? [{ face, y }] : [];
      });
  }
}

function outlineOf({ edges }: Face, roadside: Roadside): SurfacePoint[][] {
  const seen = new Set<Edge>();
  return edges.flatMap((first) => {
    const loop: SurfacePoint[][] = [];
    for (let edge = first; !seen.has(edge); edge = edge.across) {
      seen.add(edge);
      loop.push(roadside.along(edge).outer);
    }
    return loop.length > 0 ? [loop.flat()] : [];
  });
}
