import { aheadOf, bearing, distance, planOf, rightOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { toCentimetres } from '../../world/edits/shapes.ts';
import type { Thing } from '../../world/edits/things.ts';
import { selecting } from '../editing/editor.ts';
import { draped } from '../editing/figures.ts';
import type { Mark } from '../editing/marks.ts';
import { metres, percent } from '../editing/marks.ts';
import { GRAB_PX } from '../editing/picking.ts';
import { type Pointer, pixelsApart, raised } from '../editing/view.ts';
import { freePoint, streetNear } from './snapping.ts';
import type { Bench, Tool, ToolSettings } from './tool.ts';

/** A kind of thing that is drawn as a line of clicks. */
export interface LineKind {
  label: string;
  hint: string;
  leastPoints: number;
  /** Whether it floats: its mesh is then previewed, and its points can be raised as they are drawn. */
  isAloft?: boolean;
  /** A drag then draws a rectangle, square to the nearest street. */
  isAlwaysClosed?: boolean;
  /** Whether its corners are drawn to right angles. */
  isBuilt?: boolean;
  /** Written on the left of the line. */
  leftSide?: string;
  add(world: World, points: Vec3[], isClosed: boolean): { world: World; thing: Thing };
}

const SIDE_LABEL_PX = 36;

export class LineTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #bench: Bench;
  readonly #kindOf: (settings: ToolSettings) => LineKind;
  #points: Vec3[] = [];
  #aim: Vec3 | undefined;
  #pointer: Pointer | undefined;
  #pressed: Pointer | undefined;
  #levelY: number | undefined;

  constructor(bench: Bench, kindOf: (settings: ToolSettings) => LineKind) {
    this.#bench = bench;
    this.#kindOf = kindOf;
  }

  get #kind(): LineKind {
    return this.#kindOf(this.#bench.settings.value);
  }

  get hint(): string {
    const { hint, isAlwaysClosed } = this.#kind;
    if (this.#points.length === 0) return isAlwaysClosed ? `${hint} Or drag a rectangle.` : hint;
    return `${hint} Enter or a double click ends it, a click on its first point closes it, and Esc drops it.`;
  }

  down(pointer: Pointer): void {
    this.#pressed = pointer;
  }

  move(pointer: Pointer): void {
    this.#pointer = pointer;
    const aim = this.#pointAt(pointer);
    this.#aim = aim;
    if (!this.#kind.isAloft || this.#points.length === 0) return;
    const points = this.#isAt(-1, pointer) ? this.#points : [...this.#points, aim];
    if (points.length > 1) this.#bench.editor.preview((world) => this.#kind.add(world, points, false).world);
  }

  up(pointer: Pointer): void {
    const rectangle = this.#rectangleTo(pointer);
    this.#pressed = undefined;
    if (rectangle) this.#finish(true, rectangle);
    else if (this.#isAt(-1, pointer)) this.confirm();
    else if (this.#points.length > 2 && this.#isAt(0, pointer)) this.#finish(true);
    else this.#points.push(this.#pointAt(pointer));
  }

  #pointAt(pointer: Pointer): Vec3 {
    const [last, before] = [-1, -2].map((i) => this.#points.at(i)).map((at) => at && planOf(at));
    if (!last || !this.#kind.isBuilt) return freePoint(this.#bench, pointer, undefined, this.#levelY);
    const alongRad = before ? bearing(before, last) : streetNear(this.#bench, last)?.headingRad;
    return freePoint(this.#bench, pointer, { at: last, bearingsRad: alongRad === undefined ? [] : [alongRad] });
  }

  #rectangleTo(pointer: Pointer): Vec3[] | undefined {
    const pressed = this.#pressed;
    if (!pressed || !this.#kind.isAlwaysClosed || this.#points.length > 0 || pixelsApart(pointer, pressed) < GRAB_PX)
      return undefined;
    const [first, last] = [pressed, pointer].map((pixel) => freePoint(this.#bench, pixel));
    const street = pointer.alt ? undefined : streetNear(this.#bench, planOf(first));
    const from = { ...planOf(first), headingRad: street?.headingRad ?? 0 };
    const [aheadM, rightM] = [aheadOf(from, planOf(last)), rightOf(from, planOf(last))];
    if (Math.min(Math.abs(aheadM), Math.abs(rightM)) < 1) return undefined;
    const [second, fourth] = [shifted(from, aheadM, 0), shifted(from, 0, rightM)].map((corner) =>
      raised(toCentimetres(corner), first[1]),
    );
    return [first, second, last, fourth];
  }

  confirm(): void {
    if (this.#points.length >= this.#kind.leastPoints) this.#finish(false);
  }

  cancel(): boolean {
    const wasDrawing = this.#points.length > 0;
    this.#points = [];
    this.#levelY = this.#pressed = undefined;
    this.#bench.editor.dropPreview();
    return wasDrawing;
  }

  raise(byM: number): boolean {
    if (!this.#kind.isAloft) return false;
    this.#levelY = Math.round(this.#levelY ?? (this.#points.at(-1) ?? this.#aim)?.[1] ?? this.#bench.view.focusY) + byM;
    if (this.#pointer) this.move(this.#pointer);
    return true;
  }

  marks(): Mark[] {
    const { isAloft, isAlwaysClosed, leftSide } = this.#kind;
    const rectangle = this.#pointer && this.#rectangleTo(this.#pointer);
    const points = rectangle ?? (this.#aim ? [...this.#points, this.#aim] : this.#points);
    const outline = isAlwaysClosed && points.length > 2 ? [...points, points[0]] : points;
    const line = isAloft ? outline : draped(this.#bench.editor.builtHeights.value, outline.map(planOf));
    const marks: Mark[] = [
      { line, tone: 'selected' },
      ...points.map((at): Mark => ({ glyph: 'square', tone: 'selected', at })),
      ...this.#measures(points, rectangle !== undefined),
    ];
    if (!leftSide || line.length < 2) return marks;
    const middle = line[line.length >> 1];
    const headingRad = bearing(planOf(line[(line.length >> 1) - 1]), planOf(middle));
    const beside = shifted(
      { ...planOf(middle), headingRad },
      0,
      -SIDE_LABEL_PX * this.#bench.view.metresPerPixel(middle),
    );
    return [...marks, { text: leftSide, tone: 'plain', at: raised(beside, middle[1]) }];
  }

  #measures(points: Vec3[], isRectangle: boolean): Mark[] {
    const [to, from] = [points.at(-1), points.at(-2)];
    const sideM = (i: number) => distance(planOf(points[i - 1]), planOf(points[i]));
    const lengthM = from ? sideM(points.length - 1) : 0;
    const words = isRectangle ? [`${metres(sideM(1))} by ${metres(sideM(2))}`] : lengthM > 0 ? [metres(lengthM)] : [];
    if (to && this.#kind.isAloft)
      words.push(`height ${metres(to[1])}`, ...(from && lengthM > 0 ? [percent((to[1] - from[1]) / lengthM)] : []));
    return this.#aim && words.length > 0 ? [{ text: words.join(' · '), tone: 'plain', at: this.#aim, upPx: 26 }] : [];
  }

  #isAt(index: number, pointer: Pointer): boolean {
    const point = this.#points.at(index);
    const { view } = this.#bench;
    const isSameSpot = String(point) === String(this.#pointAt(pointer));
    return point !== undefined && (isSameSpot || pixelsApart(pointer, view.project(point)) < GRAB_PX);
  }

  #finish(isClosed: boolean, points = this.#points): void {
    const { label, add } = this.#kind;
    if (this.#bench.editor.commit(label, (world) => selecting(add(world, points, isClosed)))) this.#bench.finish();
  }
}
