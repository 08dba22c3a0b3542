import { createLandscape, type LandscapeOptions } from '../../generate/node-graph/landscape.ts';
import { splitWire } from '../../generate/node-graph/link-graph.ts';
import { roadNetworkOf, routedNetworkOf } from '../../generate/node-graph/routing/network.ts';
import { plantsOn } from '../../scenery/plants/graph-plants.ts';
import { sceneryOf } from '../../scenery/terrain/graph/scenery.ts';
import type { Graph } from '../../world/document/schema/graph.ts';
import type { ChunkSource } from './source.ts';

/** All that tells one endless world from another. It is plain data, which each worker is sent. */
export interface Recipe extends Pick<LandscapeOptions, 'seed' | 'files' | 'file' | 'budgetBytes'> {
  graph: Graph;
  /** `right` by default. */
  driveOn?: 'left' | 'right';
}

export function graphSource(recipe: Recipe, nodeTypes?: LandscapeOptions['nodeTypes']): ChunkSource {
  const { graph, driveOn = 'right', ...options } = recipe;
  const landscape = createLandscape(graph, { ...options, nodeTypes });
  if (landscape.roads && !routedNetworkOf(landscape.roads)) {
    const cause = 'Its splines have no heights and may cross, so they cannot be built chunk by chunk.';
    landscape.refuse(splitWire(graph.outputs.roads ?? '')[0], cause, 'Lead them through a "findPath" node first.');
  }
  return {
    ...sceneryOf(landscape),
    roads: roadNetworkOf(landscape),
    driveOn,
    plantsIn: (box, ground) => plantsOn(landscape, box, ground),
  };
}
