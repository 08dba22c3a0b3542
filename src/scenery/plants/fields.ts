import { type Box, boxLoop, owns } from '../../core/geometry/loops.ts';
import { bearing, type Point } from '../../core/geometry/vector.ts';
import { hashCell, hashOf, Random } from '../../core/random/random.ts';
import type { Area, Crop } from '../../world/document/schema/land-use.ts';
import { CROP_PATCH_M } from '../props/models/crops.ts';
import { cornersOf, measured, moved, rectangleRound, rightward } from '../vicinity/rectangle.ts';
import { tractOf } from '../vicinity/regions.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import type { Planter } from './planter.ts';

interface Sowing {
  model: string;
  alongM: number;
  acrossM: number;
  /** Single things stand loosely; patches abut. */
  isLoose?: boolean;
  /** The share of the places that are taken. */
  share?: number;
}

const patches = (model: string): Sowing => ({ model, alongM: CROP_PATCH_M, acrossM: CROP_PATCH_M });

const SOWINGS: Record<Crop, Sowing> = {
  wheat: patches('wheat'),
  maize: patches('maize'),
  greens: patches('greens'),
  ploughed: patches('furrows'),
  vines: { model: 'vines', alongM: CROP_PATCH_M, acrossM: 3.4 },
  orchard: { model: 'fruit-tree', alongM: 7, acrossM: 9, isLoose: true, share: 0.95 },
  hay: { model: 'hay-bale', alongM: 11, acrossM: 13, isLoose: true, share: 0.35 },
};

/** Fields are sown from the smallest up, until they have had this many places. The rest keep only their colour. */
const MOST_PLACES = 120_000;
const STEEPEST = 0.3;

export type CropField = Area & { crop: Crop };

/** The fields that are sown, of areas that are given smallest first. */
export function fieldsToSow(areas: readonly Area[]): CropField[] {
  let places = 0;
  return areas.filter((area): area is CropField => {
    if (area.kind !== 'farmland' || !area.crop) return false;
    const { box, areaM2 } = tractOf(area);
    const { alongM, acrossM } = SOWINGS[area.crop];
    places += Math.max(areaM2, ((box.maxX - box.minX) ** 2 + (box.maxZ - box.minZ) ** 2) / 20) / (alongM * acrossM);
    return places <= MOST_PLACES;
  });
}

/** Sets out those of a field's rows that lie in a box. */
export function sow(vicinity: Vicinity, planter: Planter, field: CropField, box: Box): void {
  const { region, contains } = tractOf(field);
  const { model, alongM, acrossM, isLoose = false, share = 1 } = SOWINGS[field.crop];
  const { centre, along, halfLengthM, halfWidthM } = rectangleRound(region[0]);
  const headingRad = bearing({ x: 0, z: 0 }, along);
  const seed = hashOf(centre.x, centre.z);
  // Of the places that fit the field one way, those that the box spans, each with its number.
  const placesOf = (way: Point, halfM: number, stepM: number) => {
    const count = Math.max(0, Math.floor((2 * halfM) / stepM - 0.2));
    const spanM = boxLoop(box).map((corner) => measured(corner, centre, way));
    const [fromM, toM] = [Math.min(...spanM) - stepM, Math.max(...spanM) + stepM];
    const all = Array.from({ length: count }, (_, n) => [n, (n - (count - 1) / 2) * stepM]);
    return all.filter(([, atM]) => atM > fromM && atM < toM);
  };
  const columns = placesOf(along, halfLengthM, alongM);
  for (const [row, asideM] of placesOf(rightward(along), halfWidthM, acrossM)) {
    for (const [column, aheadM] of columns) {
      const random = new Random(hashCell(seed, column, row));
      const point = moved(moved(centre, along, aheadM + (isLoose ? random.range(-1, 1) : 0)), rightward(along), asideM);
      if (!random.chance(share) || !owns(box, point) || vicinity.areaAt(point) !== field) continue;
      const patch = cornersOf(
        { centre: point, along, halfLengthM: CROP_PATCH_M / 2, halfWidthM: CROP_PATCH_M / 2 },
        -0.4,
      );
      if (!patch.every(contains)) continue;
      const [a, b, c, d] = patch.map((corner) => vicinity.dryHeightAt(corner) ?? Number.NaN);
      if (!(Math.hypot(a - c, b - d) < STEEPEST * CROP_PATCH_M)) continue;
      if (isLoose) planter.plant(model, point, random.range(0.9, 1.2));
      else planter.plant(model, point, 1, headingRad + random.int(2) * Math.PI);
    }
  }
}
