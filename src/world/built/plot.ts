import type { Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Building } from '../document/schema/land-use.ts';

/** A building to be raised: one from the world file, or one made up for a lot. */
export interface Plot extends Omit<Building, 'outline' | 'holes' | 'lot'> {
  id: string;
  /** Whether the world file has it. One that was pinned is both listed and made up. */
  isListed?: boolean;
  isMadeUp?: boolean;
  /** A garage, a wing or a yard has the id of its house, and no door of its own. */
  role?: 'annex' | 'yard';
  seed: number;
  region: Region;
  /** The share of the land round it that is built on. */
  density: number;
  /** A place on its street. The nearest road when left out. */
  street?: Point;
  /** The way that a ridge runs. Along the building when left out. */
  ridge?: Point;
  /** The street edge of its front garden. */
  gardenEdge?: Point[];
}
