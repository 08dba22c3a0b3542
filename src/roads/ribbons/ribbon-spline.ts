import { DEG } from '../../core/geometry/vector.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import { Spline } from './spline.ts';

/** The spline of a ribbon in a world file, to follow it, place things along it or measure laps. */
export function splineOfRibbon({ points, closed, widthM }: Ribbon): Spline {
  const inRadians = points.map(({ bankDeg = 0, ...point }) => ({ ...point, bankRad: bankDeg * DEG }));
  return new Spline(inRadians, { closed, widthM });
}
