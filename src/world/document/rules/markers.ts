import { type Fault, quote, suggest } from '../../../core/input/fault.ts';
import type { World } from '../schema/world.ts';

/** Every marker has one place: on a road that exists, or at `x` and `z`. */
export function* markerFaults({ markers = {}, roads }: World): Generator<Fault> {
  for (const [id, { road, along, rightM, x, z }] of Object.entries(markers)) {
    const isOnRoad = road !== undefined && (x ?? z) === undefined;
    const isFree = (road ?? along ?? rightM) === undefined && x !== undefined && z !== undefined;
    if (!isOnRoad && !isFree) {
      const cure = 'Give it either "road" and "along", or "x" and "z".';
      yield { path: ['markers', id], cause: `Marker ${quote(id)} has no one place.`, cure };
    } else if (isOnRoad && !Object.hasOwn(roads, road)) {
      const cure = suggest(road, Object.keys(roads), 'Name a road in "roads", or remove the marker.');
      yield { path: ['markers', id, 'road'], cause: `There is no road ${quote(road)}.`, cure };
    }
  }
}
