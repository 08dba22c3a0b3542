import { between } from '../../core/geometry/polyline.ts';
import { distance, evenSteps, type Point, type Pose, type Vec3 } from '../../core/geometry/vector.ts';
import { Sections } from '../../roads/profile/section.ts';
import { splineIfAny } from '../../roads/ribbons/ribbon-spline.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { Anchored } from '../../world/document/schema/marker.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import type { World } from '../../world/document/schema/world.ts';
import { isWay, lanesOfWay } from '../../world/document/typed-lanes.ts';
import { cornersOf, isOutline } from '../../world/edits/points.ts';
import type { Thing } from '../../world/edits/things.ts';
import { anchoredOf } from '../../world/edits/things.ts';
import { poseOf, poseOnRibbon } from '../../world/markers/anchor.ts';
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
  if (profile && isWay(world.roads[id], profile))
    return lanesOfWay(world.roads[id], profile).reduce((sumM, { widthM }) => sumM + widthM, 0);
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

/** A ribbon with the heights of the ground that it follows, once it has been built. */
export function laidRibbon({ plan, builtHeights: { built } }: PlacedWorld, id: string): Ribbon | undefined {
  const ribbon = plan.world.ribbons?.[id];
  return ribbon && built?.world.ribbons?.[id] === ribbon ? built.ribbons[id] : ribbon;
}

/** Where a marker or an object stands. */
export function anchoredPose(layout: PlacedWorld, anchored: Anchored): Pose & { y: number } {
  const { plan, builtHeights } = layout;
  const { road, y } = anchored;
  const ribbon = anchored.ribbon === undefined ? undefined : laidRibbon(layout, anchored.ribbon);
  if (ribbon) return { ...poseOnRibbon(anchored, ribbon), ...(y !== undefined && { y }) };
  const axis = plan.axes.get(road ?? '')?.path;
  const pose = poseOf(anchored, axis);
  return { ...pose, y: y ?? (road && axis ? builtHeights.roadY(plan.world, road, pose) : builtHeights.groundY(pose)) };
}

function ribbonLine(ribbon: Ribbon | undefined): Vec3[] {
  const corners = ribbon?.points.map((point) => raised(point, point.y ?? 0)) ?? [];
  const spline = ribbon && splineIfAny(ribbon);
  if (!spline) return corners;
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
  const anchored = anchoredOf(world, thing);
  if (anchored) return [anchoredPose(layout, anchored)].map((pose) => raised(pose, pose.y));
  if (kind === 'ribbon') return ribbonLine(laidRibbon(layout, id));
  if (kind === 'road') {
    const axis = plan.axes.get(id);
    const line = axis ? divided(lineOf(axis)) : [world.nodes[world.roads[id].from]];
    return line.map((point) => raised(point, builtHeights.roadY(world, id, point)));
  }
  const corners = cornersOf(world, thing);
  if (kind === 'spot' || kind === 'ridge') return corners.map((corner) => raised(corner, corner.y ?? 0));
  const isClosed = isOutline(world, thing) || (kind === 'row' && world.rows?.[id].closed);
  return draped(builtHeights, isClosed ? [...corners, corners[0]] : corners);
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
