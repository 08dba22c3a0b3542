import { groupBy } from '../../core/collections/group-by.ts';
import { bulbRadiusM } from '../../roads/junctions/cul-de-sac.ts';
import { junctionReaches, type PlannedJunction } from '../../roads/junctions/junctions.ts';
import type { RoadPlan } from '../../roads/lay-out-roads.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { DEFAULT_BANK_DEPTH_M } from '../../roads/roadside/roadside.ts';
import { BANK_RUN_PER_FALL } from '../../roads/roadside/rows.ts';
import { armPose, type Reach, type Run } from '../../roads/run.ts';
import { NEAR_M as PIER_REACH_M } from '../../roads/structures/build-structures.ts';
import { type Contact, isWithinJunction } from '../../roads/surface/contacts.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { BulkOf } from '../../scenery/props/bulk.ts';
import type { World } from '../../world/document/schema/world.ts';
import { boxAbout, boxesAlong, type Extent, extentOf } from './extents.ts';
import { isSame } from './same.ts';

/** A run or a junction, as plain data: the unit that is kept or built again. */
export interface Piece extends Extent {
  key: string;
  /** Those of a run, or of all the runs of a junction. */
  roads: string[];
  /** Of a junction, the keys of its runs. */
  runs: string[];
  isOneWay: boolean;
  /** At one height, with no bank. */
  isLevel: boolean;
  /** With `heights`, all that its surfaces and lanes are made from. */
  plan: unknown;
  heights: number[];
}

/** Heights are solved as a whole, so an edit moves them all a little. A piece that moves less than this is kept. */
export const HEIGHT_TOLERANCE_M = 0.001;
const HEIGHT_STEP_M = 8;
/** Signs and portals look this far for other roads. */
const LEAST_REACH_M = 12;

export const runKey = (run: Run) => `road ${run.spans[0].road.id}`;
export const junctionKey = (junction: PlannedJunction) => `junction ${junction.id}`;

export const isSamePiece = (a: Piece, b: Piece | undefined) =>
  b !== undefined && isSame(a.plan, b.plan) && isSame(a.heights, b.heights, HEIGHT_TOLERANCE_M);

export function piecesOf(plan: RoadPlan, bulkOf: BulkOf): Map<string, Piece> {
  const meetings = groupBy(
    [
      ...plan.joined.flatMap((contact) => meetingsOf(contact, undefined)),
      ...plan.separations.flatMap(({ contact, upper }) => meetingsOf(contact, upper)),
    ],
    ({ run }) => run,
  );
  const runs = new Map(plan.runs.map((run) => [run, runPiece(plan.world, run, meetings.get(run) ?? [], bulkOf)]));
  const restrictions = groupBy(plan.world.restrictions ?? [], ({ at }) => at);
  const junctions = plan.junctions.map((junction): Piece => {
    const arms = [...junction.nodes.values()].flat();
    const own = arms.map(({ run }) => runs.get(run) as Piece);
    const bulbs = junction.kind === 'cul-de-sac' ? [boxAbout([armPose(arms[0], 0)], bulbRadiusM(arms[0]))] : [];
    // The corners of a junction lie between its arms, so it has one box round them all.
    const { box } = extentOf([...junctionReaches(junction).flatMap(boxesAlong), ...bulbs], 0);
    return {
      ...extentOf([box], Math.max(...own.map(({ reachM }) => reachM))),
      key: junctionKey(junction),
      roads: own.flatMap(({ roads }) => roads),
      runs: own.map(({ key }) => key),
      isOneWay: false,
      isLevel: own.every(({ isLevel }) => isLevel),
      plan: [
        arms.map(({ run, atEnd, setbackM, cornerM }, i) => [
          own[i].plan,
          atEnd,
          setbackM,
          cornerM,
          junction.inner.has(run),
        ]),
        [...junction.nodes.keys()].map(({ id }) => restrictions.get(id)),
      ],
      heights: own.flatMap(({ heights }) => heights),
    };
  });
  return new Map([...runs.values(), ...junctions].map((piece) => [piece.key, piece]));
}

/** Where a run touches or crosses another outside a junction. */
interface Meeting extends Reach {
  role: 'joined' | 'upper' | 'lower';
}

function meetingsOf({ pairs, reaches }: Contact, upper: Reach | undefined): Meeting[] {
  if (!upper && pairs.every(isWithinJunction)) return [];
  return reaches.map((reach) => ({ ...reach, role: upper ? (reach === upper ? 'upper' : 'lower') : 'joined' }));
}

function runPiece(world: World, run: Run, meetings: Meeting[], bulkOf: BulkOf): Piece {
  const { path, spans, verticalProfile, arms } = run;
  const roads = spans.map(({ road }) => road);
  const stationsM = subdivided([0, run.lengthM], HEIGHT_STEP_M);
  const halfWidthM = run.halfWidthAt(0);
  const heights = stationsM.flatMap((alongM) =>
    [-1, 1].map((side) => verticalProfile.heightAt(alongM, side * halfWidthM)),
  );
  const hasPiers = roads.some(({ stored }) => stored.structure) || meetings.some(({ role }) => role === 'upper');
  const reachM = Math.max(2 * spreadM(world, run, heights, bulkOf), hasPiers ? PIER_REACH_M : LEAST_REACH_M);
  return {
    ...extentOf(boxesAlong({ run, fromM: 0, toM: run.lengthM }), reachM),
    key: runKey(run),
    roads: roads.map(({ id }) => id),
    runs: [],
    isOneWay: roads.some(({ ends }) => ends[0].lanesIn === 0 || ends[0].lanesOut === 0),
    isLevel: verticalProfile.isLevel,
    plan: [
      path.start,
      path.pieces,
      spans.map(({ road, entry, fromM }) => [road.id, road.stored, road.isRing, entry?.stored, fromM]),
      [arms[1].node.stored, run.isClosed],
      // Transitions are laid out in the length that the junctions leave.
      spans.length > 1 && arms.map(({ setbackM }) => setbackM),
      meetings.map(({ role, fromM, toM }) => [role, fromM, toM]),
    ],
    heights,
  };
}

/** How far from the asphalt a run's sidewalks, banks and props may spread. */
function spreadM(world: World, { spans }: Run, heights: number[], bulkOf: BulkOf): number {
  const banks = world.terrain?.kind === 'banks' ? world.terrain : undefined;
  const topY = heights.reduce((a, b) => Math.max(a, b));
  const depthM = banks?.groundY === undefined ? (banks?.depthM ?? DEFAULT_BANK_DEPTH_M) : topY - banks.groundY;
  const widthsM = spans.flatMap(({ section, road }) => [
    ...[section.left, section.right].map(
      ({ roadside }) => roadsideWidthM(roadside) + Math.max(0, depthM) * BANK_RUN_PER_FALL,
    ),
    ...road.profile.props.map(({ model, offsetM = 0 }) => offsetM + bulkOf(model).topM),
  ]);
  return Math.max(...widthsM);
}
