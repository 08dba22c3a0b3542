/**
 * Takes a built world, and gives its plan as SVG.
 *
 * 1. Rasterise the terrain and water into one shaded picture.
 * 2. Slice roads and buildings into storeys by height, and trace each storey's outline from its triangles.
 * 3. Draw the storeys from the bottom up (the painter's algorithm), so that decks cover what they cross.
 * 4. Add street names or lanes, the diagnostics and a footer.
 */

import { type Box, boxesMeet } from '../../core/geometry/loops.ts';
import { tag } from '../../core/input/xml.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Corridor } from '../../world/built/footprint.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import { drawBuildings, drawTrees } from './draw-buildings.ts';
import { drawFooter, FOOTER_PX } from './draw-footer.ts';
import { type GroundPatch, GroundPicture, groundPatchOf } from './draw-ground.ts';
import { drawDiagnostics, drawLanes } from './draw-marks.ts';
import { drawNames, namePlacesOf } from './draw-names.ts';
import { drawCorridors, drawSurfaces } from './draw-roads.ts';
import { PAPER } from './palette.ts';
import { MapSheet, type MapStroke, SVG_ROOT } from './svg.ts';
import { boundsOf, DEFAULT_SIZE_PX, type MapView, viewOf, wholeArea } from './view.ts';

const FONT = 'DejaVu Sans';

interface MapOptions {
  /** The whole world by default. */
  area?: Box;
  /** The longer side of the plan. */
  sizePx?: number;
  lanes?: boolean;
}

function roleOf({ owner, surface }: MeshPart) {
  if (surface === 'building') return 'building';
  return owner.kind === 'terrain' && surface !== 'structure' ? 'ground' : 'road';
}

/** Some of what a map shows. */
export interface ToDraw {
  parts: readonly MeshPart[];
  props: readonly PropBatch[];
  corridors: readonly Corridor[];
}

/** A drawing of some of a world, as plain data. Drawings of all of it make a map, in whatever pieces they come. */
export interface MapDrawing {
  strokes: MapStroke[];
  ground?: GroundPatch;
}

/** `near` has the corridors of all the roads that the parts belong to. */
export function drawingOf(
  { parts, props, corridors }: ToDraw,
  view: MapView,
  world: Settings,
  near = corridors,
): MapDrawing {
  const partsOf = (role: ReturnType<typeof roleOf>) => parts.filter((part) => roleOf(part) === role);
  const sheet = new MapSheet();
  drawSurfaces(sheet, view, partsOf('road'), near);
  drawCorridors(sheet, view, corridors);
  drawBuildings(sheet, view, partsOf('building'));
  drawTrees(sheet, view, props);
  return { strokes: sheet.strokes, ground: groundPatchOf(partsOf('ground'), view, world) };
}

/** The SVG of some drawings, under `labels`, which are names or lanes. */
export function mapOf(
  drawings: Iterable<MapDrawing>,
  view: MapView,
  labels: string,
  { world, diagnostics }: Pick<BuiltWorld, 'world' | 'diagnostics'>,
): string {
  const [sheet, picture] = [new MapSheet(), new GroundPicture(view)];
  for (const { strokes, ground } of drawings) {
    sheet.add(strokes);
    if (ground) picture.add(ground);
  }
  const [width, height] = [view.widthPx, view.heightPx + FOOTER_PX];
  const layers = [
    tag('rect', { width, height, fill: PAPER }),
    picture.toSvg(),
    sheet.toSvg(),
    labels,
    drawDiagnostics(view, diagnostics),
    drawFooter(view, world),
  ];
  const defaults = { 'font-family': `${FONT}, Verdana, sans-serif`, 'font-size': 12, 'stroke-linejoin': 'bevel' };
  return tag(
    'svg',
    { ...SVG_ROOT, width, height, viewBox: `0 0 ${width} ${height}`, ...defaults },
    `\n${layers.join('')}`,
  );
}

/** The plan of a built world, as SVG. It is drawn from the triangles that are exported, so it shows what they show. */
export function drawMap(built: BuiltWorld, { area, sizePx = DEFAULT_SIZE_PX, lanes }: MapOptions = {}): string {
  const view = viewOf(area ?? wholeArea(built.parts), sizePx);
  const parts = area ? built.parts.filter((part) => boxesMeet(boundsOf([part]), area)) : built.parts;
  const drawing = drawingOf({ parts, props: built.props, corridors: built.footprint.corridors }, view, built.world);
  return mapOf([drawing], view, lanes ? drawLanes(view, built) : drawNames(view, namePlacesOf(view, built)), built);
}
