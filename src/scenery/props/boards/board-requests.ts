// The signs that a run asks for. They are read from the same arms and spans as its lanes, so the two agree.

import { boxOf } from '../../../core/geometry/loops.ts';
import { DEG, type Pose, rightOf, shifted, type Vec3, wrapAngle } from '../../../core/geometry/vector.ts';
import type { PlannedJunction } from '../../../roads/junctions/planned-junction.ts';
import { speedAlong } from '../../../roads/lanes/lane-rules.ts';
import { styleNameOf } from '../../../roads/paint/style.ts';
import type { Halt } from '../../../roads/roadside/halts.ts';
import { type Arm, alongArm, armEdgeM, armPose, farArm, lanesInto, type Run } from '../../../roads/run.ts';
import type { Settings } from '../../../world/built/jobs.ts';
import { FAST_MPS } from '../../../world/document/presets.ts';
import { signText } from '../../materials/signs.ts';
import type { Bulk } from '../bulk.ts';
import type { Footing, Stand } from '../footing.ts';
import type { PropRequest } from '../place-props.ts';
import { type Board, EXIT_WIDTH_M } from './draw-boards.ts';

export interface Signing {
  settings: Settings;
  footing: Footing;
  halts: ReadonlyMap<Arm, Halt>;
  junctionOf: ReadonlyMap<Arm, PlannedJunction>;
}

const UNITS_PER_MPS = { 'km/h': 3.6, mph: 3600 / 1609.344 };
/** How far out of the junction each kind stands: the first of these that has room. */
const OUT_M = { gate: [1.8, 4, 7], name: [1.6, 3.4], speed: [12, 17, 22], exit: [90, 60, 35, 15], mast: [1.6, 3.5, 6] };
/** A shorter run gets no speed sign. */
const SHORTEST_M = 30;
const OFFSET_M = 0.85;
const OPPOSITE_RAD = 30 * DEG;
const MAST_REACH_M = { least: 1.5, most: 19 };

const bulkOfBoard = (halfWidthM: number, footM = 0.06, topM = halfWidthM): Bulk => {
  const plan = boxOf([{ x: 0, z: 0 }], halfWidthM);
  return { footM, lowM: halfWidthM, topM, isPlant: false, plan, footPlan: plan };
};
const BULKS = {
  small: bulkOfBoard(0.4),
  name: bulkOfBoard(0.65),
  exit: bulkOfBoard(EXIT_WIDTH_M / 2, 1.1),
  mast: bulkOfBoard(0.2, 0.15, 6),
};

/** The limit as a sign gives it: to the nearest five. */
export function signedLimit(speedMps: number, settings: Settings): number {
  const unit = settings.streets?.speedUnit ?? (styleNameOf(settings) === 'us' ? 'mph' : 'km/h');
  return Math.max(5, 5 * Math.round((speedMps * UNITS_PER_MPS[unit]) / 5));
}

/** Service roads, roundabouts and circuits have no signs of these kinds. */
const isStreet = ({ road }: Pick<Arm, 'road'>) =>
  !road.stored.access && !road.isRing && !road.profile.kerbs && road.profile.trackside === 'none';

const speedOf = (arm: Arm, isLeaving: boolean) =>
  speedAlong(arm.run.spanAt(alongArm(arm, arm.setbackM + 0.5)), arm.atEnd !== isLeaving);

/** Places on the kerb of the traffic that leaves the junction or that arrives, facing that traffic. */
function standsOn(
  { footing }: Signing,
  arm: Arm,
  isLeaving: boolean,
  outsM: readonly number[],
  bulk: Bulk,
  offsetM = OFFSET_M,
): Stand[] {
  const { run } = arm;
  const side = (arm.atEnd !== isLeaving) === run.forwardSide > 0 ? 1 : -1;
  const stands: Stand[] = [];
  for (const outM of outsM.map((own) => arm.setbackM + own)) {
    if (stands.length === 2 || outM >= run.lengthM - farArm(arm).setbackM) continue;
    const foot = footing.beside(run, alongArm(arm, outM), side, offsetM, bulk);
    if (foot) stands.push({ ...foot, headingRad: armPose(arm, outM).headingRad + (isLeaving ? Math.PI : 0) });
  }
  return stands;
}

const requestOf = (board: Board, stands: Stand[]): PropRequest => ({
  model: board.kind,
  scale: 1,
  isSign: true,
  stands,
  board,
});

/** A mast stands beyond the junction where a road goes straight on, and else at the stop line. */
function mastRequests(signing: Signing, own: Arm, { arms }: PlannedJunction): PropRequest[] {
  const mouthOf = (arm: Arm) => armPose(arm, arm.setbackM);
  const endsOf = (arm: Arm) =>
    lanesInto(arm).map(({ rightM }): Vec3 => {
      const { x, z } = shifted(mouthOf(arm), 0, -rightM);
      return [x, 0, z];
    });
  const oppositeOf = (arm: Arm) =>
    arms.find(
      (other) =>
        other.lanesOut > 0 &&
        Math.abs(wrapAngle(mouthOf(other).headingRad - mouthOf(arm).headingRad + Math.PI)) < OPPOSITE_RAD,
    );
  return arms.flatMap((arm) => {
    if (signing.halts.get(arm) !== 'signals') return [];
    const [lanes, { headingRad }] = [endsOf(arm), mouthOf(arm)];
    const reaches = (pose: Pose) => {
      const offsetsM = lanes.map(([x, , z]) => rightOf(pose, { x, z }));
      const sizesM = offsetsM.map((rightM) => rightM * Math.sign(offsetsM[0]));
      return Math.min(...sizesM) > MAST_REACH_M.least && Math.max(...sizesM) < MAST_REACH_M.most;
    };
    const kerbOf = (far: Arm) => {
      const side = far.run.forwardSide;
      return { ...shifted(mouthOf(far), 0, side * (armEdgeM(far, far.setbackM, side) + OFFSET_M)), headingRad };
    };
    const opposite = [oppositeOf(arm)].find((far) => far && reaches(kerbOf(far)));
    if ((opposite ?? arm) !== own) return [];
    const stands = standsOn(signing, own, opposite !== undefined, OUT_M.mast, BULKS.mast).map((stand) => ({
      ...stand,
      headingRad,
    }));
    return requestOf(
      { kind: 'mast', lanes, road: arm.road.id, style: styleNameOf(signing.settings) },
      stands.filter(reaches),
    );
  });
}

function exitRequests(signing: Signing, arm: Arm, { arms }: PlannedJunction): PropRequest[] {
  if (arm.lanesIn === 0 || arm.road.speedMps < FAST_MPS) return [];
  const ramps = arms.filter((other) => other.lanesIn === 0 && other.road.priority < arm.road.priority);
  return ramps.slice(0, 1).map((ramp) => {
    const { destination, name } = ramp.road.stored;
    const lines = (destination ?? name ?? '').split(';').flatMap((line) => signText(line) ?? []);
    const onward = arms.find((other) => other !== ramp && other.lanesOut > 0 && other !== arm) ?? arm;
    const side = Math.sign(rightOf(armPose(onward, onward.setbackM), armPose(ramp, ramp.setbackM))) || 1;
    const about = { road: arm.road.id, style: styleNameOf(signing.settings) };
    const board: Board = { kind: 'exit', lines: lines.length > 0 ? lines.slice(0, 3) : ['EXIT'], side, ...about };
    return requestOf(board, standsOn(signing, arm, false, OUT_M.exit, BULKS.exit));
  });
}

function armRequests(signing: Signing, arm: Arm, junction: PlannedJunction): PropRequest[] {
  const { settings } = signing;
  const about = { road: arm.road.id, style: styleNameOf(settings) };
  const others = junction.arms.filter((other) => other !== arm);
  const requests = exitRequests(signing, arm, junction);
  // A signal head at the curb would hide a sign right behind it.
  const offsetM = signing.halts.get(arm) === 'signals' && arm.lanesOut === 0 ? 2 * OFFSET_M : OFFSET_M;
  const add = (board: Board, outsM: readonly number[], bulk = BULKS.small) =>
    requests.push(requestOf(board, standsOn(signing, arm, true, outsM, bulk, offsetM)));
  // Where one-way roads only fork or merge, nobody could turn the wrong way.
  const isCrossing = others.some(({ lanesIn, lanesOut }) => lanesIn > 0 && lanesOut > 0) || others.length > 2;
  if (isCrossing && arm.lanesOut === 0) add({ kind: 'no-entry', ...about }, OUT_M.gate);
  if (isCrossing && arm.lanesIn === 0 && arm.road.speedMps < FAST_MPS) add({ kind: 'one-way', ...about }, OUT_M.gate);

  const limit = signedLimit(speedOf(arm, true), settings);
  const changes = others.some(
    (other) => other.lanesIn > 0 && isStreet(other) && signedLimit(speedOf(other, false), settings) !== limit,
  );
  if (changes && arm.lanesOut > 0 && arm.run.lengthM > SHORTEST_M) {
    const outsM = OUT_M.speed.filter(
      (outM) => arm.run.spanAt(alongArm(arm, arm.setbackM + outM)).road.id === arm.road.id,
    );
    add({ kind: 'speed', limit, ...about }, outsM);
  }

  const { name } = arm.road.stored;
  const text = name && signText(name);
  const isFirst = junction.arms.find((other) => other.road.stored.name === name && isStreet(other)) === arm;
  const meetsAnother = others.some((other) => isStreet(other) && other.road.stored.name !== name);
  if (text && isFirst && meetsAnother && arm.road.speedMps < FAST_MPS)
    add({ kind: 'name', text, ...about }, OUT_M.name, BULKS.name);
  return requests;
}

/** A sign just past each place along a run where the limit changes, for each direction. */
function changesOfLimit(signing: Signing, run: Run): PropRequest[] {
  return run.spans.slice(1).flatMap((later, i) =>
    run.arms.flatMap((arm) => {
      const [before, span] = arm.atEnd ? [later, run.spans[i]] : [run.spans[i], later];
      const [old, limit] = [before, span].map((own) => signedLimit(speedAlong(own, !arm.atEnd), signing.settings));
      if (old === limit || arm.lanesOut === 0 || !isStreet(span)) return [];
      const startM = (arm.atEnd ? run.lengthM - later.fromM : later.fromM) - arm.setbackM;
      const outsM = [1, 5, 9]
        .filter((moreM) => moreM < span.toM - span.fromM && startM + moreM > 0)
        .map((moreM) => startM + moreM);
      const board: Board = { kind: 'speed', limit, road: span.road.id, style: styleNameOf(signing.settings) };
      return requestOf(board, standsOn(signing, arm, true, outsM, BULKS.small));
    }),
  );
}

export function boardRequestsOf(run: Run, signing: Signing): PropRequest[] {
  if (run.isInner) return [];
  const { streets } = signing.settings;
  const hasMasts = (streets?.signals ?? (styleNameOf(signing.settings) === 'us' ? 'masts' : 'poles')) === 'masts';
  const hasSigns = streets?.signs !== false;
  const atEnds = run.arms.flatMap((arm) => {
    const junction = signing.junctionOf.get(arm);
    if (junction?.kind !== 'junction') return [];
    const masts = hasMasts ? mastRequests(signing, arm, junction) : [];
    return [...masts, ...(hasSigns && isStreet(arm) ? armRequests(signing, arm, junction) : [])];
  });
  return [...atEnds, ...(hasSigns ? changesOfLimit(signing, run) : [])];
}
