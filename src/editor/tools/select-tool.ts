import { planOf } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { Marker } from '../../world/document/schema/marker.ts';
import type { World } from '../../world/document/schema/world.ts';
import { insertNode } from '../../world/edits/insert.ts';
import { Cutter, mergeNodes } from '../../world/edits/join.ts';
import { layerOf } from '../../world/edits/lay-road.ts';
import { anchoredOf, hasThing, isSameThing, setProperty, type Thing } from '../../world/edits/things.ts';
import { moveThings } from '../../world/edits/transform.ts';
import { anchoredPose, draped, figureOf, type PlacedWorld } from '../editing/figures.ts';
import { locally } from '../editing/locally.ts';
import type { Mark } from '../editing/marks.ts';
import { GRAB_PX, nodeAt, roadAt } from '../editing/picking.ts';
import { madeUpBuildings, thingAt, thingsIn } from '../editing/selecting.ts';
import { onLevel, type Pointer, pixelsApart } from '../editing/view.ts';
import { thingMark } from '../editing/world-marks.ts';
import { markerAt, objectAt } from './anchors.ts';
import { cornerHandles } from './corner-handles.ts';
import type { Handle } from './handle.ts';
import { selectionHandles } from './node-handles.ts';
import { joins, joinsAt, onGrid } from './snapping.ts';
import { type Bench, CLICK_PX, layoutOf, shownLayout, type Tool } from './tool.ts';

/** A press, and what it would do if it became a drag. With no `drag` it draws a box. */
interface Gesture {
  pressed: Pointer;
  isDragging: boolean;
  label: string;
  drag?: Handle['drag'];
  click?(): void;
}

const isLand = ({ kind }: Thing) => kind === 'area' || kind === 'scatter' || kind === 'place';

function hoverMarks(layout: PlacedWorld, thing: Thing): Mark[] {
  if (hasThing(layout.plan.world, thing)) return thing.kind === 'area' ? [] : [thingMark(layout, thing, 'hover')];
  const outline = thing.kind === 'building' ? madeUpBuildings(layout).get(thing.id)?.region[0] : undefined;
  return outline ? [{ line: draped(layout.builtHeights, [...outline, outline[0]]), tone: 'hover' }] : [];
}

/** Selects by click or box, moves what is selected, and works its handles. */
export class SelectTool implements Tool {
  readonly #bench: Bench;
  #gesture: Gesture | undefined;
  #pointer: Pointer | undefined;
  #hovered: Thing | undefined;
  #handle: Handle | undefined;
  #reading: string | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get cursor(): string {
    return this.#handle ? 'grab' : this.#hovered && !isLand(this.#hovered) ? 'pointer' : 'default';
  }

  get hint(): string {
    const handle = this.#handle;
    if (handle)
      return `${handle.port ? 'Click or drag' : 'Drag'} to ${handle.label}.${handle.remove ? ' Double-click to remove it.' : ''}`;
    if (this.#hovered?.kind === 'road') return 'Click to select this road. Double-click to insert a node.';
    return 'Click or drag a box to select. Right-drag turns the view, Space-drag moves it, and the wheel zooms.';
  }

  down(pointer: Pointer): void {
    const handle = this.#handleAt(pointer);
    if (handle?.port) this.#bench.drawFrom(handle.port, pointer);
    else this.#gesture = { pressed: pointer, isDragging: false, ...(handle ?? this.#press(pointer)) };
  }

  #thingAt(pointer: Pointer): Thing | undefined {
    return thingAt(layoutOf(this.#bench), this.#bench.view, pointer, (thing) => this.#bench.canPick(thing));
  }

  #press(pointer: Pointer): Omit<Gesture, 'pressed' | 'isDragging'> {
    const { editor } = this.#bench;
    const thing = this.#thingAt(pointer);
    const selection = editor.selection.value;
    const others = selection.filter((other) => !isSameThing(other, thing));
    const wasSelected = others.length < selection.length;
    const toggled = thing && !wasSelected ? [...selection, thing] : others;
    const click = () => editor.select(pointer.shift ? toggled : thing ? [thing] : []);
    // Land is also the ground that a box is drawn on.
    if (!thing || pointer.shift || (isLand(thing) && !wasSelected)) return { label: 'select', click };
    if (!wasSelected) editor.select([thing]);
    return { label: 'move', click, drag: (world, pressed, now) => this.#moved(world, thing, pressed, now) };
  }

  move(pointer: Pointer): void {
    const gesture = this.#gesture;
    this.#pointer = pointer;
    if (!gesture) {
      this.#handle = this.#handleAt(pointer);
      this.#hovered = this.#handle ? undefined : this.#thingAt(pointer);
      return;
    }
    gesture.isDragging ||= pixelsApart(pointer, gesture.pressed) >= CLICK_PX;
    const { drag } = gesture;
    if (!gesture.isDragging || !drag) return;
    this.#bench.editor.preview((world) => {
      const [dragged, reading] = drag(world, gesture.pressed, pointer);
      this.#reading = reading;
      return dragged;
    });
  }

  up(pointer: Pointer): void {
    const { editor, view } = this.#bench;
    const gesture = this.#gesture;
    this.#gesture = this.#reading = this.#handle = undefined;
    if (!gesture) return;
    const { pressed, drag } = gesture;
    if (!gesture.isDragging && pixelsApart(pointer, pressed) < CLICK_PX) gesture.click?.();
    else if (drag) editor.commit(gesture.label, (world) => drag(world, pressed, pointer)[0]);
    else {
      const boxed = thingsIn(layoutOf(this.#bench), view, pressed, pointer, (thing) => this.#bench.canPick(thing));
      const kept = pointer.shift
        ? editor.selection.value.filter((old) => !boxed.some((thing) => isSameThing(thing, old)))
        : [];
      editor.select([...kept, ...boxed]);
    }
  }

  doubleClick(pointer: Pointer): void {
    const { editor, view } = this.#bench;
    const layout = layoutOf(this.#bench);
    const remove = this.#handleAt(pointer)?.remove;
    const place = this.#thingAt(pointer)?.kind === 'road' ? roadAt(layout, view, pointer) : undefined;
    if (remove) editor.commit('remove point', remove);
    else if (place) {
      editor.commit('insert node', (before) => {
        const { world, node } = insertNode(before, place.road, place.alongM);
        return { world, select: [{ kind: 'node', id: node }] };
      });
    }
  }

  cancel(): boolean {
    const wasBusy = this.#gesture !== undefined;
    this.#gesture = this.#reading = this.#handle = this.#hovered = undefined;
    this.#bench.editor.dropPreview();
    return wasBusy;
  }

  marks(): Mark[] {
    const { view, editor } = this.#bench;
    const layout = shownLayout(this.#bench);
    const [gesture, pointer, hovered] = [this.#gesture, this.#pointer, this.#hovered];
    if (gesture?.isDragging && !gesture.drag && pointer) return [{ box: [gesture.pressed, pointer] }];
    const isPlain = hovered && !gesture && !editor.selection.value.some((thing) => isSameThing(thing, hovered));
    const handles = this.#handles(layout).filter(({ label }) => !gesture?.isDragging || label === gesture.label);
    const isLit = ({ label, at }: Handle) => label === this.#handle?.label && String(at) === String(this.#handle.at);
    const readAt = pointer && this.#reading ? onLevel(view, pointer, view.focusY) : undefined;
    return [
      ...(isPlain ? hoverMarks(layout, hovered) : []),
      ...handles.flatMap(({ guide }) => guide ?? []),
      ...handles.map((handle): Mark => ({ ...handle, isLit: isLit(handle) })),
      ...(readAt
        ? [{ text: this.#reading ?? '', tone: 'plain', at: [readAt.x, view.focusY, readAt.z], upPx: 26 } as Mark]
        : []),
    ];
  }

  #handles(layout: PlacedWorld): Handle[] {
    const things = this.#bench.editor.selection.value.filter((thing) => hasThing(layout.plan.world, thing));
    if (things.length === 0) return [];
    const own = things.length === 1 ? cornerHandles(this.#bench, layout, things[0]) : [];
    return [...selectionHandles(layout, this.#bench.view, things), ...own];
  }

  #handleAt(pointer: Pointer): Handle | undefined {
    const apartPx = ({ at, upPx = 0 }: Handle) =>
      pixelsApart({ x: pointer.x, y: pointer.y + upPx }, this.#bench.view.project(at));
    return this.#handles(layoutOf(this.#bench))
      .filter((handle) => apartPx(handle) <= GRAB_PX)
      .sort((a, b) => apartPx(a) - apartPx(b))[0];
  }

  #moved(world: World, grabbed: Thing, pressed: Pointer, pointer: Pointer): [World, string?] {
    const { editor, view } = this.#bench;
    const layout = layoutOf(this.#bench);
    const things = editor.selection.value;
    const [anchor] = figureOf(layout, grabbed);
    const anchored = things.length === 1 ? anchoredOf(world, grabbed) : undefined;
    if (anchored) {
      const foot = view.project(anchor) ?? pressed;
      const at = { ...pointer, x: pointer.x + foot.x - pressed.x, y: pointer.y + foot.y - pressed.y };
      const moved =
        grabbed.kind === 'marker'
          ? markerAt(this.#bench, anchored as Marker, at)
          : objectAt(this.#bench, anchored, at, anchoredPose(layout, anchored).headingRad);
      return [setProperty(world, things, [], moved)];
    }
    const joined =
      things.length === 1 && grabbed.kind === 'node' ? this.#joined(world, grabbed.id, pointer) : undefined;
    if (joined) return [joined, 'join'];
    const [from, to] = [pressed, pointer].map((pixel) => onLevel(view, pixel, anchor[1]));
    const start = planOf(anchor);
    const goal = onGrid(this.#bench, { x: start.x + to.x - from.x, z: start.z + to.z - from.z }, pointer);
    return [moveThings(world, things, { by: { x: goal.x - start.x, z: goal.z - start.z } })];
  }

  /** A node that is dropped on another becomes one with it; one that is dropped on a road of its level makes a junction. */
  #joined(world: World, node: string, pointer: Pointer): World | undefined {
    if (pointer.alt) return undefined;
    const [layout, { view }] = [layoutOf(this.#bench), this.#bench];
    const own = roadsByNode(world).get(node) ?? [];
    const isWay = own.length > 0 && own.every((id) => wayProfileOf(world, world.roads[id]));
    const [takesRoad, takesNode] = [joins(this.#bench, isWay), joinsAt(this.#bench, isWay)];
    const other = nodeAt(layout, view, pointer, GRAB_PX, (id) => id !== node && takesNode(id));
    if (other !== undefined) return locally(layout.builtHeights, world, mergeNodes(world, node, other));
    const place =
      own.length > 0 ? roadAt(layout, view, pointer, (id) => !own.includes(id) && takesRoad(id)) : undefined;
    // A node in the middle of a bridge may be dragged along over the road below.
    const isOver =
      place && own.length > 1 && own.some((id) => layerOf(world.roads[id]) !== layerOf(world.roads[place.road]));
    if (!place || isOver) return undefined;
    const cutter = new Cutter(world);
    const junction = cutter.nodeOn(place.road, place);
    return locally(layout.builtHeights, world, mergeNodes(cutter.world, node, junction));
  }
}
