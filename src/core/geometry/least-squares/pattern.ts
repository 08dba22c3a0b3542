import { SparseFactor } from './factor.ts';
import { minimumDegreeOrder } from './ordering.ts';

/** The part of the normal equations that depends only on which unknowns each row holds. */
export interface NormalPattern {
  /** Each unknown's place in the order of elimination. */
  rank: Int32Array;
  /** That place for each term of each row. */
  termRanks: Int32Array;
  /** For each pair of terms (a, b < a) of each row in turn, the entry below the diagonal that their product adds to. */
  pairEntries: Int32Array;
  entryCount: number;
  factor: SparseFactor;
}

/** Row r holds the distinct unknowns `terms[rowStarts[r]]` up to `terms[rowStarts[r + 1]]`. */
export function normalPattern(unknowns: number, rowStarts: number[], terms: number[]): NormalPattern {
  const { starts, neighbours } = sharedRows(unknowns, rowStarts, terms);
  const order = minimumDegreeOrder(starts, neighbours);
  const rank = new Int32Array(unknowns);
  for (let k = 0; k < unknowns; k++) rank[order[k]] = k;

  const lowerStarts = new Int32Array(unknowns + 1);
  const lowerColumns = new Int32Array(neighbours.length / 2);
  for (let k = 0, end = 0; k < unknowns; k++) {
    for (let at = starts[order[k]]; at < starts[order[k] + 1]; at++) {
      if (rank[neighbours[at]] < k) lowerColumns[end++] = rank[neighbours[at]];
    }
    lowerStarts[k + 1] = end;
  }

  const termRanks = new Int32Array(terms.length);
  for (let a = 0; a < terms.length; a++) termRanks[a] = rank[terms[a]];
  let pairs = 0;
  for (let row = 1; row < rowStarts.length; row++) {
    const size = rowStarts[row] - rowStarts[row - 1];
    pairs += (size * (size - 1)) / 2;
  }
  const pairEntries = new Int32Array(pairs);
  for (let row = 1, pair = 0; row < rowStarts.length; row++) {
    for (let a = rowStarts[row - 1]; a < rowStarts[row]; a++) {
      for (let b = rowStarts[row - 1]; b < a; b++) {
        const column = Math.min(termRanks[a], termRanks[b]);
        let entry = lowerStarts[Math.max(termRanks[a], termRanks[b])];
        while (lowerColumns[entry] !== column) entry++;
        pairEntries[pair++] = entry;
      }
    }
  }
  const factor = new SparseFactor(lowerStarts, lowerColumns);
  return { rank, termRanks, pairEntries, entryCount: lowerColumns.length, factor };
}

/** For each unknown, the others with which it shares a row. */
function sharedRows(unknowns: number, rowStarts: number[], terms: number[]) {
  const firstTerm = new Int32Array(unknowns).fill(-1);
  const nextTerm = new Int32Array(terms.length);
  const termRow = new Int32Array(terms.length);
  let room = 0;
  for (let row = 0; row + 1 < rowStarts.length; row++) {
    for (let a = rowStarts[row]; a < rowStarts[row + 1]; a++) {
      termRow[a] = row;
      nextTerm[a] = firstTerm[terms[a]];
      firstTerm[terms[a]] = a;
      room += rowStarts[row + 1] - rowStarts[row] - 1;
    }
  }
  const starts = new Int32Array(unknowns + 1);
  const neighbours = new Int32Array(Math.min(room, unknowns * unknowns));
  const seenBy = new Int32Array(unknowns).fill(-1);
  for (let i = 0, end = 0; i < unknowns; i++) {
    seenBy[i] = i;
    for (let a = firstTerm[i]; a >= 0; a = nextTerm[a]) {
      for (let b = rowStarts[termRow[a]]; b < rowStarts[termRow[a] + 1]; b++) {
        if (seenBy[terms[b]] !== i) neighbours[end++] = terms[b];
        seenBy[terms[b]] = i;
      }
    }
    starts[i + 1] = end;
  }
  return { starts, neighbours: neighbours.subarray(0, starts[unknowns]) };
}
