const VARIABLE = 0;
const ELEMENT = 1;
const GONE = 2;

/**
 * An order of elimination that keeps a sparse factor small: approximate minimum degree (Amestoy, Davis and Duff, 1996).
 * The neighbours of unknown i are `neighbours[starts[i]]` up to `neighbours[starts[i + 1]]`, without i itself.
 *
 * An eliminated unknown becomes an element, which stands for the clique of its neighbours, so no fill is ever stored.
 * Unknowns with the same neighbours are merged and eliminated together.
 */
export function minimumDegreeOrder(starts: Int32Array, neighbours: Int32Array): Int32Array {
  const count = starts.length - 1;
  // An unknown's list holds both variables and elements, and never grows: it gains an element only by losing an entry.
  const lists = neighbours.slice();
  const listSize = new Int32Array(count);
  const state = new Uint8Array(count);
  const members: number[] = [];
  const membersFrom = new Int32Array(count);
  const membersTo = new Int32Array(count);
  /** For a variable, how many unknowns it stands for; for an element, how many it joins. */
  const weight = new Int32Array(count).fill(1);
  const nextMerged = new Int32Array(count).fill(-1);
  const lastMerged = new Int32Array(count);
  const inPivot = new Int32Array(count).fill(-1);
  const outside = new Int32Array(count);
  const outsideFor = new Int32Array(count).fill(-1);
  const reach = new Int32Array(count);
  const hash = new Int32Array(count);
  const marks = new Int32Array(count).fill(-1);
  const queue = new DegreeQueue(count);
  for (let i = count - 1; i >= 0; i--) {
    listSize[i] = starts[i + 1] - starts[i];
    lastMerged[i] = i;
    queue.insert(i, listSize[i]);
  }

  function join(i: number, pivot: number): void {
    if (state[i] !== VARIABLE || inPivot[i] === pivot) return;
    inPivot[i] = pivot;
    members.push(i);
    weight[pivot] += weight[i];
    queue.remove(i);
  }

  function formElement(pivot: number): void {
    state[pivot] = ELEMENT;
    weight[pivot] = 0;
    membersFrom[pivot] = members.length;
    for (let k = starts[pivot]; k < starts[pivot] + listSize[pivot]; k++) {
      const entry = lists[k];
      if (state[entry] === ELEMENT) {
        for (let m = membersFrom[entry]; m < membersTo[entry]; m++) join(members[m], pivot);
        state[entry] = GONE;
      } else join(entry, pivot);
    }
    membersTo[pivot] = members.length;
  }

  function measureElements(i: number, pivot: number): void {
    for (let k = starts[i]; k < starts[i] + listSize[i]; k++) {
      const element = lists[k];
      if (state[element] !== ELEMENT) continue;
      if (outsideFor[element] !== pivot) outside[element] = weight[element];
      outsideFor[element] = pivot;
      outside[element] -= weight[i];
    }
  }

  /** Drops what the new element covers, and sums what is left. */
  function prune(i: number, pivot: number): void {
    let end = starts[i];
    reach[i] = 0;
    hash[i] = 0;
    for (let k = starts[i]; k < starts[i] + listSize[i]; k++) {
      const entry = lists[k];
      if (entry === pivot || inPivot[entry] === pivot) continue;
      if (state[entry] === ELEMENT && outside[entry] === 0) state[entry] = GONE;
      if (state[entry] === GONE) continue;
      reach[i] += state[entry] === ELEMENT ? outside[entry] : weight[entry];
      hash[i] += entry;
      lists[end++] = entry;
    }
    lists[end++] = pivot;
    listSize[i] = end - starts[i];
  }

  let stamp = 0;
  function mergeIfAlike(i: number, j: number): void {
    stamp++;
    for (let k = starts[i]; k < starts[i] + listSize[i]; k++) marks[lists[k]] = stamp;
    for (let k = starts[j]; k < starts[j] + listSize[j]; k++) if (marks[lists[k]] !== stamp) return;
    weight[i] += weight[j];
    state[j] = GONE;
    nextMerged[lastMerged[i]] = j;
    lastMerged[i] = lastMerged[j];
  }

  const order = new Int32Array(count);
  for (let done = 0; done < count; ) {
    const pivot = queue.takeLeast();
    for (let i = pivot; i >= 0; i = nextMerged[i]) order[done++] = i;
    formElement(pivot);
    const from = membersFrom[pivot];
    const to = membersTo[pivot];
    for (let m = from; m < to; m++) measureElements(members[m], pivot);
    for (let m = from; m < to; m++) prune(members[m], pivot);
    for (let m = from; m < to; m++) {
      const i = members[m];
      if (state[i] !== VARIABLE) continue;
      for (let other = m + 1; other < to; other++) {
        const j = members[other];
        if (hash[j] === hash[i] && state[j] === VARIABLE && listSize[j] === listSize[i]) mergeIfAlike(i, j);
      }
      queue.insert(i, Math.min(count - done, reach[i] + weight[pivot]) - weight[i]);
    }
  }
  return order;
}

/** Unknowns in doubly linked buckets by degree. */
class DegreeQueue {
  readonly #heads: Int32Array;
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  readonly #degree: Int32Array;
  #least = 0;

  constructor(count: number) {
    this.#heads = new Int32Array(count + 1).fill(-1);
    this.#next = new Int32Array(count);
    this.#previous = new Int32Array(count);
    this.#degree = new Int32Array(count);
  }

  insert(i: number, degree: number): void {
    const head = this.#heads[degree];
    this.#degree[i] = degree;
    this.#next[i] = head;
    this.#previous[i] = -1;
    if (head >= 0) this.#previous[head] = i;
    this.#heads[degree] = i;
    if (degree < this.#least) this.#least = degree;
  }

  remove(i: number): void {
    const next = this.#next[i];
    const previous = this.#previous[i];
    if (next >= 0) this.#previous[next] = previous;
    if (previous >= 0) this.#next[previous] = next;
    else this.#heads[this.#degree[i]] = next;
  }

  takeLeast(): number {
    while (this.#heads[this.#least] < 0) this.#least++;
    const i = this.#heads[this.#least];
    this.remove(i);
    return i;
  }
}
