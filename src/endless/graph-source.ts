import { InputError } from '../document/input-error.ts';
import type { Graph } from '../document/schema/graph.ts';
import { createLandscape, type LandscapeOptions } from '../graph/landscape.ts';
import { roadNetworkOf } from '../graph/routing/network.ts';
import { groundPainter } from '../terrain/painter.ts';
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
  if (landscape.roads && !landscape.roads.network) {
    const place = `nodes.${graph.outputs.roads?.split('.')[0]}`;
    const cause = 'Its splines have no heights and may cross, so they cannot be built chunk by chunk.';
    throw new InputError({ place, cause, cure: 'Lead them through a "findPath" node first.' }, options.file);
  }
  const { height, water } = landscape;
  const heightAt = (x: number, z: number) => height.at(x, z);
  const waterAt = water && ((x: number, z: number) => water.at(x, z));
  return {
    roads: roadNetworkOf(landscape),
    driveOn,
    land: { heightAt, waterAt },
    ground: { heightAt, maxCutM: 14, maxFillM: 10 },
    grading: { cellM: 4, cutSlope: 1, fillSlope: 0.67, shoulderM: 1.5 },
    painter: groundPainter(),
    scatter: () => [],
  };
}
