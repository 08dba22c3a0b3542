import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { windingRound } from '../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';
import type { Roadside } from './roadside.ts';

interface Covered {
  face: Face;
  loops: SurfacePoint[][];
}

/** The plan of some faces with their roadsides, to keep upright things out of them. */
export class Cover {
  readonly #index: BoxIndex<Covered>;

  constructor(faces: readonly Face[], roadside: Roadside) {
    const covered = faces.map((face) => ({ face, loops: outlineOf(face, roadside) }));
    this.#index = new BoxIndex(covered, ({ loops }) => boxOf(loops.flat()));
  }

  /** Each face that comes within `radiusM` of a point, and about how high it lies there. */
  near(point: Point, radiusM: number): { face: Face; y: number }[] {
    return this.#index.near(point.x, point.z, radiusM).flatMap(({ face, loops }) => {
      let [nearestM, y, winding] = [Infinity, 0, 0];
      for (const loop of loops) {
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
