import { bearing, planOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addArea, addCliff, rounded } from '../../world/edits/ground.ts';
import { addThing, type Thing } from '../../world/edits/things.ts';
import { selecting } from '../editing/editor.ts';
import { draped } from '../editing/figures.ts';
import type { Mark } from '../editing/marks.ts';
import { GRAB_PX } from '../editing/picking.ts';
import { type Pointer, pixelsApart, raised } from '../editing/view.ts';
import { freePoint, roundedTo } from './snapping.ts';
import type { Bench, Tool } from './tool.ts';

/** A kind of thing that is drawn as a line of clicks. */
interface LineKind {
  label: string;
  hint: string;
  leastPoints: number;
  /** Whether it floats: its mesh is then previewed, and its points can be raised as they are drawn. */
  isAloft?: boolean;
  isAlwaysClosed?: boolean;
  /** Written on the left of the line. */
  leftSide?: string;
  add(world: World, points: Vec3[], isClosed: boolean): { world: World; thing: Thing };
}

/** A new ribbon is lifted this much, so that it lies on the ground and not in it. */
const RIBBON_LIFT_M = 0.3;
const SIDE_LABEL_PX = 36;

class LineTool implements Tool {
  readonly cursor = 'crosshair';
  readonly #bench: Bench;
  readonly #kind: LineKind;
  #points: Vec3[] = [];
  #aim: Vec3 | undefined;
  #pointer: Pointer | undefined;
  #levelY: number | undefined;

  constructor(bench: Bench, kind: LineKind) {
    this.#bench = bench;
    this.#kind = kind;
  }

  get hint(): string {
    return `${this.#kind.hint} Enter or a double click ends it, a click on its first point closes it, and Esc drops it.`;
  }

  move(pointer: Pointer): void {
    this.#pointer = pointer;
    const aim = freePoint(this.#bench, pointer, undefined, this.#levelY);
    this.#aim = aim;
    if (!this.#kind.isAloft || this.#points.length === 0) return;
    const points = this.#isAt(-1, pointer) ? this.#points : [...this.#points, aim];
    if (points.length > 1) this.#bench.editor.preview((world) => this.#kind.add(world, points, false).world);
  }

  up(pointer: Pointer): void {
    if (this.#isAt(-1, pointer)) this.confirm();
    else if (this.#points.length > 2 && this.#isAt(0, pointer)) this.#finish(true);
    else this.#points.push(freePoint(this.#bench, pointer, undefined, this.#levelY));
  }

  confirm(): void {
    if (this.#points.length >= this.#kind.leastPoints) this.#finish(false);
  }

  cancel(): boolean {
    const wasDrawing = this.#points.length > 0;
    this.#points = [];
    this.#levelY = undefined;
    this.#bench.editor.dropPreview();
    return wasDrawing;
  }

  raise(byM: number): boolean {
    if (!this.#kind.isAloft) return false;
    this.#levelY = Math.round(this.#levelY ?? this.#points.at(-1)?.[1] ?? 0) + byM;
    if (this.#pointer) this.move(this.#pointer);
    return true;
  }

  marks(): Mark[] {
    const { isAloft, isAlwaysClosed, leftSide } = this.#kind;
    const points = this.#aim ? [...this.#points, this.#aim] : this.#points;
    const outline = isAlwaysClosed && points.length > 2 ? [...points, points[0]] : points;
    const line = isAloft ? outline : draped(this.#bench.editor.builtHeights.value, outline.map(planOf));
    const marks: Mark[] = [
      { line, tone: 'selected' },
      ...points.map((at): Mark => ({ glyph: 'square', tone: 'selected', at })),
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

  #isAt(index: number, pointer: Pointer): boolean {
    const point = this.#points.at(index);
    const { view } = this.#bench;
    const isSameSpot = String(point) === String(freePoint(this.#bench, pointer, undefined, this.#levelY));
    return point !== undefined && (isSameSpot || pixelsApart(pointer, view.project(point)) < GRAB_PX);
  }

  #finish(isClosed: boolean): void {
    const { label, add } = this.#kind;
    if (this.#bench.editor.commit(label, (world) => selecting(add(world, this.#points, isClosed))))
      this.#bench.finish();
  }
}

export const cliffTool = (bench: Bench): Tool =>
  new LineTool(bench, {
    label: 'draw cliff',
    hint: 'Click along the edge of the cliff, with its high side on your left.',
    leastPoints: 2,
    leftSide: 'high side',
    add: (world, points, isClosed) =>
      addCliff(world, (isClosed ? [...points, points[0]] : points).map(planOf), bench.settings.value.cliffM),
  });

export const areaTool = (bench: Bench): Tool =>
  new LineTool(bench, {
    label: 'draw area',
    hint: 'Click round the shore of a lake, or the edge of a wood or a field.',
    leastPoints: 3,
    isAlwaysClosed: true,
    add(world, points) {
      const { area, roundsAreas } = bench.settings.value;
      return addArea(world, area, roundsAreas ? rounded(rounded(points.map(planOf))) : points.map(planOf));
    },
  });

export const ribbonTool = (bench: Bench): Tool =>
  new LineTool(bench, {
    label: 'draw ribbon',
    hint: 'Click the points of the ribbon; + and − set their height.',
    leastPoints: 2,
    isAloft: true,
    add(world, corners, isClosed) {
      const points = corners.map(([x, y, z]) => ({ x, y: roundedTo(y + RIBBON_LIFT_M, 0.1), z }));
      return addThing(world, 'ribbon', { points, ...(isClosed && { closed: true }), bands: [{ kind: 'line' }] });
    },
  });
