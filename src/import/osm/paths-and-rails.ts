// A map's footways, cycle paths, steps and railways, as roads without cars.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment, simplify } from '../../core/geometry/polyline.ts';
import { clamp, distance, type Point } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { WAY_PRESETS } from '../../world/document/presets.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { toCm } from '../common/place.ts';
import { materialOf } from '../streets/cross-section.ts';
import { nameOf, structureOf } from '../streets/street-from-tags.ts';
import { firstValue, isSet, parseLengthM, parseWhole, type Tags } from '../streets/tag-values.ts';
import { linesOf, type MapPoint } from './map-lines.ts';
import type { ProjectedMap } from './projected-map.ts';

const PRESETS_OF_HIGHWAYS: Record<string, string> = {
  footway: 'footway',
  path: 'footway',
  bridleway: 'footway',
  pedestrian: 'pedestrian',
  steps: 'steps',
  cycleway: 'cycleway',
};
const WIDTHS_M = { least: 1.3, most: 20 };
const TOLERANCE_M = 0.15;
/** A junction gives each of its arms a crossing, so one that is mapped this near it would be a second. */
const JUNCTION_M = 25;

const isCrossing = (tags: Tags) => [tags.footway, tags.cycleway, tags.path].includes('crossing');

/** Undefined for a line that is no such road, or that runs inside a building. A sidewalk belongs to its street. */
export function wayPresetOf(tags: Tags): string | undefined {
  const isInside = isSet(tags.indoor) || tags.tunnel === 'building_passage' || isSet(tags.conveying);
  if (isInside || tags.area === 'yes') return undefined;
  const [railway, highway] = [firstValue(tags.railway), firstValue(tags.highway)];
  if (/^(rail|light_rail|narrow_gauge|subway|preserved)$/.test(railway))
    return railway === 'subway' && isSet(tags.tunnel) ? undefined : 'railway';
  if (railway === 'tram') return 'tramway';
  if (!Object.hasOwn(PRESETS_OF_HIGHWAYS, highway) || /^(sidewalk|traffic_island)$/.test(tags.footway ?? ''))
    return undefined;
  const isMarked = /^(zebra|marked|uncontrolled|traffic_signals)$/.test(tags.crossing ?? '');
  return isCrossing(tags) && isMarked ? 'crosswalk' : PRESETS_OF_HIGHWAYS[highway];
}

function profileOf(tags: Tags, profiles: NonNullable<World['profiles']>): string {
  const isEmbedded = firstValue(tags.railway) === 'light_rail' && isSet(tags.embedded);
  const preset = isEmbedded ? 'tramway' : (wayPresetOf(tags) as string);
  const isTrail = preset === 'footway' && firstValue(tags.highway) !== 'footway' && tags.bridge === undefined;
  const material = tags.railway ? undefined : (materialOf(tags) ?? (isTrail ? 'gravel' : undefined));
  if (!material) return preset;
  profiles[`${preset}+${material}`] = { extends: preset, lanes: [{ ...WAY_PRESETS[preset].lanes[0], material }] };
  return `${preset}+${material}`;
}

function keysOf(tags: Tags, profiles: NonNullable<World['profiles']>): Omit<Road, 'from' | 'to'> {
  const [name, structure, layer] = [nameOf(tags), structureOf(tags), parseWhole(tags.layer)];
  const widthM = tags.railway ? undefined : parseLengthM(tags.width);
  return {
    ...(name && { name }),
    fit: 'traced',
    profile: profileOf(tags, profiles),
    ...(widthM && { widthM: toCm(clamp(widthM, WIDTHS_M.least, WIDTHS_M.most)) }),
    ...(structure && { structure }),
    ...(structure && layer && { layer: clamp(layer, -20, 20) }),
  };
}

/** Adds them to a world that has its streets. They never split a street, nor share a node with one. */
export function addPathsAndRails(world: World, map: ProjectedMap): void {
  const atNodes = roadsByNode({ roads: { ...world.roads } });
  const forks = Object.entries(world.nodes).filter(([id]) => (atNodes.get(id)?.length ?? 0) > 2);
  const junctions = new BoxIndex<Point>(
    forks.map(([, node]) => node),
    (node) => boxOf([node]),
  );
  const isAtJunction = (point: Point) =>
    junctions.near(point.x, point.z, JUNCTION_M).some((node) => distance(node, point) < JUNCTION_M);
  const lines = linesOf(map, map.extent, (tags) => wayPresetOf(tags) !== undefined).filter(
    ({ tags, points }) => !isCrossing(tags) || !points.some(isAtJunction),
  );
  const profiles = world.profiles ?? {};
  for (const [prefix, own] of groupBy(lines, ({ tags }) =>
    /^(railway|tramway)$/.test(wayPresetOf(tags) ?? '') ? 'rail' : 'path',
  )) {
    const visits = groupBy(
      flattened(own, ({ points }) => points),
      ({ id }) => id,
    );
    const nodeAt = ({ id, x, z }: MapPoint) => {
      world.nodes[`${prefix}-${id}`] = { x, z };
      return `${prefix}-${id}`;
    };
    for (const { id, tags, points } of own) {
      const keys = keysOf(tags, profiles);
      const isLoop = points[0].id === points[points.length - 1].id;
      for (let first = 0, last = 1, count = 0; last < points.length; last++) {
        const isHalfWay = isLoop && last === points.length >> 1;
        if (last < points.length - 1 && !isHalfWay && visits.get(points[last].id)?.length === 1) continue;
        const line = simplify<MapPoint>(points.slice(first, last + 1), TOLERANCE_M, distanceToSegment);
        first = last;
        if (line.every((point) => distance(point, line[0]) < TOLERANCE_M / 10)) continue;
        const via = line.slice(1, -1).map(({ x, z }) => ({ x, z }));
        const ends = { from: nodeAt(line[0]), to: nodeAt(line[line.length - 1]) };
        world.roads[`${prefix}-${id}${count++ > 0 ? `-${count}` : ''}`] = {
          ...ends,
          ...keys,
          ...(via.length > 0 && { via }),
        };
      }
    }
  }
}
