import type { Point } from '../../geometry/vector.ts';
import type { GeoBox } from '../geo-box.ts';
import type { OsmData } from './data.ts';

/** A map as read, with the way to put it on the world's plan. */
export interface ProjectedMap {
  data: OsmData;
  /** Where a node lies, to 1 cm; undefined for one that the file lacks. */
  pointOf(nodeId: number): Point | undefined;
  project(lat: number, lon: number): Point;
  /** Where roads are cut, if they are. */
  bounds: GeoBox | undefined;
  /** The plan rectangle round `bounds`, or else round the roads. */
  extent: { minX: number; minZ: number; maxX: number; maxZ: number };
}
