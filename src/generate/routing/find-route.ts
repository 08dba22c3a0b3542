/**
 * The pathfinder. It takes two ends, the ground and limits, and gives a road's plan and heights, or why there is none.
 *
 * 1. A* on a grid runs back from the goal, and estimates the cost that is left (`guide.ts`).
 * 2. Hybrid A* steps along arcs, with the heading and the road's height in its state (`search.ts`).
 * 3. Spans of the line are replaced by fewer and wider arcs wherever that is cheaper (`refine.ts`).
 * 4. The heights are smoothed within their limits, by reweighted least squares (`profile.ts`).
 * 5. High banks become bridges, and deep cuttings tunnels (`structures.ts`).
 */

import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { type Terminal, terminalOf } from './ends.ts';
import { finish, withLeads } from './finish.ts';
import { Guide } from './guide.ts';
import { crowdsItself, isAllowed, type PricingContext, pricingOf } from './line.ts';
import { checkEnd, type Rules, rulesOf } from './rules.ts';
import { type Effort, RoadSearch } from './search.ts';
import type { RouteEnd, RouteRequest, RouteResult } from './types.ts';

/** Each is tried only if those before it fail. */
const ATTEMPTS: (Effort & { cellShare: number })[] = [
  { cellShare: 1, greed: 1.45, maxStates: 8_000, isExact: false },
  { cellShare: 1, greed: 2.5, maxStates: 20_000, isExact: true },
  { cellShare: 0.6, greed: 3.5, maxStates: 50_000, isExact: true },
];
const STATES_ARE_FOR_M = 1200;
const USUAL_CELL_M = 10;
const USUAL_CORNERS = 400_000;
const MAX_CORNERS = 4_000_000;
const SAME_PLACE_M = 1;

/**
 * Finds a road between two places that keeps its grade limit and its turning radius, and stays off forbidden ground.
 * It cuts, fills, bridges and tunnels where that is cheaper than going round. The same request gives the same route.
 *
 * @example
 * import { findRoute } from 'roadloom/generate';
 * const ground = { heightAt: (x: number) => 15 * Math.sin(x / 120) };
 * const { route, failure } = findRoute({ from: { x: 0, z: 0 }, to: { x: 400, z: 0 }, ground, maxGrade: 0.07 });
 * console.log(route ? route.path.lengthM : failure.message);
 */
export const findRoute = (request: RouteRequest): RouteResult => searchRoute(request, ATTEMPTS.length);

/** Like `findRoute`, but it gives up after fewer attempts. Use it for an optional road, since failing takes longest. */
export function searchRoute(request: RouteRequest, attempts: number): RouteResult {
  const rules = rulesOf(request);
  const [start, ...allGoals] = terminalsOf(rules, request);
  const fail = (at: Point & { y: number }, message: string): RouteResult => ({
    failure: { code: 'no-route', message, at: [at.x, at.y, at.z] },
  });
  const isOpen = ({ tip }: Terminal) => rules.costAt?.(tip.x, tip.z) !== Infinity;
  const goals = allGoals.filter(isOpen);
  if (!isOpen(start)) return fail(start, 'The start lies on forbidden ground. Move it, or allow the place.');
  if (goals.length === 0) return fail(allGoals[0], 'The goal lies on forbidden ground. Move it, or allow the place.');

  const nearestM = goals.reduce((leastM, goal) => Math.min(leastM, distance(start, goal)), Infinity);
  const marginM = request.marginM ?? Math.max(250, 0.4 * nearestM, 4 * rules.minRadiusM);
  const places = [start, ...goals].flatMap((end) => [end, end.tip]);
  const area = request.area ? enclosing(request.area, places) : boxOf(places, marginM);
  const cellM = cellFor(area, nearestM, request.cellM);
  let site: PricingContext | undefined;
  let stop: RoadSearch['nearest'];
  for (const { cellShare, maxStates, ...effort } of ATTEMPTS.slice(0, attempts)) {
    if (site?.survey.cellM !== cellM * cellShare) site = pricingOf(rules, area, cellM * cellShare);
    const guide = new Guide(site.survey, site.prices, start, goals);
    const states = maxStates * Math.max(1, (nearestM * USUAL_CELL_M) / cellM / STATES_ARE_FOR_M);
    const search = new RoadSearch(site, guide, goals, { ...effort, maxStates: states });
    const found = search.run(start, (line, goal) => !crowdsItself(rules, withLeads(line, [start, goals[goal]])));
    stop = search.nearest ?? stop;
    if (!found?.line.every((piece) => isAllowed(rules, piece))) continue;
    const route = finish(site, found.line, [start, goals[found.goal]]);
    if (route) return { route: { ...route, goal: allGoals.indexOf(goals[found.goal]) } };
  }
  if (!stop) {
    const walls = rules.bridgeCost === Infinity ? 'Forbidden ground or water' : 'Forbidden ground';
    return fail(start, `${walls} parts the start from the goal. Open a way, or widen the search margin.`);
  }
  const limits = `a grade of ${+(100 * rules.maxGrade).toFixed(1)}% and a radius of ${rules.minRadiusM} m`;
  const cure = 'Allow a steeper grade, tighter bends, bridges or tunnels, or widen the search margin.';
  return fail(stop, `No road with ${limits} gets beyond this place. ${cure}`);
}

function terminalsOf(rules: Rules, { from, to }: RouteRequest): Terminal[] {
  const goals: readonly RouteEnd[] = Array.isArray(to) ? to : [to];
  if (goals.length === 0) throw new InputError({ place: 'to', cause: 'The list is empty.', cure: 'Give a goal.' });
  checkEnd('from', from);
  for (const [i, goal] of goals.entries()) {
    const place = Array.isArray(to) ? `to.${i}` : 'to';
    checkEnd(place, goal);
    if (distance(from, goal) < SAME_PLACE_M) {
      throw new InputError({ place, cause: 'It is where the route starts.', cure: 'Move the ends apart.' });
    }
  }
  return [terminalOf(rules, from, 1), ...goals.map((goal) => terminalOf(rules, goal, -1))];
}

const enclosing = ({ minX, minZ, maxX, maxZ }: Box, places: Point[]) =>
  boxOf([{ x: minX, z: minZ }, { x: maxX, z: maxZ }, ...places]);

export function cellFor(area: Box, apartM: number, askedM: number | undefined): number {
  if (apartM > LIMITS.roadLengthM) {
    const cause = `The ends are ${Math.round(apartM / 1000)} km apart, and a road may be ${LIMITS.roadLengthM / 1000} km long.`;
    throw new InputError({ place: 'to', cause, cure: 'Route it in parts.' });
  }
  const areaM2 = (area.maxX - area.minX) * (area.maxZ - area.minZ);
  const cellM = askedM ?? Math.max(USUAL_CELL_M, Math.ceil(Math.sqrt(areaM2 / USUAL_CORNERS)));
  if (areaM2 / cellM ** 2 <= MAX_CORNERS) return cellM;
  const cause = `The search would cover more than ${MAX_CORNERS.toLocaleString('en')} cells.`;
  throw new InputError({ place: 'cellM', cause, cure: 'Make it larger, or the margin smaller.' });
}
