import { between, turnAt } from '../../../core/geometry/polyline.ts';
import { DEG, distance, type Point } from '../../../core/geometry/vector.ts';
import type { Ring } from '../../../world/built/footprint.ts';
import { DEFAULT_PROFILE } from '../../../world/document/resolve-profile.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { direction, moved, rightward } from '../../vicinity/rectangle.ts';
import { type Block, blockAt } from './land.ts';
import type { Zones } from './zones.ts';

/** The edge of a street from corner to corner, with its lots on the right. */
export interface Frontage {
  /** About `STATION_M` apart. */
  stations: Station[];
  district: District;
  settings: BlockSettings;
  /** Whether the block's corner lies just before it, and just after. */
  corners: [boolean, boolean];
}

export interface Station extends Point {
  y: number;
}

interface Stop extends Station {
  /** Undefined where nothing may be built. */
  district: District | undefined;
}

export const STATION_M = 1;
/** A turn is measured over this many stations each way. */
const TURN_SPAN = 5;
const BLOCK_CORNER_RAD = 28 * DEG;
/** Lots fan out round a bend away from them, such as a cul-de-sac, up to this turn. */
const OUTER_CORNER_RAD = 60 * DEG;
const SHORTEST_STATIONS = 7;
const PROBE_M = 0.5;

const DISTRICTS_OF_PRESETS = new Map<string, District>([
  ['plain', 'homes'],
  ['residential', 'homes'],
  ['track', 'homes'],
  ['city', 'town'],
  ['avenue', 'centre'],
]);

/** By the preset that the road's profile comes from. */
function districtOfRoad({ roads, profiles = {} }: World, road: string): District | undefined {
  const seen = new Set<string>();
  let name = roads[road].profile ?? DEFAULT_PROFILE;
  while (Object.hasOwn(profiles, name) && !seen.has(name)) {
    seen.add(name);
    name = profiles[name].extends ?? DEFAULT_PROFILE;
  }
  return DISTRICTS_OF_PRESETS.get(name);
}

/** A junction's edge belongs to the street before it. */
function stopsOf(world: World, { points }: Ring): Stop[] {
  const isRoad = (owner: string) => Object.hasOwn(world.roads, owner);
  const lastRoad = points.findLast(({ owner }) => isRoad(owner));
  let district = lastRoad && districtOfRoad(world, lastRoad.owner);
  const stops: Stop[] = [];
  let nextM = 0;
  for (const [i, from] of points.entries()) {
    const to = points[(i + 1) % points.length];
    const lengthM = distance(from, to);
    if (isRoad(from.owner)) district = districtOfRoad(world, from.owner);
    for (; nextM < lengthM; nextM += STATION_M) {
      const { x, z } = between(from, to, nextM / lengthM);
      const y = from.y + ((to.y - from.y) * nextM) / lengthM;
      stops.push({ x, y, z, district: from.edge === 'side' ? district : undefined });
    }
    nextM -= lengthM;
  }
  return stops;
}

export function frontagesOf(world: World, ring: Ring, blocks: Block[], zones: Zones): Frontage[] {
  const stops = stopsOf(world, ring);
  if (stops.length <= 2 * TURN_SPAN) return [];
  const at = (i: number) => (i + stops.length) % stops.length;
  const turns = stops.map((stop, i) => turnAt(stops[at(i - TURN_SPAN)], stop, stops[at(i + TURN_SPAN)]));
  const kinds = stops.map((stop, i) =>
    !stop.district || turns[i] > BLOCK_CORNER_RAD || turns[i] < -OUTER_CORNER_RAD
      ? undefined
      : (zones.at(stop) ?? stop.district),
  );
  const starts = [...kinds.keys()].filter((i) => kinds[i] !== kinds[at(i - 1)]);
  if (starts.length === 0) starts.push(0);
  return starts.flatMap((first, n) => {
    const end = starts[n + 1] ?? starts[0] + stops.length;
    const kind = kinds[first];
    if (!kind || end - first < SHORTEST_STATIONS) return [];
    const stations = Array.from({ length: end - first + 1 }, (_, i) => stops[at(first + i)]);
    const middle = stations.length >> 1;
    const corners: [boolean, boolean] = [turns[at(first - 1)] > BLOCK_CORNER_RAD, turns[at(end)] > BLOCK_CORNER_RAD];
    if (typeof kind !== 'string') return kind.district ? { ...kind, district: kind.district, stations, corners } : [];
    const settings = blockAt(blocks, moved(stations[middle], inwardAt(stations, middle), PROBE_M))?.settings;
    return settings?.fill === 'lots' ? { stations, district: settings.district ?? kind, settings, corners } : [];
  });
}

/** Away from the street. */
export function inwardAt(stations: Point[], i: number): Point {
  return rightward(direction(stations[Math.max(0, i - 3)], stations[Math.min(stations.length - 1, i + 3)]));
}
