import { type Loop, signedArea } from '../../core/geometry/polygons.ts';
import { positiveAngle, TURN } from '../../core/geometry/vector.ts';
import { armRad, awayFrom, farCorner, type PlannedStreet, type StreetNode, type StreetPlan } from './street-plan.ts';

/** Land with streets all round it. */
export interface StreetBlock {
  /** Along the streets' middle lines, and up and down each dead end inside. */
  outline: Loop;
  areaM2: number;
  streets: PlannedStreet[];
}

const TOLERANCE_M = 1;
const SMALLEST_M2 = 1;

/** The street that turns most sharply to the left, for a driver who arrives by a given street. */
function leftmost(corner: StreetNode, arrivedBy: PlannedStreet): PlannedStreet {
  const turnRad = (street: PlannedStreet) =>
    street === arrivedBy ? TURN : positiveAngle(armRad(corner, street) - armRad(corner, arrivedBy));
  return corner.streets.reduce((best, street) => (turnRad(street) < turnRad(best) ? street : best));
}

/** The blocks that the streets enclose. */
export const streetBlocks = (plan: StreetPlan) => facesOf(plan).filter(({ areaM2 }) => areaM2 > SMALLEST_M2);

/** The land outside a plan of one network. Its outline runs clockwise, and its area is negative. */
export const outsideOf = (plan: StreetPlan) =>
  facesOf(plan).reduce((least, face) => (face.areaM2 < least.areaM2 ? face : least));

function facesOf(plan: StreetPlan): StreetBlock[] {
  const walked = { forward: new Set<PlannedStreet>(), backward: new Set<PlannedStreet>() };
  const sideOf = (corner: StreetNode, street: PlannedStreet) =>
    street.from === corner ? walked.forward : walked.backward;
  const walk = (start: StreetNode, first: PlannedStreet): StreetBlock => {
    const [outline, streets]: [Loop, PlannedStreet[]] = [[], []];
    for (
      let [corner, street] = [start, first];
      !sideOf(corner, street).has(street);
      street = leftmost(corner, street)
    ) {
      sideOf(corner, street).add(street);
      const path = awayFrom(corner, street);
      for (const atM of path.stations(0, path.lengthM, TOLERANCE_M, 0, Math.PI).slice(0, -1))
        outline.push(path.at(atM));
      streets.push(street);
      corner = farCorner(corner, street);
    }
    return { outline, streets, areaM2: signedArea(outline) };
  };
  return plan.streets
    .flatMap((street) => [walk(street.from, street), walk(street.to, street)])
    .filter(({ streets }) => streets.length > 0);
}
