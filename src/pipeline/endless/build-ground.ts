import { groundOn } from '../../scenery/terrain/ground-tiles.ts';
import { meshTile } from '../../scenery/terrain/mesher/mesh-tile.ts';
import { siteOf } from '../../scenery/terrain/mesher/site.ts';
import { emptyShare, type Lod, type Share } from './chunk.ts';
import { type ChunkPlace, chunkBox } from './grid.ts';
import { joinOutlines, type Outline } from './roads/outline.ts';
import type { ChunkSource } from './source.ts';

const COARSENESS: Record<Lod, number> = { 0: 1, 1: 3, 2: 9 };

export interface GroundOrder extends ChunkPlace {
  lod: Lod;
  /** Of all the pieces whose earthworks may reach the chunk. */
  outlines: Outline[];
}

/** A chunk's ground, with its walls and water, and what grows on it. */
export function buildGround(order: GroundOrder, source: ChunkSource): Share {
  const { grading, paintWater } = source;
  const box = chunkBox(order);
  const footprint = joinOutlines(order.outlines);
  const site = siteOf(source.landIn(box), footprint, grading);
  const coarseness = COARSENESS[order.lod];
  const { parts, ground } = meshTile(site, box, { painter: source.painterOn(site), paintWater, coarseness });
  const props = source.plantsIn(box, { footprint, heightAt: groundOn([ground]).heightAt });
  return { ...emptyShare(), parts, props };
}
