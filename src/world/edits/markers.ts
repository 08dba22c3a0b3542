import type { Path } from '../../core/geometry/curves/path.ts';
import { DEG, distance, type Point, type Pose, rightOf, toDecimals, wrapAngle } from '../../core/geometry/vector.ts';
import type { Anchored, Marker } from '../document/schema/marker.ts';
import type { World } from '../document/schema/world.ts';
import { anchorOf, poseOf, posesIn } from '../markers/anchor.ts';
import { roadOf, tidied } from './entries.ts';
import { shapesOf, stored } from './shapes.ts';
import { ANCHORED_KINDS, addThing, anchoredOf, pathOf, thingsOf, withValue } from './things.ts';

/** An anchor passes to a road that runs this near to where it was. */
const HANDOVER_M = 5;

const toMillis = (value: number) => toDecimals(value, 3) || undefined;
const turnDeg = (angleRad: number) => toMillis(wrapAngle(angleRad) / DEG);

/** The marker at a pose, as a place on a road; or, with no road, as coordinates. */
export function standingAt<Own extends Anchored>(
  marker: Own,
  pose: Pose,
  on?: { road: string; axis: Path; near?: Point },
): Own {
  const bare = {
    ...marker,
    road: undefined,
    ribbon: undefined,
    along: undefined,
    rightM: undefined,
    x: undefined,
    z: undefined,
  };
  if (!on) return tidied({ ...bare, x: stored(pose.x), z: stored(pose.z), headingDeg: turnDeg(pose.headingRad) });
  const alongM = on.axis.nearest(on.near ?? pose);
  const anchor = on.axis.at(alongM);
  return tidied({
    ...bare,
    road: on.road,
    along: stored(alongM / on.axis.lengthM),
    rightM: toMillis(rightOf(anchor, pose)),
    headingDeg: turnDeg(pose.headingRad - anchor.headingRad),
  });
}

/**
 * Puts the markers and the objects that stood on some roads of `before` back in their places in `after`. Each stands on the one of the
 * `heirs` that runs there now, or else on no road.
 */
export function keepMarkers(before: World, after: World, roads: readonly string[], heirs: readonly string[]): World {
  const moved = ANCHORED_KINDS.flatMap((kind) => thingsOf(before, kind)).filter((thing) =>
    roads.some((id) => id === anchoredOf(before, thing)?.road),
  );
  if (moved.length === 0) return after;
  const [old, now] = [shapesOf(before, roads), shapesOf(after, heirs)];
  return moved.reduce((world, thing) => {
    const marker = anchoredOf(before, thing) as Anchored;
    const oldAxis = old.get(marker.road ?? '');
    const { x, z } = before.nodes[roadOf(before, marker.road ?? '').from];
    const pose = poseOf({ ...marker, x, z }, oldAxis);
    const near = oldAxis ? anchorOf(marker, oldAxis) : pose;
    const [heir] = [...now]
      .map(([road, axis]) => ({ road, axis, near, gapM: distance(axis.at(axis.nearest(near)), near) }))
      .filter(({ gapM }) => gapM <= HANDOVER_M)
      .sort((a, b) => a.gapM - b.gapM);
    return withValue(world, pathOf(thing), standingAt(marker, pose, heir));
  }, after);
}

/** The markers and the objects that are anchored to some ribbons stay where they stand, on nothing. */
export function offRibbons(world: World, ribbons: readonly string[]): World {
  return ANCHORED_KINDS.flatMap((kind) => (ribbons.length > 0 ? thingsOf(world, kind) : [])).reduce((freed, thing) => {
    const own = anchoredOf(world, thing) as Anchored;
    if (!ribbons.some((id) => id === own.ribbon)) return freed;
    return withValue(freed, pathOf(thing), standingAt(own, posesIn(world, [own])(own)));
  }, world);
}

/** The `order` after those of the checkpoints of a route. */
export const nextOrder = (markers: World['markers'] = {}, route: string | undefined) =>
  1 +
  Math.max(
    0,
    ...Object.values(markers).map((own) => (own.kind === 'checkpoint' && own.route === route && own.order) || 0),
  );

/** Adds a marker. A checkpoint with no `order` comes after the others of its route. */
export function addMarker(
  world: World,
  marker: Marker,
  { id }: { id?: string } = {},
): { world: World; marker: string } {
  const order = marker.order ?? (marker.kind === 'checkpoint' ? nextOrder(world.markers, marker.route) : undefined);
  const added = addThing(world, 'marker', tidied({ ...marker, order }), { id, stem: marker.kind });
  return { world: added.world, marker: added.thing.id };
}
