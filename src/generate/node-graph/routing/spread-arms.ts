import { positiveAngle, TURN, wrapAngle } from '../../../core/geometry/vector.ts';

interface Wish {
  headingRad: number;
  isMinor: boolean;
}

/** Where the arms of a T point, in quarter turns, if the first, second or third of them is its stem. */
const TEES = [
  [0, 1, 3],
  [0, 1, 2],
  [0, 2, 3],
];
/** A main road goes through a junction, and not a minor one, unless that takes this much more turning. */
const MINOR_THROUGH_RAD2 = 0.6;

/** The headings of a node's arms, turned as little as it takes to make a straight joint, a square T, a crossroads or a star. */
export function spreadArms(wishes: readonly Wish[]): number[] {
  const count = wishes.length;
  const clockwiseRad = (i: number) => positiveAngle(wishes[i].headingRad - wishes[0].headingRad);
  const order = wishes.map((_, i) => i).sort((a, b) => clockwiseRad(a) - clockwiseRad(b));
  const patterns =
    count === 3
      ? TEES.map((quarters, stem) => ({ anglesRad: quarters.map((quarter) => (quarter * TURN) / 4), stem }))
      : [{ anglesRad: order.map((_, place) => (place * TURN) / count), stem: -1 }];
  const fits = patterns.map(({ anglesRad, stem }) => {
    const offsRad = order.map((i, place) => clockwiseRad(i) - anglesRad[place]);
    const meanRad = offsRad.reduce((sum, offRad) => sum + offRad, 0) / count;
    const strain = (offRad: number, place: number) =>
      (offRad - meanRad) ** 2 + (place !== stem && wishes[order[place]].isMinor ? MINOR_THROUGH_RAD2 : 0);
    return { anglesRad, meanRad, strain: offsRad.reduce((sum, offRad, place) => sum + strain(offRad, place), 0) };
  });
  const { anglesRad, meanRad } = fits.reduce((best, fit) => (fit.strain < best.strain ? fit : best));
  return wishes.map((_, i) => wrapAngle(wishes[0].headingRad + meanRad + anglesRad[order.indexOf(i)]));
}
