import { groupBy } from '../../core/collections/group-by.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { diagnosticAt } from '../diagnostics.ts';
import { type Arm, farArm, middleOf, type Reach } from '../run.ts';
import { type Contact, layerOf } from '../surface/contacts.ts';
import type { QuadPair } from '../surface/quads.ts';

/** A contact where one road passes over the other. */
export interface GradeSeparation {
  contact: Contact;
  upper: Reach;
  lower: Reach;
  /** The upper quad first. */
  pairs: QuadPair[];
  hasLayers: boolean;
}

/** Positive where a contact's first run is on top, negative where its second is, 0 where they are on one level. */
type Order = number;

/** Roads this far apart in height cannot be brought to one surface: where they cross, and where they only touch. */
const APART_M = { crossing: 1, touching: 2 };
/** Roads that meet within this distance have no room to get clear of each other. */
const RAMP_M = 60;

export function separationOf(contact: Contact, order: Order): GradeSeparation | undefined {
  if (order === 0) return undefined;
  const { pairs, reaches } = contact;
  const [upper, lower] = order > 0 ? reaches : reaches.toReversed();
  const hasLayers = pairs.some(([a, b]) => layerOf(a) !== layerOf(b));
  return { contact, upper, lower, hasLayers, pairs: order > 0 ? pairs : pairs.map(([a, b]) => [b, a]) };
}

/** By the layers where the axes cross. */
export function orderByLayer({ crossingM, reaches, isAtJunction }: Contact): Order {
  if (!crossingM || isAtJunction) return 0;
  const [a, b] = reaches.map(({ run }, i) => run.spanAt(crossingM[i]).road.layer);
  return a - b;
}

/** By the heights solved so far; failing that by layer, if the roads have room to get apart. */
export function orderByHeight({ pairs, reaches, crossingM }: Contact, armsAt: ReadonlyMap<string, Arm[]>): Order {
  const [a, b] = reaches.map(({ run }) => run.verticalProfile);
  if (crossingM) {
    const riseM = a.heightAt(crossingM[0]) - b.heightAt(crossingM[1]);
    // A map cannot give one road two layers, so where a mapped road crosses itself, it is a spiral ramp.
    const [first, second] = reaches.map(({ run }, i) => run.spanAt(crossingM[i]).road);
    if (first.id === second.id && first.stored.fit === 'traced') return riseM || 1;
    return Math.abs(riseM) > APART_M.crossing ? riseM : 0;
  }
  const risesM = pairs.map(([p, q]) => a.heightAt(middleOf(p)) - b.heightAt(middleOf(q)));
  if (risesM.every((riseM) => riseM * Math.sign(risesM[0]) > APART_M.touching)) return risesM[0];
  const steps = pairs.map(([p, q]) => layerOf(p) - layerOf(q));
  return steps.every((step) => step * steps[0] > 0) && !meetWithin(reaches, RAMP_M, armsAt) ? steps[0] : 0;
}

/** Whether the roads lead from one reach to the other within `limitM`, whichever way their traffic runs. */
function meetWithin([a, b]: [Reach, Reach], limitM: number, armsAt: ReadonlyMap<string, Arm[]>): boolean {
  const endsOf = ({ run, fromM, toM }: Reach) => [
    { node: run.arms[0].node.id, awayM: fromM },
    { node: run.arms[1].node.id, awayM: run.lengthM - toM },
  ];
  const reachedM = new Map<string, number>();
  const open = endsOf(a);
  for (let next = open.pop(); next; next = open.pop()) {
    const { node, awayM } = next;
    if (awayM >= (reachedM.get(node) ?? limitM)) continue;
    reachedM.set(node, awayM);
    for (const arm of armsAt.get(node) ?? []) open.push({ node: farArm(arm).node.id, awayM: awayM + arm.run.lengthM });
  }
  return endsOf(b).some(({ node, awayM }) => awayM + (reachedM.get(node) ?? limitM) < limitM);
}

/** One for each pair of roads that cross on a shared surface with no junction. */
export function crossingFaults(joined: readonly Contact[]): Diagnostic[] {
  const faults = joined.flatMap(({ crossingM, reaches, isAtJunction }) => {
    if (!crossingM) return [];
    const [a, b] = reaches.map(({ run }, i) => run.spanAt(crossingM[i]).road);
    const report = (severity: Diagnostic['severity'], code: string, message: string) => [
      diagnosticAt(reaches[0].run, crossingM[0], severity, code, `Roads "${a.id}" and "${b.id}" ${message}`, [
        a.id,
        b.id,
      ]),
    ];
    if (a.layer !== b.layer) {
      const cause =
        'are on different layers, but touch too near their crossing to get clear, so they cross on one level.';
      return report('warning', 'no-room-to-clear', `${cause} Move them apart where they run side by side.`);
    }
    const cause = 'cross on one level without a junction, so their traffic cannot give way.';
    const cure = 'Join them at a node, or make one a bridge or a tunnel.';
    return report(isAtJunction ? 'warning' : 'error', 'crossing-without-junction', `${cause} ${cure}`);
  });
  return [...groupBy(faults, (fault) => `${fault.severity} ${fault.message}`).values()].map(([first]) => first);
}
