import { distance, type Point } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { diagnosticAt } from '../diagnostics.ts';
import { armPose } from '../run.ts';
import type { PlannedJunction } from './planned-junction.ts';
import type { Route } from './routes.ts';
import type { TurnPath } from './turn-path.ts';

/** A short road that lies this near to a path is simply part of the junction's surface. */
const NEAR_M = 12;

/** An error for the roads that a junction has taken in, and that no lane runs along or near. */
export function lostRoads(junction: PlannedJunction, turns: readonly (Route & TurnPath)[]): Diagnostic[] {
  const driven = new Set(turns.flatMap(({ through }) => through.map(({ run }) => run)));
  const isNearLane = (point: Point) =>
    junction.arms.some((arm) => distance(armPose(arm, arm.setbackM), point) < NEAR_M + arm.setbackM) ||
    turns.some(({ path }) => distance(path.at(path.nearest(point, 0, path.lengthM)), point) < NEAR_M);
  const lost = [...junction.inner].filter((run) => !driven.has(run) && !isNearLane(run.path.at(run.lengthM / 2)));
  if (lost.length === 0) return [];
  const ids = lost.flatMap(({ spans }) => spans.map(({ road }) => road.id));
  const named = ids.length > 1 ? `Road "${ids[0]}" and ${ids.length - 1} more have` : `Road "${ids[0]}" has`;
  const message = `${named} no lanes: junction "${junction.id}" takes up the whole length. Move the nodes farther apart, or use narrower profiles.`;
  return [diagnosticAt(lost[0], lost[0].lengthM / 2, 'error', 'road-without-lanes', message, ids)];
}
