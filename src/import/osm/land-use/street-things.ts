// A map's rivers, fences, walls, hedges and street furniture.

import { type Box, inBox } from '../../../core/geometry/loops.ts';
import { distanceToSegment, simplify } from '../../../core/geometry/polyline.ts';
import { clamp, type Point } from '../../../core/geometry/vector.ts';
import type { RowKind, WorldRow } from '../../../world/document/schema/level.ts';
import type { Furniture, Waterway } from '../../../world/document/schema/streets.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { toCm } from '../../common/place.ts';
import { isSet, parseLengthM, type Tags } from '../../streets/tag-values.ts';
import { linesOf } from '../map-lines.ts';
import type { ProjectedMap } from '../projected-map.ts';
import { written } from './entries.ts';

const WATERWAY_WIDTHS_M = new Map([
  ['river', 12],
  ['canal', 8],
  ['stream', 2],
  ['drain', 1.4],
  ['ditch', 1.2],
]);
const ROWS = new Map<string | undefined, { kind: RowKind; heightM?: number }>([
  ['fence', { kind: 'fence', heightM: 1.5 }],
  ['wall', { kind: 'wall' }],
  ['city_wall', { kind: 'wall', heightM: 4 }],
  ['retaining_wall', { kind: 'wall', heightM: 0.9 }],
  ['hedge', { kind: 'hedge' }],
  ['jersey_barrier', { kind: 'barrier' }],
]);
const TOLERANCE_M = 0.15;

function modelOf({ highway, amenity, barrier, shelter }: Tags): string | undefined {
  if (highway === 'bus_stop') return isSet(shelter) ? 'bus-shelter' : 'bus-stop';
  if (highway === 'street_lamp') return 'lamp';
  if (barrier === 'bollard') return 'bollard';
  return amenity === 'bench' ? 'bench' : amenity === 'waste_basket' ? 'bin' : undefined;
}

const lineOf = (points: readonly Point[]) => written(simplify(points, TOLERANCE_M, distanceToSegment));
const isOutside = (tags: Tags) => !isSet(tags.tunnel) && !isSet(tags.indoor) && tags.location !== 'underground';

export function streetThingsOf(
  map: ProjectedMap,
  near: Box,
  far: Box,
): Pick<World, 'waterways' | 'rows' | 'furniture'> {
  const isRiver = (tags: Tags) =>
    WATERWAY_WIDTHS_M.has(tags.waterway ?? '') && isOutside(tags) && !isSet(tags.bridge) && !isSet(tags.intermittent);
  const waterways = linesOf(map, far, isRiver).map(({ id, tags, points }): [string, Waterway] => {
    const widthM = clamp(parseLengthM(tags.width) ?? WATERWAY_WIDTHS_M.get(tags.waterway ?? '') ?? 0, 1.2, 200);
    return [id, { ...(tags.name && { name: tags.name }), widthM: toCm(widthM), line: lineOf(points) }];
  });
  const isRow = (tags: Tags) => ROWS.has(tags.barrier) && isOutside(tags) && !tags.building;
  const rows = linesOf(map, near, isRow).map(({ id, tags, points }): [string, WorldRow] => {
    const heightM = parseLengthM(tags.height);
    const given = heightM && { heightM: toCm(clamp(heightM, 0.1, 30)) };
    return [id, { ...ROWS.get(tags.barrier), ...given, keepsOffRoads: true, line: lineOf(points) }];
  });
  const nodes = [...map.data.nodeTags].filter(([, tags]) => modelOf(tags) && isOutside(tags)).sort(([a], [b]) => a - b);
  const furniture = nodes.flatMap(([id, tags]): Furniture[] => {
    const point = map.pointOf(id);
    return point && inBox(near, point) ? [{ model: modelOf(tags) as string, x: point.x, z: point.z }] : [];
  });
  return {
    ...(waterways.length > 0 && { waterways: Object.fromEntries(waterways) }),
    ...(rows.length > 0 && { rows: Object.fromEntries(rows) }),
    ...(furniture.length > 0 && { furniture }),
  };
}
