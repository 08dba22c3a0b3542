import { type Attributes, tag } from '../../core/input/xml.ts';

/** One way of drawing. Within a storey, a higher `order` is drawn later. */
export interface MapPen {
  order: number;
  attributes: Attributes;
}

/** Gathers path data by storey and pen, so that a city is a few hundred paths, drawn from the bottom up. */
export class MapSheet {
  readonly #storeys = new Map<number, Map<MapPen, string[]>>();

  draw(storey: number, pen: MapPen, data: string): void {
    if (!data) return;
    const pens = this.#storeys.get(storey) ?? new Map<MapPen, string[]>();
    this.#storeys.set(storey, pens);
    if (!pens.get(pen)?.push(data)) pens.set(pen, [data]);
  }

  toSvg(): string {
    return [...this.#storeys]
      .sort(([a], [b]) => a - b)
      .flatMap(([, pens]) => [...pens].sort(([a], [b]) => a.order - b.order))
      .map(([pen, data]) => tag('path', { ...pen.attributes, d: data.join('') }))
      .join('');
  }
}
