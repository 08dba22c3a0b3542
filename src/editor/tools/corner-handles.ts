import { boxOf } from '../../core/geometry/loops.ts';
import { between } from '../../core/geometry/polyline.ts';
import {
  bearing,
  DEG,
  distance,
  lerp,
  type Point,
  planOf,
  pointsOf,
  shifted,
  type Vec3,
} from '../../core/geometry/vector.ts';
import type { KeyPath } from '../../core/input/fault.ts';
import type { PavedPlace } from '../../world/document/schema/level.ts';
import type { World } from '../../world/document/schema/world.ts';
import {
  type ControlPoint,
  cornersOf,
  hasPairs,
  innerLoopsOf,
  isLine,
  isOutline,
  setCorners,
} from '../../world/edits/points.ts';
import { heldUp } from '../../world/edits/ribbons.ts';
import { pathOf, setProperty, type Thing, valueAt, withValue } from '../../world/edits/things.ts';
import { figureOf, type PlacedWorld } from '../editing/figures.ts';
import type { Tone } from '../editing/marks.ts';
import { onLevel, type Pointer, raised } from '../editing/view.ts';
import { type Handle, liftHandle, stepped } from './handle.ts';
import { middleOfThings } from './node-handles.ts';
import { raiseThing } from './raising.ts';
import { roadHandles } from './road-handles.ts';
import { onGrid, roundedTo } from './snapping.ts';
import type { Bench } from './tool.ts';

const MOST_CORNERS = 300;
const CORNER_LIFT_PX = 30;
/** Corners nearer than this on the screen have no room for a handle between them. */
const ROOM_PX = 50;
/** The handles of a thing that is smaller than this on the screen would leave nothing of it to drag. */
const LEAST_SIZE_PX = 30;
const BANK_PX = 34;
const BANK_DEG_PER_PX = 0.5;

/** The handles of one line: a road's via points, a cliff, a ridge, a ribbon or an outline. */
class CornerHandles {
  readonly #bench: Bench;
  readonly #layout: PlacedWorld;
  readonly #thing: Thing;
  readonly #corners: ControlPoint[];

  constructor(bench: Bench, layout: PlacedWorld, thing: Thing) {
    this.#bench = bench;
    this.#layout = layout;
    this.#thing = thing;
    this.#corners = cornersOf(layout.plan.world, thing);
  }

  all(): Handle[] {
    const { kind } = this.#thing;
    const { minX, minZ, maxX, maxZ } = boxOf(this.#corners);
    const isSmall = () =>
      Math.max(maxX - minX, maxZ - minZ) <
      LEAST_SIZE_PX * this.#bench.view.metresPerPixel(this.#placeOf(this.#corners[0]));
    if (this.#corners.length > MOST_CORNERS || (hasPairs(this.#thing) && isSmall())) return [];
    return [
      ...this.#corners.map((corner, i) => this.#mover('move point', corner, i, 1)),
      ...this.#adders(),
      ...(hasPairs(this.#thing) || kind === 'cliff' ? [] : this.#corners.map((corner, i) => this.#lifter(corner, i))),
      ...(kind === 'ribbon' ? this.#corners.map((corner, i) => this.#banker(corner, i)) : []),
    ];
  }

  #placeOf(corner: ControlPoint): Vec3 {
    const { plan, builtHeights } = this.#layout;
    const { kind, id } = this.#thing;
    const freeY = () =>
      kind === 'road'
        ? builtHeights.roadY(plan.world, id, corner)
        : kind === 'ribbon'
          ? 0
          : builtHeights.groundY(corner);
    return raised(corner, corner.y ?? freeY());
  }

  #splice(world: World, index: number, count: number, ...corners: ControlPoint[]): World {
    const changed = setCorners(world, this.#thing, this.#corners.toSpliced(index, count, ...corners));
    const ribbon = this.#thing.kind === 'ribbon' ? changed.ribbons?.[this.#thing.id] : undefined;
    if (!ribbon || ribbon.ground || corners.length === 0) return changed;
    // A point that is raised makes the spline dip beside it.
    return withValue(
      changed,
      pathOf(this.#thing),
      heldUp(ribbon, (at) => this.#layout.builtHeights.landY(at), false),
    );
  }

  #mover(label: string, corner: ControlPoint, index: number, replaces: 0 | 1): Handle {
    const at = this.#placeOf(corner);
    const moved = (pointer: Pointer) => ({
      ...corner,
      ...onGrid(this.#bench, onLevel(this.#bench.view, pointer, at[1]), pointer),
    });
    return {
      label,
      at,
      glyph: replaces ? 'square' : 'ring',
      tone: replaces ? 'selected' : 'hover',
      drag: (world, _, pointer) => [this.#splice(world, index, replaces, moved(pointer))],
      remove: replaces ? (world) => this.#splice(world, index, 1) : undefined,
    };
  }

  #adders(): Handle[] {
    const { world, axes } = this.#layout.plan;
    const { kind, id } = this.#thing;
    const corners = this.#corners;
    const path = kind === 'road' ? axes.get(id)?.path : undefined;
    const isClosed = isOutline(world, this.#thing) || valueAt(world, [...pathOf(this.#thing), 'closed']);
    const stops: ControlPoint[] = path
      ? [path.start, ...corners, path.end]
      : isClosed
        ? [...corners, corners[0]]
        : corners;
    return stops.slice(1).flatMap((to, i) => {
      const from = stops[i];
      const { x, z } = path ? path.at((path.nearest(from) + path.nearest(to)) / 2) : between(from, to, 0.5);
      const y = path || from.y === undefined ? undefined : roundedTo(lerp(from.y, to.y ?? from.y, 0.5), 0.01);
      const corner = { ...(kind === 'cliff' ? from : {}), x, z, ...(y === undefined ? {} : { y }) };
      const hasRoom = distance(from, to) > ROOM_PX * this.#bench.view.metresPerPixel(this.#placeOf(corner));
      return hasRoom ? this.#mover('add point', corner, path ? i : i + 1, 0) : [];
    });
  }

  #lifter(corner: ControlPoint, index: number): Handle {
    const at = this.#placeOf(corner);
    const handle = liftHandle(this.#bench.view, at, (byM, pointer) => {
      const y = stepped(at[1] + byM, pointer);
      return [this.#splice(this.#layout.plan.world, index, 1, { ...corner, y }), y];
    });
    return { ...handle, label: 'raise point', upPx: CORNER_LIFT_PX };
  }

  /** The handle for banking. It stands at the left edge, which a positive bank raises, unless the one for height is there. */
  #banker(corner: ControlPoint, index: number): Handle {
    const [{ view }, centre] = [this.#bench, this.#placeOf(corner)];
    const pose = {
      ...planOf(centre),
      headingRad: bearing(this.#corners[index - 1] ?? corner, this.#corners[index + 1] ?? corner),
    };
    const armM = BANK_PX * view.metresPerPixel(centre);
    const [middle, left] = [0, -armM].map((rightM) => view.project(raised(shifted(pose, 0, rightM), centre[1])));
    const side = middle && left && middle.y - left.y > Math.abs(middle.x - left.x) / 2 ? -1 : 1;
    const bankRad = (corner.bankDeg ?? 0) * DEG;
    const at = raised(shifted(pose, 0, -side * armM * Math.cos(bankRad)), centre[1] + side * armM * Math.sin(bankRad));
    return {
      label: 'bank',
      at,
      glyph: 'diamond',
      tone: 'turn',
      guide: { line: [centre, at], tone: 'turn' },
      drag: (world, pressed, pointer) => {
        const bankDeg = roundedTo(
          (corner.bankDeg ?? 0) + side * (pressed.y - pointer.y) * BANK_DEG_PER_PX,
          pointer.shift ? 5 : 1,
        );
        return [this.#splice(world, index, 1, { ...corner, bankDeg }), `bank ${bankDeg}°`];
      },
    };
  }
}

/** Handles for the points that a thing has beside its corners: its entrances, and the corners of its holes and districts. */
function innerHandles(bench: Bench, { plan: { world }, builtHeights }: PlacedWorld, thing: Thing): Handle[] {
  const { entrances = [] } = valueAt(world, pathOf(thing)) as PavedPlace;
  const handle = (
    label: string,
    tone: Tone,
    point: Point,
    path: KeyPath,
    valueFor: (moved: Point) => unknown,
  ): Handle => {
    const at = raised(point, builtHeights.groundY(point));
    return {
      ...{ label, at, tone, glyph: 'square' },
      drag: (before, _, pointer) => [
        setProperty(before, [thing], path, valueFor(onGrid(bench, onLevel(bench.view, pointer, at[1]), pointer))),
      ],
      remove: (before) => setProperty(before, [thing], path, undefined),
    };
  };
  return [
    ...entrances.map((own, i) =>
      handle('move entrance', 'port', own, ['entrances', i], (moved) => ({ ...own, ...moved })),
    ),
    ...innerLoopsOf(world, thing)
      .flatMap(({ loop, path }) => pointsOf(loop).map((corner, i) => ({ corner, path: [...path, i] })))
      .slice(0, MOST_CORNERS)
      .map(({ corner, path }) => handle('move point', 'selected', corner, path, ({ x, z }) => [x, z])),
  ];
}

export function cornerHandles(bench: Bench, layout: PlacedWorld, thing: Thing): Handle[] {
  const figure = figureOf(layout, thing);
  const at = thing.kind === 'building' ? middleOfThings(layout, [thing]) : figure[figure.length >> 1];
  const lift = liftHandle(bench.view, at, (byM, pointer) => raiseThing(layout, thing, stepped(byM, pointer)));
  return [
    ...(['cliff', 'spot', 'building'].includes(thing.kind) ? [lift] : []),
    ...(isLine(thing) ? new CornerHandles(bench, layout, thing).all() : []),
    ...(thing.kind === 'road' ? roadHandles(layout, bench.view, thing.id) : innerHandles(bench, layout, thing)),
  ];
}
