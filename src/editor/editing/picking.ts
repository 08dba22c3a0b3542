import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { clamp, distance, type Point, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { splineIfAny } from '../../roads/ribbons/ribbon-spline.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cornersOf } from '../../world/edits/points.ts';
import { HOMES, type Thing, type ThingKind, thingsOf, valueAt } from '../../world/edits/things.ts';
import { figureOf, laidRibbon, type PlacedWorld, pavedWidthM } from './figures.ts';
import { onGround, onLevel, type Pixel, pixelsApart, raised, type View } from './view.ts';

export const GRAB_PX = 11;
export const LINE_GRAB_PX = 6;
export const SIFT = { m: 150, px: 100 };
const WIDEST_HALF_ROAD_M = 25;
/** A marker is drawn as a flag over its place. */
export const FLAG_PX = 22;

/** A place on the axis of a road. */
interface RoadPlace extends Point {
  road: string;
  alongM: number;
  y: number;
}

const CROWDED = { nodes: 400, mPerPx: 0.45 };

const countOf = weaklyMemoized((entries: object) => Object.keys(entries).length);

export const least = <T>(items: T[], measure: (item: T) => number, limit: number): T | undefined =>
  items
    .map((item) => ({ item, size: measure(item) }))
    .filter(({ size }) => size <= limit)
    .sort((a, b) => a.size - b.size)[0]?.item;

export function pixelsToFigure(view: View, figure: Vec3[], pixel: Pixel): number {
  const points = figure.flatMap((at) => view.project(at) ?? []).map(({ x, y }) => ({ x, z: y }));
  const here = { x: pixel.x, z: pixel.y };
  return points.reduce(
    (px, point, i) => Math.min(px, distanceToSegment(points[Math.max(0, i - 1)], point, here)),
    Infinity,
  );
}

const indexOf = weaklyMemoized((_home: object) => {
  let index: BoxIndex<Thing> | undefined;
  return (world: World, kind: ThingKind) => {
    index ??= new BoxIndex(thingsOf(world, kind), (thing) => {
      const corners = kind === 'node' ? [world.nodes[thing.id]] : cornersOf(world, thing);
      return corners.length > 0 ? boxOf(corners) : boxOf([{ x: 0, z: 0 }], MAX_COORDINATE_M);
    });
    return index;
  };
});

/** Finding a thing's height takes a moment, so those of a large map are first sifted in plan. */
export function thingsNear(world: World, kinds: readonly ThingKind[], { x, z }: Point, reachM: number): Thing[] {
  return kinds.flatMap((kind) => {
    const home = valueAt(world, HOMES[kind]) as object | undefined;
    return home ? indexOf(home)(world, kind).near(x, z, reachM) : [];
  });
}

function nodesNear({ plan: { world }, builtHeights }: PlacedWorld, view: View, pixel: Pixel): Thing[] {
  const ground = onGround(view, builtHeights, pixel);
  return thingsNear(world, ['node'], planOf(ground), SIFT.m + SIFT.px * view.metresPerPixel(ground));
}

export function nodeAt(
  layout: PlacedWorld,
  view: View,
  pixel: Pixel,
  reachPx = GRAB_PX,
  takes: (id: string) => boolean = () => true,
): string | undefined {
  const nodes = nodesNear(layout, view, pixel).filter(({ id }) => takes(id));
  return least(nodes, (node) => pixelsApart(pixel, view.project(figureOf(layout, node)[0])), reachPx)?.id;
}

/** The road whose paving a pixel shows; of several, the one that lies nearest to the surface there. */
export function roadAt(
  { plan, builtHeights }: PlacedWorld,
  view: View,
  pixel: Pixel,
  takes: (id: string) => boolean = () => true,
): RoadPlace | undefined {
  const ground = onGround(view, builtHeights, pixel);
  const slackM = LINE_GRAB_PX * view.metresPerPixel(ground);
  const places = plan.near(planOf(ground), WIDEST_HALF_ROAD_M + slackM).flatMap(([road, { path }]) => {
    const y = builtHeights.roadY(plan.world, road, path.at(path.nearest(planOf(ground))));
    const seen = onLevel(view, pixel, y);
    const alongM = path.nearest(seen);
    const { x, z } = path.at(alongM);
    const asideM = distance({ x, z }, seen);
    const isOn = takes(road) && asideM <= pavedWidthM(plan.world, road) / 2 + slackM;
    return isOn ? { place: { road, alongM, x, y, z }, offM: asideM + Math.abs(y - ground[1]) } : [];
  });
  return least(places, ({ offM }) => offM, Infinity)?.place;
}

/** A place on the middle line of a ribbon, and how far right of it the pointer is. */
export interface RibbonPlace {
  id: string;
  alongM: number;
  lengthM: number;
  rightM: number;
  at: Vec3;
}

/** The ribbon that a pixel shows, or passes within `reachPx` of. */
export function ribbonAt(
  layout: PlacedWorld,
  view: View,
  pixel: Pixel,
  reachPx = LINE_GRAB_PX,
  takes: (id: string) => boolean = () => true,
): RibbonPlace | undefined {
  const places = thingsOf(layout.plan.world, 'ribbon').flatMap((thing) => {
    const [ribbon, figure] = [laidRibbon(layout, thing.id), figureOf(layout, thing)];
    const spline = ribbon && takes(thing.id) ? splineIfAny(ribbon) : undefined;
    const near = least(figure, (at) => pixelsApart(pixel, view.project(at)), Infinity);
    if (!spline || !near) return [];
    const seen = onLevel(view, pixel, near[1]);
    const { x, y, z, distanceM, rightX, rightZ, widthM } = spline.nearest(seen.x, near[1], seen.z);
    const offPx = pixelsToFigure(view, figure, pixel);
    const rightM = clamp((seen.x - x) * rightX + (seen.z - z) * rightZ, -widthM / 2, widthM / 2);
    const place: RibbonPlace = { id: thing.id, alongM: distanceM, lengthM: spline.lengthM, rightM, at: [x, y, z] };
    return offPx <= Math.max(reachPx, widthM / 2 / view.metresPerPixel(near)) ? { place, offPx } : [];
  });
  return least(places, ({ offPx }) => offPx, Infinity)?.place;
}

/** From far off, the dots of a map's nodes would hide it. */
export function isNodeShown({ plan: { world } }: PlacedWorld, view: View, id: string): boolean {
  return (
    countOf(world.nodes) <= CROWDED.nodes || view.metresPerPixel(raised(world.nodes[id], view.focusY)) < CROWDED.mPerPx
  );
}
