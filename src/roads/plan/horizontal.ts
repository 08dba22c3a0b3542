// The first half of the plan. It takes nodes and roads, and gives each run as it is seen from above.
// 1. Each road gets an alignment of lines, arcs and spirals: its stored arcs, a fit to its traced line, or biarcs and Dubins paths.
// 2. Roads that run on into each other are strung into runs, which get their strips and their trackside.
// 3. Each end is set back to where its corners end. A run that this leaves too short joins its two nodes into one junction.
//    A junction that stores its paths keeps its own mouths, and one that is a piece has its ports.
// 4. Transitions between cross-sections are fitted into the length that is left.

import { flattened } from '../../core/collections/group-by.ts';
import { lineOf, Path } from '../../core/geometry/curves/path.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import { refuseOversized } from '../alignment/limits.ts';
import { alignRoads } from '../alignment/plan-roads.ts';
import { knotOf } from '../heights/surveyed.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { settleJunctions } from '../junctions/junctions.ts';
import { makeRuns } from '../make-runs.ts';
import { readNetwork } from '../network.ts';
import { holdToPorts, meetPorts } from '../pieces/meet-ports.ts';
import { linkPiece } from '../pieces/piece-links.ts';
import type { Run } from '../run.ts';
import { alongArm, armPose, hasBulb } from '../run.ts';
import { subdivided } from '../surface/stations.ts';
import { layStrips } from '../trackside/lay-strips.ts';
import type { HorizontalPlan, RunEnd } from './run-plan.ts';

/** Some of a world's roads, and all that their alignments depend on. */
export interface RoadWindow extends Pick<World, 'nodes' | 'roads' | 'restrictions'> {
  /** The roads to plan, where these are not all. The others only aim them. */
  wanted?: readonly string[];
}

const BOX_LENGTH_M = 64;
const BOX_STEP_M = 8;
/** Room for a bend between two steps, and for corners that reach past the roads' own widths. */
const BOX_SLACK_M = 4;

/** A run that ends at a node with roads that are not wanted gets no junction there. */
export function planHorizontal({ wanted, ...window }: RoadWindow, context: BuildContext): HorizontalPlan[] {
  const network = readNetwork({ ...context.settings, ...window });
  const alignments = alignRoads(network);
  refuseOversized(alignments);
  const { plans, ports } = meetPorts(network, alignments, context);
  const runs = makeRuns(network, plans, wanted && new Set(wanted));
  holdToPorts(runs, ports);
  layStrips(runs);
  settleJunctions(runs, (arms) => linkPiece(arms, context));
  return runs.map((run) => ({
    id: run.id,
    alignment: { ...run.path },
    spans: run.spans,
    ends: run.arms.map(({ run: _, atEnd: __, ...end }) => end) as [RunEnd, RunEnd],
    stretches: run.stretches,
    strips: run.strips,
    isClosed: run.isClosed,
    isInner: run.isInner,
    knotM: knotOf(run),
    forwardSide: run.forwardSide,
    boxes: boxesOf(run),
  }));
}

function boxesOf(run: Run): HorizontalPlan['boxes'] {
  const bordersM = subdivided([0, run.lengthM], BOX_LENGTH_M);
  const along = bordersM.slice(1).map((toM, i) => {
    const stationsM = subdivided([bordersM[i], toM], BOX_STEP_M);
    const halfWidthM = Math.max(...stationsM.map((alongM) => run.farEdgeAt(alongM)));
    const points = stationsM.map((alongM) => run.path.at(alongM));
    return { fromM: bordersM[i], toM, ...boxOf(points, halfWidthM + BOX_SLACK_M) };
  });
  const bulbs = run.arms.filter(hasBulb).map((arm) => ({
    fromM: alongArm(arm, 0),
    toM: alongArm(arm, 0),
    ...boxOf([armPose(arm, 0)], bulbRadiusM(arm) + BOX_SLACK_M),
  }));
  const links = run.arms.flatMap((arm) => {
    const points = flattened(arm.links ?? [], ({ path }) => lineOf(Path.from(path)));
    const atM = alongArm(arm, 0);
    return points.length > 0 ? { fromM: atM, toM: atM, ...boxOf(points, run.halfWidthAt(atM) + BOX_SLACK_M) } : [];
  });
  return [...along, ...bulbs, ...links];
}
