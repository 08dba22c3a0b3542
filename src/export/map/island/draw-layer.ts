import type { Box } from '../../../core/geometry/loops.ts';
import { lerp } from '../../../core/geometry/vector.ts';
import { requireKnown } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { hashInt } from '../../../core/random/random.ts';
import type { IslandStep } from '../../../generate/island/generate-island.ts';
import { mapOfCells } from '../../../generate/island/land/cells/rasterize.ts';
import { cellAt } from '../../../generate/island/land/cells/walks.ts';
import { type FieldMap, mapValueAt, smoothValueAt } from '../../../generate/island/land/field-map.ts';
import type { NaturalIsland } from '../../../generate/island/land/island.ts';
import { ISLAND_LAYERS, type IslandLayer } from '../../../generate/island/land/layers.ts';
import { NATURAL_STEPS } from '../../../generate/island/land/natural-island.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MapView } from '../view.ts';
import { pageView, svgOf } from './draw-frame.ts';
import { coastData, drawCoast, drawWaters, heightColors, reliefOf } from './draw-land.ts';
import { bytesOf, CATEGORIES, categoryColor, colorsOf, DATA_SCALE, hexOf, REGION_COLORS } from './look.ts';
import { drawRaster } from './raster.ts';
import { type Legend, WORLD_LAYERS } from './world-layers.ts';

/** An island whose steps have run at least as far as the layer's. */
type PartIsland = Partial<NaturalIsland> & Pick<NaturalIsland, 'settings'>;

interface LayerOptions {
  /** The longer side. */
  sizePx?: number;
  /** The island's square by default. */
  area?: Box;
  /** What the layers of the last four steps draw. */
  world?: World;
}

export const MAP_LAYERS: readonly { name: string; title: string; step: IslandStep }[] = [
  ...ISLAND_LAYERS,
  ...WORLD_LAYERS,
];

const NO_VALUE = bytesOf('#dfe6e6');
const LEGEND_STEPS = 8;
/** The colour scale of flow covers this ratio of greatest to least. */
const FLOW_SPAN = 3000;
const GROUND_SIDE = 513;

const LAYER_NAMES = MAP_LAYERS.map((layer) => layer.name);
export const checkLayer = (name: string) => requireKnown('layer', 'layer', name, LAYER_NAMES);

interface Colouring {
  colorFor(value: number): ArrayLike<number>;
  legend: Legend;
}

function byCategory(layer: IslandLayer, names: string[] = []): Colouring {
  // Cell ids run in rows, and would show as stripes unless their colours were scattered.
  const isScattered = layer.name === 'cells' || layer.name === 'basins';
  const colors = (
    names.length > 0 ? names.map((name, id) => REGION_COLORS.get(name) ?? categoryColor(id)) : CATEGORIES
  ).map((color) => bytesOf(color).map((byte) => lerp(byte, 255, 0.25)));
  const colorFor = (id: number) => (id < 0 ? NO_VALUE : colors[(isScattered ? hashInt(0, id) : id) % colors.length]);
  return { colorFor, legend: names.map((text, id) => ({ text, color: hexOf(colorFor(id)) })) };
}

function byValue({ scale, unit }: IslandLayer, values: ArrayLike<number>): Colouring {
  const finite = Float32Array.from(values).filter(Number.isFinite).sort();
  const [least = 0, most = 0] = [finite[0], finite.at(-1)];
  const dataColor = colorsOf(DATA_SCALE);
  const valueAt = (share: number) => (scale === 'flow' ? most * FLOW_SPAN ** (share - 1) : lerp(least, most, share));
  const shareOf = (value: number) =>
    scale === 'flow' ? 1 + Math.log(value / most) / Math.log(FLOW_SPAN) : (value - least) / (most - least || 1);
  const colorOf = scale === 'height' ? heightColors(most) : (value: number) => dataColor(shareOf(value));
  const isFlag = values instanceof Uint8Array;
  const marks = isFlag ? [0, 1] : Array.from({ length: LEGEND_STEPS }, (_, i) => valueAt(i / (LEGEND_STEPS - 1)));
  const textOf = (value: number) =>
    scale === 'flow' ? value.toPrecision(2) : value.toFixed(most - least > 30 ? 0 : 2);
  return {
    colorFor: (value) => (Number.isFinite(value) ? colorOf(value) : NO_VALUE),
    legend: marks.map((value) => ({
      color: hexOf(colorOf(value)),
      text: isFlag ? ['no', 'yes'][value] : `${Number(textOf(value))} ${unit}`.trim(),
    })),
  };
}

/** The ground as the layer's own step knows it. */
function groundOf(
  { step }: IslandLayer,
  { climate, cells, land, rivers, channels }: NaturalIsland,
): FieldMap | undefined {
  if (step === 'cells') return undefined;
  if (step === 'climate') {
    const { inlandM, y } = climate.relief;
    return { ...y, values: y.values.map((each, at) => (inlandM.values[at] > 0 ? each : 0) + inlandM.values[at] / 50) };
  }
  if (step === 'land') return mapOfCells(cells, land.y, GROUND_SIDE);
  if (step !== 'rivers') return reliefOf(channels);
  const filledY = rivers.y.map((y, cell) => (land.isSea[cell] ? y : rivers.surfaceY[cell]));
  return mapOfCells(cells, filledY, GROUND_SIDE);
}

function drawData(view: MapView, sizePx: number, layer: IslandLayer, island: NaturalIsland) {
  const map = layer.map?.(island);
  const values = map?.values ?? layer.values(island);
  const { colorFor, legend } =
    layer.scale === 'category' ? byCategory(layer, layer.names?.(island)) : byValue(layer, values);
  const valueAt = (x: number, z: number) => (map ? mapValueAt(map, x, z) : values[cellAt(island.cells, x, z)]);
  const ground = groundOf(layer, island);
  const shaded = layer.scale === 'height' && map ? map : ground;
  const isDryOnly = layer.scale === 'linear' || layer.scale === 'flow';
  const picture = drawRaster(view, sizePx, {
    heightAt: shaded && ((x, z) => smoothValueAt(shaded, x, z)),
    colorAt(x, z, y) {
      const value = valueAt(x, z);
      return colorFor(isDryOnly && y < 0 && value === 0 ? Number.NaN : value);
    },
    shading: layer.scale === 'height' ? 1 : 0.4,
  });
  const coast = ground ? coastData(view, ground) : '';
  return {
    markup: picture + (layer.step === 'channels' ? drawWaters(view, island.channels, coast) : drawCoast(coast)),
    legend,
  };
}

/** One layer's markup for a view, and its legend. */
export function layerOf(view: MapView, sizePx: number, island: PartIsland, name: string, world?: World) {
  checkLayer(name);
  const data = ISLAND_LAYERS.find((layer) => layer.name === name);
  const needed = data?.step ?? 'channels';
  const missing = NATURAL_STEPS.slice(0, NATURAL_STEPS.indexOf(needed) + 1).find((step) => !island[step]);
  if (missing) {
    const cause = `The layer "${name}" needs the step "${missing}".`;
    throw new InputError({ place: 'layer', cause, cure: `Run the island as far as "${needed}".` });
  }
  if (data) return { title: data.title, ...drawData(view, sizePx, data, island as NaturalIsland) };
  const { title, draw, legend } = WORLD_LAYERS.filter((layer) => layer.name === name)[0];
  const markup = draw(view, sizePx, (island as NaturalIsland).channels, world ?? { version: 1, nodes: {}, roads: {} });
  return { title, markup, legend };
}

/** One step's data as an SVG that the area fills, with no margin, and what its colours mean. */
export function drawIslandLayer(island: PartIsland, name: string, { sizePx = 800, area, world }: LayerOptions = {}) {
  const view = pageView(island.settings.sizeM, area);
  const { title, markup, legend } = layerOf(view, sizePx, island, name, world);
  return { svg: svgOf(view.widthPx, view.heightPx, sizePx, markup), title, legend };
}
