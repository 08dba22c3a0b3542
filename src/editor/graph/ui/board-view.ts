import { signal } from '@preact/signals';
import { boxOf } from '../../../core/geometry/loops.ts';
import { clamp, pointsOf } from '../../../core/geometry/vector.ts';
import type { Graph } from '../../../world/document/schema/graph.ts';
import { type BoardPlace, NODE, placeOf } from '../layout.ts';
import { RESULT } from '../wiring.ts';

const SCALES = { least: 0.08, most: 2, mostFitted: 1, readable: 0.7 };
const MARGIN_PX = 30;

interface ClientPoint {
  clientX: number;
  clientY: number;
}

/** Which part of the board shows. A place on it lies at `place * scale + shift` in its element. */
export class BoardView {
  readonly state = signal({ x: 0, y: 0, scale: 1 });
  element: HTMLElement | null = null;

  #rect(): DOMRect {
    return this.element?.getBoundingClientRect() ?? new DOMRect();
  }

  placeAt({ clientX, clientY }: ClientPoint): BoardPlace {
    const { x, y, scale } = this.state.peek();
    const { left, top } = this.#rect();
    return [(clientX - left - x) / scale, (clientY - top - y) / scale];
  }

  get middle(): ClientPoint {
    const { left, top, width, height } = this.#rect();
    return { clientX: left + width / 2, clientY: top + height / 2 };
  }

  /** Puts a place under a pixel. */
  hold([x, y]: BoardPlace, { clientX, clientY }: ClientPoint, wantedScale = this.state.peek().scale): void {
    const scale = clamp(wantedScale, SCALES.least, SCALES.most);
    const { left, top } = this.#rect();
    this.state.value = { x: clientX - left - x * scale, y: clientY - top - y * scale, scale };
  }

  zoom(factor: number, pixel = this.middle): void {
    this.hold(this.placeAt(pixel), pixel, this.state.peek().scale * factor);
  }

  showNode(graph: Graph, id: string): void {
    const [x, y] = placeOf(graph, id);
    this.hold(
      [x + NODE.width / 2, y + NODE.height / 2],
      this.middle,
      Math.max(SCALES.readable, this.state.peek().scale),
    );
  }

  /** With `isReadable`, a graph too large for that shows from its left end. */
  showAll(graph: Graph, isReadable = false): void {
    const corners = pointsOf([...Object.keys(graph.nodes), RESULT].map((id) => placeOf(graph, id)));
    const { minX, minZ, maxX, maxZ } = boxOf(corners, MARGIN_PX);
    const [wide, high] = [maxX - minX + NODE.width, maxZ - minZ + NODE.height];
    const { width, height } = this.#rect();
    const scale = clamp(Math.min(width / wide, height / high), isReadable ? SCALES.readable : 0, SCALES.mostFitted);
    this.hold([minX + Math.min(wide, width / scale) / 2, minZ + high / 2], this.middle, scale);
  }
}
