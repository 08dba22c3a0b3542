import { minimumDegreeOrder } from './ordering.ts';
import type { SparseRows } from './rows.ts';
import { withRoom } from './rows.ts';

/** Lists in one array: list i is `items[starts[i]]` up to `items[starts[i + 1]]`. */
interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** The part of the normal equations that depends only on which unknowns each row holds. */
export interface NormalPattern {
  /** The unknowns in the order of elimination, and each one's rank in it. All that follows is by rank. */
  order: Int32Array;
  rank: Int32Array;
  /** The rows that hold each unknown. Only this is by unknown. */
  holders: Lists;
  /** The elimination tree. */
  parent: Int32Array;
  /** The rows of the entries in each column of L, and the columns of those in each row. Both ascend. */
  columns: Lists;
  rows: Lists;
  /** Where each entry of `rows` lies among those of `columns`. */
  places: Int32Array;
}

/** Without an `earlier` order of elimination, it finds a good one. */
export function normalPattern(size: number, system: SparseRows, earlier?: Int32Array): NormalPattern {
  const holders = holdersOf(size, system);
  const shared = sharedRows(system, holders);
  const order = earlier ?? minimumDegreeOrder(shared.starts, shared.items);
  const rank = new Int32Array(size);
  for (let k = 0; k < size; k++) rank[order[k]] = k;
  const parent = new Int32Array(size).fill(-1);
  const columns = transposed(entriesOfFactor(shared, order, rank, parent), size);
  const places = new Int32Array(columns.items.length);
  return { order, rank, holders, parent, columns, rows: transposed(columns, size, places), places };
}

const holdersOf = (size: number, { starts, unknowns, count }: SparseRows) =>
  transposed({ starts: starts.subarray(0, count + 1), items: unknowns }, size);

/** For each of `size` items, the lists that hold it, in order. `places` is given where each was found. */
function transposed(lists: Lists, size: number, places?: Int32Array): Lists {
  const count = lists.starts.length - 1;
  const starts = new Int32Array(size + 2);
  const items = new Int32Array(lists.starts[count]);
  const held = lists.items;
  for (let at = 0; at < items.length; at++) starts[held[at] + 2]++;
  for (let i = 2; i <= size; i++) starts[i] += starts[i - 1];
  for (let list = 0, at = 0; list < count; list++) {
    for (const end = lists.starts[list + 1]; at < end; at++) {
      const to = starts[held[at] + 1]++;
      items[to] = list;
      if (places) places[to] = at;
    }
  }
  return { starts: starts.subarray(0, size + 1), items };
}

/** Lists that are made one after another. */
class GrowingLists implements Lists {
  starts: Int32Array;
  items: Int32Array;
  length = 0;

  constructor(count: number) {
    this.starts = new Int32Array(count + 1);
    this.items = new Int32Array(10 * count);
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = item;
  }
}

/** For each unknown, the others with which it shares a row. */
function sharedRows({ starts, unknowns }: SparseRows, holders: Lists): Lists {
  const size = holders.starts.length - 1;
  const shared = new GrowingLists(size);
  const seenBy = new Int32Array(size).fill(-1);
  for (let i = 0; i < size; i++) {
    seenBy[i] = i;
    for (let at = holders.starts[i + 1] - 1, first = holders.starts[i]; at >= first; at--) {
      const row = holders.items[at];
      for (let b = starts[row], end = starts[row + 1]; b < end; b++) {
        if (seenBy[unknowns[b]] === i) continue;
        seenBy[unknowns[b]] = i;
        shared.push(unknowns[b]);
      }
    }
    shared.starts[i + 1] = shared.length;
  }
  return shared;
}

/** Row k of L holds the paths up the elimination tree from each entry of row k of the matrix. It fills in `parent`. */
function entriesOfFactor({ starts, items }: Lists, order: Int32Array, rank: Int32Array, parent: Int32Array): Lists {
  const entries = new GrowingLists(order.length);
  const visited = new Int32Array(order.length).fill(-1);
  for (let k = 0; k < order.length; k++) {
    for (let at = starts[order[k]], end = starts[order[k] + 1]; at < end; at++) {
      for (let j = rank[items[at]]; j < k && visited[j] !== k; j = parent[j]) {
        if (parent[j] < 0) parent[j] = k;
        visited[j] = k;
        entries.push(j);
      }
    }
    entries.starts[k + 1] = entries.length;
  }
  return entries;
}
