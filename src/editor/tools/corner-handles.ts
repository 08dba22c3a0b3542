import { between } from '../../core/geometry/polyline.ts';
import { bearing, DEG, distance, lerp, planOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import { cliffHeightM } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type ControlPoint, cornersOf, hasPairs, isLine, isOutline, setCorners } from '../../world/edits/points.ts';
import { setProperty, type Thing } from '../../world/edits/things.ts';
import { figureOf, type PlacedWorld } from '../editing/figures.ts';
import { onLevel, type Pointer, raised } from '../editing/view.ts';
import { type Handle, liftHandle, stepped } from './handle.ts';
import { onGrid, roundedTo } from './snapping.ts';
import type { Bench } from './tool.ts';

const MOST_CORNERS = 300;
const CORNER_LIFT_PX = 30;
/** Corners nearer than this on the screen have no room for a handle between them. */
const ROOM_PX = 50;
const BANK_PX = 34;
const BANK_DEG_PER_PX = 0.5;
const LEAST_CLIFF_M = 0.5;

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
    if (this.#corners.length > MOST_CORNERS) return [];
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
    return setCorners(world, this.#thing, this.#corners.toSpliced(index, count, ...corners));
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
    const isClosed = isOutline(world, this.#thing) || (kind === 'ribbon' && world.ribbons?.[id].closed);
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

  /** The handle for banking. It stands at the left edge, which a positive bank raises. */
  #banker(corner: ControlPoint, index: number): Handle {
    const centre = this.#placeOf(corner);
    const headingRad = bearing(this.#corners[index - 1] ?? corner, this.#corners[index + 1] ?? corner);
    const armM = BANK_PX * this.#bench.view.metresPerPixel(centre);
    const bankRad = (corner.bankDeg ?? 0) * DEG;
    const at = raised(
      shifted({ ...planOf(centre), headingRad }, 0, -armM * Math.cos(bankRad)),
      centre[1] + armM * Math.sin(bankRad),
    );
    return {
      label: 'bank',
      at,
      glyph: 'diamond',
      tone: 'turn',
      guide: { line: [centre, at], tone: 'turn' },
      drag: (world, pressed, pointer) => {
        const bankDeg = roundedTo(
          (corner.bankDeg ?? 0) + (pressed.y - pointer.y) * BANK_DEG_PER_PX,
          pointer.shift ? 5 : 1,
        );
        return [this.#splice(world, index, 1, { ...corner, bankDeg }), `bank ${bankDeg}°`];
      },
    };
  }
}

/** A cliff that much taller, whichever way its heights are given. */
function raisedCliff(world: World, thing: Thing, byM: number): [World, number] {
  const cliff = world.terrain && 'cliffs' in world.terrain ? world.terrain.cliffs?.[thing.id] : undefined;
  if (!cliff) return [world, 0];
  const heightsM = cliff.points.map((point) => cliffHeightM({ ...cliff, ...point }));
  const riseM = Math.max(byM, LEAST_CLIFF_M - Math.min(...heightsM));
  const taller = <T extends { heightM?: number; topY?: number }>(part: T): T => ({
    ...part,
    ...(part.heightM === undefined ? {} : { heightM: roundedTo(part.heightM + riseM, 0.1) }),
    ...(part.topY === undefined ? {} : { topY: roundedTo(part.topY + riseM, 0.1) }),
  });
  return [
    setProperty(world, [thing], [], { ...taller(cliff), points: cliff.points.map(taller) }),
    Math.max(...heightsM) + riseM,
  ];
}

/** Raises a thing that is no part of the roads, and says to what. */
export function raiseThing({ plan: { world } }: PlacedWorld, thing: Thing, byM: number): [World, number] {
  if (thing.kind === 'cliff') return raisedCliff(world, thing, byM);
  if (!['spot', 'ridge', 'ribbon'].includes(thing.kind)) return [world, 0];
  const corners = cornersOf(world, thing).map((corner) => ({ ...corner, y: roundedTo((corner.y ?? 0) + byM, 0.1) }));
  return [setCorners(world, thing, corners), corners[0].y];
}

export function cornerHandles(bench: Bench, layout: PlacedWorld, thing: Thing): Handle[] {
  const figure = figureOf(layout, thing);
  const at = figure[figure.length >> 1];
  const lift = liftHandle(bench.view, at, (byM, pointer) => raiseThing(layout, thing, stepped(byM, pointer)));
  const lifts = thing.kind === 'cliff' || thing.kind === 'spot' ? [lift] : [];
  return [...lifts, ...(isLine(thing) ? new CornerHandles(bench, layout, thing).all() : [])];
}
