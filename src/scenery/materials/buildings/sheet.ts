import { listOf } from '../../../core/collections/group-by.ts';
import { once } from '../../../core/collections/memoized.ts';
import { clamp, lerp } from '../../../core/geometry/vector.ts';
import { hashInt, hashOf, hashText, Random, unitOf } from '../../../core/random/random.ts';
import { linearColor, srgbByte } from '../../../world/built/color.ts';
import type { BuiltInMaterial } from '../material.ts';
import { type IndexedImage, indexedTexture } from '../texture.ts';

/** A façade texture is a sheet of cells, each one bay wide and one storey tall. */
export const SHEET_CELLS = 8;
export const CELL_M = 3;
/** Rows from the top. Bay 0 of the ground row holds the door. */
export const ROWS = { blank: 0, firstUpper: 1, ground: 6, base: 7 } as const;

const CELL_TEXELS = 128;
const SIDE = SHEET_CELLS * CELL_TEXELS;
const DARKEST = 0.35;
const LIGHTEST = 1.1;
const PALETTE_SIZE = 256;
const ROOM_LIGHTS = ['#ffd9a0', '#ffc27a', '#ffe9c9', '#c9dcf0', '#a8784a'];
const NIGHT_SHADES = 24;

export interface TexturePaint {
  color: string;
  roughness: number;
}

export const matte = (color: string): TexturePaint => ({ color, roughness: 0.9 });
export const glossy = (color: string): TexturePaint => ({ color, roughness: 0.18 });

/** Left, bottom, right and top, in metres from the cell's lower left corner. */
export type Rect = [number, number, number, number];
export const WHOLE_CELL: Rect = [0, 0, CELL_M, CELL_M];

export const grown = ([left, bottom, right, top]: Rect, byM: number): Rect => [
  left - byM,
  bottom - byM,
  right + byM,
  top + byM,
];

/** Paints rectangles in a few inks, each in many shades. */
export class TexturePainter {
  readonly random: Random;
  readonly #inks: TexturePaint[] = [];
  readonly #inkAt = new Uint8Array(SIDE * SIDE);
  readonly #shadeAt = new Float32Array(SIDE * SIDE);
  #left = 0;
  #bottom = 0;

  constructor(random: Random) {
    this.random = random;
  }

  /** Calls `draw` with each cell as the one painted in. A rectangle may reach into the cells to its right. */
  eachCell(draw: (bay: number, row: number) => void): void {
    for (let row = 0; row < SHEET_CELLS; row++) {
      for (let bay = 0; bay < SHEET_CELLS; bay++) {
        this.#left = bay * CELL_TEXELS;
        this.#bottom = (row + 1) * CELL_TEXELS;
        draw(bay, row);
      }
    }
  }

  fill(ink: TexturePaint, rect: Rect, shade = 1): void {
    if (!this.#inks.includes(ink)) this.#inks.push(ink);
    const index = this.#inks.indexOf(ink);
    this.#eachRow(rect, (from, to) => {
      this.#inkAt.fill(index, from, to);
      this.#shadeAt.fill(shade, from, to);
    });
  }

  /** Darkens or lightens what is there, by a factor that runs from the top to the bottom. */
  shade(rect: Rect, atTop: number, atBottom = atTop): void {
    this.#eachRow(rect, (from, to, down) => {
      const factor = lerp(atTop, atBottom, down);
      for (let i = from; i < to; i++) this.#shadeAt[i] *= factor;
    });
  }

  /** Speckles what is there. It also hides the steps between shades. */
  grain(rect: Rect, amount: number): void {
    this.#eachRow(rect, (from, to) => {
      for (let i = from; i < to; i++) this.#shadeAt[i] += (this.random.next() - 0.5) * amount;
    });
  }

  /** What shines at night: the inks that are lit, in the cells for which `lightAt` picks one of `ROOM_LIGHTS`. */
  nightImage(
    lightAt: (bay: number, row: number) => number | undefined,
    isLit: (ink: TexturePaint) => boolean,
  ): IndexedImage {
    const size = SIDE / 2;
    const indices = new Uint8Array(size * size);
    const lights = listOf(SHEET_CELLS ** 2, (cell) => lightAt(cell % SHEET_CELLS, Math.floor(cell / SHEET_CELLS)));
    const lit = this.#inks.map(isLit);
    const lightness = this.#inks.map(({ color }) => 0.55 + 0.9 * linearColor(color)[1]);
    for (let i = 0; i < indices.length; i++) {
      const [x, y] = [2 * (i % size), 2 * Math.floor(i / size)];
      const [light, ink] = [
        lights[Math.floor(y / CELL_TEXELS) * SHEET_CELLS + Math.floor(x / CELL_TEXELS)],
        this.#inkAt[y * SIDE + x],
      ];
      if (light === undefined || !lit[ink]) continue;
      indices[i] =
        light * NIGHT_SHADES +
        Math.round(clamp(this.#shadeAt[y * SIDE + x] * lightness[ink], 0, 1) * (NIGHT_SHADES - 1));
    }
    const palette = ROOM_LIGHTS.flatMap((color) =>
      listOf(NIGHT_SHADES, (step) =>
        linearColor(color).map((light) => srgbByte(light * (step / (NIGHT_SHADES - 1)) ** 2)),
      ),
    );
    return { size, indices, palette };
  }

  images(): { color: IndexedImage; orm: IndexedImage } {
    const shades = Math.floor(PALETTE_SIZE / this.#inks.length);
    const indices = new Uint8Array(SIDE * SIDE);
    const half = SIDE / 2;
    const inks = new Uint8Array(half * half);
    for (let i = 0; i < indices.length; i++) {
      const share = clamp((this.#shadeAt[i] - DARKEST) / (LIGHTEST - DARKEST), 0, 1);
      indices[i] = this.#inkAt[i] * shades + Math.round(share * (shades - 1));
    }
    for (let i = 0; i < inks.length; i++) inks[i] = this.#inkAt[Math.floor(i / half) * 2 * SIDE + (i % half) * 2];
    const palette = this.#inks.flatMap(({ color }) =>
      Array.from({ length: shades }, (_, step) => {
        const shade = lerp(DARKEST, LIGHTEST, step / (shades - 1));
        return linearColor(color).map((light) => srgbByte(light * shade * shade));
      }),
    );
    const finishes = this.#inks.map(({ roughness }) => [255, Math.round(255 * roughness), 0]);
    return { color: { size: SIDE, indices, palette }, orm: { size: half, indices: inks, palette: finishes } };
  }

  #eachRow([left, bottom, right, top]: Rect, paint: (from: number, to: number, down: number) => void): void {
    const texels = (metres: number) => Math.round((metres * CELL_TEXELS) / CELL_M);
    const first = clamp(this.#left + texels(left), 0, SIDE);
    const last = clamp(this.#left + Math.max(texels(right), texels(left) + 1), 0, SIDE);
    const end = Math.min(SIDE, this.#bottom - texels(bottom));
    const start = Math.max(0, Math.min(this.#bottom - texels(top), end - 1));
    for (let row = start; row < end; row++) paint(row * SIDE + first, row * SIDE + last, (row - start) / (end - start));
  }
}

/** What is lit after dark. */
export interface NightLook {
  share: number;
  /** So many cells side by side are one room. */
  cells: number;
  /** An ink that shines though it is no glass. */
  signs?: TexturePaint;
}

/** A material whose pictures are painted when they are first needed. */
export function sheetMaterial(
  name: string,
  average: string,
  night: NightLook,
  draw: (sheet: TexturePainter) => void,
): BuiltInMaterial {
  const lightAt = (bay: number, row: number) => {
    const hash = hashOf(name, Math.floor(bay / night.cells), row);
    return unitOf(hash) < night.share ? hashInt(hash, 1) % (night.signs ? 3 : ROOM_LIGHTS.length) : undefined;
  };
  const images = once(() => {
    const sheet = new TexturePainter(new Random(hashText(name)));
    draw(sheet);
    return { ...sheet.images(), night: sheet.nightImage(lightAt, (ink) => ink.roughness < 0.5 || ink === night.signs) };
  });
  return {
    repeatM: SHEET_CELLS * CELL_M,
    roughness: 1,
    average: linearColor(average),
    textures: {
      color: indexedTexture(`${name}-color`, () => images().color),
      orm: indexedTexture(`${name}-orm`, () => images().orm),
      night: indexedTexture(`${name}-night`, () => images().night),
    },
  };
}
