import { groupBy } from '../../core/collections/group-by.ts';
import { bulbRadiusM } from '../../roads/junctions/cul-de-sac.ts';
import { type Hub, hubReaches } from '../../roads/junctions/hubs.ts';
import type { RoadPlan } from '../../roads/lay-out-roads.ts';
import { dressWidthM } from '../../roads/profile/dress.ts';
import { DEFAULT_BANK_DEPTH_M } from '../../roads/roadside/roadside.ts';
import { BANK_RUN_PER_FALL } from '../../roads/roadside/rows.ts';
import { armPose, type Reach, type Run } from '../../roads/run.ts';
import { NEAR_M as PIER_REACH_M } from '../../roads/structures/build-structures.ts';
import { type Contact, isWithinHub } from '../../roads/surface/contacts.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { BulkOf } from '../../scenery/props/bulk.ts';
import type { World } from '../../world/document/schema/world.ts';
import { boxAbout, boxesAlong, type Extent, extentOf } from './extents.ts';
import { isSame } from './same.ts';

/** A run or a hub, as plain data: the unit that is kept or built again. */
export interface Piece extends Extent {
  key: string;
  /** Those of a run, or of all the runs of a hub. */
  roads: string[];
  /** Of a hub, the keys of its runs. */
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

export const runKey = (run: Run) => `road ${run.spans[0].link.id}`;
export const hubKey = (hub: Hub) => `junction ${hub.id}`;

export const isSamePiece = (a: Piece, b: Piece | undefined) =>
  b !== undefined && isSame(a.plan, b.plan) && isSame(a.heights, b.heights, HEIGHT_TOLERANCE_M);

export function piecesOf(plan: RoadPlan, bulkOf: BulkOf): Map<string, Piece> {
  const meetings = groupBy(
    [
      ...plan.joined.flatMap((contact) => meetingsOf(contact, undefined)),
      ...plan.stacks.flatMap(({ contact, upper }) => meetingsOf(contact, upper)),
    ],
    ({ run }) => run,
  );
  const runs = new Map(plan.runs.map((run) => [run, runPiece(plan.world, run, meetings.get(run) ?? [], bulkOf)]));
  const restrictions = groupBy(plan.world.restrictions ?? [], ({ at }) => at);
  const hubs = plan.hubs.map((hub): Piece => {
    const arms = [...hub.nodes.values()].flat();
    const own = arms.map(({ run }) => runs.get(run) as Piece);
    const bulbs = hub.kind === 'cul-de-sac' ? [boxAbout([armPose(arms[0], 0)], bulbRadiusM(arms[0]))] : [];
    // The corners of a junction lie between its arms, so it has one box round them all.
    const { box } = extentOf([...hubReaches(hub).flatMap(boxesAlong), ...bulbs], 0);
    return {
      ...extentOf([box], Math.max(...own.map(({ reachM }) => reachM))),
      key: hubKey(hub),
      roads: own.flatMap(({ roads }) => roads),
      runs: own.map(({ key }) => key),
      isOneWay: false,
      isLevel: own.every(({ isLevel }) => isLevel),
      plan: [
        arms.map(({ run, atEnd, setbackM, cornerM }, i) => [own[i].plan, atEnd, setbackM, cornerM, hub.inner.has(run)]),
        [...hub.nodes.keys()].map(({ id }) => restrictions.get(id)),
      ],
      heights: own.flatMap(({ heights }) => heights),
    };
  });
  return new Map([...runs.values(), ...hubs].map((piece) => [piece.key, piece]));
}

/** Where a run touches or crosses another outside a hub. */
interface Meeting extends Reach {
  role: 'joined' | 'upper' | 'lower';
}

function meetingsOf({ pairs, reaches }: Contact, upper: Reach | undefined): Meeting[] {
  if (!upper && pairs.every(isWithinHub)) return [];
  return reaches.map((reach) => ({ ...reach, role: upper ? (reach === upper ? 'upper' : 'lower') : 'joined' }));
}

function runPiece(world: World, run: Run, meetings: Meeting[], bulkOf: BulkOf): Piece {
  const { path, spans, relief, arms } = run;
  const links = spans.map(({ link }) => link);
  const stationsM = subdivided([0, run.lengthM], HEIGHT_STEP_M);
  const halfWidthM = run.halfWidthAt(0);
  const heights = stationsM.flatMap((alongM) => [-1, 1].map((side) => relief.heightAt(alongM, side * halfWidthM)));
  const hasPiers = links.some(({ road }) => road.structure) || meetings.some(({ role }) => role === 'upper');
  const reachM = Math.max(2 * roadsideWidthM(world, run, heights, bulkOf), hasPiers ? PIER_REACH_M : LEAST_REACH_M);
  return {
    ...extentOf(boxesAlong({ run, fromM: 0, toM: run.lengthM }), reachM),
    key: runKey(run),
    roads: links.map(({ id }) => id),
    runs: [],
    isOneWay: links.some(({ ends }) => ends[0].lanesIn === 0 || ends[0].lanesOut === 0),
    isLevel: relief.isLevel,
    plan: [
      path.start,
      path.pieces,
      spans.map(({ link, entry, fromM }) => [link.id, link.road, link.isRing, entry?.node, fromM]),
      [arms[1].site.node, run.isClosed],
      // Transitions are laid out in the length that the junctions leave.
      spans.length > 1 && arms.map(({ setbackM }) => setbackM),
      meetings.map(({ role, fromM, toM }) => [role, fromM, toM]),
    ],
    heights,
  };
}

/** How far from the asphalt a run's sidewalks, banks and props may spread. */
function roadsideWidthM(world: World, { spans }: Run, heights: number[], bulkOf: BulkOf): number {
  const banks = world.terrain?.kind === 'banks' ? world.terrain : undefined;
  const topY = heights.reduce((a, b) => Math.max(a, b));
  const depthM = banks?.groundY === undefined ? (banks?.depthM ?? DEFAULT_BANK_DEPTH_M) : topY - banks.groundY;
  const widthsM = spans.flatMap(({ section, link }) => [
    ...[section.left, section.right].map(({ dress }) => dressWidthM(dress) + Math.max(0, depthM) * BANK_RUN_PER_FALL),
    ...link.profile.props.map(({ model, offsetM = 0 }) => offsetM + bulkOf(model).topM),
  ]);
  return Math.max(...widthsM);
}
