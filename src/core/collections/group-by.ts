/** Adds a value to the list under a key, and starts that list if need be. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The items under their keys. Groups, and the items in each, keep the order in which they were given. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** The same as `flatMap`, and several times quicker in V8. That counts in what is done for a whole world after every edit. */
export function flattened<T, Item>(items: Iterable<T>, itemsOf: (item: T, index: number) => Iterable<Item>): Item[] {
  const all: Item[] = [];
  let index = 0;
  for (const item of items) {
    const own = itemsOf(item, index++);
    if (Array.isArray(own)) for (let i = 0; i < own.length; i++) all.push(own[i]);
    else for (const each of own) all.push(each);
  }
  return all;
}

/** The same as `Array.from({ length }, ...)`, and several times quicker in V8. */
export function listOf<Item>(length: number, itemAt: (index: number) => Item): Item[] {
  const all: Item[] = [];
  for (let i = 0; i < length; i++) all.push(itemAt(i));
  return all;
}
