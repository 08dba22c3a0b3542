import { type FieldMap, stepOf } from '../field-map.ts';

const SWEEPS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** Marks the open sea with 1: the values under zero that are connected to the map's sides. */
function openSea({ side, values }: FieldMap): Uint8Array {
  const isSea = new Uint8Array(values.length);
  const waiting = [0];
  isSea[0] = 1;
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    for (const next of [at - 1, at + 1, at - side, at + side]) {
      if (!(values[next] < 0) || isSea[next]) continue;
      isSea[next] = 1;
      waiting.push(next);
    }
  }
  return isSea;
}

/** The distance to the coast of the open sea, negative at sea. It uses Zhao's fast sweeping method. */
export function coastDistance(shape: FieldMap): FieldMap {
  const { side, values } = shape;
  const isSea = openSea(shape);
  const steps = new Float32Array(values.length).fill(side);
  for (let at = 0; at < values.length - side; at++) {
    for (let next = at + 1; next <= at + side; next += side - 1) {
      if (isSea[at] === isSea[next]) continue;
      const share = values[at] / (values[at] - values[next]);
      steps[at] = Math.min(steps[at], share);
      steps[next] = Math.min(steps[next], 1 - share);
    }
  }
  for (const [east, south] of SWEEPS) {
    for (let row = south > 0 ? 1 : side - 2; row >= 0 && row < side; row += south) {
      for (let column = east > 0 ? 1 : side - 2; column >= 0 && column < side; column += east) {
        const at = row * side + column;
        const a = steps[at - east];
        const b = steps[at - south * side];
        const gap = Math.abs(a - b);
        steps[at] = Math.min(steps[at], gap >= 1 ? Math.min(a, b) + 1 : (a + b + Math.sqrt(2 - gap * gap)) / 2);
      }
    }
  }
  const stepM = stepOf(shape);
  return { ...shape, values: steps.map((count, at) => count * (isSea[at] ? -stepM : stepM)) };
}
