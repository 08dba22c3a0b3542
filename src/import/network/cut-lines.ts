import { lerp } from '../../core/geometry/vector.ts';
import { boxContains, clipToBox, type GeoBox, type LatLon, wrapLon } from '../common/geo-box.ts';

export interface GeoPoint extends LatLon {
  y?: number;
}

/** A point of the source, or else one made on the edge of the box. */
export type CutPoint<P> = P | (GeoPoint & { isCut: true });

const between = (a: GeoPoint, b: GeoPoint, t: number) => ({
  lat: lerp(a.lat, b.lat, t),
  lon: wrapLon(a.lon + wrapLon(b.lon - a.lon) * t),
  y: a.y === undefined || b.y === undefined ? undefined : lerp(a.y, b.y, t),
  isCut: true as const,
});

/** The stretches of a line that lie in the box, and whose points are all known. */
export function runsWithin<P extends GeoPoint>(
  points: readonly (P | undefined)[],
  box: GeoBox | undefined,
): CutPoint<P>[][] {
  const runs: CutPoint<P>[][] = [];
  let run: CutPoint<P>[] | undefined;
  for (let i = 1; i < points.length; i++) {
    const a = points[i - 1];
    const b = points[i];
    if (!a || !b) {
      run = undefined;
      continue;
    }
    const hasA = !box || boxContains(box, a.lat, a.lon);
    const hasB = !box || boxContains(box, b.lat, b.lon);
    const stretch = box && !(hasA && hasB) ? clipToBox(box, a, b) : [0, 1];
    if (stretch) {
      if (!run) {
        run = [hasA ? a : between(a, b, stretch[0])];
        runs.push(run);
      }
      run.push(hasB ? b : between(a, b, stretch[1]));
    }
    if (!hasB) run = undefined;
  }
  return runs;
}
