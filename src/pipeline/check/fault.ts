import type { Vec3 } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';

/** Causes before their effects: where several kinds fall in one place, the first of them names it. */
export const FAULT_KINDS = [
  'non-finite',
  'overlap',
  'blocked',
  'flipped',
  'gap',
  'hole',
  'kink',
  'tight',
  'bump',
  'no-exit',
  'lanes-meet',
] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** Whom a triangle belongs to. */
export interface FaceSource {
  surface: Surface;
  owner: MeshPart['owner'] | { kind: 'prop'; id: string };
}

export type LaneName = Pick<Lane, 'id' | 'road' | 'junction'>;

export const ownerOf = ({ road, junction, id }: LaneName): FaceSource['owner'] =>
  road === undefined ? { kind: 'junction', id: junction ?? id } : { kind: 'road', id: road };

export interface Fault {
  kind: FaultKind;
  at: Vec3;
  lane?: LaneName;
  /** Of a gap, the lane that should have started there. */
  successor?: string;
  /** The free height, the gap, the kink in degrees, the radius or the change of grade. */
  amount?: number;
  /** Whether it was found from one lane to the next. Of a place's faults, those along a lane come first. */
  isAtJoint?: boolean;
  /** The faces at fault. */
  sources: FaceSource[];
}

/** A fault goes on for many steps. It is noted again only this far on. */
const REPEAT_M = 2;

export class FaultLog {
  readonly faults: Fault[] = [];
  readonly #latest = new Map<FaultKind, Fault>();
  /** The lane that is being driven. */
  lane: LaneName | undefined;

  add(
    kind: FaultKind,
    x: number,
    y: number,
    z: number,
    amount?: number,
    first?: FaceSource,
    second?: FaceSource,
  ): void {
    const latest = this.#latest.get(kind);
    const isSame = latest && latest.lane === this.lane && latest.sources[0] === first;
    if (isSame && (latest.at[0] - x) ** 2 + (latest.at[2] - z) ** 2 < REPEAT_M ** 2) return;
    const sources = [first, second].filter((source) => source !== undefined);
    const fault: Fault = { kind, at: [x, y, z], lane: this.lane, amount, sources };
    this.faults.push(fault);
    this.#latest.set(kind, fault);
  }
}
