/**
 * Takes a plan with some streets and the rules for one kind of street, and adds streets until the land is full.
 *
 * Starting places wait in a priority queue, nearest the centre first, as in Parish and Müller's method. Each new street
 * is traced along the direction of its neighbours until it meets one, and then adds starting places of its own.
 */

import FlatQueue from 'flatqueue';
import { distance, type Pose, shifted } from '../../core/geometry/vector.ts';
import { armHeadingRad, isCorner, type JunctionCandidate, meetingsNear, pointOf } from './junctions.ts';
import type { GrowthRules } from './rules.ts';
import { runsBeside, takesArm } from './rules.ts';
import { MARK_M, type PlannedStreet, type StreetLine, type StreetPlan } from './street-plan.ts';
import { trace } from './trace.ts';

const BUD_STEP_M = 12;
/** A street starts only where those beside it are this share of their spacing away. */
const FULL_SPACING = 0.92;
const SPACING_PROBES_M = [20, 44];
const USUAL_CROSS_CHANCE = 0.7;
/** New streets start in the order of their distance from the centre, give or take this much. */
const DISORDER_M = 30;

function hasSpace(plan: StreetPlan, rules: GrowthRules, start: Pose): boolean {
  return SPACING_PROBES_M.every((aheadM) => {
    const probe = shifted(start, aheadM, 0);
    return rules.isOpen(probe) && !runsBeside(plan, probe, FULL_SPACING * rules.spacingM(probe));
  });
}

/** Lays a line from a junction onward, over the streets that it crosses, and returns its streets. */
function layLine(plan: StreetPlan, rules: GrowthRules, origin: JunctionCandidate, headingRad: number): PlannedStreet[] {
  const line: StreetLine = { kind: rules.kind };
  const cornerAt = (meeting: JunctionCandidate) => (isCorner(meeting) ? meeting : plan.cut(meeting));
  const laid: PlannedStreet[] = [];
  for (let [from, aheadRad] = [origin, headingRad]; ; ) {
    const { x, z } = pointOf(from);
    const traced = trace(plan, rules, { x, z, headingRad: aheadRad }, from);
    if (!traced) return laid;
    const { path, end } = traced;
    const street = plan.add(path, line, cornerAt(from), end && cornerAt(end));
    laid.push(street);
    [from, aheadRad] = [street.to, path.end.headingRad];
    if (!end || !takesArm(street.to, aheadRad)) return laid;
    if (!rules.random.chance(rules.crossChance?.(street.to) ?? USUAL_CROSS_CHANCE)) return laid;
  }
}

function open(plan: StreetPlan, rules: GrowthRules, bud: Pose): PlannedStreet[] {
  const station = hasSpace(plan, rules, bud) ? plan.nearest(bud, MARK_M) : undefined;
  for (const meeting of station ? meetingsNear(station) : []) {
    const { x, z } = pointOf(meeting);
    const headingRad = armHeadingRad(meeting, bud.headingRad);
    if (headingRad === undefined || !hasSpace(plan, rules, { x, z, headingRad })) continue;
    const laid = layLine(plan, rules, meeting, headingRad);
    if (laid.length > 0) return laid;
  }
  return [];
}

/**
 * Fills the open land with streets that branch from those of the plan, and from each other. Each runs parallel or
 * square to its neighbours until it meets one, so the plan stays one network. Junctions are at least 38 m apart, with
 * at most four arms that are at least 60° apart. Call it for the widest spacing first, then `tidyStreets`.
 */
export function growStreets(plan: StreetPlan, rules: GrowthRules): void {
  const { random, centre } = rules;
  const buds = new FlatQueue<Pose>();
  const addBuds = (street: PlannedStreet) => {
    if (rules.sproutsFrom?.(street) === false) return;
    for (let atM = street.path.lengthM; atM >= 0; atM -= BUD_STEP_M) {
      const { x, z, headingRad } = street.path.at(atM);
      for (const side of [-1, 1]) {
        const turn = distance(centre, { x, z }) + random.range(0, DISORDER_M);
        buds.push({ x, z, headingRad: headingRad + (side * Math.PI) / 2 }, turn);
      }
    }
  };
  plan.streets.forEach(addBuds);
  for (let bud = buds.pop(); bud; bud = buds.pop()) open(plan, rules, bud).forEach(addBuds);
}
