import type { Corridor } from '../../world/built/footprint.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PAPER, ROAD_ORDER, SHADOW, styleOf } from './palette.ts';
import { sliceIntoStoreys, storeyAt } from './storeys.ts';
import type { MapPen, MapSheet } from './svg.ts';
import { pathData, px } from './svg.ts';
import type { MapView } from './view.ts';

/** What is drawn later counts as this much higher for each step, so that it never falls a storey below its neighbours. */
const LIFT_M = 0.2;
/** A stroke in the fill's colour hides the seams between storeys, and keeps a thin road in sight. */
const SEAM_PX = 0.9;
const DECK_SHADOW_M = 2.4;

/** Draws the upper faces of roads, junctions and ribbons, but not the roofs that would hide a tunnel. */
export function drawSurfaces(
  sheet: MapSheet,
  view: MapView,
  parts: readonly MeshPart[],
  corridors: readonly Corridor[],
): void {
  const tunnels = new Set(corridors.filter(({ kind }) => kind === 'tunnel').map(({ owner }) => owner));
  const pens = new Map<string, MapPen>();
  for (const part of parts) {
    const { fill, order, leastPxPerM = 0 } = styleOf(part);
    const isRoof = part.surface === 'structure' && tunnels.has(part.owner.id);
    if (isRoof || view.pxPerM < leastPxPerM) continue;
    const isPaint = part.surface === 'paint';
    const seam = isPaint ? {} : { stroke: fill, 'stroke-width': SEAM_PX };
    const pen = pens.get(fill + order) ?? { order, attributes: { class: part.surface, fill, ...seam } };
    pens.set(fill + order, pen);
    for (const [storey, loops] of sliceIntoStoreys(part, (order - ROAD_ORDER) * LIFT_M)) {
      for (const loop of loops) sheet.draw(storey, pen, pathData(view, loop, 'z'));
    }
  }
}

/** Decks get a shadow along both edges. Tunnels are veiled, and have dashed walls. */
export function drawCorridors(sheet: MapSheet, view: MapView, corridors: readonly Corridor[]): void {
  const line = { fill: 'none', stroke: SHADOW };
  const shadowPx = px(Math.max(2, DECK_SHADOW_M * view.pxPerM));
  const shadow = {
    order: -1,
    attributes: { class: 'deck', ...line, 'stroke-opacity': 0.25, 'stroke-width': shadowPx },
  };
  const veil = { order: 7, attributes: { class: 'tunnel', fill: PAPER, 'fill-opacity': 0.6 } };
  const wall = {
    order: 8,
    attributes: { ...line, 'stroke-opacity': 0.5, 'stroke-width': 0.8, 'stroke-dasharray': '4 3' },
  };
  for (const { kind, sections } of corridors) {
    for (let from = 0, to = 1; to < sections.length; from = to++) {
      const storeyOf = (i: number) => storeyAt(sections[i].left[1]);
      while (to + 1 < sections.length && storeyOf(to) === storeyOf(from)) to++;
      const run = sections.slice(from, to + 1);
      const left = run.flatMap(({ left }) => [left[0], left[2]]);
      const right = run.toReversed().flatMap(({ right }) => [right[0], right[2]]);
      const edges = pathData(view, left) + pathData(view, right);
      if (kind === 'deck') sheet.draw(Math.min(storeyOf(from), storeyOf(to)), shadow, edges);
      else {
        const storey = Math.max(storeyOf(from), storeyOf(to));
        sheet.draw(storey, veil, pathData(view, [...left, ...right], 'z'));
        sheet.draw(storey, wall, edges);
      }
    }
  }
}
