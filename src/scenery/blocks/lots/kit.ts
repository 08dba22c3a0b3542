// Lots that are filled from the user's own models. They are all as wide as the widest model needs.
import { between } from '../../../core/geometry/polyline.ts';
import { bearing, DEG, distance, positiveAngle } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import type { BuildingKind, District } from '../../../world/document/schema/land-use.ts';
import type { BulkOf } from '../../props/bulk.ts';
import { cornersOf, direction, measured, moved, rightward } from '../../vicinity/rectangle.ts';
import type { Lot } from './frontages.ts';
import { idOfLot } from './frontages.ts';
import type { LotDesign, LotLayout, LotObstacles } from './layout.ts';

/** Beside each model, and between it and the street. A terrace has neither. */
const GAPS_M: Record<District, { side: number; front: number }> = {
  homes: { side: 1.6, front: 5 },
  town: { side: 0.1, front: 0.4 },
  centre: { side: 0.1, front: 0.4 },
  industry: { side: 3, front: 7 },
};
const KINDS: Record<District, BuildingKind> = {
  homes: 'house',
  town: 'apartments',
  centre: 'office',
  industry: 'industrial',
};
/** A lot's land lies no farther than this behind the kerb. */
const DEEPEST_M = 42;
/** Lots are cut at whole metres, and so may be one narrower than they are meant to be. */
const CUT_M = 1;

export const kitWidthM = (kit: readonly string[], district: District, bulkOf: BulkOf) =>
  Math.max(...kit.map((model) => bulkOf(model).plan).map(({ minX, maxX }) => maxX - minX)) +
  2 * GAPS_M[district].side +
  CUT_M;

/** The first of the kit, in an order of the lot's own, that fits. */
export function designFromKit(
  lot: Lot,
  kit: readonly string[],
  { roads, taken, isOpenLand }: LotObstacles,
  bulkOf: BulkOf,
): LotDesign[] {
  const { frontage, from, to, seed } = lot;
  const { stations, district } = frontage;
  const { side, front } = GAPS_M[district];
  const along = direction(stations[from], stations[to]);
  const street = between(stations[from], stations[to], 1 / 2);
  // Where the kerb bows toward the lot, the model stands behind all of it.
  const bowM = Math.max(...stations.slice(from, to + 1).map((station) => measured(station, street, rightward(along))));
  const layouts = new Random(seed).shuffle([...kit]).flatMap((model): LotLayout[] => {
    const { minX, minZ, maxX, maxZ } = bulkOf(model).plan;
    const [halfLengthM, halfWidthM] = [(maxX - minX) / 2, (maxZ - minZ) / 2];
    const body = { centre: moved(street, rightward(along), bowM + front + halfWidthM), along, halfLengthM, halfWidthM };
    const room = cornersOf(body, side / 2);
    const fits = 2 * halfLengthM <= distance(stations[from], stations[to]) && front + 2 * halfWidthM < DEEPEST_M;
    if (!fits || !taken.isFree(room) || roads.within(room).length > 0 || room.some(isOpenLand)) return [];
    const headingDeg = positiveAngle(bearing(body.centre, street)) / DEG;
    const plot = {
      id: idOfLot(lot),
      isMadeUp: true,
      region: [cornersOf(body)],
      seed,
      density: 0,
      street,
      model,
      headingDeg,
    };
    return [{ plots: [{ ...plot, kind: KINDS[district] }], rooms: [room], isTerraced: false }];
  });
  return layouts.length > 0 ? [{ layouts: layouts.slice(0, 1), claims: [layouts[0].rooms] }] : [];
}
