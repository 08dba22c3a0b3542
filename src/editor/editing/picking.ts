import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf, middleOf } from '../../core/geometry/loops.ts';
import { areaOf, contains } from '../../core/geometry/polygons.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { clamp, distance, type Point, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { InputError, unlessRefused } from '../../core/input/input-error.ts';
import { splineOfRibbon } from '../../roads/ribbons/ribbon-spline.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Plot } from '../../world/built/plot.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import { type Outlined, regionOf } from '../../world/document/outlined.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cornersOf, isOutline } from '../../world/edits/points.ts';
import {
  HOMES,
  hasThing,
  idsOf,
  pathOf,
  THING_KINDS,
  type Thing,
  type ThingKind,
  thingsOf,
  valueAt,
} from '../../world/edits/things.ts';
import { roadsAmong } from '../../world/edits/transform.ts';
import { figureOf, laidRibbon, type PlacedWorld, pavedWidthM } from './figures.ts';
import { standingAlong } from './standing.ts';
import { thingOf } from './veils.ts';
import { onGround, onLevel, type Pixel, pixelsApart, raised, type View } from './view.ts';

export const GRAB_PX = 11;
const LINE_GRAB_PX = 6;
const SIFT = { m: 150, px: 100 };
const WIDEST_HALF_ROAD_M = 25;
/** These have no mesh that names them, so a click finds them by a post this high. */
const POSTS_M: Partial<Record<ThingKind, number>> = { tree: 6, furniture: 1 };
const POINT_KINDS: ThingKind[] = ['marker', 'spot', 'block', 'settlement', 'landmark'];
/** A marker is drawn as a flag over its place. */
export const FLAG_PX = 22;

/** A place on the axis of a road. */
interface RoadPlace extends Point {
  road: string;
  alongM: number;
  y: number;
}

const CLOSE_M = 20;
const CROWDED = { nodes: 400, mPerPx: 0.45 };

const countOf = weaklyMemoized((entries: object) => Object.keys(entries).length);
const splineOf = weaklyMemoized(splineOfRibbon);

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
function thingsNear(world: World, kinds: readonly ThingKind[], { x, z }: Point, reachM: number): Thing[] {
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
    const spline = ribbon && takes(thing.id) ? unlessRefused(() => splineOf(ribbon)) : undefined;
    const near = least(figure, (at) => pixelsApart(pixel, view.project(at)), Infinity);
    if (!spline || spline instanceof InputError || !near) return [];
    const seen = onLevel(view, pixel, near[1]);
    const { x, y, z, distanceM, rightX, rightZ, widthM } = spline.nearest(seen.x, near[1], seen.z);
    const offPx = pixelsToFigure(view, figure, pixel);
    const rightM = clamp((seen.x - x) * rightX + (seen.z - z) * rightZ, -widthM / 2, widthM / 2);
    const place: RibbonPlace = { id: thing.id, alongM: distanceM, lengthM: spline.lengthM, rightM, at: [x, y, z] };
    return offPx <= Math.max(reachPx, widthM / 2 / view.metresPerPixel(near)) ? { place, offPx } : [];
  });
  return least(places, ({ offPx }) => offPx, Infinity)?.place;
}

/** Says which things can be selected. */
type Takes = (thing: Thing) => boolean;

/** What a click at a pixel selects. Small things win over large ones, and what stands over what lies behind it. */
export function thingAt(layout: PlacedWorld, view: View, pixel: Pixel, takes: Takes): Thing | undefined {
  const [{ world }, { built }] = [layout.plan, layout.builtHeights];
  const ground = onGround(view, layout.builtHeights, pixel);
  const near = (kinds: ThingKind[], reachM = SIFT.m + SIFT.px * view.metresPerPixel(ground)) =>
    thingsNear(world, kinds, planOf(ground), reachM).filter(takes);
  const nearest = (things: Thing[], reachPx: number, at = pixel) =>
    least(
      things,
      (thing) => {
        const [figure, postM] = [figureOf(layout, thing), POSTS_M[thing.kind]];
        return pixelsToFigure(view, postM ? [figure[0], raised(planOf(figure[0]), figure[0][1] + postM)] : figure, at);
      },
      reachPx,
    );
  const named = (kind: ThingKind, id: string | undefined) => (id === undefined ? undefined : { kind, id });
  const taking = (kind: ThingKind) => (id: string) => takes({ kind, id });
  const standing = () => {
    const ray = view.rayThrough(pixel);
    const lengthM = Math.hypot(ground[0] - ray.x, ground[1] - ray.y, ground[2] - ray.z) + 1;
    const things = built
      ? standingAlong(built, { ...ray, lengthM }).flatMap((owner) => thingOf(world, owner) ?? [])
      : [];
    return things.find((thing) => takes(thing) && (hasThing(world, thing) || madeUpBuildings(layout).has(thing.id)));
  };
  const round = (kinds: ThingKind[]) => {
    const things = near(kinds, 0).filter((thing) => isOutline(world, thing));
    const regions = things.map((thing) => ({ thing, region: regionOf(valueAt(world, pathOf(thing)) as Outlined) }));
    return least(
      regions.filter(({ region }) => contains(region, planOf(ground))),
      ({ region }) => areaOf(region),
      Infinity,
    )?.thing;
  };
  const closeM = CLOSE_M + GRAB_PX * view.metresPerPixel(ground);
  const isNode = (id: string) => isNodeShown(layout, view, id) && takes({ kind: 'node', id });
  return (
    nearest(near(['marker']), GRAB_PX, { x: pixel.x, y: pixel.y + FLAG_PX }) ??
    named('node', nodeAt(layout, view, pixel, GRAB_PX, isNode)) ??
    nearest(near(POINT_KINDS), GRAB_PX) ??
    standing() ??
    nearest(near(['object', 'tree', 'furniture'], closeM), LINE_GRAB_PX) ??
    nearest([...near(['cliff', 'ridge']), ...near(['row'], closeM)], LINE_GRAB_PX) ??
    named('ribbon', ribbonAt(layout, view, pixel, LINE_GRAB_PX, taking('ribbon'))?.id) ??
    round(['building']) ??
    named('road', roadAt(layout, view, pixel, taking('road'))?.road) ??
    nearest(near(['place', 'waterway'], closeM), GRAB_PX) ??
    round(['place']) ??
    round(['area', 'scatter'])
  );
}

const plotsOf = weaklyMemoized(
  (built: BuiltWorld) => new Map(built.buildings.flatMap(({ id, plot }) => (plot ? [[id, plot]] : []))),
);

/** The buildings of the last build that the world file does not list. */
export const madeUpBuildings = ({ builtHeights: { built } }: PlacedWorld): ReadonlyMap<string, Plot> =>
  built ? plotsOf(built) : new Map();

/** From far off, the dots of a map's nodes would hide it. */
export function isNodeShown({ plan: { world } }: PlacedWorld, view: View, id: string): boolean {
  return (
    countOf(world.nodes) <= CROWDED.nodes || view.metresPerPixel(raised(world.nodes[id], view.focusY)) < CROWDED.mPerPx
  );
}

/** The things that lie wholly in the box between two pixels. Made-up buildings follow their roads, so a box with nodes leaves them out. */
export function thingsIn(layout: PlacedWorld, view: View, a: Pixel, b: Pixel, takes: Takes): Thing[] {
  const {
    plan: { world },
    builtHeights,
  } = layout;
  const isInside = (at: Vec3) => {
    const pixel = view.project(at);
    return pixel !== undefined && (pixel.x - a.x) * (pixel.x - b.x) <= 0 && (pixel.y - a.y) * (pixel.y - b.y) <= 0;
  };
  const seen = boxOf(
    [a, b, { x: a.x, y: b.y }, { x: b.x, y: a.y }].map((pixel) => planOf(onGround(view, builtHeights, pixel))),
  );
  const [middle, reachM] = [middleOf(seen), SIFT.m + Math.max(seen.maxX - seen.minX, seen.maxZ - seen.minZ)];
  const things = thingsNear(
    world,
    THING_KINDS.filter((kind) => kind !== 'road'),
    middle,
    reachM,
  )
    .filter((thing) => figureOf(layout, thing).every(isInside))
    .sort((p, q) => THING_KINDS.indexOf(p.kind) - THING_KINDS.indexOf(q.kind) || p.id.localeCompare(q.id));
  const nodes = new Set(idsOf(things, 'node'));
  const madeUp = [...madeUpBuildings(layout)].filter(
    ([id, { region }]) =>
      nodes.size === 0 &&
      !hasThing(world, { kind: 'building', id }) &&
      region[0].every(
        (corner) => distance(corner, middle) < reachM && isInside(raised(corner, builtHeights.groundY(corner))),
      ),
  );
  const roads = roadsAmong(world, nodes).map((id): Thing => ({ kind: 'road', id }));
  return [...things, ...roads, ...madeUp.map(([id]): Thing => ({ kind: 'building', id }))].filter(takes);
}
