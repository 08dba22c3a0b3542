/**
 * Takes tagged lines that share a point where they meet, and gives roads, nodes and profiles.
 *
 * 1. Weld points that coincide, turn squares into the ways across them, drop repeats, and cut at barriers.
 * 2. Split the lines at their junctions, and read each one's cross-section from its tags (`../streets/`).
 * 3. Mark gates, dead ends, signals and signs.
 * 4. Ease apart roads that are mapped closer than they are wide, by least squares (`spread/`).
 */

import type { Point } from '../../core/geometry/vector.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { GeoContext } from '../common/place.ts';
import { toCm } from '../common/place.ts';
import type { LeftOut } from '../common/warnings.ts';
import { warningAt } from '../common/warnings.ts';
import { builtUpTest } from '../streets/built-up.ts';
import { ProfileSet } from '../streets/profile-set.ts';
import { streetFromTags, unreadKeys } from '../streets/street-from-tags.ts';
import { firstValue, parseLengthM } from '../streets/tag-values.ts';
import { cutAtBarriers, reserveBehindGates } from './barriers.ts';
import { markControls } from './controls.ts';
import type { TaggedLine } from './line.ts';
import { armCounts, canArrive, canLeave, StreetNetwork, type StreetNetworkNode } from './network.ts';
import { spreadRoads } from './spread/spread-roads.ts';
import { crossSquares } from './squares.ts';
import { joinTouchingEnds, weldLines, withoutRepeats } from './tidy-lines.ts';

const TURNING_PLACES = ['turning_circle', 'turning_loop', 'mini_roundabout'];
const TURNING_RADIUS_M = { least: 6, usual: 7.5, most: 30 };

function finishDeadEnd({ point, node, arms: [arm] }: StreetNetworkNode): void {
  const isTurningPlace = TURNING_PLACES.includes(firstValue(point.tags?.highway)) && canArrive(arm) && canLeave(arm);
  node.end = isTurningPlace ? 'cul-de-sac' : 'open';
  if (!isTurningPlace) return;
  const diameterM = parseLengthM(point.tags?.diameter);
  const { least, usual, most } = TURNING_RADIUS_M;
  node.radiusM = diameterM ? toCm(clamp(diameterM / 2, least, most)) : usual;
}

/** Marks dead ends as open, unless they are turning places. A node from which some traffic cannot go on is open too. */
function markEnds(network: StreetNetwork, warnings: Diagnostic[]): void {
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

function warnOfUnreadTags({ linksOfLine }: StreetNetwork, warnings: Diagnostic[]): void {
  for (const links of linksOfLine.values()) {
    const { id, tags, points } = links[0].line;
    for (const key of unreadKeys(tags)) {
      const message = `${id} has ${key}=${quote(tags[key])}, which cannot be used, so it gets the usual value for its class. Mend the tag in the source.`;
      warnings.push(
        warningAt(
          points[0],
          'unread-tag',
          links.map((link) => link.id),
          message,
        ),
      );
    }
  }
}

/** Turns tagged lines, which share points where they meet, into roads with their profiles, ends and controls. */
export function networkOf(
  drawn: readonly TaggedLine[],
  { place, leftOut, buildings = [] }: { place: GeoContext; leftOut: LeftOut; buildings?: Iterable<Point> },
  warnings: Diagnostic[],
): { network: StreetNetwork; profiles: World['profiles'] } {
  const [{ driveOn }, country] = [place.keys, place.country];
  const lines = cutAtBarriers(withoutRepeats(crossSquares(joinTouchingEnds(weldLines(drawn)), leftOut), warnings));
  const junctions = [...armCounts(lines)].filter(([, count]) => count > 2).map(([point]) => point);
  const isBuiltUp = builtUpTest(junctions, buildings);
  const profiles = new ProfileSet();
  const streetOf = ({ tags, streetClass, points }: TaggedLine) =>
    streetFromTags(tags, streetClass, { driveOn, country, isBuiltUp: isBuiltUp(points), profiles });
  const network = new StreetNetwork(lines, streetOf, leftOut);
  reserveBehindGates(network);
  warnOfUnreadTags(network, warnings);
  markEnds(network, warnings);
  markControls(network);
  spreadRoads(network, profiles.toRecord(), driveOn);
  return { network, profiles: profiles.toRecord() };
}
