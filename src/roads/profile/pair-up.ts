export interface Pairing<T> {
  from?: T;
  to?: T;
  either: T;
}

/**
 * Merges two lists, keeping the order of each and pairing as many items with the same key as that allows, the earliest
 * first. Items left over between two pairs go in order of `rankOf`.
 */
export function pairUp<T>(
  a: readonly T[],
  b: readonly T[],
  keyOf: (item: T) => string,
  rankOf: (item: T) => number,
): Pairing<T>[] {
  const [keysA, keysB] = [a.map(keyOf), b.map(keyOf)];
  const pairsAfter = Array.from({ length: a.length + 1 }, () => new Array<number>(b.length + 1).fill(0));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      pairsAfter[i][j] =
        keysA[i] === keysB[j] ? pairsAfter[i + 1][j + 1] + 1 : Math.max(pairsAfter[i + 1][j], pairsAfter[i][j + 1]);
    }
  }
  const merged: Pairing<T>[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const bothRemain = i < a.length && j < b.length;
    if (bothRemain && keysA[i] === keysB[j]) {
      merged.push({ from: a[i++], either: b[j], to: b[j++] });
      continue;
    }
    const takeA = bothRemain
      ? pairsAfter[i + 1][j] - pairsAfter[i][j + 1] || rankOf(b[j]) - rankOf(a[i])
      : a.length - i;
    merged.push(takeA > 0 ? { either: a[i], from: a[i++] } : { either: b[j], to: b[j++] });
  }
  return merged;
}
