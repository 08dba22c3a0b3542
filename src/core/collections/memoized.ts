/** A function that works out its answer to each key only once. */
export function memoized<Key, Value>(
  make: (key: Key) => Value,
  known: Store<Key, Value> = new Map(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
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
