import type { Box } from '../../core/geometry/loops.ts';
import type { RoadFragment } from '../../generate/node-graph/ports.ts';
import type { PlantedGround } from '../../scenery/plants/graph-plants.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { Scenery } from '../../scenery/terrain/graph/scenery.ts';
import type { Land } from '../../scenery/terrain/mesher/land.ts';
import type { TileOptions } from '../../scenery/terrain/mesher/mesh-tile.ts';
import type { WorldSettlement } from '../../world/document/schema/settlement.ts';

/** A route that is yet to be found, or one that has been: plain data that any worker can take. */
export interface Link {
  id: string;
}

/**
 * Roads without end. They store their exact arcs, touch only at junctions, and have no roundabouts.
 * Every answer depends on the question alone.
 */
export interface EndlessRoads {
  /** The routes that `roadsIn` needs for this box. It finds none of them. */
  linksFor(box: Box): Link[];
  routeLink(request: Link): Link;
  /** Spares it finding a route that another worker has found. */
  supply(routed: Link): void;
  /** Every run that touches the box, whole, and the start of each other run at their junctions. Settlements come whole. */
  roadsIn(box: Box): RoadFragment;
  /** Those that may touch the box. Each holds its landmarks within its districts. It finds no route. */
  settlementsIn(box: Box): WorldSettlement[];
}

/** All that chunks are made from. */
export interface ChunkSource
  extends Pick<Scenery, 'ground' | 'grading' | 'painterOn'>,
    Pick<TileOptions, 'paintWater'> {
  roads: EndlessRoads;
  driveOn: 'left' | 'right';
  landIn(box: Box): Land;
  plantsIn(box: Box, ground: PlantedGround): PlacedProp[];
}
