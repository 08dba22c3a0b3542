import { contains, counterClockwise } from '../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { distance, type Point, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { cornersOf } from '../../world/edits/points.ts';
import { THING_KINDS, type Thing, type ThingKind, thingsOf } from '../../world/edits/things.ts';
import { figureOf, type PlacedWorld, pavedWidthM } from './figures.ts';
import { onGround, onLevel, type Pixel, pixelsApart, raised, type View } from './view.ts';

export const GRAB_PX = 11;
const LINE_GRAB_PX = 6;
const SIFT = { m: 150, px: 100 };
const WIDEST_HALF_ROAD_M = 25;
/** A marker is drawn as a flag over its place. */
export const FLAG_PX = 22;

/** A place on the axis of a road. */
interface RoadPlace extends Point {
  road: string;
  alongM: number;
  y: number;
}

const least = <T>(items: T[], measure: (item: T) => number, limit: number): T | undefined =>
  items
    .map((item) => ({ item, size: measure(item) }))
    .filter(({ size }) => size <= limit)
    .sort((a, b) => a.size - b.size)[0]?.item;

function pixelsToFigure(view: View, figure: Vec3[], pixel: Pixel): number {
  const points = figure.flatMap((at) => view.project(at) ?? []).map(({ x, y }) => ({ x, z: y }));
  const here = { x: pixel.x, z: pixel.y };
  return points.reduce(
    (px, point, i) => Math.min(px, distanceToSegment(points[Math.max(0, i - 1)], point, here)),
    Infinity,
  );
}

/** Finding a node's height takes a moment, so those of a large map are first sifted in plan. */
function nodesNear({ plan: { world }, builtHeights }: PlacedWorld, view: View, pixel: Pixel): Thing[] {
  const ground = onGround(view, builtHeights, pixel);
  const reachM = SIFT.m + SIFT.px * view.metresPerPixel(ground);
  return thingsOf(world, 'node').filter(({ id }) => distance(world.nodes[id], planOf(ground)) < reachM);
}

export function nodeAt(
  layout: PlacedWorld,
  view: View,
  pixel: Pixel,
  reachPx = GRAB_PX,
  but?: string,
): string | undefined {
  const nodes = nodesNear(layout, view, pixel).filter(({ id }) => id !== but);
  return least(nodes, (node) => pixelsApart(pixel, view.project(figureOf(layout, node)[0])), reachPx)?.id;
}

/** The road whose paving a pixel shows; of several, the one that lies nearest to the surface there. */
export function roadAt(
  { plan, builtHeights }: PlacedWorld,
  view: View,
  pixel: Pixel,
  but: readonly string[] = [],
): RoadPlace | undefined {
  const ground = onGround(view, builtHeights, pixel);
  const slackM = LINE_GRAB_PX * view.metresPerPixel(ground);
  const places = plan.near(planOf(ground), WIDEST_HALF_ROAD_M + slackM).flatMap(([road, { path }]) => {
    const y = builtHeights.roadY(plan.world, road, path.at(path.nearest(planOf(ground))));
    const seen = onLevel(view, pixel, y);
    const alongM = path.nearest(seen);
    const { x, z } = path.at(alongM);
    const asideM = distance({ x, z }, seen);
    const isOn = !but.includes(road) && asideM <= pavedWidthM(plan.world, road) / 2 + slackM;
    return isOn ? { place: { road, alongM, x, y, z }, offM: asideM + Math.abs(y - ground[1]) } : [];
  });
  return least(places, ({ offM }) => offM, Infinity)?.place;
}

/** What a click at a pixel selects. Small things win over large ones. */
export function thingAt(layout: PlacedWorld, view: View, pixel: Pixel): Thing | undefined {
  const { world } = layout.plan;
  const nearest = (kinds: ThingKind[], reachPx: number, at = pixel) =>
    least(
      kinds.flatMap((kind) => thingsOf(world, kind)),
      (thing) => pixelsToFigure(view, figureOf(layout, thing), at),
      reachPx,
    );
  const node = nodeAt(layout, view, pixel);
  const small =
    nearest(['marker'], GRAB_PX, { x: pixel.x, y: pixel.y + FLAG_PX }) ??
    (node === undefined ? undefined : { kind: 'node' as const, id: node }) ??
    nearest(['marker', 'spot', 'block', 'object'], GRAB_PX) ??
    nearest(['cliff', 'ridge', 'row', 'place'], LINE_GRAB_PX);
  if (small) return small;
  const ribbon = thingsOf(world, 'ribbon').find((thing) => {
    const figure = figureOf(layout, thing);
    const halfPx = (world.ribbons?.[thing.id].widthM ?? 8) / 2 / view.metresPerPixel(figure[0]);
    return pixelsToFigure(view, figure, pixel) <= Math.max(LINE_GRAB_PX, halfPx);
  });
  const road = ribbon ? undefined : roadAt(layout, view, pixel)?.road;
  if (road !== undefined) return { kind: 'road', id: road };
  const ground = planOf(onGround(view, layout.builtHeights, pixel));
  return (
    ribbon ?? thingsOf(world, 'area').findLast((area) => contains([counterClockwise(cornersOf(world, area))], ground))
  );
}

/** The things that lie wholly in the box between two pixels. */
export function thingsIn(layout: PlacedWorld, view: View, a: Pixel, b: Pixel): Thing[] {
  const { world } = layout.plan;
  const isInside = (at: Vec3) => {
    const pixel = view.project(at);
    return pixel !== undefined && (pixel.x - a.x) * (pixel.x - b.x) <= 0 && (pixel.y - a.y) * (pixel.y - b.y) <= 0;
  };
  const hasNode = (id: string) => isInside(raised(world.nodes[id], layout.builtHeights.nodeY(world, id)));
  return THING_KINDS.flatMap((kind) => thingsOf(world, kind)).filter((thing) =>
    thing.kind === 'road'
      ? hasNode(world.roads[thing.id].from) && hasNode(world.roads[thing.id].to)
      : figureOf(layout, thing).every(isInside),
  );
}
