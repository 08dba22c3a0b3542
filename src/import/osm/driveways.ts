// A driveway that only leads from a street to a house becomes a paved place, and no junction. One that leads on to another
// road is a way through, and stays a road.

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { PavedPlace } from '../../world/document/schema/level.ts';
import type { GeoContext } from '../common/place.ts';
import { isSquare } from '../streets/classes.ts';
import { levelOf } from '../streets/street-from-tags.ts';
import { parseLengthM } from '../streets/tag-values.ts';
import { wayId } from './data.ts';
import type { WantedWay } from './way-lines.ts';

const NARROWEST_M = 2.5;
const WIDEST_M = 12;
const LOOSE = ['gravel', 'fine_gravel', 'compacted', 'pebblestone', 'unpaved', 'ground', 'dirt'];

const isDriveway = ({ way: { tags }, runs }: WantedWay) =>
  tags.highway === 'service' &&
  tags.service === 'driveway' &&
  !isSquare(tags) &&
  levelOf(tags) === 0 &&
  runs.length === 1;

/** The driveways that, with those that they join, meet the other ways at no more than one node. */
export function deadEndDriveways(ways: readonly WantedWay[]): Set<WantedWay> {
  const driveways = ways.filter(isDriveway);
  const groups = new DisjointSets<number>();
  for (const { way } of driveways) for (const node of way.nodes) groups.join(way.nodes[0], node);
  const own = new Set(driveways.flatMap(({ way }) => way.nodes));
  const met = new Set(
    flattened(ways, (other) => (isDriveway(other) ? [] : other.way.nodes.filter((node) => own.has(node)))),
  );
  const meetings = groupBy(met, (node) => groups.find(node));
  return new Set(driveways.filter(({ way }) => (meetings.get(groups.find(way.nodes[0]))?.length ?? 0) < 2));
}

export function drivewayPlaces(driveways: Iterable<WantedWay>, { project }: GeoContext): [string, PavedPlace][] {
  return Array.from(driveways, ({ way: { id, tags }, runs: [run] }) => {
    const line = run.map(({ lat, lon }) => project(lat, lon)).map(({ x, z }): [number, number] => [x, z]);
    const widthM = parseLengthM(tags.width);
    const material = LOOSE.includes(tags.surface ?? '') ? 'gravel' : 'asphalt';
    return [
      wayId(id),
      { kind: 'driveway', line, ...(widthM && { widthM: clamp(widthM, NARROWEST_M, WIDEST_M) }), material },
    ];
  });
}
