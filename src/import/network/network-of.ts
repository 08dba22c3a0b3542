import type { Point } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { LeftOut } from '../left-out.ts';
import type { GeoContext } from '../place.ts';
import { builtUpTest } from '../streets/built-up.ts';
import { ProfileSet } from '../streets/profile-set.ts';
import { streetFromTags, unreadKeys } from '../streets/street-from-tags.ts';
import { warningAt } from '../warning.ts';
import { cutAtBarriers, reserveBehindGates } from './barriers.ts';
import { markControls } from './controls.ts';
import { markEnds } from './ends.ts';
import type { TaggedLine } from './line.ts';
import { armCounts, StreetNetwork } from './network.ts';
import { spreadRoads } from './spread/spread-roads.ts';
import { crossSquares } from './squares.ts';
import { weldLines, withoutRepeats } from './tidy-lines.ts';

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

/** From tagged lines that share points where they meet, to roads with their profiles, ends and controls. */
export function networkOf(
  drawn: readonly TaggedLine[],
  { place, leftOut, buildings = [] }: { place: GeoContext; leftOut: LeftOut; buildings?: Iterable<Point> },
  warnings: Diagnostic[],
): { network: StreetNetwork; profiles: World['profiles'] } {
  const [{ driveOn }, country] = [place.keys, place.country];
  const lines = cutAtBarriers(withoutRepeats(crossSquares(weldLines(drawn), leftOut), warnings));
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
