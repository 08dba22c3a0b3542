import { areaOf, counterClockwise, type Region } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import type { Plot } from '../../buildings/plot.ts';
import { groundRoadsNear, remainder } from '../../buildings/volumes.ts';
import type { Claims } from '../../vicinity/claims.ts';
import { cornersOf, direction, moved, rectangleRound, rightward } from '../../vicinity/rectangle.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { inwardAt } from './frontages.ts';
import { isBuildable, type Lot, levelsFor } from './lot.ts';

const DEPTHS_M = { town: [10.5, 13.5], centre: [15, 20] } as const;
/** A lot is drawn this far over the street and past a corner, and then cut back, so that it meets the sidewalk. */
const INTO_STREET_M = 2;
const PAST_CORNER_M = 9;
/** A block thinner than this has one row of buildings, not two back to back. */
const TWO_ROWS_M = 17;
const SMALLEST_M2 = 40;
const HALF_NARROWEST_M = 2.2;
const DENSITY = 0.5;

/** A building that fills the width of its lot, wall to wall with its neighbours. */
export function terracedPlots(vicinity: Vicinity, taken: Claims, { frontage, from, to, seed }: Lot): Plot[] {
  const { stations, district, settings, corners } = frontage;
  const random = new Random(seed);
  const middle = (from + to) >> 1;
  const [least, most] = DEPTHS_M[district === 'centre' ? 'centre' : 'town'];
  const depthM = roomBehind(vicinity, stations[middle], inwardAt(stations, middle), random.range(least, most));
  const along = direction(stations[from], stations[to]);
  const side = (station: number, pastM: number) => {
    const front = moved(stations[station], along, pastM);
    const inward = pastM === 0 ? inwardAt(stations, station) : rightward(along);
    return [moved(front, inward, -INTO_STREET_M), moved(front, inward, depthM)];
  };
  const first = side(from, from === 0 && corners[0] ? -PAST_CORNER_M : 0);
  const last = side(to, to === stations.length - 1 && corners[1] ? PAST_CORNER_M : 0);
  const lot: Region = [counterClockwise([...first, ...last.toReversed()])];
  const neighbours = taken.within(cornersOf(rectangleRound(lot[0]))).flat();
  const [region] = remainder(lot, [...groundRoadsNear(vicinity, lot), ...neighbours]);
  if (!region || areaOf(region) < SMALLEST_M2 || rectangleRound(region[0]).halfWidthM < HALF_NARROWEST_M) return [];
  if (!isBuildable(vicinity, region[0], stations[middle])) return [];

  taken.add(region);
  const levels = levelsFor(district, settings, random);
  const isOffice = district === 'centre' && random.chance(levels > 7 ? 0.7 : 0.2);
  const kind = isOffice ? 'office' : random.chance(0.65) ? 'shops' : 'apartments';
  return [
    {
      region,
      seed: random.state,
      kind,
      levels,
      density: DENSITY,
      street: moved(stations[middle], rightward(along), -INTO_STREET_M),
      ridge: along,
    },
  ];
}

/** The wanted depth, or a fair share of the land up to the street behind. */
function roomBehind(vicinity: Vicinity, front: Point, inward: Point, wantedM: number): number {
  for (let awayM = 2; awayM < 2 * wantedM; awayM++) {
    if (vicinity.roads.onGround.contains(moved(front, inward, awayM)))
      return awayM < TWO_ROWS_M ? awayM + INTO_STREET_M : awayM / 2;
  }
  return wantedM;
}
