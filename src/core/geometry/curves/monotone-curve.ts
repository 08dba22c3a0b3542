export interface CurveKnot {
  atM: number;
  value: number;
}

/**
 * A smooth function through keys, sorted by distance, that never overshoots them (Fritsch and Butland's slopes).
 * It is level at its first and last keys, and beyond them.
 */
export function monotoneCurve(keys: readonly CurveKnot[]): (atM: number) => number {
  const slopeAfter = (i: number) => (keys[i + 1].value - keys[i].value) / (keys[i + 1].atM - keys[i].atM || 1);
  const slopes = keys.map((_, i) => {
    if (i === 0 || i === keys.length - 1) return 0;
    const [before, after] = [slopeAfter(i - 1), slopeAfter(i)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (atM) => {
    let [low, high] = [0, keys.length - 1];
    if (atM <= keys[low].atM) return keys[low].value;
    if (atM >= keys[high].atM) return keys[high].value;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (keys[middle].atM <= atM) low = middle;
      else high = middle;
    }
    const spanM = keys[high].atM - keys[low].atM;
    const t = (atM - keys[low].atM) / spanM;
    const rise = (keys[high].value - keys[low].value) * t * t * (3 - 2 * t);
    return keys[low].value + rise + spanM * t * (1 - t) * (slopes[low] * (1 - t) - slopes[high] * t);
  };
}
