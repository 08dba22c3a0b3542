import { aheadOf, clamp, DEG, distance, lerp, rightOf } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { PlacedMarker } from './place-markers.ts';

export const GATE_WIDTH_M = 16;
/** A gate is passed only within this height of it, so that a bridge over one does not count. */
const GATE_REACH_M = 3.5;

type DriverPosition = { x: number; y: number; z: number };

/** A marker as `markers.json` holds it. */
export interface StoredMarker extends Omit<PlacedMarker, 'x' | 'y' | 'z' | 'headingRad'> {
  at: readonly number[];
  headingDeg: number;
}

type Markers = readonly (PlacedMarker | StoredMarker)[];

function placed(marker: PlacedMarker | StoredMarker): PlacedMarker {
  if (!('at' in marker)) return marker;
  const { at, headingDeg, ...rest } = marker;
  return { ...rest, x: at[0], y: at[1], z: at[2], headingRad: headingDeg * DEG };
}

function readMarkers(given: Markers | { markers: Markers }): PlacedMarker[] {
  const list = 'markers' in given ? given.markers : given;
  const markers = Array.isArray(list) ? list.map(placed) : undefined;
  if (markers?.every(({ x, y, z, headingRad }) => Number.isFinite(x + y + z + headingRad))) return markers;
  const cure = 'Pass what `placeMarkers` returns, or the parsed markers.json of a build.';
  throw new InputError({ cause: 'These markers have no places.', cure });
}

/** Which checkpoints make a route, and how often it is driven. */
export interface CheckpointRouteOptions {
  /** Takes the checkpoints that have this `route`; by default, those that have none. */
  route?: string;
  /** Makes it a circuit, which starts and ends at the first checkpoint. */
  laps?: number;
}

/**
 * Follows one driver through ordered checkpoints. A gate counts only in its turn, and only from behind.
 *
 * @example
 * import { addMarker, buildWorld, CheckpointRoute, placeMarkers } from 'roadloom';
 * const { world: race } = addMarker(world, { kind: 'checkpoint', road: 'west-street', along: 0.5 });
 * const route = new CheckpointRoute(placeMarkers(buildWorld(race)));
 * for (let x = -60; x < -30; x++) route.update({ x, y: 0, z: 1.6 });
 * console.log(route.finished);
 */
export class CheckpointRoute {
  /** The checkpoints in the order driven. */
  readonly checkpoints: readonly PlacedMarker[];
  /** How many gates have been passed, over all laps. */
  passed = 0;
  readonly #gates: number;
  readonly #spawn: PlacedMarker;
  readonly #last = { x: Number.NaN, y: Number.NaN, z: Number.NaN };

  /** Takes the markers of `placeMarkers`, or a parsed `markers.json` or its list. */
  constructor(given: Markers | { markers: Markers }, { route, laps }: CheckpointRouteOptions = {}) {
    const markers = readMarkers(given);
    const own = markers.filter((marker) => marker.route === route);
    const isSpawn = ({ kind }: PlacedMarker) => kind === 'spawn';
    this.checkpoints = own.filter(({ kind }) => kind === 'checkpoint').sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    if (this.checkpoints.length === 0) {
      throw new InputError({ cause: 'This route has no checkpoints.', cure: 'Add markers of the kind "checkpoint".' });
    }
    if (laps !== undefined && !(Number.isInteger(laps) && laps >= 1)) {
      throw new InputError({ cause: `A route cannot have ${laps} laps.`, cure: 'Give a whole number from 1.' });
    }
    this.#gates = laps === undefined ? this.checkpoints.length : this.checkpoints.length * laps + 1;
    this.#spawn = own.find(isSpawn) ?? markers.find(isSpawn) ?? this.checkpoints[0];
  }

  get finished(): boolean {
    return this.passed === this.#gates;
  }

  /** The checkpoint to drive to; none once the route is finished. */
  get next(): PlacedMarker | undefined {
    return this.finished ? undefined : this.#gate(this.passed);
  }

  /** From 0 at the first gate to 1 at the last. Each leg counts the same, and is measured in a straight line. */
  get progress(): number {
    const { next, passed } = this;
    if (!next || passed === 0) return Number(!next);
    const leftShare = distance(this.#last, next) / distance(this.#gate(passed - 1), next);
    return (passed - 1 + clamp(1 - leftShare || 0, 0, 1)) / (this.#gates - 1);
  }

  /** Call it with the driver's position each step. Returns the checkpoint that this step passed, if any. */
  update(position: DriverPosition): PlacedMarker | undefined {
    const { next } = this;
    const isPassed = next !== undefined && passesGate(next, this.#last, position);
    this.#moveTo(position);
    if (isPassed) this.passed++;
    return isPassed ? next : undefined;
  }

  /** Where to put the driver back: the last gate passed, or else the spawn point. The jump there passes no gate. */
  respawn(): PlacedMarker {
    const pose = this.passed > 0 ? this.#gate(this.passed - 1) : this.#spawn;
    this.#moveTo(pose);
    return pose;
  }

  #gate(index: number): PlacedMarker {
    return this.checkpoints[index % this.checkpoints.length];
  }

  #moveTo({ x, y, z }: DriverPosition): void {
    this.#last.x = x;
    this.#last.y = y;
    this.#last.z = z;
  }
}

function passesGate(gate: PlacedMarker, from: DriverPosition, to: DriverPosition): boolean {
  const beforeM = aheadOf(gate, from);
  const afterM = aheadOf(gate, to);
  if (!(beforeM <= 0 && afterM > 0)) return false;
  const share = beforeM / (beforeM - afterM);
  const asideM = Math.abs(lerp(rightOf(gate, from), rightOf(gate, to), share));
  return asideM <= (gate.widthM ?? GATE_WIDTH_M) / 2 && Math.abs(lerp(from.y, to.y, share) - gate.y) <= GATE_REACH_M;
}
