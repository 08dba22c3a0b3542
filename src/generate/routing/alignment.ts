import { clamp, lerp } from '../../core/geometry/vector.ts';
import type { Alignment } from './types.ts';

/** The height of a route's axis at a distance along it. */
export function routeHeightAt({ path, heightsM }: Alignment, alongM: number): number {
  const place = clamp(alongM / path.lengthM, 0, 1) * (heightsM.length - 1);
  const step = Math.min(Math.floor(place), heightsM.length - 2);
  return lerp(heightsM[step], heightsM[step + 1], place - step);
}

/** The part of a route between two distances along it. */
export function sliceRoute(route: Alignment, fromM: number, toM: number): Alignment {
  const lengthM = toM - fromM;
  const steps = Math.max(1, Math.ceil(((route.heightsM.length - 1) * lengthM) / route.path.lengthM - 1e-9));
  return {
    path: route.path.slice(fromM, toM),
    heightsM: Array.from({ length: steps + 1 }, (_, i) => routeHeightAt(route, fromM + (lengthM * i) / steps)),
    structures: route.structures
      .map(({ kind, ...span }) => ({
        kind,
        fromM: Math.max(0, span.fromM - fromM),
        toM: Math.min(lengthM, span.toM - fromM),
      }))
      .filter((span) => span.toM > span.fromM),
  };
}
