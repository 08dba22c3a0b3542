import type { Loop, Region } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Plot } from '../../../world/built/plot.ts';
import type { Claims, RoadCover } from '../../vicinity/regions.ts';

/** One way to build on a lot. */
export interface LotLayout {
  plots: Plot[];
  /** The convex pieces of land that it needs. */
  rooms: Loop[];
  /** It stands wall to wall, so it is cut back where a rival has some of its room. Otherwise it is given up. */
  isTerraced: boolean;
}

/** What a lot would hold if it had no rivals. */
export interface LotDesign {
  /** The best first. */
  layouts: LotLayout[];
  /** The land that it keeps from lesser lots. All its layouts lie within. */
  claims: Region[];
}

/** What a lot must keep off, whatever its rank. */
export interface LotObstacles {
  roads: RoadCover;
  /** The world's own buildings, landmarks and models. */
  taken: Claims;
  /** Whether one of the world's areas keeps a point free of buildings. */
  isOpenLand(point: Point): boolean;
}
