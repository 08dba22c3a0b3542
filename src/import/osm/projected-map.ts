import { flattened } from '../../core/collections/group-by.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { GeoBox } from '../common/geo-box.ts';
import { type GeoContext, isInReach, isLocal } from '../common/place.ts';
import type { TaggedLine } from '../network/line.ts';
import type { OsmData } from './data.ts';

/** A map as read, with the way to put it on the world's plan. */
export interface ProjectedMap {
  data: OsmData;
  /** Where a node lies, to 1 cm; undefined for one that the file lacks. */
  pointOf(nodeId: number): Point | undefined;
  /** Where roads are cut, if they are. */
  bounds: GeoBox | undefined;
  /** The plan rectangle round `bounds` and the roads. */
  extent: Box;
}

export function projectedMap(
  data: OsmData,
  { project }: GeoContext,
  bounds: GeoBox | undefined,
  lines: readonly TaggedLine[],
): ProjectedMap {
  const corners =
    bounds && isLocal(bounds)
      ? [bounds.south, bounds.north].flatMap((lat) => [project(lat, bounds.west), project(lat, bounds.east)])
      : [];
  const pointOf = (nodeId: number) => {
    const position = data.position(nodeId);
    const point = position && project(position.lat, position.lon);
    return point && isInReach(point) ? point : undefined;
  };
  return { data, pointOf, bounds, extent: boxOf(corners.concat(flattened(lines, ({ points }) => points))) };
}
