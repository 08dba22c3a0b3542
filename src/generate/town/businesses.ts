// The supermarkets and petrol stations along a town's main roads. Each is ordinary buildings, places and objects.
import { containsConvex, rectangleAt } from '../../core/geometry/loops.ts';
import { offset } from '../../core/geometry/polygons.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { DEG, distance, pairsOf, positiveAngle, shifted, toDecimals } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { StreetBlock } from '../streets/blocks.ts';
import { isMain } from './road-kinds.ts';

export type Businesses = Required<Pick<World, 'buildings' | 'places' | 'objects'>>;

interface Trade {
  name: string;
  depthM: number;
  widthM: number;
  /** The least distance between two of a kind. */
  gapM: number;
  /** `front` is the middle of the plot's front, and faces away from the street. */
  layOut(id: string, front: Pose, into: Businesses): void;
}

/** From a main road's middle to a plot's front, and from any street's middle to the rest of it. */
const FRONT_M = 11;
const CLEAR_M = 9;
const SHARES_ALONG = [0.5, 0.35, 0.65];

/** A rectangle that lies from `nearM` to `farM` behind a plot's front, and from `leftM` to `rightM` across it. */
function partOf(front: Pose, nearM: number, farM: number, leftM: number, rightM: number) {
  const middle = { ...front, ...shifted(front, (nearM + farM) / 2, (leftM + rightM) / 2) };
  return rectangleAt(middle, farM - nearM, rightM - leftM);
}

function spotOf(front: Pose, aheadM: number, rightM: number) {
  const { x, z } = shifted(front, aheadM, rightM);
  return { x: toDecimals(x, 1), z: toDecimals(z, 1) };
}

const SHOP = { kind: 'shops', levels: 1, roof: 'flat' } as const;

const SUPERMARKET: Trade = {
  name: 'supermarket',
  depthM: 36,
  widthM: 62,
  gapM: 1100,
  layOut(id, front, { buildings, places }) {
    buildings[id] = { ...SHOP, name: 'Supermarket', heightM: 6.5, outline: pairsOf(partOf(front, 2, 34, 7, 31)) };
    places[`${id}-car-park`] = { kind: 'car-park', outline: pairsOf(partOf(front, 0, 36, -31, 7)) };
  },
};

const PETROL_STATION: Trade = {
  name: 'petrol-station',
  depthM: 30,
  widthM: 40,
  gapM: 1300,
  layOut(id, front, { buildings, places, objects }) {
    buildings[id] = { ...SHOP, name: 'Petrol station', outline: pairsOf(partOf(front, 22, 30, -9, 9)) };
    buildings[`${id}-roof`] = { kind: 'canopy', heightM: 5.4, outline: pairsOf(partOf(front, 4, 17, -10, 10)) };
    places[`${id}-forecourt`] = {
      kind: 'forecourt',
      outline: pairsOf(partOf(front, 0, 22, -20, 20)),
      entrances: [-15, 15].map((rightM) => spotOf(front, 0, rightM)),
    };
    const headingDeg = Math.round(positiveAngle(front.headingRad) / DEG);
    for (const [i, rightM] of [-5, 0, 5].entries())
      objects[`${id}-pump-${i + 1}`] = { model: 'fuel-pump', ...spotOf(front, 10.5, rightM), headingDeg };
  },
};

/** A plot in a block, on a main road. */
function plotIn({ outline, streets }: StreetBlock, { depthM, widthM }: Trade): Pose | undefined {
  const inside = offset([outline], -CLEAR_M);
  const fronts = streets.filter(isMain).flatMap(({ path }) =>
    SHARES_ALONG.flatMap((share) =>
      [-1, 1].map((side) => {
        const onRoad = path.at(share * path.lengthM);
        const facing = { ...onRoad, headingRad: onRoad.headingRad + (side * Math.PI) / 2 };
        return { ...shifted(facing, FRONT_M, 0), headingRad: facing.headingRad };
      }),
    ),
  );
  return fronts.find((front) => containsConvex(inside, partOf(front, 0, depthM, -widthM / 2, widthM / 2)));
}

/** Takes the first blocks that have room for a business, and marks them as taken. */
export function businessesIn(blocks: (StreetBlock & { isTaken?: boolean })[]): Businesses {
  const businesses: Businesses = { buildings: {}, places: {}, objects: {} };
  for (const trade of [SUPERMARKET, PETROL_STATION]) {
    const fronts: Pose[] = [];
    for (const block of blocks) {
      const isServed = fronts.some((front) => distance(front, block.outline[0]) < trade.gapM);
      const front = block.isTaken || isServed ? undefined : plotIn(block, trade);
      if (!front) continue;
      block.isTaken = true;
      trade.layOut(`${trade.name}-${fronts.push(front)}`, front, businesses);
    }
  }
  return businesses;
}
