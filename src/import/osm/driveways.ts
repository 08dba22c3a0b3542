// Service roads that lead nowhere. A driveway, or a few metres to a gate, becomes a paved place and no junction. A few
// metres of tunnel only mark the door of a garage. One that leads on to another road is a way through, and stays.

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { PavedPlace } from '../../world/document/schema/level.ts';
import { metresBetween } from '../common/geo-box.ts';
import type { ImportOptions } from '../common/options.ts';
import type { GeoContext } from '../common/place.ts';
import type { LeftOut } from '../common/warnings.ts';
import { isSquare } from '../streets/classes.ts';
import { levelOf, structureOf } from '../streets/street-from-tags.ts';
import { parseLengthM } from '../streets/tag-values.ts';
import { wayId } from './data.ts';
import type { WantedWay } from './way-lines.ts';

const NARROWEST_M = 2.5;
const WIDEST_M = 12;
const LOOSE = ['gravel', 'fine_gravel', 'compacted', 'pebblestone', 'unpaved', 'ground', 'dirt'];

/** A service road that is shorter than this is only a way across the sidewalk. */
const LONGEST_WAY_IN_M = 12;

const isService = ({ way: { tags }, runs }: WantedWay) =>
  tags.highway === 'service' && !isSquare(tags) && runs.length === 1;

const isShort = ({ runs: [run] }: WantedWay) =>
  run.every((node) => !('isCut' in node) && metresBetween(run[0], node) < LONGEST_WAY_IN_M);

const isDriveway = (wanted: WantedWay) =>
  isService(wanted) && levelOf(wanted.way.tags) === 0 && (wanted.way.tags.service === 'driveway' || isShort(wanted));

const isGarageDoor = (wanted: WantedWay) =>
  isService(wanted) && structureOf(wanted.way.tags) === 'tunnel' && isShort(wanted);

/** The ways of one kind that, with those of it that they join, meet the others at no more than one node. */
function deadEnds(ways: readonly WantedWay[], isOfKind: (way: WantedWay) => boolean): Set<WantedWay> {
  const chosen = new Set(ways.filter(isOfKind));
  const groups = new DisjointSets<number>();
  for (const { way } of chosen) for (const node of way.nodes) groups.join(way.nodes[0], node);
  const own = new Set([...chosen].flatMap(({ way }) => way.nodes));
  const met = new Set(
    flattened(ways, (other) => (chosen.has(other) ? [] : other.way.nodes.filter((node) => own.has(node)))),
  );
  const meetings = groupBy(met, (node) => groups.find(node));
  return new Set([...chosen].filter(({ way }) => (meetings.get(groups.find(way.nodes[0]))?.length ?? 0) < 2));
}

/** Parts a map's ways into roads and driveways. The doors of garages are left out, unless all service roads are asked for. */
export function sortOutDeadEnds(wanted: readonly WantedWay[], { serviceRoads }: ImportOptions, leftOut: LeftOut) {
  const doors = deadEnds(serviceRoads ? [] : wanted, isGarageDoor);
  for (const _ of doors) leftOut.add('garage');
  const kept = wanted.filter((way) => !doors.has(way));
  const driveways = deadEnds(kept, isDriveway);
  return { ways: kept.filter((way) => !driveways.has(way)), driveways };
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
