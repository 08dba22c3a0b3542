import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { groundUnder } from '../../scenery/terrain/ground.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Roads } from './changes.ts';
import type { Waters } from './plan.ts';
/** A world's nodes, with a height for each piece that has none: that of the ground, or else of its neighbours. */
export function withPieceHeights(world: Roads, waters: Waters, context: BuildContext): World['nodes'] {
  const { nodes, roads } = world;
  const floating = context.settings.models
    ? Object.keys(nodes).filter((id) => nodes[id].piece && nodes[id].y === undefined)
    : [];
  if (floating.length === 0) return nodes;
  const ground = groundUnder(waters, context);
  const heightOf = (id: string) => {
    const ends = (roadsByNode(world).get(id) ?? []).flatMap((road) => [roads[road].from, roads[road].to]);
    const given = ends.flatMap((node) => nodes[node].y ?? []);
    return ground?.heightAt(nodes[id].x, nodes[id].z) ?? given.reduce((sum, y) => sum + y / given.length, 0);
  };
  return { ...nodes, ...Object.fromEntries(floating.map((id) => [id, { ...nodes[id], y: heightOf(id) }])) };
}
