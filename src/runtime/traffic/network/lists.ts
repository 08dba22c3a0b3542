/** Many short lists in one array: list `i` is `items[first[i]]` up to `items[first[i + 1]]`. */
export interface Lists {
  first: Int32Array;
  items: Int32Array;
}

export function flatten(lists: readonly (readonly number[])[]): Lists {
  const first = new Int32Array(lists.length + 1);
  for (let i = 0; i < lists.length; i++) first[i + 1] = first[i] + lists[i].length;
  return { first, items: Int32Array.from(lists.flat()) };
}

/** A view of one list. It allocates, so the step indexes `items` itself. */
export const listOf = ({ first, items }: Lists, index: number) => items.subarray(first[index], first[index + 1]);

export const sizeOf = ({ first }: Lists, index: number) => first[index + 1] - first[index];

/** The same edges, the other way round. */
export function transposed(lists: readonly (readonly number[])[]): number[][] {
  const reverse = lists.map((): number[] => []);
  for (let from = 0; from < lists.length; from++) for (const to of lists[from]) reverse[to].push(from);
  return reverse;
}

/** No car, link, junction or phase. */
export const NONE = -1;
