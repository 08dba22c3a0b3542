import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, inBox } from '../../../core/geometry/loops.ts';
import { DEG, type Point } from '../../../core/geometry/vector.ts';
import type { Attributes } from '../../../core/input/xml.ts';
import { label, px } from '../svg.ts';
import type { MapView } from '../view.ts';
import { PARCHMENT } from './look.ts';

export interface Typeface {
  sizePx: number;
  color: string;
  style?: 'bold' | 'italic';
  spacingPx?: number;
  halo?: string;
}

/** Where the middle of a label might stand on the page. */
export interface LabelCandidate extends Point {
  turnRad?: number;
  /** The cost of this place, counted in points of roads and rivers that the label would cover. */
  cost?: number;
}

/** The most that letters of DejaVu Serif take, as a share of its size. What is not listed takes the last. */
const LETTER_EMS: [RegExp, number][] = [
  [/[ijl .,'’]/, 0.33],
  [/[ftrIJ-]/, 0.46],
  [/[mwMW]/, 1.03],
  [/[a-z0-9]/, 0.63],
  [/[A-Z]/, 0.8],
];
const OTHER_EM = 1.05;
const BOLD_WIDENING = 1.12;
const HEIGHT_EM = 1.1;
const GAP_PX = 2;
const EDGE_PX = 8;
const SIDES = [
  [1, 0],
  [1, -1],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

export function widthPx(text: string, { sizePx, style, spacingPx = 0 }: Typeface): number {
  const letters = [...text.normalize('NFD').replace(/\p{M}/gu, '')];
  const ems = letters.reduce((sum, letter) => sum + (LETTER_EMS.find(([of]) => of.test(letter))?.[1] ?? OTHER_EM), 0);
  return ems * sizePx * (style === 'bold' ? BOLD_WIDENING : 1) + letters.length * spacingPx;
}

export const lookOf = ({ sizePx, color, style, spacingPx }: Typeface): Attributes => ({
  'font-size': px(sizePx),
  'font-weight': style === 'bold' ? style : undefined,
  'font-style': style === 'italic' ? style : undefined,
  'letter-spacing': spacingPx,
  fill: color,
});

/** Boxes that cover a label: one if it is level, or else a chain. */
function boxesOf({ x, z, turnRad = 0 }: LabelCandidate, lengthPx: number, heightPx: number): Box[] {
  const [east, south] = [Math.cos(turnRad), Math.sin(turnRad)];
  const count = turnRad === 0 ? 1 : Math.ceil(lengthPx / heightPx);
  return Array.from({ length: count }, (_, i) => {
    const ends = [i, i + 1].map((end) => (end / count - 0.5) * lengthPx);
    const corners = ends.flatMap((along) =>
      [-heightPx / 2, heightPx / 2].map((up) => ({
        x: x + along * east - up * south,
        z: z + along * south + up * east,
      })),
    );
    return boxOf(corners, GAP_PX / 2);
  });
}

/** Sets labels one by one, each clear of the others, of the signs and of the page's edge. */
export class Lettering {
  readonly #page: Box;
  readonly #taken: Box[] = [];
  readonly #lines: BoxIndex<Point>;
  #markup = '';

  /** `linePoints` lie along the lines that labels should avoid covering. */
  constructor({ widthPx, heightPx }: MapView, linePoints: Point[]) {
    this.#page = grown({ minX: 0, minZ: 0, maxX: widthPx, maxZ: heightPx }, -EDGE_PX);
    this.#lines = new BoxIndex(linePoints, (point) => boxOf([point]));
  }

  reserve(middle: Point, reachPx: number): void {
    this.#taken.push(boxOf([middle], reachPx));
  }

  /** Writes a label at the cheapest free place. It returns false, and leaves the label out, if none is free. */
  write(text: string, typeface: Typeface, spots: readonly LabelCandidate[]): boolean {
    const lengthPx = widthPx(text, typeface);
    let best: { spot: LabelCandidate; boxes: Box[]; cost: number } | undefined;
    for (const spot of spots) {
      const boxes = boxesOf(spot, lengthPx, HEIGHT_EM * typeface.sizePx);
      if (!boxes.every((box) => this.#isFree(box))) continue;
      const cost = boxes.reduce((sum, box) => sum + this.#lines.within(box).length, spot.cost ?? 0);
      if (!best || cost < best.cost) best = { spot, boxes, cost };
    }
    if (!best) return false;
    this.#taken.push(...best.boxes);
    const { x, z, turnRad = 0 } = best.spot;
    this.#markup += label(text, {
      class: 'name',
      transform: `translate(${px(x)} ${px(z)})${turnRad ? ` rotate(${px(turnRad / DEG)})` : ''}`,
      y: px(0.3 * typeface.sizePx),
      'text-anchor': 'middle',
      ...lookOf(typeface),
      ...{ stroke: typeface.halo ?? PARCHMENT, 'stroke-width': 3.6, 'stroke-opacity': 0.75, 'paint-order': 'stroke' },
    });
    return true;
  }

  /** Writes a label beside a sign: to its right if possible, and as near as there is room. */
  writeBeside(text: string, typeface: Typeface, { x, z }: Point, reachPx: number): boolean {
    const [halfPx, upPx] = [widthPx(text, typeface) / 2, (HEIGHT_EM * typeface.sizePx) / 2];
    const spots = [0, 10, 22, 38].flatMap((furtherPx) =>
      SIDES.map(([east, south], rank) => {
        const outPx = reachPx + GAP_PX + furtherPx;
        return { x: x + east * (outPx + halfPx), z: z + south * (outPx + upPx), cost: rank / 2 + 0.6 * furtherPx };
      }),
    );
    return this.write(text, typeface, spots);
  }

  toSvg(): string {
    return this.#markup;
  }

  #isFree(box: Box): boolean {
    const isOnPage = inBox(this.#page, { x: box.minX, z: box.minZ }) && inBox(this.#page, { x: box.maxX, z: box.maxZ });
    return isOnPage && !this.#taken.some((other) => boxesMeet(box, other));
  }
}
