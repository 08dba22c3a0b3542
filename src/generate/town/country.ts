import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { lineOf } from '../../core/geometry/curves/path.ts';
import { boxLoop, boxOf, clippedToConvex, middleOf, piecesOf, simplifiedLoop } from '../../core/geometry/loops.ts';
import {
  areaOf,
  counterClockwise,
  difference,
  intersection,
  type Loop,
  offset,
  stroke,
} from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { distance, type Point, pairsOf, shifted, TURN } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import { outsideOf } from '../streets/blocks.ts';
import { awayFrom, farCorner, type PlannedStreet, type StreetNode, type StreetPlan } from '../streets/street-plan.ts';
import { EDGE_M, type TownLayout } from './layout.ts';

const COVERS: Pick<Area, 'kind' | 'crop'>[] = [
  ...(['wheat', 'wheat', 'hay', 'ploughed'] as const).map((crop) => ({ kind: 'farmland' as const, crop })),
  ...(['grass', 'grass', 'forest'] as const).map((kind) => ({ kind })),
];
const FIELD_SIDE_M = 210;
/** A city's fields are larger, so that there are not thousands of them. */
const MOST_FIELDS_ACROSS = 24;
const GARDEN_M = 40;
const VERGE_M = 7;
const HEADLAND_M = 1.5;
const NARROWEST_M = 8;
const SMALLEST_M2 = 900;
/** Houses still stand beside this length of each road out of town. */
const OUTSKIRTS_M = 45;

/** Halves a four-sided piece of land, somewhat askew, until each part is a field. */
export function parcels(corners: Point[], sideM: number, random: Random): Loop[] {
  const [a, b, c, d] =
    distance(corners[0], corners[1]) > distance(corners[1], corners[2]) ? corners : [...corners.slice(1), corners[0]];
  const lengthM = distance(a, b);
  if (lengthM < sideM * random.range(0.75, 1.25)) return [counterClockwise(corners)];
  const share = random.range(0.36, 0.64);
  const [near, far] = [between(a, b, share), between(d, c, share + (random.range(-0.12, 0.12) * sideM) / lengthM)];
  return [...parcels([a, near, far, d], sideM, random), ...parcels([near, b, c, far], sideM, random)];
}

function builtUpPart(street: PlannedStreet, exits: Set<StreetNode>): Path {
  const exit = [street.from, street.to].find((corner) => exits.has(corner));
  if (!exit) return street.path;
  return awayFrom(farCorner(exit, street), street).slice(0, Math.min(OUTSKIRTS_M, street.path.lengthM));
}

/** Fields, meadows and woods, from the last gardens to where the roads out of town end. No houses are built on them. */
export function countryRound(
  plan: StreetPlan,
  town: TownLayout,
  exits: Set<StreetNode>,
  random: Random,
): Record<string, Area> {
  const bounds = grown(town.area, -EDGE_M);
  const radiusM = distance(middleOf(bounds), { x: bounds.maxX, z: bounds.maxZ });
  const turnRad = random.range(0, TURN);
  const land = [0, 1, 2, 3].map((i) =>
    shifted({ ...middleOf(bounds), headingRad: turnRad + (i * TURN) / 4 }, radiusM * Math.SQRT2, 0),
  );
  const outside = outsideOf(plan);
  const streets = new BoxIndex([...new Set(outside.streets)], ({ path }) => boxOf(lineOf(path), GARDEN_M));

  const fields = parcels(land, Math.max(FIELD_SIDE_M, (2 * radiusM) / MOST_FIELDS_ACROSS), random).flatMap((parcel) => {
    const cover = random.pick(COVERS);
    if (parcel.every((corner) => town.outwardness(corner) < 0.8)) return [];
    const near = streets.within(boxOf(parcel));
    const gardens = near.map((street) => lineOf(builtUpPart(street, exits)));
    const verges = near.filter(({ from, to }) => exits.has(from) || exits.has(to)).map(({ path }) => lineOf(path));
    // Cut down first, since a city's outline is long and most parcels touch little of it.
    const inside = clippedToConvex(outside.outline, boxLoop(boxOf(parcel, VERGE_M)));
    const taken = [[inside], stroke(gardens, GARDEN_M), stroke(verges, VERGE_M)];
    const open = taken.reduce((left, part) => difference(left, part), intersection([parcel], [boxLoop(bounds)]));
    return piecesOf(offset(offset(open, -NARROWEST_M, 'sharp'), NARROWEST_M - HEADLAND_M, 'sharp'))
      .filter((piece) => areaOf(piece) > SMALLEST_M2 && piece[0].some((corner) => !town.holds(corner)))
      .map((piece): Area => {
        const [outline, ...holes] = piece.map((loop) => pairsOf(simplifiedLoop(loop, 1)));
        return { ...cover, outline, ...(holes.length > 0 && { holes }) };
      });
  });
  return Object.fromEntries(fields.map((field, i) => [`${field.kind}-${i + 1}`, field]));
}
