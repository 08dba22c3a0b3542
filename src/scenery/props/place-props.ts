// Props beside the roads are placed in two steps, since the ground is made from the roads. A run first lists its requests,
// each with the places where the roads leave room. Once there is ground, each request takes the first of them that is firm.

import { groupBy } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { clamp, distance, TURN } from '../../core/geometry/vector.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { Span } from '../../roads/plan/run-plan.ts';
import type { Halt } from '../../roads/roadside/halts.ts';
import { parkedHeadingRad } from '../../roads/roadside/parking.ts';
import { type Arm, alongArm, armPose, farArm, lanesInto, type Reach, type Run } from '../../roads/run.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { PropBatch, PropInstance } from '../../world/built/mesh.ts';
import type { PropRule } from '../../world/document/schema/props.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Board } from './boards/draw-boards.ts';
import { type BulkOf, LARGEST_PLANT } from './bulk.ts';
import type { Footing, Stand } from './footing.ts';
import { propBatch } from './models/index.ts';
import { modelsOf, variedCopy } from './variety.ts';

const DEFAULT_OFFSET_M = 1;
const SIGN_OFFSET_M = 0.9;
/** How far before the end of the lanes a sign stands: the first of these that has room. */
const SIGN_BEFORE_M = [0.3, 2.5, 5, 9, 14];
/** Other props keep this far from a junction, so that they hide no sign. */
const SIGHT_M = { plant: 9, other: 3 };
/** From the tip of a median to the first place for a prop. */
const NOSE_M = 2;

const SIGNS: Record<Halt, string> = {
  signals: 'signal',
  stop: 'stop-sign',
  'give-way': 'give-way-sign',
  merge: 'give-way-sign',
};

/** A list of stands ends after this many: the best, and one in case another prop or the ground is in its way. */
const STANDS_A_LIST = 2;
/** Ground that differs from the roadside by more than this, and its distance, lies beyond a wall. */
const STEP_M = 0.5;
/** No two props stand nearer than this. */
export const APART_M = 1.2;

export interface Placing {
  bulkOf: BulkOf;
  footing: Footing;
  medians: readonly Reach[];
}

export interface PlacedProp {
  model: string;
  instance: PropInstance;
}

/** A prop that a road asks for. It takes the first of its stands that is firm and free. */
export interface PropRequest {
  model: string;
  scale: number;
  isSign: boolean;
  stands: Stand[];
  /** What is drawn in place of a model. */
  board?: Board;
  /** The stands of a second copy, which is placed only if `isTwinned` or if the first finds none. */
  spare?: { stands: Stand[]; isTwinned: boolean };
}

/** The signs and signal heads at a run's ends, and what each profile's rules ask for along it. */
export function propRequestsOf(run: Run, halts: ReadonlyMap<Arm, Halt>, placing: Placing): PropRequest[] {
  if (run.isInner) return [];
  const signs = run.arms.flatMap((arm) => (halts.has(arm) ? signRequest(placing, arm, halts.get(arm) as Halt) : []));
  const byRule = run.spans.flatMap((span) =>
    span.road.profile.props.flatMap((rule) => requestsByRule(placing, run, span, rule)),
  );
  return [...signs, ...byRule];
}

const rankOf = ({ isSign, board }: PropRequest) => (board ? 2 : isSign ? 0 : 1);

/** For each request, what it places. Stop signs and signals choose first, and boards last. */
export function standProps(
  requests: readonly PropRequest[],
  heightAt: (x: number, z: number) => number | undefined,
): PlacedProp[][] {
  const stands = new BoxIndex(
    requests.flatMap(({ stands, spare }) => [...stands, ...(spare?.stands ?? [])]),
    (stand) => boxOf([stand]),
  );
  const taken = new Set<Stand>();
  const isCrowded = (stand: Stand) =>
    stands.near(stand.x, stand.z, APART_M).some((other) => taken.has(other) && distance(other, stand) < APART_M);
  const place = ({ model, scale }: PropRequest, choices: readonly Stand[]): PlacedProp[] => {
    for (const stand of choices) {
      const { x, z, headingRad, beyondM } = stand;
      const y = beyondM === undefined ? stand.y : heightAt(x, z);
      if (y === undefined || Math.abs(y - stand.y) >= STEP_M + (beyondM ?? 0) || isCrowded(stand)) continue;
      taken.add(stand);
      return [{ model, instance: { at: [x, y, z], headingRad, scale } }];
    }
    return [];
  };
  const placed = new Map<PropRequest, PlacedProp[]>();
  for (const request of requests.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const { stands, spare } = request;
    const first = place(request, stands);
    placed.set(
      request,
      spare && (spare.isTwinned || first.length === 0) ? [...first, ...place(request, spare.stands)] : first,
    );
  }
  return requests.map((request) => placed.get(request) as PlacedProp[]);
}

/** One batch for each model. */
export function batchProps(placed: readonly PlacedProp[], world: World, files: WorldFiles): PropBatch[] {
  return [...groupBy(placed, (prop) => prop.model)].map(([model, own]) => {
    const instances = own.map((prop) => prop.instance);
    return propBatch(model, instances, world, files);
  });
}

/** On the driver's kerb side. The far side gets one too at signals, on wide roads, or if the kerb side has no room. */
function signRequest({ bulkOf, footing, medians }: Placing, arm: Arm, halt: Halt): PropRequest[] {
  const { run } = arm;
  const [model, bulk] = [SIGNS[halt], bulkOf(SIGNS[halt])];
  const standsBy = (find: (alongM: number) => Omit<Stand, 'headingRad'> | undefined) => {
    const stands: Stand[] = [];
    for (const outM of SIGN_BEFORE_M.map((beforeM) => arm.setbackM + beforeM)) {
      if (stands.length === STANDS_A_LIST || outM >= run.lengthM - farArm(arm).setbackM) break;
      const foot = find(alongArm(arm, outM));
      if (foot) stands.push({ headingRad: armPose(arm, outM).headingRad, ...foot });
    }
    return stands;
  };
  const beside = (side: -1 | 1) => standsBy((alongM) => footing.beside(run, alongM, side, SIGN_OFFSET_M, bulk));
  const kerbSide = arm.atEnd === run.forwardSide > 0 ? 1 : -1;
  const stands = beside(kerbSide);
  const isTwinned = halt === 'signals' || lanesInto(arm).length > 1;
  const request = { model, scale: 1, isSign: true, stands };
  const isSure = stands.length === STANDS_A_LIST && stands.every(({ beyondM }) => beyondM === undefined);
  if (isSure && !isTwinned) return [request];
  const inMedian = standsBy((alongM) => (isOn(medians, alongM) ? footing.inMedian(run, alongM, bulk) : undefined));
  const across = isSure && arm.lanesOut > 0 ? [] : beside(kerbSide > 0 ? -1 : 1);
  // Beside oncoming traffic a sign is only a last resort, never a twin.
  if (isTwinned && arm.lanesOut > 0) {
    return [
      {
        spare: { stands: inMedian, isTwinned },
        ...request,
        stands: [...stands, ...(inMedian.length > 0 ? [] : across)],
      },
    ];
  }
  return [{ spare: { stands: [...inMedian, ...across], isTwinned }, ...request }];
}

const isOn = (medians: readonly Reach[], alongM: number) =>
  medians.some(({ fromM, toM }) => alongM > fromM + NOSE_M && alongM < toM - NOSE_M);

/** Places count along the whole run, so that the spacing holds from one road to the next. */
function requestsByRule({ bulkOf, footing, medians }: Placing, run: Run, span: Span, rule: PropRule): PropRequest[] {
  const { everyM, on = 'both', offsetM = DEFAULT_OFFSET_M } = rule;
  const isPlant = modelsOf(rule).some((model) => bulkOf(model).isPlant);
  const [startM, endM] = run.arms.map(({ setbackM }) =>
    setbackM > 0 ? setbackM + SIGHT_M[isPlant || on === 'parking' ? 'plant' : 'other'] : 0,
  );
  const [fromM, toM] = [Math.max(span.fromM, startM), Math.min(span.toM, run.lengthM - endM)];
  const requests: PropRequest[] = [];
  for (let i = Math.ceil(fromM / everyM - 0.5); (i + 0.5) * everyM < toM; i++) {
    for (const side of sidesOf(on, i, span)) {
      const { model, aheadM, turnRad } = variedCopy(rule, hashOf(span.road.id, side, i, 'copy'));
      const [alongM, bulk] = [clamp((i + 0.5) * everyM + aheadM, fromM, toM), bulkOf(model)];
      if (on === 'median' && !isOn(medians, alongM)) continue;
      const at =
        on === 'median'
          ? footing.inMedian(run, alongM, bulk)
          : on === 'parking'
            ? footing.inParking(run, alongM, side, bulk)
            : footing.beside(run, alongM, side, offsetM, bulk);
      if (!at) continue;
      const random = bulk.isPlant ? new Random(hashOf(span.road.id, i, side)) : undefined;
      // A parked thing faces the way of the traffic beside it, and any other faces the road.
      const facingRad =
        on === 'parking' ? parkedHeadingRad(run, alongM, side) : run.path.at(alongM).headingRad - (side * Math.PI) / 2;
      const headingRad = random?.range(0, TURN) ?? facingRad + turnRad;
      const scale = random?.range(1, LARGEST_PLANT) ?? 1;
      requests.push({ model, scale, isSign: false, stands: [{ headingRad, ...at }] });
    }
  }
  return requests;
}

/** Seen along the run. In a median, it is the side that the prop turns its back on. */
function sidesOf(on: NonNullable<PropRule['on']>, count: number, { isReversed }: Span): (-1 | 1)[] {
  if (on === 'both' || on === 'parking') return [-1, 1];
  if (on === 'left' || on === 'right') return [(on === 'left') === isReversed ? 1 : -1];
  return [count % 2 === 0 ? 1 : -1];
}
