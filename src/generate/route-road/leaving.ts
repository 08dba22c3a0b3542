import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { clamp, DEG, type Point, positiveAngle, TURN, wrapAngle } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { LayOptions } from '../../world/edits/lay-road.ts';
import { armsAt } from '../../world/edits/road-ends.ts';
import { shapesOf } from '../../world/edits/shapes.ts';
import type { RouteEnd, RouteGround } from '../routing/types.ts';
import { roomBeside } from './surroundings.ts';

/** A node that a route must pass, and the way that it would like to leave it. */
export interface Waypoint {
  node: string;
  portDeg?: number;
  wishedRad: number;
}

/** What the ends of a route depend on. */
export interface LeavingTerms extends Pick<LayOptions, 'heightOf'> {
  ground: RouteGround;
  maxGrade: number;
  widthM: number;
}

/** The least angle between two arms that leaves room for a new one. */
const LEAST_GAP_RAD = 100 * DEG;
const LEAST_LEAD_M = 22;
const LEAD_PAST_ROAD_M = 4;
const GRADE_OVER_M = 10;
const LEAD_GRADE_SHARE = 0.7;

/** The height interpolated from those that a road stores, if it stores one on each side of the place. */
function storedHeight(world: World, road: string, path: Path, place: Point): number | undefined {
  const { from, via = [], to } = world.roads[road];
  const keys = [world.nodes[from], ...via, world.nodes[to]].flatMap((point) =>
    point.y === undefined ? [] : { atM: path.nearest(point), value: point.y },
  );
  return keys.length > 1 ? monotoneCurve(keys)(path.nearest(place)) : undefined;
}

/** The middle and the width of the gap between arms that lies nearest to a wanted heading. */
function gapFor(armsRad: number[], wishedRad: number): { headingRad: number; widthRad: number } | undefined {
  const inTurn = armsRad.map(positiveAngle).sort((a, b) => a - b);
  const offRad = ({ headingRad }: { headingRad: number }) => Math.abs(wrapAngle(headingRad - wishedRad));
  return inTurn
    .map((fromRad, i) => {
      const widthRad = (inTurn[i + 1] ?? inTurn[0] + TURN) - fromRad;
      return { headingRad: fromRad + widthRad / 2, widthRad };
    })
    .filter(({ widthRad }) => widthRad >= LEAST_GAP_RAD)
    .sort((a, b) => offRad(a) - offRad(b))[0];
}

/** How a new road leaves a node: straight on from a dead end, and else midway between two arms, until it is clear. */
export function leaving(world: World, { node, portDeg, wishedRad }: Waypoint, terms: LeavingTerms): RouteEnd {
  const { x, y: givenY, z, headingDeg = 0 } = world.nodes[node];
  const portRad = portDeg === undefined ? undefined : (headingDeg + portDeg) * DEG;
  const roads = armsAt(world, node);
  const shapes = shapesOf(world, new Set(roads.map(({ id }) => id)));
  const arms = roads.flatMap(({ id, end }) => {
    const path = shapes.get(id);
    return path ? { id, path, outward: end === 'from' ? path : path.reversed() } : [];
  });
  if (arms.length === 0) return { x, y: givenY, z, headingRad: portRad };

  const armsRad = arms.map(({ outward }) => outward.start.headingRad);
  const gap = gapFor(armsRad, wishedRad);
  const headingRad = portRad ?? gap?.headingRad ?? wishedRad;
  const sharpestRad = Math.min(...armsRad.map((armRad) => Math.abs(wrapAngle(armRad - headingRad))));
  if (sharpestRad < LEAST_GAP_RAD / 2 - 1e-6) {
    const cause = `Node ${quote(node)} has no room for another road${portRad === undefined ? '' : ' at that port'}.`;
    throw new InputError({ cause, cure: 'Choose a place along one of its roads.' });
  }
  const asideM = Math.max(...arms.map(({ id }) => roomBeside(world, id))) + terms.widthM / 2 + LEAD_PAST_ROAD_M;
  const straightM = Math.max(LEAST_LEAD_M, asideM / Math.sin(Math.min(sharpestRad, TURN / 4)));
  const [{ id, path, outward }] = arms;
  const heightAt = (place: Point) =>
    terms.heightOf?.(id, place) ?? storedHeight(world, id, path, place) ?? terms.ground.heightAt(place.x, place.z);
  const y = givenY ?? heightAt({ x, z });
  const steepest = arms.length === 1 ? LEAD_GRADE_SHARE * terms.maxGrade : 0;
  const grade = clamp((y - heightAt(outward.at(GRADE_OVER_M))) / GRADE_OVER_M, -steepest, steepest);
  return { x, y, z, headingRad, straightM, grade };
}

/** Like `leaving`, for a route that arrives at the node. */
export const arriving = ({ headingRad, grade = 0, ...end }: RouteEnd): RouteEnd => ({
  ...end,
  ...(headingRad !== undefined && { headingRad: headingRad + Math.PI, grade: -grade }),
});
