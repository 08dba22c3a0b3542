import { append } from '../../core/collections/group-by.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { type Attributes, escaped, tag } from '../../core/input/xml.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { columnOf, type MapView, rowOf } from './view.ts';

const STEPS_PER_PX = 10;
/** A corner nearer than this to the one before it is left out. A line of paint may be little wider. */
const LEAST_STEP_PX = 0.1;

export const px = (value: number) => Math.round(value * STEPS_PER_PX) / STEPS_PER_PX;

/** The width of an average letter, as a share of the font's size. */
export const LETTER_EM = 0.58;

/** Keeps text legible over whatever lies under it. */
export const HALO = { stroke: '#fff', 'stroke-width': 3, 'paint-order': 'stroke' };

export const SVG_ROOT = { xmlns: 'http://www.w3.org/2000/svg', 'data-generator': GENERATOR };

export const label = (text: string, attributes: Attributes) => tag('text', attributes, escaped(text));

/** Path data for a line through x, z pairs in metres; empty if all of it would be one dot. */
export function pathData(view: MapView, plan: readonly number[], closing: '' | 'z' = ''): string {
  let column = Math.round(columnOf(view, plan[0]) * STEPS_PER_PX);
  let row = Math.round(rowOf(view, plan[1]) * STEPS_PER_PX);
  const start = `M${column / STEPS_PER_PX} ${row / STEPS_PER_PX}l`;
  let steps = '';
  for (let i = 2; i < plan.length; i += 2) {
    const across = Math.round(columnOf(view, plan[i]) * STEPS_PER_PX) - column;
    const down = Math.round(rowOf(view, plan[i + 1]) * STEPS_PER_PX) - row;
    if (!(Math.abs(across) + Math.abs(down) >= LEAST_STEP_PX * STEPS_PER_PX)) continue;
    steps += ` ${across / STEPS_PER_PX} ${down / STEPS_PER_PX}`;
    column += across;
    row += down;
  }
  return steps && start + steps.slice(1) + closing;
}

export function lineData(view: MapView, line: readonly Point[], closing: '' | 'z' = ''): string {
  const plan = line.flatMap(({ x, z }) => [x, z]);
  return pathData(view, plan, closing);
}

/** One way of drawing. Within a storey, a higher `order` is drawn later. */
export interface MapPen {
  order: number;
  attributes: Attributes;
}

export interface MapStroke {
  storey: number;
  pen: MapPen;
  data: string;
}

/** Gathers path data by storey and pen, so that a city is a few hundred paths, drawn from the bottom up. */
export class MapSheet {
  readonly #storeys = new Map<number, Map<MapPen, string[]>>();
  readonly #alike = new Map<string, MapPen>();

  draw(storey: number, pen: MapPen, data: string): void {
    if (!data) return;
    const pens = this.#storeys.get(storey) ?? new Map<MapPen, string[]>();
    this.#storeys.set(storey, pens);
    append(pens, pen, data);
  }

  /** What has been drawn, as plain data. */
  get strokes(): MapStroke[] {
    return [...this.#storeys].flatMap(([storey, pens]) =>
      Array.from(pens, ([pen, data]) => ({ storey, pen, data: data.join('') })),
    );
  }

  /** Draws what another sheet holds. */
  add(strokes: readonly MapStroke[]): void {
    for (const { storey, pen, data } of strokes) {
      const key = JSON.stringify(pen);
      if (!this.#alike.has(key)) this.#alike.set(key, pen);
      this.draw(storey, this.#alike.get(key) as MapPen, data);
    }
  }

  toSvg(): string {
    return [...this.#storeys]
      .sort(([a], [b]) => a - b)
      .flatMap(([, pens]) => [...pens].sort(([a], [b]) => a.order - b.order))
      .map(([pen, data]) => tag('path', { ...pen.attributes, d: data.join('') }))
      .join('');
  }
}
