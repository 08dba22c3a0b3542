import Flatbush from 'flatbush';
import type { LanePaths } from './lane-paths.ts';
import { BOX, boundsOfBox, boxesTouch, enclosingBox, sweptBox, type VehiclePlan } from './swept-boxes.ts';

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

class SweptLanes {
  readonly lane: number[] = [];
  readonly #fromM: number[] = [];
  readonly #cellM: number[] = [];
  readonly #boxes: Float64Array;
  readonly #index: Flatbush;
  readonly #paths: LanePaths;
  readonly #body: VehiclePlan;
  /** Cells are remembered for the latest chunks only: a whole city's would not fit. */
  readonly #cells = Array.from({ length: 256 }, () => ({ chunk: -1, boxes: undefined as Float64Array | undefined }));
  readonly #ownCells = new Float64Array(CELLS * BOX.size);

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
    this.#index = new Flatbush(this.lane.length);
    for (let chunk = 0; chunk < this.lane.length; chunk++) {
      enclosingBox(this.#cellsOf(chunk), CELLS, this.#boxes, chunk * BOX.size);
      this.#index.add(...boundsOfBox(this.#boxes, chunk * BOX.size));
    }
    this.#index.finish();
  }

  /** The later chunks that touch this one, but for the next of its own lane. */
  touchingAfter(a: number, isWanted: (lane: number, other: number) => boolean): number[] {
    const touches = (b: number) =>
      b > a &&
      isWanted(this.lane[a], this.lane[b]) &&
      !(b === a + 1 && this.lane[a] === this.lane[b]) &&
      boxesTouch(this.#boxes, a * BOX.size, this.#boxes, b * BOX.size);
    return this.#index.search(...boundsOfBox(this.#boxes, a * BOX.size), touches).sort((p, q) => p - q);
  }

  /** `otherStartM` is where the lane of `b` starts, measured along the lane of `a`; `ownStartM` is the reverse. */
  compare(a: number, b: number, otherStartM: number, ownStartM: number): LaneContact | undefined {
    const own = this.#ownCells;
    own.set(this.#cellsOf(a));
    const others = this.#cellsOf(b);
    const reachM = followingReachM(this.#body);
    const [lane, other] = [this.lane[a], this.lane[b]];
    const otherCellM = this.#cellM[b];
    let [firstNear, lastNear] = [0, CELLS - 1];
    while (firstNear <= lastNear && !boxesTouch(others, firstNear * BOX.size, this.#boxes, a * BOX.size)) firstNear++;
    while (lastNear > firstNear && !boxesTouch(others, lastNear * BOX.size, this.#boxes, a * BOX.size)) lastNear--;
    let contact: LaneContact | undefined;
    for (let i = 0; i < CELLS; i++) {
      if (!boxesTouch(own, i * BOX.size, this.#boxes, b * BOX.size)) continue;
      const fromM = this.#fromM[a] + i * this.#cellM[a];
      const toM = fromM + this.#cellM[a];
      // Cells nearer than this along a path are left to car following.
      const leastM = reachM + toM - (lane === other ? 0 : otherStartM) - this.#fromM[b];
      const mostM = ownStartM + fromM - reachM - this.#fromM[b];
      let first = Math.max(firstNear, Math.ceil(leastM / otherCellM));
      let last = Math.min(lastNear, Math.floor(mostM / otherCellM) - 1);
      while (first <= last && !boxesTouch(own, i * BOX.size, others, first * BOX.size)) first++;
      while (last > first && !boxesTouch(own, i * BOX.size, others, last * BOX.size)) last--;
      if (!(first <= last)) continue;
      const otherFromM = this.#fromM[b] + first * otherCellM;
      const otherToM = this.#fromM[b] + (last + 1) * otherCellM;
      contact ??= { lane, fromM, toM, other, otherFromM, otherToM, minLeadM: Infinity, maxLeadM: -Infinity };
      cover(contact, fromM, toM, otherFromM, otherToM);
      contact.minLeadM = Math.min(contact.minLeadM, fromM - otherToM);
      contact.maxLeadM = Math.max(contact.maxLeadM, toM - otherFromM);
    }
    return contact;
  }

  #cellsOf(chunk: number): Float64Array {
    const kept = this.#cells[chunk % this.#cells.length];
    kept.boxes ??= new Float64Array(CELLS * BOX.size);
    if (kept.chunk === chunk) return kept.boxes;
    kept.chunk = chunk;
    const cellM = this.#cellM[chunk];
    for (let cell = 0; cell < CELLS; cell++) {
      const fromM = this.#fromM[chunk] + cell * cellM;
      sweptBox(this.#paths, this.lane[chunk], fromM, fromM + cellM, this.#body, kept.boxes, cell * BOX.size);
    }
    return kept.boxes;
  }
}
