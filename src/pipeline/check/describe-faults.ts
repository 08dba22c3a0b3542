import type { Vec3 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { DRIVABLE } from './drivable.ts';
import { type FaceSource, type Fault, type FaultKind, ownerOf } from './fault.ts';

type Owner = FaceSource['owner'];
/** What is wrong, and the cure. */
type Advice = (fault: Fault, where: string) => string;

const nameOf = ({ kind, id }: Owner) => (kind === 'terrain' ? 'the ground' : `${kind} ${quote(id)}`);
/** Rounded down, so that a clearance or a radius just under its limit does not read as the limit itself. */
const metres = (lengthM = 0) => `${(Math.floor(Math.max(0, lengthM) * 100 + 0.01) / 100).toFixed(2)} m`;

/** Most faults of shape come from too little room. */
const makeRoom = ({ lane }: Fault) =>
  lane?.road === undefined
    ? 'Make room: lengthen the short roads here, widen the angles between them, or use narrower profiles.'
    : 'Ease the bend or the slope here, or move the nodes farther apart.';

function clearing({ owner, surface }: FaceSource, where: string, isOverhead: boolean): string {
  if (owner.kind === 'prop') return 'Move the object, move the prop out with its "offsetM", or use a smaller model.';
  if (owner.kind === 'object' || owner.kind === 'place') return 'Move it clear of the road.';
  if (owner.kind === 'building') return 'Move the building, or lift it over the road with "baseM".';
  if (owner.kind === 'terrain') return 'Raise the road, or give it "structure": "tunnel".';
  if (isOverhead && (surface === 'structure' || surface === 'road')) {
    return 'Put more height between the two, or leave out "y" so that the heights are solved.';
  }
  if (nameOf(owner) === where) return 'Ease the bend or widen the road here.';
  return 'Move the two apart, join them at a node, or give one "structure": "bridge".';
}

const blocked: Advice = ({ sources: [source], amount }, where) => {
  const what = source.owner.kind === 'road' || source.owner.kind === 'junction' ? `the ${source.surface} of ` : '';
  const thing = what + nameOf(source.owner);
  const isOverhead = amount !== undefined && amount > DRIVABLE.bumperHeightM;
  const cure = clearing(source, where, isOverhead);
  if (!isOverhead) return `${where} is blocked by ${thing}. ${cure}`;
  if (amount >= DRIVABLE.headroomM)
    return `${where} lies ${metres(amount)} under ${thing}, with no ceiling between. ${cure}`;
  return `${where} has a clearance of ${metres(amount)} under ${thing}, and needs ${DRIVABLE.headroomM} m. ${cure}`;
};

const overlap: Advice = (fault) => {
  const [first, second] = fault.sources.map(({ owner }) => nameOf(owner)).sort();
  if (first === second) return `${first} overlaps itself. ${makeRoom(fault)}`;
  return `${first} and ${second} overlap. Join them at a node, move them apart, or give one "structure": "bridge".`;
};

const ADVICE: Record<FaultKind, Advice> = {
  'non-finite': (_, where) =>
    `${where} has a point that is not a number. Move nodes that lie on top of each other apart.`,
  overlap,
  blocked,
  flipped: (fault, where) => `${where} folds over, so that its surface faces down. ${makeRoom(fault)}`,
  gap: (fault, where) => {
    const next = fault.amount === Infinity ? 'is missing' : `starts ${metres(fault.amount)} away`;
    return `${where} has a lane whose successor ${next}. ${makeRoom(fault)}`;
  },
  hole: (fault, where) => `${where} has no surface under a wheel. ${makeRoom(fault)}`,
  kink: (fault, where) =>
    fault.amount === undefined
      ? `${where} has a lane of no length, which gives a car no direction. ${makeRoom(fault)}`
      : `${where} has a lane that joins the next at ${Math.ceil(fault.amount)}°, over the limit of ${DRIVABLE.maxKinkDeg}°. ${makeRoom(fault)}`,
  tight: (fault, where) =>
    `${where} has a lane that turns at a radius of ${metres(fault.amount)}, under the limit of ${DRIVABLE.minRadiusM} m. ${makeRoom(fault)}`,
  bump: ({ amount = 0 }, where) =>
    `${where} has a bump: its grade changes by ${(amount * 100).toFixed(0)} points in one step. Give the heights more room to change, or leave out "y" so that they are solved.`,
  'no-exit': ({ sources: [source] }, where) =>
    `${where} has a lane with no way onward${source ? ` at node ${quote(source.owner.id)}` : ''}. Add a road that leaves there, lift a restriction, or give the node "end": "open".`,
  'lanes-meet': ({ sources: [{ owner }] }, where) =>
    `${where} has a lane whose cars would meet those of ${nameOf(owner) === where ? 'another part of it' : nameOf(owner)}, and no junction orders them. Join the roads at a node, move them apart, or give one "structure": "bridge".`,
};

const ownersOf = ({ lane, sources }: Fault) => [...(lane ? [ownerOf(lane)] : []), ...sources.map(({ owner }) => owner)];

/** One error for the faults of one place. */
export function describeFaults(group: readonly Fault[]): Diagnostic {
  const [first] = group;
  const advice = ADVICE[first.kind](first, nameOf(ownersOf(first)[0]));
  const others = [...new Set(group.map(({ kind }) => kind))].slice(1);
  const named = group.flatMap(ownersOf).filter(({ kind }) => kind !== 'terrain' && kind !== 'prop');
  return {
    code: first.kind,
    severity: 'error',
    message: advice[0].toUpperCase() + advice.slice(1) + (others.length > 0 ? ` Also here: ${others.join(', ')}.` : ''),
    at: first.at.map((value) => Math.round(value * 100) / 100 + 0) as Vec3,
    ids: [...new Set(named.map(({ id }) => id))],
  };
}
