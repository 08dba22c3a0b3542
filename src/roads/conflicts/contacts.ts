import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { LanePaths } from './lane-paths.ts';
import {
  BOX,
  boundsOfBox,
  boxesTouch,
  enclosingBox,
  firstTouching,
  plainBox,
  type Stretches,
  sweptBoxes,
  type VehiclePlan,
} from './swept-boxes.ts';

/** Where cars on two lanes could touch. They can only while the centre of each is within its stretch. */
export interface LaneContact {
  lane: number;
  fromM: number;
  toM: number;
  other: number;
  otherFromM: number;
  otherToM: number;
  /**
   * They can also touch only while the distance on `lane` less that on `other` is in this range, so one may follow the
   * other.
   */
  minLeadM: number;
  maxLeadM: number;
}

/** A lane is cut into chunks, and a chunk into cells. Chunks that touch are compared cell by cell. */
const CHUNK_M = 6;
const CELLS = 12;
/** Contacts of one pair of lanes that are nearer than this on both are one. */
const JOIN_M = 2;

/** Cars nearer than this along one path follow each other, and their contact is no conflict. */
export const followingReachM = (body: VehiclePlan) => body.lengthM + 2;

/** Every contact between the wanted pairs of `lanes`, each once, with `lane <= other` if `lanes` ascend. */
export function findContacts(
  paths: LanePaths,
  next: readonly number[][],
  lanes: readonly number[],
  body: VehiclePlan,
  isWanted = (_lane: number, _other: number) => true,
): LaneContact[] {
  if (lanes.length === 0) return [];
  const chunks = new SweptLanes(paths, lanes, body);
  const reachM = followingReachM(body);
  const downstream = new Map(lanes.map((lane) => [lane, startsWithin(paths, next, lane, reachM)]));
  const startOf = (from: number, to: number) => downstream.get(from)?.get(to) ?? Infinity;
  const byPair = new Map<number, LaneContact[]>();
  for (let a = 0; a < chunks.lane.length; a++) {
    const lane = chunks.lane[a];
    for (const b of chunks.touchingAfter(a, isWanted)) {
      const other = chunks.lane[b];
      const contact = chunks.compare(a, b, startOf(lane, other), startOf(other, lane));
      if (!contact) continue;
      const key = lane * paths.lengthM.length + other;
      byPair.set(key, joined(byPair.get(key) ?? [], contact));
    }
  }
  return [...byPair.values()].flat();
}

/** The lanes that start within `reachM` of the end of `lane`, with their distance from its start. */
function startsWithin(paths: LanePaths, next: readonly number[][], lane: number, reachM: number): Map<number, number> {
  const starts = new Map<number, number>();
  const visit = (from: number, endM: number) => {
    for (const to of next[from]) {
      if (endM >= (starts.get(to) ?? paths.lengthM[lane] + reachM)) continue;
      starts.set(to, endM);
      visit(to, endM + paths.lengthM[to]);
    }
  };
  visit(lane, paths.lengthM[lane]);
  return starts;
}

function joined(contacts: LaneContact[], added: LaneContact): LaneContact[] {
  const near = contacts.find(
    (old) =>
      Math.max(old.fromM - added.toM, added.fromM - old.toM) < JOIN_M &&
      Math.max(old.otherFromM - added.otherToM, added.otherFromM - old.otherToM) < JOIN_M,
  );
  if (!near) return [...contacts, added];
  cover(near, added.fromM, added.toM, added.otherFromM, added.otherToM);
  near.minLeadM = Math.min(near.minLeadM, added.minLeadM);
  near.maxLeadM = Math.max(near.maxLeadM, added.maxLeadM);
  const rest = contacts.filter((old) => old !== near);
  return joined(rest, near);
}

function cover(contact: LaneContact, fromM: number, toM: number, otherFromM: number, otherToM: number): void {
  contact.fromM = Math.min(contact.fromM, fromM);
  contact.toM = Math.max(contact.toM, toM);
  contact.otherFromM = Math.min(contact.otherFromM, otherFromM);
  contact.otherToM = Math.max(contact.otherToM, otherToM);
}

/** Cells are remembered for the latest chunks only: a whole city's would not fit. The last slot is for a copy. */
const SLOTS = 512;
const SLOT_SIZE = CELLS * BOX.size;
const cells = new Float64Array((SLOTS + 1) * SLOT_SIZE);
const chunkInSlot = new Int32Array(SLOTS);
/** Up to this many chunks, trying every pair is quicker than an index. */
const FEW_CHUNKS = 100;

/** All of them share `cells`, so only the latest may be used. */
class SweptLanes {
  readonly lane: number[] = [];
  readonly #fromM: number[] = [];
  readonly #cellM: number[] = [];
  readonly #boxes: Float64Array;
  /** Only where there are many chunks. */
  readonly #index: BoxIndex<number> | undefined;
  readonly #paths: LanePaths;
  readonly #body: VehiclePlan;

  constructor(paths: LanePaths, lanes: readonly number[], body: VehiclePlan) {
    this.#paths = paths;
    this.#body = body;
    for (const lane of lanes) {
      const count = Math.max(1, Math.ceil(paths.lengthM[lane] / CHUNK_M));
      for (let i = 0; i < count; i++) {
        this.lane.push(lane);
        this.#fromM.push((i * paths.lengthM[lane]) / count);
        this.#cellM.push(paths.lengthM[lane] / count / CELLS);
      }
    }
    this.#boxes = new Float64Array(this.lane.length * BOX.size);
    chunkInSlot.fill(-1);
    for (let chunk = 0; chunk < this.lane.length; chunk++) {
      const stretches = this.#stretchesOf(chunk);
      if (!plainBox(paths, this.lane[chunk], stretches, body, this.#boxes, chunk * BOX.size))
        enclosingBox(cells, this.#cellsOf(chunk), CELLS, this.#boxes, chunk * BOX.size);
    }
    if (this.lane.length <= FEW_CHUNKS) return;
    this.#index = new BoxIndex([...this.lane.keys()], (chunk) => boundsOfBox(this.#boxes, chunk * BOX.size));
  }

  /** The later chunks that touch this one, but for the next of its own lane. */
  touchingAfter(a: number, isWanted: (lane: number, other: number) => boolean): number[] {
    const touches = (b: number) =>
      b > a &&
      !(b === a + 1 && this.lane[a] === this.lane[b]) &&
      isWanted(this.lane[a], this.lane[b]) &&
      boxesTouch(this.#boxes, a * BOX.size, this.#boxes, b * BOX.size);
    if (this.#index) return this.#index.within(boundsOfBox(this.#boxes, a * BOX.size), touches);
    const found: number[] = [];
    for (let b = a + 1; b < this.lane.length; b++) if (touches(b)) found.push(b);
    return found;
  }

  /** `otherStartM` is where the lane of `b` starts, measured along the lane of `a`; `ownStartM` is the reverse. */
  compare(a: number, b: number, otherStartM: number, ownStartM: number): LaneContact | undefined {
    let own = this.#cellsOf(a);
    if (a % SLOTS === b % SLOTS) {
      cells.copyWithin(SLOTS * SLOT_SIZE, own, own + SLOT_SIZE);
      own = SLOTS * SLOT_SIZE;
    }
    const others = this.#cellsOf(b);
    const reachM = followingReachM(this.#body);
    const lane = this.lane[a];
    const other = this.lane[b];
    const otherCellM = this.#cellM[b];
    const firstNear = firstTouching(this.#boxes, a * BOX.size, cells, others, 0, CELLS - 1, 1);
    if (firstNear === CELLS) return undefined;
    const lastNear = firstTouching(this.#boxes, a * BOX.size, cells, others, CELLS - 1, firstNear + 1, -1);
    let contact: LaneContact | undefined;
    for (let i = 0; i < CELLS; i++) {
      if (!boxesTouch(cells, own + i * BOX.size, this.#boxes, b * BOX.size)) continue;
      const fromM = this.#fromM[a] + i * this.#cellM[a];
      const toM = fromM + this.#cellM[a];
      // Cells nearer than this along a path are left to car following.
      const leastM = reachM + toM - (lane === other ? 0 : otherStartM) - this.#fromM[b];
      const mostM = ownStartM + fromM - reachM - this.#fromM[b];
      const least = Math.max(firstNear, Math.ceil(leastM / otherCellM));
      const most = Math.min(lastNear, Math.floor(mostM / otherCellM) - 1);
      if (!(least <= most)) continue;
      const first = firstTouching(cells, own + i * BOX.size, cells, others, least | 0, most | 0, 1);
      if (first > most) continue;
      const last = firstTouching(cells, own + i * BOX.size, cells, others, most | 0, first + 1, -1);
      const otherFromM = this.#fromM[b] + first * otherCellM;
      const otherToM = this.#fromM[b] + (last + 1) * otherCellM;
      contact ??= { lane, fromM, toM, other, otherFromM, otherToM, minLeadM: Infinity, maxLeadM: -Infinity };
      cover(contact, fromM, toM, otherFromM, otherToM);
      contact.minLeadM = Math.min(contact.minLeadM, fromM - otherToM);
      contact.maxLeadM = Math.max(contact.maxLeadM, toM - otherFromM);
    }
    return contact;
  }

  #stretchesOf(chunk: number): Stretches {
    return { fromM: this.#fromM[chunk], stepM: this.#cellM[chunk], count: CELLS };
  }

  /** Where a chunk's boxes start in `cells`. */
  #cellsOf(chunk: number): number {
    const slot = chunk % SLOTS;
    if (chunkInSlot[slot] !== chunk) {
      chunkInSlot[slot] = chunk;
      sweptBoxes(this.#paths, this.lane[chunk], this.#stretchesOf(chunk), this.#body, cells, slot * SLOT_SIZE);
    }
    return slot * SLOT_SIZE;
  }
}
