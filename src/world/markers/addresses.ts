// Numbers buildings along their streets. A number counts the distance from the start of the street, odd on its left and even
// on its right, so it stays the same when a neighbour comes or goes.

import { groupBy } from '../../core/collections/group-by.ts';
import { memoized, once } from '../../core/collections/memoized.ts';
import { nearestSegment, polylineLength } from '../../core/geometry/polyline.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { aheadOf, bearing, planOf, rightOf } from '../../core/geometry/vector.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import type { BuiltWorld } from '../built/built-world.ts';
import type { ParkingBay } from '../built/level.ts';
import { roadsByUse } from '../document/resolve-profile.ts';
import type { World } from '../document/schema/world.ts';
import type { StoppedAt } from './stops.ts';
import { findStops } from './stops.ts';

/** A building as a game needs it. */
export interface AddressedBuilding extends Omit<StoppedAt, 'street'> {
  name?: string;
  address?: string;
}

/** The buildings of a world, and the bays in which cars may park. */
export interface Places {
  buildings: AddressedBuilding[];
  parking: ParkingBay[];
}

/** A road as part of its street. */
interface StreetLength {
  /** From the start of the street on. */
  course: Point[];
  fromM: number;
}

/** Each side gets a new number this often. */
const NUMBER_EVERY_M = 8;

/** Lays the roads of one name end to end, from a dead end of the street if it has one. A branch follows on from where the last ended. */
function layStreet({ nodes, roads }: World, ids: readonly string[]): Map<string, StreetLength> {
  const at = groupBy(
    ids.flatMap((id) => [roads[id].from, roads[id].to].map((node) => ({ node, id }))),
    ({ node }) => node,
  );
  const laid = new Map<string, StreetLength>();
  let fromM = 0;
  for (let node of [...at.keys()].sort((a, b) => Number(at.get(b)?.length === 1) - Number(at.get(a)?.length === 1))) {
    const onward = () => at.get(node)?.find(({ id }) => !laid.has(id))?.id;
    for (let id = onward(); id !== undefined; id = onward()) {
      const { from, via = [], to } = roads[id];
      const course = [nodes[from], ...via, nodes[to]];
      laid.set(id, { course: from === node ? course : course.reverse(), fromM });
      fromM += polylineLength(course);
      node = from === node ? to : from;
    }
  }
  return laid;
}

function numberOn({ course, fromM }: StreetLength, door: Point): number {
  const i = nearestSegment(course, door);
  const start = { x: course[i].x, z: course[i].z, headingRad: bearing(course[i], course[i + 1]) };
  const alongM = fromM + polylineLength(course.slice(0, i + 1)) + aheadOf(start, door);
  return 2 * Math.max(0, Math.floor(alongM / NUMBER_EVERY_M)) + (rightOf(start, door) < 0 ? 1 : 2);
}

/** No letter, then a to z, and then numbers. */
const suffixOf = (count: number) => (count === 0 ? '' : count <= 26 ? String.fromCharCode(96 + count) : `-${count}`);

/** The buildings in order of id, each with an address. Those that would share a number get letters. */
export function withAddresses(world: World, stopped: readonly StoppedAt[]): AddressedBuilding[] {
  const nameOf = (road: string) => world.roads[road].name || road;
  const byName = once(() => groupBy(Object.keys(roadsByUse(world).forCars).sort(), nameOf));
  const streetCalled = memoized((name: string) => layStreet(world, byName().get(name) ?? []));
  const taken = new Set(Object.values(world.buildings ?? {}).map(({ address }) => address));
  function numbered(road: string, door: Vec3): string {
    const number = numberOn(streetCalled(nameOf(road)).get(road) as StreetLength, planOf(door));
    for (let count = 0; ; count++) {
      const address = `${number}${suffixOf(count)} ${nameOf(road)}`;
      if (taken.has(address)) continue;
      taken.add(address);
      return address;
    }
  }
  return stopped.toSorted(byId).map(({ street, id, kind, door, headingRad, stop }) => {
    const { name, address = street && numbered(street, door) } = Object.hasOwn(world.buildings ?? {}, id)
      ? (world.buildings?.[id] ?? {})
      : {};
    return { id, kind, name, address, door, headingRad, stop };
  });
}

/**
 * Every building of a built world with its address, its door and the place where a car stops for it, and every parking bay.
 *
 * @example
 * import { placesOf } from 'roadloom';
 * for (const { address, stop } of placesOf(built).buildings) console.log(address, stop?.lane);
 */
export const placesOf = (built: Pick<BuiltWorld, 'world' | 'lanes' | 'buildings' | 'parking'>): Places => ({
  buildings: withAddresses(built.world, findStops(built)),
  parking: built.parking,
});
