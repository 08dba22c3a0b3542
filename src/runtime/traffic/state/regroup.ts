import { NONE } from '../network/lists.ts';
import type { Cars } from './cars.ts';
import type { Chains } from './chains.ts';
import type { LinkState } from './roads.ts';

/** The part of the simulation that is stored by slot, or that names slots. */
interface SlotState {
  capacity: number;
  cars: Cars;
  roads: LinkState;
  onLink: Chains;
  queues: Chains;
  totals: { nextSlot: number };
}

type SlotWords = Uint8Array | Uint32Array;

/** An array of the state seen as plain words, in `layers` runs of `width` words for each slot. */
interface SlotTable {
  words: SlotWords;
  spare: SlotWords;
  layers: number;
  width: number;
}

/**
 * Deals the slots out anew in the order of the links, which is that of place. Cars that look at each other, and at the
 * same junction, then lie together in memory, and a step costs little more for each car in a city than in a village.
 */
export class Regrouper {
  readonly #sim: SlotState;
  readonly #tables: SlotTable[];
  /** The arrays that hold slots. */
  readonly #references: Int32Array[];
  readonly #newSlot: Int32Array;

  constructor(sim: SlotState) {
    const { cars, roads, onLink, queues, capacity } = sim;
    const chained = [onLink.ahead, onLink.behind, queues.ahead, queues.behind];
    const withGhosts: ArrayBufferView[] = [cars.link, cars.atM, cars.lengthM, ...chained];
    const arrays = [...Object.values(cars), ...chained];
    const spare = new ArrayBuffer(Math.ceil(Math.max(...arrays.map(({ byteLength }) => byteLength)) / 4) * 4);
    this.#sim = sim;
    this.#newSlot = new Int32Array(2 * capacity);
    this.#tables = arrays.map((array) => {
      const View = array.BYTES_PER_ELEMENT === 1 ? Uint8Array : Uint32Array;
      const words = new View(array.buffer as ArrayBuffer);
      const layers = withGhosts.includes(array) ? 2 : 1;
      return { words, spare: new View(spare, 0, words.length), layers, width: words.length / layers / capacity };
    });
    this.#references = [
      ...[cars.heldBy, cars.waitCar, cars.seenCar, roads.promisedTo, roads.claimant, roads.comer, roads.lastThrough],
      ...[...chained, onLink.front, onLink.back, queues.front, queues.back],
    ];
  }

  regroup(): void {
    const { cars, onLink, capacity, totals } = this.#sim;
    const newSlot = this.#newSlot;
    let slot = 0;
    for (let link = 0; link < onLink.front.length; link++) {
      for (let car = onLink.front[link]; car !== NONE; car = onLink.behind[car])
        if (car < capacity) newSlot[car] = slot++;
    }
    totals.nextSlot = slot % capacity;
    // Free slots move too: their odometers tell those who waited for them that they are gone.
    for (let car = 0; car < capacity; car++) {
      if (cars.link[car] === NONE) newSlot[car] = slot++;
      newSlot[car + capacity] = newSlot[car] + capacity;
    }
    for (const table of this.#tables) this.#move(table);
    for (const slots of this.#references)
      for (let i = 0; i < slots.length; i++) if (slots[i] >= 0) slots[i] = newSlot[slots[i]];
  }

  #move({ words, spare, layers, width }: SlotTable): void {
    const newSlot = this.#newSlot;
    spare.set(words);
    for (let slot = 0, from = 0, end = layers * this.#sim.capacity; slot < end; slot++) {
      for (let to = newSlot[slot] * width, last = to + width; to < last; to++) words[to] = spare[from++];
    }
  }
}
