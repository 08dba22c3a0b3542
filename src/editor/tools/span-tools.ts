// Tools that are dragged along a ribbon or a road.

import { planOf, rightOf, type Vec3 } from '../../core/geometry/vector.ts';
import type { RoadStrip } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cutHole } from '../../world/edits/ribbons.ts';
import { hasThing, setProperty, type Thing } from '../../world/edits/things.ts';
import type { Mark } from '../editing/marks.ts';
import { ribbonAt, roadAt } from '../editing/picking.ts';
import { onGround, type Pointer, raised } from '../editing/view.ts';
import { stripLine } from './road-handles.ts';
import { roundedTo, streetNear } from './snapping.ts';
import { type Bench, layoutOf, type Tool } from './tool.ts';

const RIBBON_REACH_PX = 60;
const ROADSIDE_M = 30;

interface SpanEnd {
  thing: Thing;
  alongM: number;
  lengthM: number;
  rightM: number;
  at: Vec3;
}

interface SpanKind {
  label: string;
  hint: string;
  /** A click gives a span this long. */
  clickedM: number;
  /** The place under the pointer; on `only`, however far off, once a drag has begun there. */
  placeAt(pointer: Pointer, only?: Thing): SpanEnd | undefined;
  apply(world: World, start: SpanEnd, fromM: number, toM: number): World;
  marks?(start: SpanEnd, fromM: number, toM: number): Mark[];
}

function spanTool({ editor }: Bench, { label, hint, clickedM, placeAt, apply, marks }: SpanKind): Tool {
  let start: SpanEnd | undefined;
  let aim: SpanEnd | undefined;
  const spanOf = (from: SpanEnd, to: SpanEnd): [number, number] => {
    const isClick = Math.abs(to.alongM - from.alongM) < 1;
    const firstM = isClick
      ? Math.max(0, Math.min(from.alongM, from.lengthM - clickedM))
      : Math.min(from.alongM, to.alongM);
    const lastM = Math.min(from.lengthM, isClick ? firstM + clickedM : Math.max(from.alongM, to.alongM));
    return [roundedTo(firstM, 0.1), roundedTo(lastM, 0.1)];
  };
  return {
    hint,
    cursor: 'crosshair',
    down(pointer) {
      start = placeAt(pointer);
    },
    move(pointer) {
      aim = placeAt(pointer, start?.thing);
      const [from, to] = [start, aim];
      if (from && to && from.alongM !== to.alongM) editor.preview((world) => apply(world, from, ...spanOf(from, to)));
    },
    up(pointer) {
      const [from, to] = [start, start && placeAt(pointer, start.thing)];
      start = undefined;
      if (from && to)
        editor.commit(label, (world) => ({ world: apply(world, from, ...spanOf(from, to)), select: [from.thing] }));
    },
    cancel() {
      const wasBusy = start !== undefined;
      start = undefined;
      editor.dropPreview();
      return wasBusy;
    },
    marks: () => [
      ...(aim && marks && hasThing(editor.shown.value, aim.thing)
        ? marks(start ?? aim, ...spanOf(start ?? aim, aim))
        : []),
      ...[start, aim].flatMap((end): Mark[] => (end ? [{ glyph: 'ring', tone: 'warning', at: end.at }] : [])),
    ],
  };
}

export const holeTool = (bench: Bench): Tool =>
  spanTool(bench, {
    label: 'cut hole',
    hint: 'Drag along a ribbon to cut a hole in it.',
    clickedM: 6,
    placeAt(pointer, only) {
      const place = ribbonAt(
        layoutOf(bench),
        bench.view,
        pointer,
        only ? Infinity : RIBBON_REACH_PX,
        (id) => id === (only?.id ?? id),
      );
      return place && { ...place, thing: { kind: 'ribbon', id: place.id } };
    },
    apply: (world, { thing }, fromM, toM) => cutHole(world, thing.id, fromM, toM),
  });

export function stripTool(bench: Bench): Tool {
  const stripOf = ({ rightM }: SpanEnd, fromM: number, toM: number) => {
    const kind = bench.settings.value.stripKind as RoadStrip['kind'];
    return { kind, ...(kind !== 'jump' && { side: rightM < 0 ? 'left' : 'right' }), fromM, toM } as RoadStrip;
  };
  return spanTool(bench, {
    label: 'lay strip',
    hint: 'Drag along one side of a road.',
    clickedM: 20,
    placeAt(pointer, only) {
      const layout = layoutOf(bench);
      const seen = planOf(onGround(bench.view, layout.builtHeights, pointer));
      const id = only?.id ?? streetNear(bench, seen, ROADSIDE_M)?.road ?? roadAt(layout, bench.view, pointer)?.road;
      const path = layout.plan.axes.get(id ?? '')?.path;
      if (id === undefined || !path) return undefined;
      const [alongM, { lengthM }] = [path.nearest(seen), path];
      const pose = path.at(alongM);
      const at = raised(pose, layout.builtHeights.roadY(layout.plan.world, id, pose));
      return { thing: { kind: 'road', id }, alongM, lengthM, rightM: rightOf(pose, seen), at };
    },
    apply: (world, start, fromM, toM) =>
      setProperty(world, [start.thing], 'strips', [
        ...(world.roads[start.thing.id].strips ?? []),
        stripOf(start, fromM, toM),
      ]),
    marks: (start, fromM, toM) => [
      { line: stripLine(layoutOf(bench), start.thing.id, stripOf(start, fromM, toM)), tone: 'selected' },
    ],
  });
}
