// What a click or a box selects.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { boxOf, middleOf } from '../../core/geometry/loops.ts';
import { areaOf, contains } from '../../core/geometry/polygons.ts';
import { distance, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Plot } from '../../world/built/plot.ts';
import { type Outlined, regionOf } from '../../world/document/outlined.ts';
import { isOutline } from '../../world/edits/points.ts';
import { hasThing, idsOf, pathOf, THING_KINDS, type Thing, type ThingKind, valueAt } from '../../world/edits/things.ts';
import { roadsAmong } from '../../world/edits/transform.ts';
import { figureOf, type PlacedWorld } from './figures.ts';
import {
  FLAG_PX,
  GRAB_PX,
  isNodeShown,
  LINE_GRAB_PX,
  least,
  nodeAt,
  pixelsToFigure,
  ribbonAt,
  roadAt,
  SIFT,
  thingsNear,
} from './picking.ts';
import { standingAlong } from './standing.ts';
import { thingOf } from './veils.ts';
import { onGround, type Pixel, raised, type View } from './view.ts';

/** These have no mesh that names them, so a click finds them by a post this high. */
const POSTS_M: Partial<Record<ThingKind, number>> = { tree: 6, furniture: 1 };
const POINT_KINDS: ThingKind[] = ['marker', 'spot', 'block', 'settlement', 'landmark'];
const CLOSE_M = 20;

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
