import { MeshBuilder } from '../../../core/geometry/mesh-builder.ts';
import { mix } from '../../../core/geometry/segments.ts';
import type { Mesh } from '../../../world/built/mesh.ts';
import type { Earthworks } from './earthworks.ts';
import type { Land, WaterPainter } from './land.ts';
import { blocksCorridor, type TileSurface } from './surface.ts';

/** A corner on the shore asks for the water's level this share of the way toward its triangle's middle. */
const INWARD = 1e-3;

/** The water's surface: each drowned triangle of ground, lifted to the level and cut at the shore. So no road is covered. */
export function waterOf(
  land: Land,
  ground: Earthworks,
  { positions: p, indices }: TileSurface,
  paint?: WaterPainter,
): Mesh {
  const mesh = new MeshBuilder();
  const shared = new Map<number, number>();
  const depthsM: number[] = [];
  const cornerOver = (at: number, levelY: number) => {
    const earlier = shared.get(at);
    if (earlier !== undefined && mesh.positions[3 * earlier + 1] === levelY) return earlier;
    const corner = mesh.vertex(p[at], levelY, p[at + 2]);
    shared.set(at, corner);
    depthsM[corner] = levelY - p[at + 1];
    return corner;
  };
  for (let i = 0; land.waterAt && i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const x = (p[a] + p[b] + p[c]) / 3;
    const z = (p[a + 2] + p[b + 2] + p[c + 2]) / 3;
    const middleY = land.waterAt(x, z);
    if (middleY === undefined || blocksCorridor(ground, x, z, middleY, middleY)) continue;
    const corners = [a, b, c];
    const levels = corners.map((at) => land.waterAt?.(mix(p[at], x, INWARD), mix(p[at + 2], z, INWARD)) ?? middleY);
    const outline: number[] = [];
    corners.forEach((from, k) => {
      const next = (k + 1) % 3;
      const to = corners[next];
      const [fromDepthM, toDepthM] = [levels[k] - p[from + 1], levels[next] - p[to + 1]];
      if (fromDepthM > 0) outline.push(cornerOver(from, levels[k]));
      if (fromDepthM > 0 === toDepthM > 0) return;
      const t = fromDepthM / (fromDepthM - toDepthM);
      outline.push(
        mesh.vertex(mix(p[from], p[to], t), mix(levels[k], levels[next], t), mix(p[from + 2], p[to + 2], t)),
      );
    });
    for (let k = 2; k < outline.length; k++) mesh.triangle(outline[0], outline[k - 1], outline[k]);
  }
  const water = mesh.finish();
  if (!paint) return water;
  const colors = new Float32Array(water.positions.length);
  for (let at = 0; at < colors.length; at += 3)
    paint(water.positions[at + 1], depthsM[at / 3] ?? 0, colors.subarray(at), water.normals[at + 1]);
  return { colors, ...water };
}
