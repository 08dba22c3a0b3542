import { inBox } from '../../core/geometry/loops.ts';
import { planOf } from '../../core/geometry/vector.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import { lightOn } from './image.ts';
import { facesUp, outlineOf } from './outline.ts';
import { ROOF_EDGE, ROOFS, SHADOW, TREE } from './palette.ts';
import type { MapPen, MapSheet } from './svg.ts';
import { pathData, px } from './svg.ts';
import { boundsOf, columnOf, type MapView, rowOf } from './view.ts';

/** Below this scale buildings are plain shapes, and trees are left out. */
const DETAILED_PX_PER_M = 0.6;
const SHADOW_M = 1.2;
/** A roof that gets this much more or less light than a flat one has a tone of its own. */
const TONE_STEP = 0.12;
const [SHADED, LEVEL, LIT] = [0, 1, 2];
const TREE_MODELS = /tree|bush|shrub|pine|palm|conifer|oak|cypress/;
const USER_TREE_RADIUS_M = 2.5;
/** Buildings are drawn above everything, so that no road hides a roof or a tree. */
const TOP = Number.MAX_SAFE_INTEGER;

function toneOf({ normals }: MeshPart, vertex: number): number {
  const light = lightOn(normals[vertex * 3], normals[vertex * 3 + 1], normals[vertex * 3 + 2]);
  if (Math.abs(light) < TONE_STEP) return LEVEL;
  return light < 0 ? SHADED : LIT;
}

export function drawBuildings(sheet: MapSheet, view: MapView, parts: readonly MeshPart[]): void {
  const isDetailed = view.pxPerM >= DETAILED_PX_PER_M;
  const shiftPx = px(SHADOW_M * view.pxPerM);
  const shadow = {
    order: 0,
    attributes: { fill: SHADOW, 'fill-opacity': 0.22, transform: `translate(${shiftPx} ${shiftPx})` },
  };
  const edge = { order: 1, attributes: { fill: 'none', stroke: ROOF_EDGE, 'stroke-width': 1.2 } };
  const roofs = ROOFS.map((fill, tone): MapPen => ({ order: 2 + tone, attributes: { class: 'building', fill } }));
  for (const part of parts) {
    const { positions, indices } = part;
    const byTone: number[][] = [[], [], []];
    for (let i = 0; i < indices.length; i += 3) {
      if (!facesUp(positions, indices, i)) continue;
      byTone[isDetailed ? toneOf(part, indices[i]) : SHADED].push(indices[i], indices[i + 1], indices[i + 2]);
    }
    for (const [tone, triangles] of byTone.entries()) {
      if (triangles.length === 0) continue;
      for (const loop of outlineOf(triangles, positions.length / 3)) {
        const plan = loop.flatMap((vertex) => [positions[vertex * 3], positions[vertex * 3 + 2]]);
        const data = pathData(view, plan, 'z');
        for (const pen of isDetailed ? [shadow, edge, roofs[tone]] : [roofs[tone]]) sheet.draw(TOP, pen, data);
      }
    }
  }
}

export function drawTrees(sheet: MapSheet, view: MapView, batches: readonly PropBatch[]): void {
  if (view.pxPerM < DETAILED_PX_PER_M) return;
  const pen = { order: -1, attributes: { class: 'tree', fill: TREE, 'fill-opacity': 0.7 } };
  for (const { meshes, instances } of batches.filter(({ model }) => TREE_MODELS.test(model))) {
    const { minX, maxX } = boundsOf(meshes);
    const radiusM = meshes.length > 0 ? (maxX - minX) / 2 : USER_TREE_RADIUS_M;
    for (const { at, scale } of instances.filter(({ at }) => inBox(view, planOf(at)))) {
      const radius = px(radiusM * scale * view.pxPerM);
      const half = `a${radius} ${radius} 0 0 0`;
      const start = `M${px(columnOf(view, at[0]) - radius)} ${px(rowOf(view, at[2]))}`;
      sheet.draw(TOP, pen, `${start}${half} ${2 * radius} 0${half} ${-2 * radius} 0`);
    }
  }
}
