import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { InputError, unlessRefused } from '../../core/input/input-error.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import { Spline } from './spline.ts';

/** The spline of a ribbon in a world file, to follow it, place things along it or measure laps. */
export function splineOfRibbon({ points, closed, widthM }: Ribbon): Spline {
  const inRadians = points.map(({ bankDeg = 0, ...point }) => ({ ...point, bankRad: bankDeg * DEG }));
  return new Spline(inRadians, { closed, widthM });
}

/** The same, made once for each ribbon. One that is being drawn may have none yet, as when it has no length. */
export const splineIfAny = weaklyMemoized((ribbon: Ribbon): Spline | undefined => {
  const spline = unlessRefused(() => splineOfRibbon(ribbon));
  return spline instanceof InputError ? undefined : spline;
});
