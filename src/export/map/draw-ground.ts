import { clamp } from '../../core/geometry/vector.ts';
import { averageColor } from '../../scenery/materials/resolve-material.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { linearColor, srgbByte } from '../../world/built/color.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { imageOf, lightOn } from './image.ts';
import { PAPER, WATER } from './palette.ts';
import { columnOf, type MapView, rowOf, viewOf } from './view.ts';

const MOST_SIDE_PX = 2400;
/** The ground's own colour is raised to this power, which pales it so that roads stand out, and keeps its hue. */
const PALING = 0.3;
const BRIGHTNESS = 1.08;
const RELIEF = 0.55;

interface GroundImage {
  view: MapView;
  colors: Uint8Array;
  heights: Float32Array;
}

/** For each vertex: column, row, height, and red, green and blue as the map shows them. */
const FIELDS = 6;

function projected(part: MeshPart, view: MapView, { materials }: BuiltWorld['world']): Float32Array {
  const { positions, normals, colors, surface, material } = part;
  const own = materials && Object.hasOwn(materials, material) ? materials[material] : undefined;
  const base = own?.color ? linearColor(own.color) : averageColor(own ? (own.extends ?? 'grass') : material);
  const water = linearColor(WATER).map(srgbByte);
  const vertices = new Float32Array((positions.length / 3) * FIELDS);
  for (let i = 0, at = 0; i < positions.length; i += 3, at += FIELDS) {
    vertices[at] = columnOf(view, positions[i]);
    vertices[at + 1] = rowOf(view, positions[i + 2]);
    vertices[at + 2] = positions[i + 1];
    const light = 1 + RELIEF * lightOn(normals[i], normals[i + 1], normals[i + 2]);
    for (let channel = 0; channel < 3; channel++) {
      const pale = srgbByte((base[channel] * (colors?.[i + channel] ?? 1)) ** PALING) * BRIGHTNESS;
      vertices[at + 3 + channel] = surface === 'water' ? water[channel] : clamp(pale * light, 0, 255);
    }
  }
  return vertices;
}

function fillTriangle({ view, colors, heights }: GroundImage, v: Float32Array, a: number, b: number, c: number): void {
  const twiceArea = (v[b] - v[a]) * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * (v[b + 1] - v[a + 1]);
  if (!(Math.abs(twiceArea) > 0)) return;
  const left = Math.max(0, Math.round(Math.min(v[a], v[b], v[c])));
  const right = Math.min(view.widthPx, Math.round(Math.max(v[a], v[b], v[c])));
  const top = Math.max(0, Math.round(Math.min(v[a + 1], v[b + 1], v[c + 1])));
  const bottom = Math.min(view.heightPx, Math.round(Math.max(v[a + 1], v[b + 1], v[c + 1])));
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const across = column + 0.5 - v[a];
      const down = row + 0.5 - v[a + 1];
      const ofB = (across * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * down) / twiceArea;
      const ofC = ((v[b] - v[a]) * down - across * (v[b + 1] - v[a + 1])) / twiceArea;
      const ofA = 1 - ofB - ofC;
      if (ofA < -1e-6 || ofB < -1e-6 || ofC < -1e-6) continue;
      const pixel = row * view.widthPx + column;
      const y = ofA * v[a + 2] + ofB * v[b + 2] + ofC * v[c + 2];
      if (y < heights[pixel]) continue;
      heights[pixel] = y;
      for (let i = 3; i < FIELDS; i++)
        colors[pixel * 3 + i - 3] = ofA * v[a + i] + ofB * v[b + i] + ofC * v[c + i] + 0.5;
    }
  }
}

/** Draws terrain and water as a shaded picture, since as shapes they would need a path for every triangle. */
export function drawGround(parts: readonly MeshPart[], shown: MapView, world: BuiltWorld['world']): string {
  if (parts.length === 0) return '';
  const view = viewOf(shown, Math.min(MOST_SIDE_PX, Math.max(shown.widthPx, shown.heightPx)));
  const { widthPx: width, heightPx: height } = view;
  const paper = linearColor(PAPER).map(srgbByte);
  const raster = { view, colors: new Uint8Array(width * height * 3), heights: new Float32Array(width * height) };
  raster.heights.fill(-Infinity);
  raster.colors.set(paper);
  for (let filled = paper.length; filled < raster.colors.length; filled *= 2)
    raster.colors.copyWithin(filled, 0, filled);
  for (const part of parts) {
    const { indices } = part;
    const vertices = projected(part, view, world);
    for (let i = 0; i < indices.length; i += 3) {
      fillTriangle(raster, vertices, indices[i] * FIELDS, indices[i + 1] * FIELDS, indices[i + 2] * FIELDS);
    }
  }
  return imageOf(raster.colors, view, shown, { class: 'ground' });
}
