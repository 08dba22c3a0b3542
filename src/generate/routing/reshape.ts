import { boxOf } from '../../core/geometry/loops.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { routeHeightAt } from './alignment.ts';
import { terminalOf } from './ends.ts';
import { cellFor } from './find-route.ts';
import { finish, USUAL_PIECE_COST } from './finish.ts';
import { fitHeights, lineAlong, priceLine, pricingOf } from './line.ts';
import { rulesOf } from './rules.ts';
import type { Alignment, RouteEnd, RouteSettings } from './types.ts';

export interface Reshaping {
  /** The aim: `simple` is fewer lines and arcs, and `smooth` is wider bends. */
  toward: 'simple' | 'smooth';
  /** The farthest that the road may move. */
  toleranceM: number;
}

const SIMPLE_PIECE_COST = 40;
const SMOOTH_BEND_SHARE = 6;

/** A route that was found for these ends and settings, changed only as far as it still keeps all their limits. */
export function reshapeRoute(
  route: Alignment,
  request: RouteSettings & { from: RouteEnd; to: RouteEnd },
  { toward, toleranceM }: Reshaping,
): Alignment {
  const rules = rulesOf(request);
  if (toward === 'smooth') rules.bendCost = SMOOTH_BEND_SHARE * Math.max(1, rules.bendCost);
  const [start, goal] = [terminalOf(rules, request.from, 1), terminalOf(rules, request.to, -1)];
  const { path } = route;
  const between = path.slice(start.leadM, path.lengthM - goal.leadM);
  const area = boxOf(lineAlong(path.start, path.pieces, 10), toleranceM + 10);
  const site = pricingOf(rules, area, cellFor(area, 0, request.cellM));
  const line = lineAlong(between.start, between.pieces, site.survey.cellM);
  if (line.length < 3) return route;
  let alongM = start.leadM;
  for (const station of line) {
    station.y = routeHeightAt(route, alongM);
    alongM += station.lengthM;
  }
  // Finished heights use up the grade that a plan must keep spare, so they are planned anew where possible.
  if (priceLine(site, line) === Infinity) fitHeights(site, line, start.tip.y, goal.tip.y);
  const mayReach = (place: Point) => distance(path.at(path.nearest(place)), place) <= toleranceM;
  const pieceCost = toward === 'simple' ? SIMPLE_PIECE_COST : USUAL_PIECE_COST;
  return finish(site, line, [start, goal], { pieceCost, mayReach }) ?? route;
}
