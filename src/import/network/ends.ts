import { clamp } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { toCm } from '../place.ts';
import { firstValue, parseLengthM } from '../streets/tag-values.ts';
import { warningAt } from '../warning.ts';
import { canArrive, canLeave, type NetworkNode, type StreetNetwork } from './network.ts';

const TURNING_PLACES = ['turning_circle', 'turning_loop', 'mini_roundabout'];
const TURNING_RADIUS_M = { least: 6, usual: 7.5, most: 30 };

function finishDeadEnd({ point, node, arms: [arm] }: NetworkNode): void {
  const isTurningPlace = TURNING_PLACES.includes(firstValue(point.tags?.highway)) && canArrive(arm) && canLeave(arm);
  node.end = isTurningPlace ? 'cul-de-sac' : 'open';
  if (!isTurningPlace) return;
  const diameterM = parseLengthM(point.tags?.diameter);
  const { least, usual, most } = TURNING_RADIUS_M;
  node.radiusM = diameterM ? toCm(clamp(diameterM / 2, least, most)) : usual;
}

/** Dead ends are open unless they are turning places. So is a node from which some traffic has no way onward. */
export function markEnds(network: StreetNetwork, warnings: Diagnostic[]): void {
  for (const [id, networkNode] of network.nodes) {
    const { point, node, arms } = networkNode;
    if (arms.length === 1) {
      finishDeadEnd(networkNode);
      continue;
    }
    const stuck = arms
      .filter((arm) => canArrive(arm) && network.exitsAfter(arm).length === 0)
      .map(({ link }) => link.id);
    if (stuck.length === 0) continue;
    node.end = 'open';
    const message = `Traffic on ${stuck.join(' and ')} has no way onward at node ${id}, so it is an open end. Check the one-way roads there, or bring in more of the map.`;
    warnings.push(warningAt(point, 'no-way-onward', [id, ...stuck], message));
  }
}
