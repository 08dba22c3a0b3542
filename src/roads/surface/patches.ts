// A patch is one surface that roads share: at a junction, where footprints overlap, or where a bend is too tight to sweep.
// Planning one takes its reaches and the runs near it, all seen from above, and gives its outline and its turns.
// 1. The outline is the union of the footprints, with each inside corner rounded. So traffic islands are simply holes.
// 2. Each junction's legal routes are given lanes, and their curves are fitted to the outline.
// 3. Where no curve fits, the outline grows round the path.
// An outline may bury a mouth or lap over another road. The patch then says so, and is planned again with longer reaches.

import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { packPaths, unpackPaths } from '../../core/geometry/curves/packed-paths.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { allCorners, boxOf, boxOfBoxes } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { stroke } from '../../core/geometry/polygons.ts';
import { containing } from '../../core/geometry/region-index.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { STUB_M } from '../junctions/given-junctions.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import { junctionsOf } from '../junctions/planned-junction.ts';
import { SWEPT_HALF_WIDTH_M, widthOfM } from '../junctions/turn-path.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { planTurns } from '../junctions/turns.ts';
import type { HorizontalPlan, PlanReach } from '../plan/run-plan.ts';
import type { Arm, Reach } from '../run.ts';
import { openReach, Run } from '../run.ts';
import type { Bulge } from './bulges.ts';
import { bulgesOf } from './bulges.ts';
import type { Mouth } from './outline.ts';
import { outlineOf } from './outline.ts';
import { RunQuads } from './quads.ts';
import { MAX_TURN_RAD, TOLERANCE_M } from './stations.ts';

export interface PatchOrder {
  reaches: PlanReach[];
  /** The ids of its junctions. */
  junctions: string[];
  /** Its own runs, and those that it might lap over. */
  runs: HorizontalPlan[];
  /** `always` where no later round will follow, and `never` in a draft. */
  turns: 'if-clean' | 'always' | 'never';
}

export type PlanMouth = Omit<Mouth<string>, 'corners'>;

/** What is wrong with an outline. */
export interface Overgrowth {
  buried: PlanMouth[];
  bulges: Bulge[];
}

/** An end of the run with this id. */
type PlanArm = [run: string, atEnd: boolean];

interface TurnPlan extends Omit<PlannedTurn, 'from' | 'through' | 'to' | 'path'> {
  /** `from`, the arms of `through`, and `to`. */
  arms: PlanArm[];
}

/** A planned patch, as plain data. */
export interface PatchPlan {
  /** The least id of its junctions, or else the id of its first road. */
  id: string;
  reaches: PlanReach[];
  /** `paths` are those of the turns. */
  junctions: { id: string; turns: TurnPlan[]; paths: Float64Array }[];
  region: Region;
  box: Box;
  /** Each starts at a corner of a loop of the region, and ends at the next. */
  mouths: (PlanMouth & { loop: number; corner: number })[];
  /** Before the outline grew round its turns, and after. */
  overgrowth: Overgrowth[];
  /** Their places have no height yet. */
  diagnostics: Diagnostic[];
}

/** A planned patch, opened for questions. */
export interface Patch {
  id: string;
  reaches: Reach[];
  junctions: PlannedJunction[];
  turns: Map<PlannedJunction, PlannedTurn[]>;
  region: Region;
  mouths: Mouth[];
}

/** Grown surface stops this far short of the mouths. */
const SWEEP_INSET_M = 0.5;

export function planPatches(orders: readonly PatchOrder[]): PatchPlan[] {
  const runs = new Map(orders.flatMap((order) => order.runs).map((horizontal) => [horizontal.id, horizontal]));
  const runNamed = memoized((id: string) => new Run({ horizontal: runs.get(id) as HorizontalPlan }));
  const quadsNamed = memoized((id: string) => new RunQuads(runNamed(id)));
  return orders.map((order) => planPatch(order, runNamed, quadsNamed));
}

function planPatch(order: PatchOrder, runNamed: (id: string) => Run, quadsNamed: (id: string) => RunQuads): PatchPlan {
  const reaches = order.reaches.map((reach) => openReach(reach, runNamed));
  const junctions = junctionsIn(reaches, order.junctions);
  const nodes = junctions.flatMap((junction) => [...junction.nodes.values()]);
  const plain = ({ run, alongM, isForward }: Mouth): PlanMouth => ({ run: run.id, alongM, isForward });
  const overgrowth: Overgrowth[] = [];
  // A piece brings its own surface. Only where another road runs into it is one made as well.
  const isPiece =
    nodes.length === 1 &&
    nodes[0].every(({ port }) => port) &&
    reaches.every(({ fromM, toM }) => toM - fromM < 2 * STUB_M);
  const outlineWith = (extras: Region) => {
    const outline = outlineOf(reaches, nodes, extras);
    const buried = outline.buried.filter(({ run, alongM }) => alongM > 0 && alongM < run.lengthM);
    overgrowth.push({
      buried: buried.map(plain),
      bulges:
        order.turns === 'never'
          ? []
          : bulgesOf(
              reaches,
              outline.region,
              order.runs.map(({ id }) => quadsNamed(id)),
            ),
    });
    return outline;
  };
  const first = isPiece ? { region: [], mouths: [] } : outlineWith([]);
  const hasTurns = order.turns === 'always' || (order.turns === 'if-clean' && !overgrowth[0]?.buried.length);
  const diagnostics: Diagnostic[] = [];
  const isOnSurface = hasTurns && junctions.length > 0 && (isPiece ? () => true : containing(first.region));
  const turns = junctions.map((junction) => (isOnSurface ? planTurns(junction, isOnSurface, diagnostics) : []));
  const extras = turns.flat().flatMap((turn) => (turn.leavesSurface ? sweptArea(turn) : []));
  const { region, mouths } = extras.length > 0 ? outlineWith(extras) : first;
  return {
    id: order.junctions[0] ?? reaches[0].run.spanAt(reaches[0].fromM).road.id,
    reaches: order.reaches,
    junctions: junctions.map(({ id }, i) => ({
      id,
      turns: turns[i].map(turnPlanOf),
      paths: packPaths(turns[i].map(({ path }) => path)),
    })),
    region,
    box: boxOfBoxes([
      boxOf(allCorners(region).concat(reaches[0].run.path.at(reaches[0].fromM))),
      ...nodes.flatMap(([{ node, port }]) => (port ? boxOf([node], port.pieceReachM) : [])),
    ]),
    mouths: mouths.map((mouth) => {
      const loop = region.findIndex((points) => points.includes(mouth.corners[0]));
      return { loop, corner: region[loop].indexOf(mouth.corners[0]), ...plain(mouth) };
    }),
    overgrowth,
    diagnostics,
  };
}

const junctionsIn = (reaches: readonly Reach[], ids: readonly string[]) =>
  junctionsOf([...new Set(reaches.map(({ run }) => run))], new Set(ids));

const planArmOf = weaklyMemoized(({ run, atEnd }: Arm): PlanArm => [run.id, atEnd]);

const turnPlanOf = ({ from, through, to, path: _, ...turn }: PlannedTurn): TurnPlan => ({
  arms: [from, ...through, to].map(planArmOf),
  ...turn,
});

function sweptArea(turn: PlannedTurn): Region {
  const { path } = turn;
  const stationsM = path.stations(SWEEP_INSET_M, path.lengthM - SWEEP_INSET_M, TOLERANCE_M, 0, MAX_TURN_RAD);
  const halfWidthM = Math.min(widthOfM(turn) / 2, SWEPT_HALF_WIDTH_M + 0.35);
  return stroke([stationsM.map((alongM) => path.at(alongM))], halfWidthM, 'flat');
}

export const mouthsOf = weaklyMemoized(({ mouths, region }: PatchPlan) =>
  mouths.map(
    ({ loop, corner, ...mouth }): Mouth<string> => ({
      corners: [region[loop][corner], region[loop][(corner + 1) % region[loop].length]],
      ...mouth,
    }),
  ),
);

export function openPatch(plan: PatchPlan, runNamed: (id: string) => Run): Patch {
  const reaches = plan.reaches.map((reach) => openReach(reach, runNamed));
  const junctions = junctionsIn(
    reaches,
    plan.junctions.map(({ id }) => id),
  );
  const openTurn = ({ arms, ...turn }: TurnPlan, path: Path): PlannedTurn => {
    const [from, ...through] = arms.map(([run, atEnd]) => runNamed(run).arms[Number(atEnd)]);
    return { from, to: through.pop() as Arm, through, path, ...turn };
  };
  const openTurns = ({ turns, paths }: PatchPlan['junctions'][number]) =>
    unpackPaths(paths).map((path, i) => openTurn(turns[i], path));
  return {
    id: plan.id,
    reaches,
    junctions,
    turns: new Map(junctions.map((junction, i) => [junction, openTurns(plan.junctions[i])])),
    region: plan.region,
    mouths: mouthsOf(plan).map(({ run, alongM, isForward, corners }) => ({
      run: runNamed(run),
      alongM,
      isForward,
      corners,
    })),
  };
}
