type Numbers = Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Int8Array | Uint8Array;

/**
 * A typed array that one call after another works in, since a new one costs more than a small job does. What it gives
 * may be longer than was asked for, and is good only until it is asked again.
 */
export class Scratch<T extends Numbers> {
  readonly #type: new (
    length: number,
  ) => T;
  #array: T;

  constructor(type: new (length: number) => T) {
    this.#type = type;
    this.#array = new type(0);
  }

  /** It holds whatever was left in it. */
  of(length: number): T {
    if (length > this.#array.length) this.#array = new this.#type(Math.ceil(1.5 * length));
    return this.#array;
  }

  filled(length: number, value: number): T {
    return this.of(length).fill(value, 0, length) as T;
  }
}
