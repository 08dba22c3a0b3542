import { between } from '../../core/geometry/polyline.ts';
import { distance, evenSteps, type Point, type Pose, type Vec3 } from '../../core/geometry/vector.ts';
import { Sections } from '../../roads/profile/section.ts';
import { splineOfRibbon } from '../../roads/ribbons/ribbon-spline.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { Anchored } from '../../world/document/schema/marker.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { ControlPoint } from '../../world/edits/points.ts';
import { cornersOf, isOutline } from '../../world/edits/points.ts';
import type { Thing } from '../../world/edits/things.ts';
import { anchoredOf } from '../../world/edits/things.ts';
import { poseOf } from '../../world/markers/anchor.ts';
import type { BuiltHeights } from './built-heights.ts';
import { type AxisPlan, lineOf } from './plan.ts';
import { raised } from './view.ts';

/** A world with its axes and heights: enough to say where anything in it is. */
export interface PlacedWorld {
  plan: AxisPlan;
  builtHeights: BuiltHeights;
}

const DRAPE_STEP_M = 8;
const MOST_DRAPE_STEPS = 24;
const RIBBON_STEP_M = 4;
const MOST_RIBBON_STEPS = 2000;

export function pavedWidthM(world: World, id: string): number {
  const profile = findProfile(world.profiles, world.roads[id].profile);
  return profile ? new Sections(world.driveOn ?? 'right').of(world.roads[id], profile).widthM : 0;
}

/** A line with points added, so that it can follow hills. */
const divided = (line: readonly Point[]): Point[] =>
  line.flatMap((point, i) => {
    if (i === 0) return [point];
    const steps = Math.min(MOST_DRAPE_STEPS, Math.ceil(distance(line[i - 1], point) / DRAPE_STEP_M));
    return Array.from({ length: steps }, (_, step) => between(line[i - 1], point, (step + 1) / steps));
  });

export const draped = (builtHeights: BuiltHeights, line: readonly Point[]): Vec3[] =>
  divided(line).map((point) => raised(point, builtHeights.groundY(point)));

export function markerPose({ plan, builtHeights }: PlacedWorld, id: string): Pose & { y: number } {
  const marker = plan.world.markers?.[id] ?? { kind: '' };
  const axis = plan.axes.get(marker.road ?? '')?.path;
  const pose = poseOf(marker, axis);
  return {
    ...pose,
    y:
      marker.y ??
      (marker.road && axis ? builtHeights.roadY(plan.world, marker.road, pose) : builtHeights.groundY(pose)),
  };
}

function ribbonLine(world: World, id: string): Vec3[] {
  const ribbon = world.ribbons?.[id];
  const corners = ribbon?.points.map((point) => raised(point, point.y ?? 0)) ?? [];
  if (!ribbon || corners.every((corner) => String(corner) === String(corners[0]))) return corners;
  const spline = splineOfRibbon(ribbon);
  const steps = Math.min(MOST_RIBBON_STEPS, Math.ceil(spline.lengthM / RIBBON_STEP_M));
  return evenSteps(spline.lengthM, steps).map((atM) => {
    const { x, y, z } = spline.sampleAt(atM);
    return [x, y, z];
  });
}

function traceFigure(layout: PlacedWorld, thing: Thing): Vec3[] {
  const { plan, builtHeights } = layout;
  const { world } = plan;
  const { kind, id } = thing;
  if (kind === 'node') return [raised(world.nodes[id], builtHeights.nodeY(world, id))];
  if (kind === 'marker') return [markerPose(layout, id)].map((pose) => raised(pose, pose.y));
  if (kind === 'ribbon') return ribbonLine(world, id);
  if (kind === 'road') {
    const axis = plan.axes.get(id);
    const line = axis ? divided(lineOf(axis)) : [world.nodes[world.roads[id].from]];
    return line.map((point) => raised(point, builtHeights.roadY(world, id, point)));
  }
  const { road } = anchoredOf(world, thing) ?? {};
  const corners: ControlPoint[] =
    road === undefined
      ? cornersOf(world, thing)
      : [poseOf(anchoredOf(world, thing) as Anchored, plan.axes.get(road)?.path)];
  if (kind === 'spot' || kind === 'ridge') return corners.map((corner) => raised(corner, corner.y ?? 0));
  return draped(builtHeights, isOutline(world, thing) ? [...corners, corners[0]] : corners);
}

const traced = new WeakMap<AxisPlan, { builtHeights: BuiltHeights; figures: Map<string, Vec3[]> }>();

/** Where a thing is: one point, or a line. */
export function figureOf(layout: PlacedWorld, thing: Thing): Vec3[] {
  const known = traced.get(layout.plan);
  const own =
    known?.builtHeights === layout.builtHeights
      ? known
      : { builtHeights: layout.builtHeights, figures: new Map<string, Vec3[]>() };
  traced.set(layout.plan, own);
  const key = `${thing.kind} ${thing.id}`;
  const figure = own.figures.get(key) ?? traceFigure(layout, thing);
  own.figures.set(key, figure);
  return figure;
}
