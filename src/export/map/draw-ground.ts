import { clamp } from '../../core/geometry/vector.ts';
import { averageColor } from '../../scenery/materials/resolve-material.ts';
import { linearColor, srgbByte } from '../../world/built/color.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { imageOf, lightOn } from './image.ts';
import { PAPER, WATER } from './palette.ts';
import { boundsOf, columnOf, type MapView, rowOf, viewOf } from './view.ts';

const MOST_SIDE_PX = 2400;
/** The ground's own colour is raised to this power, which pales it so that roads stand out, and keeps its hue. */
const PALING = 0.3;
const BRIGHTNESS = 1.08;
const RELIEF = 0.55;

/** A rectangle of the ground's pixels. Those that no triangle covers have a height of minus infinity. */
export interface GroundPatch {
  left: number;
  top: number;
  width: number;
  height: number;
  colors: Uint8Array;
  heights: Float32Array;
}

/** For each vertex: column, row, height, and red, green and blue as the map shows them. */
const FIELDS = 6;

function projected(part: MeshPart, view: MapView, { materials }: Settings): Float32Array {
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

function fillTriangle(patch: GroundPatch, v: Float32Array, a: number, b: number, c: number): void {
  const { colors, heights } = patch;
  const twiceArea = (v[b] - v[a]) * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * (v[b + 1] - v[a + 1]);
  if (!(Math.abs(twiceArea) > 0)) return;
  const left = Math.max(patch.left, Math.round(Math.min(v[a], v[b], v[c])));
  const right = Math.min(patch.left + patch.width, Math.round(Math.max(v[a], v[b], v[c])));
  const top = Math.max(patch.top, Math.round(Math.min(v[a + 1], v[b + 1], v[c + 1])));
  const bottom = Math.min(patch.top + patch.height, Math.round(Math.max(v[a + 1], v[b + 1], v[c + 1])));
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const across = column + 0.5 - v[a];
      const down = row + 0.5 - v[a + 1];
      const ofB = (across * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * down) / twiceArea;
      const ofC = ((v[b] - v[a]) * down - across * (v[b + 1] - v[a + 1])) / twiceArea;
      const ofA = 1 - ofB - ofC;
      if (ofA < -1e-6 || ofB < -1e-6 || ofC < -1e-6) continue;
      const pixel = (row - patch.top) * patch.width + column - patch.left;
      const y = ofA * v[a + 2] + ofB * v[b + 2] + ofC * v[c + 2];
      if (y < heights[pixel]) continue;
      heights[pixel] = y;
      for (let i = 3; i < FIELDS; i++)
        colors[pixel * 3 + i - 3] = ofA * v[a + i] + ofB * v[b + i] + ofC * v[c + i] + 0.5;
    }
  }
}

const rasterOf = (shown: MapView) => viewOf(shown, Math.min(MOST_SIDE_PX, Math.max(shown.widthPx, shown.heightPx)));

function blankPatch(left: number, top: number, right: number, bottom: number): GroundPatch {
  const [width, height] = [Math.max(0, right - left), Math.max(0, bottom - top)];
  const heights = new Float32Array(width * height).fill(-Infinity);
  return { left, top, width, height, heights, colors: new Uint8Array(width * height * 3) };
}

/** Terrain and water are a shaded picture, since as shapes they would need a path for every triangle. */
export function groundPatchOf(parts: readonly MeshPart[], shown: MapView, world: Settings): GroundPatch | undefined {
  if (parts.length === 0) return undefined;
  const [view, { minX, minZ, maxX, maxZ }] = [rasterOf(shown), boundsOf(parts)];
  const column = (x: number, round: typeof Math.floor) => clamp(round(columnOf(view, x)), 0, view.widthPx);
  const row = (z: number, round: typeof Math.floor) => clamp(round(rowOf(view, z)), 0, view.heightPx);
  const patch = blankPatch(
    column(minX, Math.floor),
    row(minZ, Math.floor),
    column(maxX, Math.ceil),
    row(maxZ, Math.ceil),
  );
  for (const part of parts) {
    const { indices } = part;
    const vertices = projected(part, view, world);
    for (let i = 0; i < indices.length; i += 3) {
      fillTriangle(patch, vertices, indices[i] * FIELDS, indices[i + 1] * FIELDS, indices[i + 2] * FIELDS);
    }
  }
  return patch;
}

/** Joins patches into one picture, where the highest ground shows. */
export class GroundPicture {
  readonly #shown: MapView;
  #whole: GroundPatch | undefined;

  constructor(shown: MapView) {
    this.#shown = shown;
  }

  add({ left, top, width, height, colors, heights }: GroundPatch): void {
    this.#whole ??= this.#paper();
    const whole = this.#whole;
    for (let row = 0, from = 0; row < height; row++) {
      for (let to = (top + row) * whole.width + left; from < (row + 1) * width; from++, to++) {
        if (heights[from] === -Infinity || heights[from] < whole.heights[to]) continue;
        whole.heights[to] = heights[from];
        for (let channel = 0; channel < 3; channel++) whole.colors[to * 3 + channel] = colors[from * 3 + channel];
      }
    }
  }

  toSvg(): string {
    return this.#whole ? imageOf(this.#whole.colors, rasterOf(this.#shown), this.#shown, { class: 'ground' }) : '';
  }

  #paper(): GroundPatch {
    const { widthPx, heightPx } = rasterOf(this.#shown);
    const patch = blankPatch(0, 0, widthPx, heightPx);
    patch.colors.set(linearColor(PAPER).map(srgbByte));
    for (let filled = 3; filled < patch.colors.length; filled *= 2) patch.colors.copyWithin(filled, 0, filled);
    return patch;
  }
}
