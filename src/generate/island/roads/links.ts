import { between } from '../../../core/geometry/polyline.ts';
import { distance } from '../../../core/geometry/vector.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import type { RoadClass, Settlement } from '../types.ts';

/** Two settlements that are to be joined. */
export interface SettlementPair {
  from: Settlement;
  to: Settlement;
  roadClass: RoadClass;
  /** Whether it must be built even beyond the limits of its class. */
  isNeeded: boolean;
}

const NEIGHBOUR = { farthestM: 3200, chance: 0.85, circleShare: 0.6 };
/** A link between neighbours that is longer than this becomes a path. */
const LONGEST_ROAD_M = 1700;

const byLength = (a: SettlementPair, b: SettlementPair) => distance(a.from, a.to) - distance(b.from, b.to);

/** The Gabriel graph: pairs with no third in the circle between them, or in a share of its width. It is connected. */
function neighbours(places: readonly Settlement[], circleShare = 1): [Settlement, Settlement][] {
  return places.flatMap((a, i) =>
    places.slice(i + 1).flatMap((b): [Settlement, Settlement][] => {
      const isBetween = (other: Settlement) =>
        other !== a && other !== b && distance(other, between(a, b, 0.5)) < (circleShare * distance(a, b)) / 2;
      return places.some(isBetween) ? [] : [[a, b]];
    }),
  );
}

export function highwayLinks(places: readonly Settlement[]): SettlementPair[] {
  return neighbours(places.filter(({ kind }) => kind === 'capital'))
    .map(([from, to]): SettlementPair => ({ from, to, roadClass: 'highway', isNeeded: true }))
    .sort(byLength);
}

/** The links in the order of building: highways, each town's road to its capital, and then some between neighbours. */
export function linksOf(places: readonly Settlement[], seed: number): SettlementPair[] {
  const capitalOf = ({ realm }: Settlement) =>
    places.find((own) => own.kind === 'capital' && own.realm === realm) ?? places[0];
  const toCapitals = places
    .filter((from) => from !== capitalOf(from))
    .map((from): SettlementPair => ({ from, to: capitalOf(from), roadClass: 'road', isNeeded: true }));
  const random = new Random(hashOf('links', seed));
  const across = neighbours(places, NEIGHBOUR.circleShare)
    .filter(([a, b]) => a !== capitalOf(b) && distance(a, b) < NEIGHBOUR.farthestM)
    .filter(() => random.chance(NEIGHBOUR.chance))
    .map(([from, to]): SettlementPair => {
      const roadClass =
        from.kind === 'village' || to.kind === 'village' || distance(from, to) > LONGEST_ROAD_M ? 'path' : 'road';
      return { from, to, roadClass, isNeeded: false };
    })
    .sort((a, b) => Number(a.roadClass === 'path') - Number(b.roadClass === 'path') || byLength(a, b));
  return [...highwayLinks(places), ...toCapitals.sort(byLength), ...across];
}
