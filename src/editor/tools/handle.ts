import { bearing, DEG, planOf, type Vec3, wrapAngle } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Glyph, Mark, Tone } from '../editing/marks.ts';
import { metres } from '../editing/marks.ts';
import type { NodePort } from '../editing/ports.ts';
import { onLevel, type Pointer, type View } from '../editing/view.ts';
import { roundedTo } from './snapping.ts';

/** Something on the selection that can be dragged. */
export interface Handle {
  /** Names its step of undo, and says what it does. */
  label: string;
  at: Vec3;
  upPx?: number;
  glyph: Glyph;
  tone: Tone;
  /** The world once the pointer has come from where it was pressed to here, and the value to show. */
  drag?(world: World, pressed: Pointer, pointer: Pointer): [World, string?];
  /** What a double click does. */
  remove?(world: World): World;
  /** Pressing it starts a road. */
  port?: NodePort;
  /** A line that is drawn along with the handle. */
  guide?: Mark;
}

const LIFT_PX = 52;
/** However far off the camera is, a pixel raises a thing by no more than this. */
const MOST_LIFT_M_PER_PX = 0.25;
const TURN_STEP_DEG = 15;

/** A handle that is dragged up and down the screen. `raise` gives the world for a rise, and the height to show. */
export const liftHandle = (
  view: View,
  at: Vec3,
  raise: (byM: number, pointer: Pointer) => [World, number],
): Handle => ({
  label: 'raise',
  at,
  upPx: LIFT_PX,
  glyph: 'lift',
  tone: 'height',
  drag(_, pressed, pointer) {
    const [world, heightM] = raise(
      (pressed.y - pointer.y) * Math.min(MOST_LIFT_M_PER_PX, view.metresPerPixel(at)),
      pointer,
    );
    return [world, `height ${metres(heightM)}`];
  },
});

/** Rounds a length to the decimetre, or with Shift to the metre. */
export const stepped = (valueM: number, pointer: Pointer) => roundedTo(valueM, pointer.shift ? 1 : 0.1);

/** How far a drag has gone round a point, clockwise. */
export function turnDeg(view: View, about: Vec3, pressed: Pointer, pointer: Pointer): number {
  const [fromRad, toRad] = [pressed, pointer].map((pixel) => bearing(planOf(about), onLevel(view, pixel, about[1])));
  return roundedTo(wrapAngle(toRad - fromRad) / DEG, pointer.shift ? TURN_STEP_DEG : 1);
}
