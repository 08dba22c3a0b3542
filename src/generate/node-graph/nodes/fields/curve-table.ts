type Knot = readonly [input: number, output: number];

/** A monotone cubic through the knots, at even steps from the first to the last, and once more at the last. */
export function curveTable(knots: readonly Knot[], spans: number): Float32Array {
  const chords = knots.slice(1).map(([x, y], i) => (y - knots[i][1]) / (x - knots[i][0]));
  // The harmonic mean of the chords is never steep enough to overshoot.
  const slopes = knots.map((_, i) => {
    const [before, after] = [chords[i - 1] ?? chords[i], chords[i] ?? chords[i - 1]];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  const [[first], [last]] = [knots[0], knots[knots.length - 1]];
  let i = 0;
  return Float32Array.from({ length: spans + 2 }, (_, step) => {
    const x = first + (last - first) * Math.min(1, step / spans);
    while (i < chords.length - 1 && x > knots[i + 1][0]) i++;
    const run = x - knots[i][0];
    const t = run / (knots[i + 1][0] - knots[i][0]);
    const bend = (slopes[i] - chords[i]) * (1 - t) - (slopes[i + 1] - chords[i]) * t;
    return knots[i][1] + run * (chords[i] + (1 - t) * bend);
  });
}
