/**
 * Takes a world whose terrain is an island, and gives its wall map, or one step's data, as SVG.
 *
 * 1. Make the island's land again from its recipe.
 * 2. Draw shaded relief, contours, waters and realms, and then the world's own roads and places.
 * 3. Place the labels greedily, each at its cheapest free place.
 * 4. Add the frame, the scale and the legend.
 */

import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { type FieldMap, mapValueAt } from '../../../generate/island/land/field-map.ts';
import { continueNaturalIsland, type NaturalUntil } from '../../../generate/island/land/natural-island.ts';
import { islandOfTerrain } from '../../../generate/island/land/recipe.ts';
import { siteOf } from '../../../generate/island/shapes.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { DEFAULT_SIZE_PX, type MapView } from '../view.ts';
import { COMPASS_REACH_PX, drawCompass, framed, type LegendEntry, pageView, swatch } from './draw-frame.ts';
import { letterFeatures, letterRealms, letterSettlements, PEAK_SIGN, peakDiscs } from './draw-labels.ts';
import { coastData, contourStepM, drawRelief, drawWaters, reliefOf } from './draw-land.ts';
import { checkLayer, layerOf } from './draw-layer.ts';
import * as places from './draw-places.ts';
import { drawRealms, realmsOf } from './draw-realms.ts';
import { drawWays, waySample, waysOf } from './draw-ways.ts';
import { featuresOf } from './features.ts';
import { categoryColor, FRESH_WATER, SEPIA, WATER_INK } from './look.ts';
import { filled } from './shapes.ts';

/** How to draw an island's map. */
export interface IslandMapOptions {
  /** The longer side of the plan, without its frame; 1600 by default. */
  sizePx?: number;
  /** All the land by default. */
  area?: Box;
  /** One step's data, in place of the wall map. */
  layer?: string;
}

const SEA_MARGIN = 0.055;
const SAMPLE = 'M-16 0H16';
const { settlementSign, LANDMARK_SIGNS, AREA_COLORS, BUILT_UP } = places;

const wallKeys = (): LegendEntry[] => [
  { text: 'Capital', sample: settlementSign('capital') },
  { text: 'Town', sample: settlementSign('town') },
  { text: 'Village', sample: settlementSign('village') },
  { text: 'Built-up land', sample: swatch(BUILT_UP) },
  { text: 'Highway', sample: waySample('highway', SAMPLE) },
  { text: 'Road', sample: waySample('road', SAMPLE) },
  { text: 'Path', sample: waySample('path', SAMPLE) },
  { text: 'Street', sample: waySample('street', SAMPLE) },
  { text: 'Keep', sample: filled(LANDMARK_SIGNS.keep ?? '', SEPIA) },
  { text: 'Church', sample: filled(LANDMARK_SIGNS.church ?? '', SEPIA) },
  { text: 'Farmstead', sample: filled(LANDMARK_SIGNS.farmstead ?? '', SEPIA) },
  { text: 'Peak, in metres', sample: filled(PEAK_SIGN, SEPIA) },
  {
    text: 'River, by volume',
    sample: filled('M-16 0 16-3v6z', FRESH_WATER, { stroke: WATER_INK, 'stroke-width': 0.7 }),
  },
  {
    text: 'Forest',
    sample: swatch('#c3d3a2') + places.drawTrees([-9, 0, 9].map((x) => places.treeData({ x, z: 0 })).join('')),
  },
  { text: 'Fields', sample: swatch(AREA_COLORS.wheat ?? SEPIA) },
  {
    text: 'Border',
    sample: [0, 1].map((id) => filled(`M-16 0h32v${id ? 5 : -5}h-32z`, categoryColor(id), { opacity: 0.6 })).join(''),
  },
];

/** All the land, with a margin of sea. */
function landArea({ cells, rivers }: NaturalUntil<'rivers'>): Box {
  const sites = Array.from(rivers.order, (cell) => siteOf(cells, cell));
  return boxOf(sites, SEA_MARGIN * cells.sizeM);
}

/** The corner of the page that has the deepest sea, if any has only sea. */
function compassPlace(view: MapView, surface: FieldMap): Point | undefined {
  const inPx = COMPASS_REACH_PX + 24;
  const corners = [inPx, view.widthPx - inPx].flatMap((x) => [inPx, view.heightPx - inPx].map((z) => ({ x, z })));
  const highestY = ({ x, z }: Point) => {
    const reaches = [-COMPASS_REACH_PX, 0, COMPASS_REACH_PX];
    const yAt = (east: number, south: number) =>
      mapValueAt(surface, view.minX + (x + east) / view.pxPerM, view.minZ + (z + south) / view.pxPerM);
    return Math.max(...reaches.flatMap((east) => reaches.map((south) => yAt(east, south))));
  };
  return corners.filter((corner) => highestY(corner) < 0).sort((a, b) => highestY(a) - highestY(b))[0];
}

function drawPlan(view: MapView, sizePx: number, island: NaturalUntil<'regions'>, world: World): string {
  const { cells, channels } = island;
  const relief = reliefOf(channels);
  const realms = realmsOf(island, world);
  const features = featuresOf(island, realms, world);
  const ways = waysOf(world);
  const coast = coastData(view, relief);
  const compass = compassPlace(view, relief);
  const lines = [...ways.map(({ line }) => line), ...channels.rivers.map(({ points }) => points)];
  const discs = peakDiscs(view, features);
  if (compass) discs.push([compass, COMPASS_REACH_PX]);
  const lettering = letterSettlements(view, world, lines, discs);
  letterRealms(lettering, view, cells, realms);
  const peaks = letterFeatures(lettering, view, features, relief);
  return [
    drawRelief(view, sizePx, relief),
    places.drawAreas(view, world),
    drawRealms(view, island, realms, coast),
    places.drawDistricts(view, world, (kind) => (kind === 'farms' ? undefined : BUILT_UP)),
    drawWaters(view, channels, coast),
    drawWays(view, ways),
    places.drawLandmarks(view, world),
    places.drawSettlements(view, world),
    peaks,
    compass ? drawCompass(compass) : '',
    lettering.toSvg(),
  ].join('');
}

/** The map of a world whose terrain is an island, as SVG. It reads only the world, and builds nothing. */
export function drawIslandMap(world: World, { sizePx = DEFAULT_SIZE_PX, area, layer }: IslandMapOptions = {}): string {
  if (world.terrain?.kind !== 'island') {
    const cause = 'Only a world whose terrain is an island has a wall map and layers.';
    throw new InputError({ place: 'terrain.kind', cause, cure: 'Make one with "roadloom generate island".' });
  }
  if (layer !== undefined) checkLayer(layer);
  const island = continueNaturalIsland(islandOfTerrain(world.terrain), { until: 'regions' });
  const { sizeM, seed } = island.settings;
  const view = pageView(sizeM, area ?? landArea(island));
  const name = world.name ?? `Island ${seed}`;
  if (layer === undefined) {
    const subtitle = [`Contours every ${contourStepM(island.channels.surface)} m`, world.credit]
      .filter(Boolean)
      .join('  ·  ');
    return framed(view, sizePx, drawPlan(view, sizePx, island, world), { title: name, subtitle, keys: wallKeys() });
  }
  const { title, markup, legend } = layerOf(view, sizePx, { ...island, realms: realmsOf(island, world) }, layer, world);
  const keys = legend.map(({ color, text }) => ({ text, sample: swatch(color) }));
  return framed(view, sizePx, markup, { title, subtitle: name, keys });
}
