import { grown } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { planOf } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { thingsOf } from '../../world/edits/things.ts';
import { BuiltHeights } from './built-heights.ts';
import { figureOf } from './figures.ts';
import { AxisPlan } from './plan.ts';

const MARGIN_M = 25;

/** A world's roads, ribbons, cliffs and areas as SVG lines, without building it. */
export function thumbnailOf(world: World) {
  const layout = { plan: new AxisPlan(world), builtHeights: new BuiltHeights() };
  const lines = (['area', 'cliff', 'road', 'ribbon'] as const).flatMap((kind) =>
    thingsOf(world, kind).map((thing) => ({ ...thing, line: figureOf(layout, thing).map(planOf) })),
  );
  const { minX, minZ, maxX, maxZ } = grown(boxOf(lines.flatMap(({ line }) => line)), MARGIN_M);
  return {
    viewBox: [minX, minZ, maxX - minX, maxZ - minZ].join(' '),
    lines: lines.map(({ kind, id, line }) => ({
      kind,
      id,
      points: line.map(({ x, z }) => `${x.toFixed(1)},${z.toFixed(1)}`).join(' '),
    })),
  };
}
