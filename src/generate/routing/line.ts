import { advance } from '../../core/geometry/curves/path.ts';
import type { Bend } from '../../core/geometry/curves/spiral.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { clamp, type Pose } from '../../core/geometry/vector.ts';
import { PLANNED_GRADE_SHARE, Prices, restingY } from './prices.ts';
import { gradeLimit, type Rules } from './rules.ts';
import { GroundSurvey, SurveySample } from './survey.ts';

/** A place on a route in the making, and the short piece that leads on from it. */
interface RouteStation extends Pose, Bend {
  y: number;
}

/** A route in the making. Its last station has no length. */
export type RouteLine = RouteStation[];

/** All that it takes to price a line. */
export interface PricingContext {
  rules: Rules;
  survey: GroundSurvey;
  prices: Prices;
}

export const pricingOf = (rules: Rules, area: Box, cellM: number): PricingContext => ({
  rules,
  survey: new GroundSurvey(rules, area, cellM),
  prices: new Prices(rules),
});

/** Stations at most `stepM` apart. Their heights are left to be set. */
export function lineAlong(start: Pose, bends: readonly Bend[], stepM: number): RouteLine {
  const line: RouteLine = [];
  let pose = start;
  for (const bend of bends) {
    const steps = Math.ceil(bend.lengthM / stepM - 1e-6);
    const lengthM = bend.lengthM / steps;
    for (let step = 0; step < steps; step++) {
      line.push(stationAt(pose, 0, lengthM, bend.curvature));
      pose = advance(pose, lengthM, bend.curvature);
    }
  }
  line.push(stationAt(pose, 0, 0, 0));
  return line;
}

export const stationAt = ({ x, z, headingRad }: Pose, y: number, lengthM: number, curvature: number): RouteStation => ({
  x,
  y,
  z,
  headingRad,
  lengthM,
  curvature,
});

/** The most that a plan may climb or fall over a piece. */
export const climbM = (rules: Rules, { lengthM, curvature }: Bend) =>
  PLANNED_GRADE_SHARE * gradeLimit(rules, curvature) * lengthM;

const ROUNDING_M = 1e-6;
const spots: SurveySample[] = [];

function lookAlong({ survey }: PricingContext, line: RouteLine): void {
  while (spots.length < line.length) spots.push(new SurveySample());
  for (let i = 0; i < line.length; i++) survey.look(line[i].x, line[i].z, spots[i]);
}

function priceHeights({ rules, prices }: PricingContext, line: RouteLine, heights: readonly number[]): number {
  let cost = 0;
  for (let i = 1; i < line.length; i++) {
    const piece = line[i - 1];
    const riseM = heights[i] - heights[i - 1];
    if (Math.abs(riseM) > climbM(rules, piece) + ROUNDING_M) return Infinity;
    const shape = prices.ofBend(piece.curvature) + prices.ofGrade(riseM / piece.lengthM);
    cost += piece.lengthM * prices.ofRoad(spots[i], heights[i], shape);
  }
  return cost;
}

export function priceLine(site: PricingContext, line: RouteLine): number {
  const heights = line.map(({ y }) => y);
  lookAlong(site, line);
  return priceHeights(site, line, heights);
}

/**
 * Gives a line the cheapest of a few profiles between two heights: one even grade, the ground as far as the grade
 * allows, and that of the line which it would replace. Returns the cost, or `Infinity` if none is allowed.
 */
export function fitHeights(
  site: PricingContext,
  line: RouteLine,
  fromY: number,
  toY: number,
  former?: RouteLine,
): number {
  const climbs = climbsAlong(site.rules, line);
  const allM = climbs[line.length - 1];
  if (line.length < 2 || Math.abs(toY - fromY) > allM + ROUNDING_M) return Infinity;
  lookAlong(site, line);
  const choices = [climbs.map((soFarM) => fromY + ((toY - fromY) * soFarM) / allM), followGround(climbs, fromY, toY)];
  if (former) choices.push(stretchHeights(former, climbsAlong(site.rules, former), climbs));
  let leastCost = Infinity;
  for (const heights of choices) {
    const cost = priceHeights(site, line, heights);
    if (!(cost < leastCost)) continue;
    leastCost = cost;
    for (let i = 0; i < line.length; i++) line[i].y = heights[i];
  }
  return leastCost;
}

/** How much a line could have climbed by each station. */
function climbsAlong(rules: Rules, line: RouteLine): number[] {
  const climbs = [0];
  for (let i = 1; i < line.length; i++) climbs.push(climbs[i - 1] + climbM(rules, line[i - 1]));
  return climbs;
}

/** Sets heights midway between the profile that only cuts and the one that only fills, and clear of the water. */
function followGround(climbs: readonly number[], fromY: number, toY: number): number[] {
  const last = climbs.length - 1;
  const filled = climbs.map((_, i) => restingY(spots[i]));
  const cut = filled.slice();
  const decks = climbs.map((_, i) => (spots[i].waterY > -Infinity ? filled[i] : -Infinity));
  const spread = (to: number, from: number) => {
    const stepM = Math.abs(climbs[to] - climbs[from]);
    filled[to] = Math.max(filled[to], filled[from] - stepM);
    decks[to] = Math.max(decks[to], decks[from] - stepM);
    cut[to] = Math.min(cut[to], cut[from] + stepM);
  };
  for (let i = 1; i <= last; i++) spread(i, i - 1);
  for (let i = last; i > 0; i--) spread(i - 1, i);
  return climbs.map((soFarM, i) => {
    const leftM = climbs[last] - soFarM;
    const wishedY = Math.max(decks[i], (filled[i] + cut[i]) / 2);
    return clamp(wishedY, Math.max(fromY - soFarM, toY - leftM), Math.min(fromY + soFarM, toY + leftM));
  });
}

function stretchHeights(former: RouteLine, formerClimbs: readonly number[], climbs: readonly number[]): number[] {
  const scale = formerClimbs[former.length - 1] / climbs[climbs.length - 1];
  let i = 0;
  return climbs.map((soFarM) => {
    while (i < former.length - 2 && formerClimbs[i + 1] < soFarM * scale) i++;
    const share = (soFarM * scale - formerClimbs[i]) / (formerClimbs[i + 1] - formerClimbs[i]);
    return former[i].y + (former[i + 1].y - former[i].y) * share;
  });
}

const PROBE_STEP_M = 2;
const PROBE_SPACING_M = 4;
/** This margin covers what lies between two probes. */
const PROBE_MARGIN_M = 0.5;

/** Whether the whole width of a piece keeps off forbidden ground, by the caller's own function. */
export function isAllowed({ costAt, clearanceAt, widthM }: Rules, piece: Pose & Bend): boolean {
  if (!costAt) return true;
  if (clearanceAt && clearanceAt(piece.x, piece.z) > piece.lengthM + widthM / 2 + PROBE_MARGIN_M) return true;
  const steps = Math.max(1, Math.ceil(piece.lengthM / PROBE_STEP_M));
  const sides = Math.max(1, Math.ceil(widthM / 2 / PROBE_SPACING_M));
  for (let step = 0; step <= steps; step++) {
    const { x, z, headingRad } = advance(piece, (piece.lengthM * step) / steps, piece.curvature);
    const asideM = (widthM / 2 + PROBE_MARGIN_M) / sides;
    const [eastM, southM] = [Math.cos(headingRad) * asideM, Math.sin(headingRad) * asideM];
    for (let side = -sides; side <= sides; side++) {
      if (costAt(x + side * eastM, z + side * southM) === Infinity) return false;
    }
  }
  return true;
}

const VERGES_M = 5;
/** Room for the slope between two legs of a road, for each metre that one lies above the other. */
const ROOM_PER_RISE = 0.7;
const MOST_ROOM_M = 9;

type RoutePoint = Pick<RouteStation, 'x' | 'y' | 'z'>;

/** Whether a place crowds an earlier or later piece of its own road, which lies `alongM` away by road. */
export function crowds(
  { widthM }: Rules,
  place: RoutePoint,
  from: RoutePoint,
  to: RoutePoint,
  alongM: number,
): boolean {
  const roomM = widthM + VERGES_M + Math.min(MOST_ROOM_M, ROOM_PER_RISE * Math.abs(place.y - from.y));
  const reachM = roomM + Math.abs(to.x - from.x) + Math.abs(to.z - from.z);
  if (Math.abs(place.x - from.x) > reachM || Math.abs(place.z - from.z) > reachM) return false;
  return alongM > 2 * roomM && distanceToSegment(from, to, place) < roomM;
}

/** Whether any of the stations from `first` to `last` crowds another part of the line. */
export function crowdsItself(rules: Rules, line: RouteLine, first = 0, last = line.length - 1): boolean {
  const alongM = [0];
  for (let i = 1; i < line.length; i++) alongM.push(alongM[i - 1] + line[i - 1].lengthM);
  for (let i = first; i <= last; i++) {
    for (let k = 0; k < line.length - 1; k++) {
      const gapM = Math.max(alongM[k] - alongM[i], alongM[i] - alongM[k + 1]);
      if (crowds(rules, line[i], line[k], line[k + 1], gapM)) return true;
    }
  }
  return false;
}
