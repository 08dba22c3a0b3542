import { quote } from '../../document/fault.ts';
import type { World } from '../../document/schema/world.ts';
import type { Point } from '../../geometry/vector.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { spreadRoads } from '../spread/spread-roads.ts';
import { builtUpTest } from '../streets/built-up.ts';
import type { Side } from '../streets/cross-section.ts';
import { ProfileSet } from '../streets/profile-set.ts';
import { streetFromTags, unreadKeys } from '../streets/street-from-tags.ts';
import { warningAt } from '../warning.ts';
import { markControls } from './controls.ts';
import { markEnds } from './ends.ts';
import type { Line } from './line.ts';
import { armCounts, Network } from './network.ts';
import { weldLines, withoutRepeats } from './tidy-lines.ts';

function warnOfUnreadTags({ linksOfLine }: Network, warnings: Diagnostic[]): void {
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
  drawn: readonly Line[],
  { driveOn, buildings = [] }: { driveOn: Side; buildings?: Iterable<Point> },
  warnings: Diagnostic[],
): { network: Network; profiles: World['profiles'] } {
  const lines = withoutRepeats(weldLines(drawn), warnings);
  const junctions = [...armCounts(lines)].filter(([, count]) => count > 2).map(([point]) => point);
  const isBuiltUp = builtUpTest(junctions, buildings);
  const profiles = new ProfileSet();
  const network = new Network(lines, ({ tags, streetClass, points }) =>
    streetFromTags(tags, streetClass, { driveOn, isBuiltUp: isBuiltUp(points), profiles }),
  );
  warnOfUnreadTags(network, warnings);
  markEnds(network, warnings);
  markControls(network);
  spreadRoads(network, profiles.toRecord(), driveOn);
  return { network, profiles: profiles.toRecord() };
}
