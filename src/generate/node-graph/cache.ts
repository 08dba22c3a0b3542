/** What the map and the key of an entry take, roughly. */
const ENTRY_BYTES = 200;

/** Keeps what was used last, within a budget. All that it holds can be made again, so it changes no result. */
export class Cache {
  readonly budgetBytes: number;
  #bytes = 0;
  readonly #entries = new Map<string, { value: unknown; bytes: number }>();

  constructor(budgetBytes: number) {
    this.budgetBytes = budgetBytes;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get<T>(key: string, make: () => T, bytesOf: (value: T) => number): T {
    let entry = this.#entries.get(key);
    if (entry) {
      this.#entries.delete(key);
    } else {
      const value = make();
      entry = { value, bytes: bytesOf(value) + ENTRY_BYTES };
      this.#bytes += entry.bytes;
    }
    this.#entries.set(key, entry);
    if (this.#bytes > this.budgetBytes) this.#evict();
    return entry.value as T;
  }

  #evict(): void {
    for (const [key, { bytes }] of this.#entries) {
      if (this.#bytes <= this.budgetBytes) return;
      this.#entries.delete(key);
      this.#bytes -= bytes;
    }
  }
}
