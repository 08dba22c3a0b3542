import { Path } from '../../core/geometry/curves/path.ts';
import type { Terminal } from './ends.ts';
import { crowdsItself, type PricingContext, priceLine, type RouteLine, stationAt } from './line.ts';
import { profileOf, sectionUnder } from './profile.ts';
import { type Refinement, refine } from './refine.ts';
import { structuresOf } from './structures.ts';
import type { Route } from './types.ts';

export const USUAL_PIECE_COST = 1.2;

/** Refines the line between two leads, and gives it heights. If the true ground allows none, the unrefined line is used. */
export function finish(
  site: PricingContext,
  rough: RouteLine,
  ends: [Terminal, Terminal],
  refinement: Omit<Refinement, 'isFree'> = { pieceCost: USUAL_PIECE_COST },
): Route | undefined {
  const { rules } = site;
  const isFree = [ends[0].headingRad === undefined, ends[1].headingRad === undefined] as const;
  for (const between of [refine(site, rough, { ...refinement, isFree }), rough]) {
    const line = withLeads(between, ends);
    if (between !== rough && crowdsItself(rules, line)) continue;
    const path = new Path(line[0], line);
    const section = sectionUnder(rules, path);
    const heightsM = profileOf(rules, line, path, section, ends);
    if (!heightsM) continue;
    const cost = priceLine(site, between) + ends[0].leadM + ends[1].leadM;
    return {
      path,
      heightsM,
      structures: structuresOf(rules, section, heightsM),
      cost,
      maxGrade: rules.maxGrade,
      goal: 0,
    };
  }
  return undefined;
}

export function withLeads(between: RouteLine, [start, goal]: readonly Terminal[]): RouteLine {
  const [first, last] = [between[0], between[between.length - 1]];
  const before = start.leadM ? [stationAt({ ...start, headingRad: first.headingRad }, start.y, start.leadM, 0)] : [];
  if (!goal.leadM) return [...before, ...between];
  const arrival = stationAt({ ...goal, headingRad: last.headingRad }, goal.y, 0, 0);
  return [...before, ...between.slice(0, -1), { ...last, lengthM: goal.leadM }, arrival];
}
