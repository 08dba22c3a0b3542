import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { lineOf } from '../../../core/geometry/curves/path.ts';
import { boxesMeet, boxOf, middleOf, rectangleAt } from '../../../core/geometry/loops.ts';
import { areaOf, difference, intersection, offset, type Region, stroke } from '../../../core/geometry/polygons.ts';
import { distanceToSegment, simplify } from '../../../core/geometry/polyline.ts';
import { distance, type Point, type Pose } from '../../../core/geometry/vector.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import { FARMSTEAD_M } from '../../../scenery/blocks/landmarks/farmstead.ts';
import type { Crop } from '../../../world/document/schema/land-use.ts';
import { parcels } from '../../town/country.ts';
import { reservePlot } from '../districts/plots.ts';
import { cellAt, cellsWhere } from '../land/cells/walks.ts';
import { Engineer } from '../roads/engineer.ts';
import { LaidNetwork } from '../roads/network.ts';
import { siteOf, smoothRegionOf } from '../shapes.ts';
import type { Island, IslandDistrict } from '../types.ts';

type Zoned = Omit<Island, 'life'>;

interface FarmField {
  region: Region;
  /** What grows there. A pasture has no crop. */
  crop?: Crop;
}

const FIELD_SIDE_M = 125;
const VERGE_M = 8;
const HEADLAND_M = 2;
const NARROWEST_M = 9;
const SMALLEST_M2 = 1500;
/** Fields are kept whole, so one may reach this far past its district, if this share of it lies inside. */
const OVERHANG = { mostM: 70, leastShare: 0.4 };
const ARABLE = { steepest: 0.22, lowestY: 2.2 };
const FARMSTEADS = { perM2: 90_000, apartM: 220, withinM: 160, tries: 8 };
const VINES_FROM_C = 12;

function cropAt({ cells, marks }: Zoned, { x, z }: Point, random: Random): Crop | undefined {
  const cell = cellAt(cells, x, z);
  const fruit: Crop[] = marks.temperatureC[cell] > VINES_FROM_C ? ['vines', 'orchard'] : ['orchard'];
  if (marks.slope[cell] > 0.1) return random.pick([...fruit, 'hay', undefined]);
  if (marks.slope[cell] < 0.035 && random.chance(0.25)) return random.pick(['ploughed', 'greens']);
  return random.pick(['wheat', 'wheat', 'wheat', 'maize', 'hay', 'hay', undefined, random.pick(fruit)]);
}

/** Farms by the roads through each district of farms. */
export function placeFarmsteads(island: Zoned): { district: IslandDistrict; pose: Pose }[] {
  const { cells, districts } = island;
  const engineer = new Engineer(island, new LaidNetwork(districts.network));
  for (const own of Object.values(districts.landmarks)) engineer.reserve({ ...own, headingRad: 0 }, 60, 60);
  const placed: { district: IslandDistrict; pose: Pose }[] = [];
  districts.list.forEach((district, index) => {
    if (district.kind !== 'farms') return;
    const random = new Random(hashOf('farmsteads', island.settings.seed, index));
    const allows = (point: Point) =>
      districts.ofCell[cellAt(cells, point.x, point.z)] === index &&
      placed.every(({ pose }) => distance(pose, point) > FARMSTEADS.apartM);
    const wanted = placed.length + Math.ceil(areaOf([district.outline]) / FARMSTEADS.perM2);
    for (let tries = 0; tries < FARMSTEADS.tries && placed.length < wanted; tries++) {
      const pose = reservePlot(
        engineer,
        siteOf(cells, random.pick(district.cells)),
        FARMSTEADS.withinM,
        FARMSTEAD_M,
        allows,
      );
      if (pose) placed.push({ district, pose });
    }
  });
  return placed;
}

/** The roads and the rivers, with the room that each needs on both sides. */
function corridorsOf({ districts, channels }: Zoned) {
  const roads = districts.network.roads.map(({ path }) => ({ line: lineOf(path), halfWidthM: VERGE_M }));
  const rivers = channels.rivers.map(({ points }) => {
    const widthM = points.reduce((most, point) => Math.max(most, point.banked * point.widthM), 0);
    const bankM = points.reduce((most, point) => Math.max(most, point.leftBankM, point.rightBankM), 0);
    return { line: simplify<Point>(points, 2, distanceToSegment), halfWidthM: widthM / 2 + bankM + 4 };
  });
  return new BoxIndex([...roads, ...rivers], ({ line, halfWidthM }) => boxOf(line, halfWidthM));
}

/** Parts each settlement's farms into fields, square to its high street, between the roads, the rivers and `built`. */
export function layFields(island: Zoned, built: Region): FarmField[] {
  const { cells, marks, rivers, districts, settlements, settings } = island;
  const corridors = corridorsOf(island);
  const network = new LaidNetwork(island.roads);
  const isArable = (cell: number) =>
    rivers.y[cell] > ARABLE.lowestY && rivers.lake[cell] < 0 && marks.slope[cell] < ARABLE.steepest;
  const arable = difference(smoothRegionOf(cells, cellsWhere(cells, isArable), 6), built);
  const fields: FarmField[] = [];
  settlements.list.forEach((place, index) => {
    const own = districts.list.filter(({ kind, settlement }) => kind === 'farms' && settlement === index);
    const farms = smoothRegionOf(
      cells,
      own.flatMap((district) => district.cells),
      8,
    );
    if (farms.length === 0) return;
    const box = boxOf(farms.flat(), OVERHANG.mostM);
    const street = network.nearest(place, 100);
    const sideM = 2 * distance(middleOf(box), { x: box.maxX, z: box.maxZ });
    const frame = rectangleAt(
      { ...middleOf(box), headingRad: street?.way.path.at(street.alongM).headingRad ?? 0 },
      sideM,
      sideM,
    );
    const earlier = fields.flatMap(({ region }) => region).filter((loop) => boxesMeet(box, boxOf(loop)));
    const reach = intersection(offset(farms, OVERHANG.mostM, 'sharp'), arable);
    const ways = corridors.within(boxOf(reach.flat())).flatMap(({ line, halfWidthM }) => stroke([line], halfWidthM));
    const open = difference(difference(reach, ways), offset(earlier, HEADLAND_M, 'sharp'));
    const random = new Random(hashOf('fields', settings.seed, index));
    for (const parcel of parcels(frame, FIELD_SIDE_M, random)) {
      if (!boxesMeet(box, boxOf(parcel))) continue;
      const land = intersection([parcel], open);
      if (areaOf(land) < SMALLEST_M2 || areaOf(intersection(land, farms)) < OVERHANG.leastShare * areaOf(land))
        continue;
      const region = offset(offset(land, -NARROWEST_M, 'sharp'), NARROWEST_M - HEADLAND_M, 'sharp');
      if (areaOf(region) > SMALLEST_M2)
        fields.push({ region, crop: cropAt(island, middleOf(boxOf(region[0])), random) });
    }
  });
  return fields;
}
