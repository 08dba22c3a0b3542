import { boxOf } from '../../../core/geometry/loops.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import type { RouteEnd } from '../../routing/types.ts';
import type { Engineer } from '../roads/engineer.ts';
import type { LaidRoad } from '../roads/network.ts';
import { portsNear, type RoadExit } from '../roads/ports.ts';

const FARTHEST_M = 800;
const PORTS = { withinM: 160, tries: 2 };
/** A search that fails is slow, so none starts for a shorter street, or one that must wind to climb. */
const SHORTEST_M = 70;
const STEEPEST = 0.08;
const MARGIN_M = 110;
/** The least distance from a turning circle's middle to the next road. */
const END_ROOM_M = 34;

/** A street from the nearest road to one of some dead ends near `aim`. */
export function laySpur(engineer: Engineer, aim: Point, ends: RouteEnd[]): LaidRoad | undefined {
  const { network, ground } = engineer;
  const nearest = network.nearest(aim, FARTHEST_M);
  const to = ends.filter(({ x, z }) => network.distanceAt(x, z, END_ROOM_M) >= END_ROOM_M);
  if (!nearest) return undefined;
  const mayReach = (port: RoadExit, end: RouteEnd) =>
    distance(port, end) > SHORTEST_M &&
    Math.abs((end.y ?? ground.heightAt(end.x, end.z)) - port.y) < STEEPEST * distance(port, end);
  const ports = portsNear(network, ground, nearest, PORTS.withinM, aim).filter((port) =>
    to.some((end) => mayReach(port, end)),
  );
  for (const from of ports.slice(0, PORTS.tries)) {
    const longestM = MARGIN_M + 1.6 * distance(from, aim);
    const way = engineer.lay({ from, to, roadClass: 'street', area: boxOf([from, ...to], MARGIN_M), longestM });
    if (way) return way;
  }
  return undefined;
}
