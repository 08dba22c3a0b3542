import type { Signal } from '@preact/signals';
import type { Point } from '../../core/geometry/vector.ts';
import type { Thing } from '../../world/edits/things.ts';
import type { Editor } from '../editing/editor.ts';
import type { PlacedWorld } from '../editing/figures.ts';
import type { Mark } from '../editing/marks.ts';
import type { NodePort } from '../editing/ports.ts';
import type { Pointer, View } from '../editing/view.ts';

/** What the next thing that is drawn will be like. */
export const DEFAULT_SETTINGS = {
  profile: 'city',
  shape: 'curved' as 'curved' | 'straight',
  crossings: 'junction' as 'junction' | 'over' | 'under',
  /** 0 for none. */
  gridM: 0,
  snapsAngles: true,
  routeProfile: 'plain',
  routeGrade: 0.08,
  routeRadiusM: 20,
  allowsBridges: true,
  allowsTunnels: true,
  wayProfile: 'footway',
  edge: 'cliff' as 'cliff' | 'ridge',
  cliffM: 12,
  spotM: 10,
  area: 'water',
  roundsAreas: true,
  fill: 'lots',
  markerKind: 'spawn',
  buildingKind: 'by its size',
  placeKind: 'car-park',
  rowKind: 'fence',
  stripKind: 'barrier',
  model: 'cone',
  placed: 'object' as 'object' | 'tree' | 'furniture' | 'landmark' | 'settlement',
  landmark: 'church',
};

export type ToolSettings = typeof DEFAULT_SETTINGS;

export interface Bench {
  editor: Editor;
  view: View;
  settings: Signal<ToolSettings>;
  /** Hands the pointer to the road tool, as if it had been pressed at a port. */
  drawFrom(port: NodePort, pointer?: Pointer): void;
  /** Whether a click can select a thing. */
  canPick(thing: Thing): boolean;
  /** Goes back to selecting. */
  finish(): void;
}

/** The committed world, which is what the pointer picks from and snaps to. */
export const layoutOf = ({ editor }: Bench): PlacedWorld => ({
  plan: editor.plan.value,
  builtHeights: editor.builtHeights.value,
});
export const shownLayout = ({ editor }: Bench): PlacedWorld => ({
  plan: editor.shownPlan.value,
  builtHeights: editor.builtHeights.value,
});

/** A press that travels less than this is a click. */
export const CLICK_PX = 5;

/** A small state machine that turns the pointer into edits. It knows no DOM. */
export interface Tool {
  /** What to do next. */
  readonly hint: string;
  readonly cursor?: string;
  down?(pointer: Pointer): void;
  move?(pointer: Pointer): void;
  up?(pointer: Pointer): void;
  doubleClick?(pointer: Pointer): void;
  /** Ends what is being drawn, and keeps it. */
  confirm?(): void;
  /** Drops the gesture under way. Returns whether there was one. */
  cancel?(): boolean;
  /** Raises what is being drawn. Returns whether there was anything. */
  raise?(byM: number): boolean;
  marks(): Mark[];
}

/** Tells an edit how high the roads of the committed world were built. */
export const builtHeightOf =
  ({ editor }: Bench) =>
  (road: string, at: Point) =>
    Object.hasOwn(editor.world.roads, road) ? editor.builtHeights.value.roadY(editor.world, road, at) : undefined;
