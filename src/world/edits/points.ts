import type { Point } from '../../core/geometry/vector.ts';
import { pointsOf } from '../../core/geometry/vector.ts';
import type { KeyPath } from '../../core/input/fault.ts';
import type { Outlined } from '../document/outlined.ts';
import type { Outline } from '../document/schema/land-use.ts';
import type { WorldSettlement } from '../document/schema/settlement.ts';
import type { World } from '../document/schema/world.ts';
import { setFree, shapesOf } from './shapes.ts';
import { checkedThing, pathOf, type Thing, type ThingKind, valueAt, withValue } from './things.ts';

/** A corner of a thing. It may carry more keys, which every edit keeps. */
export interface ControlPoint extends Point {
  y?: number;
  bankDeg?: number;
  widthM?: number;
  heightM?: number;
  topY?: number;
}

/** The kinds that are lines, and the key under which each has its corners. */
const LINE_KEYS: Partial<Record<ThingKind, string[]>> = {
  road: ['via'],
  ribbon: ['points'],
  cliff: ['points'],
  ridge: [],
  area: ['outline'],
  place: ['outline'],
  row: ['line'],
  building: ['outline'],
  scatter: ['outline'],
  waterway: ['line'],
};
/** Whether a thing's corners are stored as x, z pairs. */
export const hasPairs = ({ kind }: Thing) => ['outline', 'line'].includes(LINE_KEYS[kind]?.[0] ?? '');

export const isLine = ({ kind }: Thing) => kind in LINE_KEYS;
const hasMiddleLine = (world: World, { kind, id }: Thing) => kind === 'place' && world.places?.[id]?.line !== undefined;
export const isOutline = (world: World, thing: Thing) =>
  LINE_KEYS[thing.kind]?.[0] === 'outline' && !hasMiddleLine(world, thing);
const cornersPath = (world: World, thing: Thing) => [
  ...pathOf(thing),
  ...(hasMiddleLine(world, thing) ? ['line'] : (LINE_KEYS[thing.kind] ?? [])),
];

/** The points that a thing is made of: a road's via points, an area's outline, or the one place of a spot. */
export function cornersOf(world: World, thing: Thing): ControlPoint[] {
  const value = valueAt(world, cornersPath(world, thing));
  if (hasPairs(thing)) return pointsOf(value as [number, number][]);
  if (isLine(thing)) return (value as ControlPoint[] | undefined) ?? [];
  return (value as Partial<ControlPoint>).x === undefined ? [] : [value as ControlPoint];
}

/** The outlines that a thing has beside its own, each with its path in the thing: its holes and its districts. */
export function innerLoopsOf(world: World, thing: Thing): { loop: Outline; path: KeyPath }[] {
  // The holes of a ribbon are stretches of it.
  if (thing.kind === 'ribbon') return [];
  const { holes = [], districts = [] } = valueAt(world, pathOf(thing)) as Pick<Outlined, 'holes'> &
    Pick<WorldSettlement, 'districts'>;
  return [
    ...holes.map((loop, i) => ({ loop, path: ['holes', i] })),
    ...districts.map(({ outline: loop }, i) => ({ loop, path: ['districts', i, 'outline'] })),
  ];
}

/** Puts corners in place of those that `cornersOf` gave, with no check. */
export function withCorners(world: World, thing: Thing, corners: readonly ControlPoint[]): World {
  if (!isLine(thing)) return corners.length > 0 ? withValue(world, pathOf(thing), corners[0]) : world;
  const line = hasPairs(thing) ? corners.map(({ x, z }) => [x, z]) : corners;
  return withValue(world, cornersPath(world, thing), thing.kind === 'road' && line.length === 0 ? undefined : line);
}

/** Gives a line other corners. A road's stored arcs are removed, so that it follows them. */
export function setCorners(world: World, thing: Thing, corners: readonly ControlPoint[]): World {
  const road = thing.kind === 'road' ? world.roads[thing.id] : undefined;
  const freed = road?.arcs && setFree(road, shapesOf(world, [thing.id]).get(thing.id));
  return checkedThing(withCorners(freed ? withValue(world, pathOf(thing), freed) : world, thing, corners), thing);
}
