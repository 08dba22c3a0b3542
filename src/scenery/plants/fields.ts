import { inBox } from '../../core/geometry/loops.ts';
import { bearing } from '../../core/geometry/vector.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { Area, Crop } from '../../world/document/schema/land-use.ts';
import { CROP_PATCH_M } from '../props/models/crops.ts';
import { cornersOf, moved, rectangleRound, rightward } from '../vicinity/rectangle.ts';
import { type OpenLand, regionOf, type Vicinity } from '../vicinity/vicinity.ts';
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

/** Sets out the rows of every field that names a crop. */
export function sowFields(vicinity: Vicinity, planter: Planter): void {
  let places = 0;
  for (const land of vicinity.areas.items) {
    const { area } = land;
    if (area?.kind !== 'farmland' || !area.crop) continue;
    const { minX, minZ, maxX, maxZ } = land.box;
    const sowing = SOWINGS[area.crop];
    places += Math.max(land.areaM2, ((maxX - minX) ** 2 + (maxZ - minZ) ** 2) / 20) / (sowing.alongM * sowing.acrossM);
    if (places > MOST_PLACES) return;
    sow(vicinity, planter, land, area, sowing);
  }
}

function sow(vicinity: Vicinity, planter: Planter, land: OpenLand, area: Area, sowing: Sowing): void {
  const [outline] = regionOf(area);
  if (!outline) return;
  const { model, alongM, acrossM, isLoose = false, share = 1 } = sowing;
  const { centre, along, halfLengthM, halfWidthM } = rectangleRound(outline);
  const headingRad = bearing({ x: 0, z: 0 }, along);
  const random = new Random(hashOf(centre.x, centre.z));
  const placesM = (halfM: number, stepM: number) => {
    const count = Math.floor((2 * halfM) / stepM - 0.2);
    return Array.from({ length: Math.max(0, count) }, (_, n) => (n - (count - 1) / 2) * stepM);
  };
  for (const asideM of placesM(halfWidthM, acrossM)) {
    for (const aheadM of placesM(halfLengthM, alongM)) {
      const point = moved(moved(centre, along, aheadM + (isLoose ? random.range(-1, 1) : 0)), rightward(along), asideM);
      if (
        !random.chance(share) ||
        (vicinity.bounds && !inBox(vicinity.bounds, point)) ||
        vicinity.areaAt(point) !== land
      )
        continue;
      const patch = cornersOf(
        { centre: point, along, halfLengthM: CROP_PATCH_M / 2, halfWidthM: CROP_PATCH_M / 2 },
        -0.4,
      );
      if (!patch.every((corner) => land.cover.contains(corner))) continue;
      const [a, b, c, d] = patch.map((corner) => vicinity.dryHeightAt(corner) ?? Number.NaN);
      if (!(Math.hypot(a - c, b - d) < STEEPEST * CROP_PATCH_M)) continue;
      if (isLoose) planter.plant(model, point, random.range(0.9, 1.2));
      else planter.plant(model, point, 1, headingRad + random.int(2) * Math.PI);
    }
  }
}
