import type { PlacedProp } from '../../scenery/props/place-props.ts';
import { type GroundTile, groundOn } from '../../scenery/terrain/ground-tiles.ts';
import { meshTile } from '../../scenery/terrain/mesher/mesh-tile.ts';
import { siteOf } from '../../scenery/terrain/mesher/site.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { FittingRequests } from '../roads/fitting-steps.ts';
import { fitSquare, squaresOf } from '../roads/fitting-steps.ts';
import { emptyShare, type Lod, type Share } from './chunk.ts';
import { type ChunkPlace, chunkBox } from './grid.ts';
import type { ChunkSource } from './source.ts';

const COARSENESS: Record<Lod, number> = { 0: 1, 1: 3, 2: 9 };

export interface GroundOrder extends ChunkPlace {
  lod: Lod;
  /** Of all the roads whose earthworks may reach the chunk. */
  footprint: Footprint;
  fittings: FittingRequests[];
}

export interface ChunkGround extends Share {
  tile: GroundTile;
  /** The graph's own. */
  plants: PlacedProp[];
}

/** A chunk's ground, with its walls and water, the roads' props and piers, and what grows on it. */
export function buildGround(order: GroundOrder, source: ChunkSource): ChunkGround {
  const { grading, paintWater } = source;
  const box = chunkBox(order);
  const { footprint } = order;
  const site = siteOf(source.landIn(box), footprint, grading, box);
  const coarseness = COARSENESS[order.lod];
  const { parts, ground } = meshTile(site, { painter: source.painterOn(site), paintWater, coarseness });
  const { heightAt } = groundOn([ground]);
  const fitted = squaresOf(order.fittings).map((requests) => fitSquare(requests, heightAt));
  return {
    ...emptyShare(),
    parts: [...parts, ...fitted.flatMap((own) => own.parts)],
    props: fitted.flatMap((own) => own.props),
    tile: ground,
    plants: source.plantsIn(box, { footprint, heightAt }),
  };
}
