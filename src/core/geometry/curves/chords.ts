import type { Path } from './path.ts';

/** A chord may end at any of this many places along one that `Path.stations` would give. */
const CHOICES = 6;
/** The rest of the tolerance is left for what lies between those places, and for unrolling. */
const SURE_SHARE = 0.93;

/**
 * The same as `path.stations`, but a chord may span the joint of two pieces. A path that was fitted to a map has many
 * short arcs, and then needs far fewer.
 */
export function chordsAlong(
  path: Path,
  fromM: number,
  toM: number,
  toleranceM: number,
  asideM: number,
  maxTurnRad: number,
): number[] {
  const plain = path.stations(fromM, toM, toleranceM, asideM, maxTurnRad);
  if (plain.length < 3) return plain;
  const placesM = path.stations(fromM, toM, toleranceM / CHOICES ** 2, asideM, maxTurnRad / CHOICES);
  // The path is unrolled, which is true enough over the few degrees of one chord.
  const [headingsRad, offsetsM] = [[0], [0]];
  for (let i = 1, slope = 0; i < placesM.length; i++) {
    const stepM = placesM[i] - placesM[i - 1];
    const curvature = path.curvatureAt(placesM[i] - stepM / 2);
    const bend = curvature * (1 + Math.abs(curvature) * asideM) * stepM;
    headingsRad.push(headingsRad[i - 1] + curvature * stepM);
    offsetsM.push(offsetsM[i - 1] + (slope + bend / 2) * stepM);
    slope += bend;
  }
  const mostM = toleranceM * SURE_SHARE;
  const fits = (first: number, last: number) => {
    const slope = (offsetsM[last] - offsetsM[first]) / (placesM[last] - placesM[first]);
    for (let i = first; i < last; i++) {
      if (Math.abs(headingsRad[last] - headingsRad[i]) > maxTurnRad + 1e-9) return false;
      if (Math.abs(offsetsM[i] - offsetsM[first] - slope * (placesM[i] - placesM[first])) > mostM) return false;
    }
    return true;
  };
  const stationsM = [fromM];
  for (let first = 0, last = 2; last < placesM.length; last++) {
    if (last - first <= CHOICES ** 2 && fits(first, last)) continue;
    first = last - 1;
    stationsM.push(placesM[first]);
  }
  stationsM.push(toM);
  return stationsM.length < plain.length ? stationsM : plain;
}
