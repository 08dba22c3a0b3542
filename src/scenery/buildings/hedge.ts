import { shaded } from '../../core/geometry/tinted-mesh-builder.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { lerp } from '../../core/geometry/vector.ts';
import { linearColor } from '../../world/built/color.ts';
import { FOLIAGE_CELLS } from '../materials/buildings/foliage.ts';
import type { TileMeshes } from './tile-meshes.ts';

const HEDGE_COLOR = linearColor('#78a04c');

/** One clipped length of hedge. Its outline runs counter-clockwise, and starts with a long side. */
export function addHedge(
  meshes: TileMeshes,
  outline: Point[],
  groundYs: number[],
  heightM: number,
  tone: number,
): void {
  const [left, top] = FOLIAGE_CELLS.mass;
  const vertex = (corner: number, isTop: boolean, u: number, v: number) => {
    const mesh = meshes.of('foliage', shaded(HEDGE_COLOR, tone * (isTop ? 1.15 : 0.75)), 'prop');
    const { x, z } = outline[corner % 4];
    return mesh.vertex(
      x,
      groundYs[corner % 4] + (isTop ? heightM : -0.3),
      z,
      left + lerp(0.01, 0.49, u),
      top + lerp(0.01, 0.49, v),
    );
  };
  const mesh = meshes.of('foliage', HEDGE_COLOR, 'prop');
  for (let side = 0; side < 4; side++) {
    const width = side % 2 ? 0.35 : 1;
    mesh.quad(
      vertex(side, false, 0, 0.7),
      vertex(side + 1, false, width, 0.7),
      vertex(side + 1, true, width, 0),
      vertex(side, true, 0, 0),
    );
  }
  mesh.quad(vertex(0, true, 0, 0.65), vertex(1, true, 1, 0.65), vertex(2, true, 1, 1), vertex(3, true, 0, 1));
}
