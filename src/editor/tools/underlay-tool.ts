import { distance, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import { type Mark, metres } from '../editing/marks.ts';
import { onLevel, type Pointer, pixelsApart } from '../editing/view.ts';
import { freePoint, roundedTo } from './snapping.ts';
import { type Bench, CLICK_PX, type Tool } from './tool.ts';

/** Moves the underlay by dragging, and scales it by two clicks a known distance apart. */
export class UnderlayTool implements Tool {
  readonly cursor = 'move';
  readonly #bench: Bench;
  #pressed: Pointer | undefined;
  #ruler: Vec3[] = [];

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get hint(): string {
    if (!this.#bench.editor.world.underlay) return 'Choose a sketch or an aerial picture to trace, or drop one here.';
    return 'Drag to move the picture. To scale it, click two points on it and type how far apart they really are.';
  }

  /** The distance between the two points that were clicked. */
  get measuredM(): number | undefined {
    return this.#ruler.length === 2 ? distance(planOf(this.#ruler[0]), planOf(this.#ruler[1])) : undefined;
  }

  /** Scales the picture about the first point. */
  scaleTo(trueM: number): void {
    const { editor } = this.#bench;
    const [{ underlay }, { measuredM }] = [editor.world, this];
    if (!underlay || !measuredM) return;
    const about = planOf(this.#ruler[0]);
    const scaled = (value: number, origin = 0) => roundedTo(origin + ((value - origin) * trueM) / measuredM, 0.01);
    const value = {
      ...underlay,
      x: scaled(underlay.x, about.x),
      z: scaled(underlay.z, about.z),
      widthM: scaled(underlay.widthM),
    };
    if (editor.commit('scale underlay', (world) => setWorldValue(world, ['underlay'], value))) this.#ruler = [];
  }

  down(pointer: Pointer): void {
    this.#pressed = pointer;
  }

  move(pointer: Pointer): void {
    const underlay = this.#dragged(pointer);
    if (underlay) this.#bench.editor.preview((world) => ({ ...world, underlay }));
  }

  up(pointer: Pointer): void {
    const underlay = this.#dragged(pointer);
    this.#pressed = undefined;
    if (underlay) this.#bench.editor.commit('move underlay', (world) => setWorldValue(world, ['underlay'], underlay));
    else
      this.#ruler = [
        ...(this.#ruler.length === 1 ? this.#ruler : []),
        freePoint(this.#bench, { ...pointer, alt: true }),
      ];
  }

  cancel(): boolean {
    const wasBusy = this.#ruler.length > 0 || this.#pressed !== undefined;
    this.#ruler = [];
    this.#pressed = undefined;
    this.#bench.editor.dropPreview();
    return wasBusy;
  }

  marks(): Mark[] {
    const { measuredM } = this;
    const reading: Mark[] = measuredM ? [{ text: metres(measuredM), tone: 'plain', at: this.#ruler[1], upPx: 22 }] : [];
    return [
      { line: this.#ruler, tone: 'size' },
      ...this.#ruler.map((at): Mark => ({ glyph: 'diamond', tone: 'size', at })),
      ...reading,
    ];
  }

  #dragged(pointer: Pointer) {
    const { view, editor } = this.#bench;
    const [pressed, { underlay }] = [this.#pressed, editor.world];
    if (!pressed || !underlay || pixelsApart(pointer, pressed) < CLICK_PX) return undefined;
    const [from, to] = [pressed, pointer].map((pixel) => onLevel(view, pixel, view.focusY));
    return {
      ...underlay,
      x: roundedTo(underlay.x + to.x - from.x, 0.01),
      z: roundedTo(underlay.z + to.z - from.z, 0.01),
    };
  }
}
