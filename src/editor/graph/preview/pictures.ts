import { type Box, boxOf, middleOf } from '../../../core/geometry/loops.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { clamp, lerp, type Point } from '../../../core/geometry/vector.ts';
import type { Grid } from '../../../generate/node-graph/grid.ts';
import type { Landscape } from '../../../generate/node-graph/landscape.ts';
import type { Field, PortType } from '../../../generate/node-graph/ports.ts';
import { localColorsOf } from '../../../scenery/terrain/graph/scenery.ts';
import { groundPainter } from '../../../scenery/terrain/painter.ts';
import type { Rgb } from '../../../world/built/color.ts';

export const PICTURE_PX = 128;

/** What a node gives, seen from above with north up. */
export interface Picture {
  /** Red, green, blue and alpha. */
  pixels: Uint8ClampedArray;
  caption: string;
  /** The square that it shows. */
  area: Box;
}

const HEIGHT_TINTS: Rgb[] = [
  [52, 96, 84],
  [122, 152, 88],
  [198, 180, 118],
  [160, 120, 92],
  [244, 240, 234],
];
const DARK: Rgb = [17, 20, 26];
const WATER: Rgb = [58, 104, 150];
const INKS: Partial<Record<PortType, Rgb>> = { points: [255, 176, 32], plants: [120, 214, 96], roads: [255, 255, 255] };
const LINE_INK: Rgb = [255, 130, 200];
/** A denser lattice of points is shown from closer. */
const MOST_POINTS_A_SIDE = 32;
/** More dots than this are faint single pixels, which add up to their density. */
const MOST_BOLD_DOTS = 1200;
const RELIEF = 0.9;

const short = (value: number) => String(Number(value.toPrecision(3)));
const count = (items: number, noun: string) => `${items.toLocaleString('en')} ${noun}`;

class PictureSheet {
  readonly pixels = new Uint8ClampedArray(4 * PICTURE_PX * PICTURE_PX).fill(255);
  readonly area: Box;
  readonly grid: Grid;

  constructor(area: Box) {
    const cellM = (area.maxX - area.minX) / PICTURE_PX;
    const [column, row] = [Math.round(area.minX / cellM), Math.round(area.minZ / cellM)];
    this.area = area;
    this.grid = { column, row, columns: PICTURE_PX, rows: PICTURE_PX, cellM };
  }

  fill(colorAt: (index: number, x: number, z: number) => ArrayLike<number>): this {
    const { column, row, cellM } = this.grid;
    for (let i = 0; i < PICTURE_PX * PICTURE_PX; i++) {
      this.pixels.set(
        colorAt(i, (column + (i % PICTURE_PX)) * cellM, (row + Math.floor(i / PICTURE_PX)) * cellM),
        4 * i,
      );
    }
    return this;
  }

  dot({ x, z }: Point, ink: Rgb, sidePx: number, strength = 1): void {
    const { column, row, cellM } = this.grid;
    for (let k = 0; k < sidePx * sidePx; k++) {
      const i = Math.round(x / cellM - column - (sidePx - 1) / 2) + (k % sidePx);
      const j = Math.round(z / cellM - row - (sidePx - 1) / 2) + Math.floor(k / sidePx);
      if (Math.min(i, j) < 0 || Math.max(i, j) >= PICTURE_PX) continue;
      const at = 4 * (j * PICTURE_PX + i);
      for (let c = 0; c < 3; c++) this.pixels[at + c] = lerp(this.pixels[at + c], ink[c], strength);
    }
  }

  line(points: readonly Point[], ink: Rgb): void {
    for (const [i, to] of points.slice(1).entries()) {
      const from = points[i];
      const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.z - from.z)) / this.grid.cellM);
      for (let k = 0; k <= steps; k++) {
        this.dot(between(from, to, k / (steps || 1)), ink, 1);
      }
    }
  }

  done(caption: string): Picture {
    return { pixels: this.pixels, area: this.area, caption };
  }
}

function rangeOf(values: Float32Array): [number, number] {
  const sorted = values.toSorted();
  return [sorted[0], sorted[sorted.length - 1]];
}

/** Paints heights as relief, lit from the north-west and equally deep for any range. It returns the caption. */
function shaded(sheet: PictureSheet, field: Field, colorOf: (share: number, index: number, y: number) => Rgb) {
  const heights = field.sample(sheet.grid);
  const [lowY, highY] = rangeOf(heights);
  const spanM = highY - lowY || 1;
  sheet.fill((i) => {
    const northWest = heights[i % PICTURE_PX > 0 && i > PICTURE_PX ? i - PICTURE_PX - 1 : i];
    const light = clamp(1 + (RELIEF * PICTURE_PX * (heights[i] - northWest)) / spanM / 16, 0.5, 1.4);
    return colorOf((heights[i] - lowY) / spanM, i, heights[i]).map((channel) => channel * light);
  });
  return `${short(lowY)} to ${short(highY)} m`;
}

function tintOf(share: number): Rgb {
  const place = Math.min(share, 0.999) * (HEIGHT_TINTS.length - 1);
  const [low, high] = HEIGHT_TINTS.slice(Math.floor(place));
  return low.map((channel, c) => lerp(channel, high[c], place % 1)) as Rgb;
}

function overLand(sheet: PictureSheet, { height, water }: Landscape): PictureSheet {
  const levels = water?.sample(sheet.grid);
  shaded(sheet, height, (share, i, y) => (levels && y < levels[i] ? WATER : [44 + 40 * share, 58 + 34 * share, 52]));
  return sheet;
}

function dotted(sheet: PictureSheet, points: readonly Point[], ink: Rgb): PictureSheet {
  const isBold = points.length <= MOST_BOLD_DOTS;
  for (const point of points) sheet.dot(point, ink, isBold ? 2 : 1, isBold ? 1 : 0.55);
  return sheet;
}

/** Draws one output of a node. The area is a square. */
export function drawPicture(landscape: Landscape, wire: string, type: PortType, area: Box): Picture {
  const sheet = new PictureSheet(area);
  const ink = INKS[type] ?? LINE_INK;
  switch (type) {
    case 'height':
    case 'field':
      return sheet.done(shaded(sheet, landscape.output(wire, type), tintOf));
    case 'mask': {
      const values = landscape.output(wire, type).sample(sheet.grid);
      sheet.fill((i) => DARK.map((channel) => lerp(channel, 255, clamp(values[i], 0, 1))));
      return sheet.done(
        rangeOf(values)
          .map((value) => short(Number(value.toFixed(2))))
          .join(' to '),
      );
    }
    case 'points': {
      const source = landscape.output(wire, type);
      const closeM = (source.spacingM ?? Infinity) * MOST_POINTS_A_SIDE;
      if (source.extent === undefined && closeM < area.maxX - area.minX) {
        const close = new PictureSheet(boxOf([middleOf(area)], closeM / 2)).fill(() => DARK);
        return dotted(close, source.within(close.area), ink).done(`the middle ${short(closeM)} m`);
      }
      const points = source.within(area);
      return dotted(overLand(sheet, landscape), points, ink).done(count(points.length, 'points'));
    }
    case 'plants': {
      const plants = landscape.output(wire, type).within(area);
      return dotted(overLand(sheet, landscape), plants, ink).done(count(plants.length, 'plants'));
    }
    case 'splines': {
      const splines = landscape.output(wire, type).within(area);
      overLand(sheet, landscape);
      for (const { points } of splines) sheet.line(points, ink);
      return sheet.done(count(splines.length, 'splines'));
    }
    case 'roads': {
      const { nodes, roads } = landscape.output(wire, type).within(area);
      overLand(sheet, landscape);
      for (const { from, to, via = [] } of Object.values(roads)) sheet.line([nodes[from], ...via, nodes[to]], ink);
      return sheet.done(count(Object.keys(roads).length, 'roads'));
    }
    case 'colors': {
      const colors = landscape.output(wire, type);
      const paint = groundPainter({}, { local: localColorsOf(colors) });
      const linear = new Float32Array(3);
      sheet.fill((_, x, z) => {
        paint({ x, y: 0, z, normalY: 1, cover: colors.parcels?.at(x, z)?.cover, waterY: undefined }, linear);
        return linear.map((channel) => 255 * channel ** (1 / 2.2));
      });
      return sheet.done('');
    }
  }
}
