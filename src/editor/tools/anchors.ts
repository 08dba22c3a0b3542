// Where a marker or an object stands when it is put under the pointer.

import { DEG, distance, type Pose, planOf, rightOf, toDecimals } from '../../core/geometry/vector.ts';
import { splineOfRibbon } from '../../roads/ribbons/ribbon-spline.ts';
import type { Anchored, Marker } from '../../world/document/schema/marker.ts';
import { tidied } from '../../world/edits/entries.ts';
import { type Direction, laneCountOf } from '../../world/edits/lanes.ts';
import { standingAt } from '../../world/edits/markers.ts';
import { stored } from '../../world/edits/shapes.ts';
import { anchoredPose, laidRibbon, type PlacedWorld } from '../editing/figures.ts';
import { type RibbonPlace, ribbonAt, roadAt } from '../editing/picking.ts';
import { onLevel, type Pointer } from '../editing/view.ts';
import { freePoint } from './snapping.ts';
import { type Bench, layoutOf } from './tool.ts';

/** An object that is anchored beside a road stays anchored while it is dragged within this distance of it. */
const BESIDE_M = 50;

const onRibbon = <Own extends Anchored>(own: Own, { id, alongM, lengthM, rightM }: Omit<RibbonPlace, 'at'>): Own =>
  tidied({
    ...standingAt(own, { x: 0, z: 0, headingRad: 0 }),
    ...{
      x: undefined,
      z: undefined,
      ribbon: id,
      along: stored(alongM / lengthM),
      rightM: toDecimals(rightM, 2) || undefined,
    },
  });

/** On a road a marker faces as the traffic on that side does, and on a ribbon as that runs. A gate stands in the middle. */
export function markerAt(bench: Bench, marker: Marker, pointer: Pointer): Marker {
  const layout = layoutOf(bench);
  const { world, axes } = layout.plan;
  const isGate = marker.kind === 'checkpoint';
  const ribbon = pointer.alt ? undefined : ribbonAt(layout, bench.view, pointer);
  if (ribbon) {
    const headingDeg = marker.ribbon === undefined ? undefined : marker.headingDeg;
    return tidied({ ...onRibbon(marker, isGate ? { ...ribbon, rightM: 0 } : ribbon), headingDeg });
  }
  const place = pointer.alt ? undefined : roadAt(layout, bench.view, pointer);
  const axis = place && axes.get(place.road)?.path;
  if (!place || !axis)
    return standingAt(marker, { ...anchoredPose(layout, marker), ...planOf(freePoint(bench, pointer)) });
  const seen = onLevel(bench.view, pointer, place.y);
  const anchor = axis.at(place.alongM);
  const isOnForwardSide = rightOf(anchor, seen) >= 0 === (world.driveOn !== 'left');
  const has = (direction: Direction) => laneCountOf(world, place.road, direction) > 0;
  const isForward = !has('Backward') || (has('Forward') && isOnForwardSide);
  const { x, z } = isGate ? anchor : seen;
  return standingAt(
    marker,
    { x, z, headingRad: anchor.headingRad + (isForward ? 0 : Math.PI) },
    { road: place.road, axis },
  );
}

/** Something at a pose, anchored to a road, to a ribbon or to nothing. */
export function anchoredTo<Own extends Anchored>(
  layout: PlacedWorld,
  own: Own,
  pose: Pose & { y: number },
  { road, ribbon: id }: Pick<Anchored, 'road' | 'ribbon'>,
): Own {
  const [axis, ribbon] = [layout.plan.axes.get(road ?? '')?.path, laidRibbon(layout, id ?? '')];
  if (!ribbon || id === undefined)
    return standingAt(own, pose, axis && road !== undefined ? { road, axis } : undefined);
  const spline = splineOfRibbon(ribbon);
  const { x, z, distanceM, rightX, rightZ } = spline.nearest(pose.x, pose.y, pose.z);
  const rightM = (pose.x - x) * rightX + (pose.z - z) * rightZ;
  const placed = onRibbon(own, { id, alongM: distanceM, lengthM: spline.lengthM, rightM });
  return tidied({
    ...placed,
    headingDeg: Math.round((pose.headingRad - anchoredPose(layout, placed).headingRad) / DEG) || undefined,
  });
}

/** An object keeps the way that it faces. It is anchored to the road or the ribbon that it is put on. */
export function objectAt<Own extends Anchored>(bench: Bench, object: Own, pointer: Pointer, headingRad: number): Own {
  const layout = layoutOf(bench);
  const [x, y, z] = freePoint(bench, pointer);
  const own = layout.plan.axes.get(object.road ?? '')?.path;
  const isBeside = own && distance(own.at(own.nearest({ x, z })), { x, z }) < BESIDE_M;
  const ribbon = pointer.alt ? undefined : ribbonAt(layout, bench.view, pointer)?.id;
  const road = pointer.alt
    ? undefined
    : (roadAt(layout, bench.view, pointer)?.road ?? (isBeside ? object.road : undefined));
  return anchoredTo(layout, object, { x, y, z, headingRad }, { road, ribbon });
}
