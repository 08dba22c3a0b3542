import { distance, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { splineOfRibbon } from '../../roads/ribbons/ribbon-spline.ts';
import { cutHole } from '../../world/edits/ground.ts';
import { setWorldValue, thingsOf } from '../../world/edits/things.ts';
import { figureOf } from '../editing/figures.ts';
import { type Mark, metres } from '../editing/marks.ts';
import { onLevel, type Pointer, pixelsApart } from '../editing/view.ts';
import { freePoint, roundedTo } from './snapping.ts';
import { type Bench, CLICK_PX, layoutOf, type Tool } from './tool.ts';

const RIBBON_REACH_PX = 60;
/** A click cuts a hole this long. */
const CLICKED_HOLE_M = 6;

interface RibbonPlace {
  id: string;
  alongM: number;
  at: Vec3;
}

function ribbonPlaceAt(bench: Bench, pointer: Pointer, only?: string): RibbonPlace | undefined {
  const layout = layoutOf(bench);
  const [nearest] = thingsOf(layout.plan.world, 'ribbon')
    .filter(({ id }) => id === (only ?? id))
    .flatMap((thing) =>
      figureOf(layout, thing).map((at) => ({
        id: thing.id,
        at,
        apartPx: pixelsApart(pointer, bench.view.project(at)),
      })),
    )
    .sort((a, b) => a.apartPx - b.apartPx);
  const ribbon = nearest && layout.plan.world.ribbons?.[nearest.id];
  if (!ribbon || (only === undefined && nearest.apartPx > RIBBON_REACH_PX)) return undefined;
  const seen = onLevel(bench.view, pointer, nearest.at[1]);
  const { x, y, z, distanceM } = splineOfRibbon(ribbon).nearest(seen.x, nearest.at[1], seen.z);
  return { id: nearest.id, alongM: roundedTo(distanceM, 0.1), at: [x, y, z] };
}

export function holeTool(bench: Bench): Tool {
  const { editor } = bench;
  let start: RibbonPlace | undefined;
  let aim: RibbonPlace | undefined;
  return {
    hint: 'Drag along a ribbon to cut a hole in it.',
    cursor: 'crosshair',
    down(pointer) {
      start = ribbonPlaceAt(bench, pointer);
    },
    move(pointer) {
      aim = ribbonPlaceAt(bench, pointer, start?.id);
      const [from, to] = [start, aim];
      if (from && to && from.alongM !== to.alongM)
        editor.preview((world) => cutHole(world, from.id, from.alongM, to.alongM));
    },
    up(pointer) {
      const [from, to] = [start, start && ribbonPlaceAt(bench, pointer, start.id)];
      start = undefined;
      if (!from || !to) return;
      const toM = Math.abs(to.alongM - from.alongM) < 1 ? from.alongM + CLICKED_HOLE_M : to.alongM;
      editor.commit('cut hole', (world) => ({
        world: cutHole(world, from.id, from.alongM, toM),
        select: [{ kind: 'ribbon', id: from.id }],
      }));
    },
    cancel() {
      const wasCutting = start !== undefined;
      start = undefined;
      editor.dropPreview();
      return wasCutting;
    },
    marks: () =>
      [start, aim].flatMap((place): Mark[] => (place ? [{ glyph: 'ring', tone: 'warning', at: place.at }] : [])),
  };
}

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
