import { allCorners, boxLoop, boxOf, piecesOf } from '../../../core/geometry/loops.ts';
import { difference, type Region } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import type { BlockSettings } from '../../../world/document/schema/land-use.ts';
import { Cover } from '../../vicinity/cover.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';

/** A piece of the land that the roads leave. */
export interface Block {
  region: Region;
  cover: Cover;
  /** No roads enclose it. */
  isOutside: boolean;
  settings: BlockSettings;
}

/** How far the outside reaches where the ground has no edge. */
const OUTSIDE_M = 60;

/** The blocks, each with the world's settings and then its own. */
export function blocksOf(vicinity: Vicinity, { rings }: Footprint, diagnostics: Diagnostic[]): Block[] {
  const { at = {}, outside = true, style: _, ...settings } = vicinity.world.blocks ?? {};
  const roads = rings.map(({ points }) => points);
  if (roads.length === 0 || ((settings.fill ?? 'none') === 'none' && Object.keys(at).length === 0)) return [];
  const frame = boxOf([
    ...boxLoop(boxOf(allCorners(roads), OUTSIDE_M)),
    ...(vicinity.bounds ? boxLoop(vicinity.bounds) : []),
  ]);
  const blocks = piecesOf(difference([boxLoop(frame)], roads)).map((region, i): Block => {
    const isOutside = i === 0;
    return { region, cover: new Cover(region), isOutside, settings: isOutside && !outside ? {} : settings };
  });
  for (const [id, { x, z, ...own }] of Object.entries(at)) {
    const block = blockAt(blocks, { x, z });
    if (block) block.settings = { ...settings, fill: settings.fill ?? 'lots', ...own };
    else {
      diagnostics.push({
        code: 'block-not-found',
        severity: 'warning',
        message: `The point of block ${JSON.stringify(id)} lies on a road or off the ground. Move it inside the block.`,
        at: [x, vicinity.heightAt({ x, z }), z],
        ids: [id],
      });
    }
  }
  return blocks;
}

export const blockAt = (blocks: Block[], point: Point) => blocks.find(({ cover }) => cover.contains(point));
