/** A function that works out its answer to each key only once. */
export function memoized<Key, Value>(
  make: (key: Key) => Value,
  known: Store<Key, Value> = new Map(),
): (key: Key) => Value {
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as Value;
    const made = make(key);
    known.set(key, made);
    return made;
  };
}

/** The same for keys that are objects and never change. An answer is forgotten along with its key. */
export const weaklyMemoized = <Key extends object, Value>(make: (key: Key) => Value) =>
  memoized(make, new WeakMap<Key, Value>());

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}
