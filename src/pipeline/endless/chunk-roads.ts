// Builds a chain or a junction of an endless world with the functions that build any world's, and deals it out to its chunks.

import { distance, type Vec3 } from '../../core/geometry/vector.ts';
import type { BaseHeights } from '../../roads/heights/pins.ts';
import type { HeightSample } from '../../roads/heights/vertical-profile.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import { planHorizontal } from '../../roads/plan/horizontal.ts';
import { overlapM } from '../../roads/plan/ranges.ts';
import type { HorizontalPlan, RunPlan } from '../../roads/plan/run-plan.ts';
import { planVertical } from '../../roads/plan/vertical.ts';
import type { Arm } from '../../roads/run.ts';
import { armSample, planReachOf, runOf, seenFromEnd } from '../../roads/run.ts';
import { contactClaim } from '../../roads/surface/claims.ts';
import { findContacts } from '../../roads/surface/contacts.ts';
import type { PatchPlan } from '../../roads/surface/patches.ts';
import type { Footprint, Ground, RingPoint } from '../../world/built/footprint.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { runSteps } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import { WORLD_VERSION } from '../../world/document/schema/world.ts';
import type { Roads } from '../plan/changes.ts';
import { RunIndex } from '../plan/run-index.ts';
import type { FittingRequests } from '../roads/fitting-steps.ts';
import type { Patches } from '../roads/patch-steps.ts';
import { patchSteps } from '../roads/patch-steps.ts';
import type { BuiltUnit } from '../roads/road-steps.ts';
import { buildUnits } from '../roads/road-steps.ts';
import type { Share } from './chunk.ts';
import { emptyShare } from './chunk.ts';
import type { CutLanes } from './cut-lanes.ts';
import { cutLanes } from './cut-lanes.ts';
import { cutPart } from './cut-parts.ts';
import type { ChunkPlace } from './grid.ts';
import { chunkAt, chunkName } from './grid.ts';
import type { ChunkSource } from './source.ts';
import type { Chain } from './survey.ts';

/** What a chain or a junction adds to the chunks that it lies in. */
export interface DealtRoads extends Pick<CutLanes, 'lastLengths'>, Footprint {
  /** By the name of the chunk. */
  shares: Map<string, Share>;
  fittings: FittingRequests[];
}

export interface BuiltChain extends DealtRoads {
  runs: PatchedRun[];
  /** The corners at which its rings meet others. */
  seamCorners: RingPoint[];
}

/** What a junction needs of the chains that meet at it. */
export interface JunctionOrder extends Pick<BuiltChain, 'runs' | 'seamCorners'> {
  id: string;
}

/** Outlines are rounded to a grid, so a chain and its junction may place a corner of their roadsides this far apart. */
const WELD_M = 1e-3;
const NO_BASE: BaseHeights = { isPinned: true, startY: 0, endY: 0 };

/** Which kind of terrain is of no account, so long as the roads expect ground beside them. */
export const settingsOf = ({ driveOn }: ChunkSource, profiles: World['profiles']): BuildContext => ({
  settings: { version: WORLD_VERSION, driveOn, profiles, terrain: { kind: 'flat' } },
  files: new Map(),
});

function planned(
  window: Roads,
  context: BuildContext,
  ground: Ground,
  heldOf?: (run: HorizontalPlan) => HeightSample[],
) {
  const horizontals = planHorizontal(window, context);
  const toLift = horizontals.map((horizontal) => {
    return { horizontal, base: NO_BASE, held: heldOf?.(horizontal) };
  });
  return planVertical(toLift, ground).runs.map(
    ({ vertical }, i): RunPlan => ({ horizontal: horizontals[i], vertical }),
  );
}

function patchesOf(plans: readonly RunPlan[], context: BuildContext): Patches {
  return runSteps(patchSteps(plans, new RunIndex(plans.map(({ horizontal }) => horizontal))), context);
}

/** All chains at a junction must agree on its heights. So near it, each is held to those that the junction finds by itself. */
export function buildChain(chain: Chain, source: ChunkSource): BuiltChain {
  const context = settingsOf(source, chain.profiles);
  const given = chain.junctions.flatMap(({ id, window }) =>
    planned(window, context, source.ground).flatMap((plan) => runOf(plan).arms.filter(({ node }) => node.id === id)),
  );
  const heldOf = ({ ends, alignment }: HorizontalPlan) =>
    ends.flatMap((end, i) => {
      const arm = given.find(
        ({ road, atTo, node }) => node.id === end.node.id && road.id === end.road.id && atTo === end.atTo,
      );
      const outsM = arm ? [0, end.setbackM / 2, end.setbackM] : [];
      return outsM.map((outM) => seenFromEnd(armSample(arm as Arm, outM), i > 0, alignment.lengthM));
    });
  const near = patchesOf(planned(chain.window, context, source.ground, heldOf), context);
  const runs = near.runs.filter(({ plan }) => chain.roads.includes(plan.horizontal.id));
  const isOwn = ({ junctions, reaches }: PatchPlan) =>
    chain.roads.includes(reaches[0].run) && !junctions.some(({ id }) => chain.junctions.some((end) => end.id === id));
  const built = dealt(buildUnits(near, [...runs, ...near.patches.filter(isOwn)], context));
  const seamCorners = built.rings.flatMap(({ points }) =>
    points.filter((point, i) => point.edge === 'seam' || points.at(i - 1)?.edge === 'seam'),
  );
  return { ...built, runs, seamCorners };
}

/** A junction, from the finished plans of its runs, so that it meets their very corners. */
export function buildJunction({ id, runs, seamCorners }: JunctionOrder, context: BuildContext): DealtRoads {
  const contacts = findContacts(runs.map(({ plan }) => runOf(plan))).filter(({ isAtJunction }) => isAtJunction);
  const plans = runs.map(({ plan: { horizontal, vertical } }): RunPlan => {
    const ends = horizontal.ends.map((end) => (end.junction === id ? end : { ...end, junction: undefined }));
    const own = contacts.filter(({ reaches }) => reaches[0].run.id === horizontal.id).flatMap(contactClaim);
    return {
      horizontal: { ...horizontal, ends: ends as HorizontalPlan['ends'] },
      vertical: vertical && { ...vertical, contacts: own.map(({ reaches }) => reaches.map(planReachOf)) },
    };
  });
  const patches = patchesOf(plans, context).patches.filter(({ junctions }) => junctions.some((own) => own.id === id));
  const patched = plans.map((plan, i) => {
    const own = patches.flatMap(({ reaches }) => reaches).filter(({ run }) => run === plan.horizontal.id);
    const others = runs[i].patched.filter((range) => own.every((reach) => overlapM(reach, range) === 0));
    return { plan, patched: [...own, ...others].sort((a, b) => a.fromM - b.fromM) };
  });
  const built = dealt(buildUnits({ runs: patched, patches }, patches, context));
  // Ground would grow over the road through the least gap between two rings.
  const welded = (point: RingPoint): RingPoint => {
    const { x, y, z } = seamCorners.find((corner) => distance(corner, point) < WELD_M) ?? point;
    return { ...point, x, y, z };
  };
  return { ...built, rings: built.rings.map(({ points }) => ({ points: points.map(welded) })) };
}

function dealt(units: readonly BuiltUnit[]): DealtRoads {
  const shares = new Map<string, Share>();
  const shareOf = (place: ChunkPlace) => {
    const share = shares.get(chunkName(place)) ?? emptyShare();
    shares.set(chunkName(place), share);
    return share;
  };
  const shareAt = ([x, , z]: Vec3) => shareOf(chunkAt(x, z));
  const whole = units.flatMap((unit) => unit.lanes);
  const { lanes, lastLengths } = cutLanes(whole.filter(({ road }) => road !== undefined));
  for (const { place, lane } of lanes) shareOf(place).lanes.push(lane);
  for (const unit of units) {
    for (const { place, part } of unit.parts.flatMap(cutPart)) shareOf(place).parts.push(part);
    for (const post of unit.posts) shareAt(post.instance.at).props.push(post);
    for (const diagnostic of unit.diagnostics) shareAt(diagnostic.at).diagnostics.push(diagnostic);
    for (const junction of unit.junctions) {
      shareAt(junction.at).junctions.push(junction);
      shareAt(junction.at).lanes.push(...unit.lanes.filter(({ id }) => junction.lanes.includes(id)));
    }
  }
  const [rings, corridors] = [units.flatMap((unit) => unit.rings), units.flatMap((unit) => unit.corridors)];
  return { shares, lastLengths, rings, corridors, fittings: units.flatMap((unit) => unit.fittings) };
}
