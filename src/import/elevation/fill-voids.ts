import { linearSample, type Samples } from './height-grid.ts';

const RELAXATIONS = 24;

function halved({ columns, rows, heights }: Samples): Samples {
  const half = { columns: Math.ceil(columns / 2), rows: Math.ceil(rows / 2) };
  const sums = new Float32Array(half.columns * half.rows);
  const counts = new Uint8Array(sums.length);
  heights.forEach((y, i) => {
    if (Number.isNaN(y)) return;
    const target = (Math.floor(i / columns) >> 1) * half.columns + ((i % columns) >> 1);
    sums[target] += y;
    counts[target]++;
  });
  return { ...half, heights: sums.map((sum, i) => sum / counts[i]) };
}

/** Fills voids in place by Laplace interpolation: each sample starts from a coarser copy of the grid, and then relaxes. */
export function fillVoids(samples: Samples): void {
  const { columns, rows, heights } = samples;
  const voids: number[] = [];
  heights.forEach((y, i) => {
    if (Number.isNaN(y)) voids.push(i);
  });
  if (voids.length === 0 || voids.length === heights.length) return;
  const coarse = halved(samples);
  fillVoids(coarse);
  for (const i of voids)
    heights[i] = linearSample(coarse, ((i % columns) - 0.5) / 2, (Math.floor(i / columns) - 0.5) / 2);
  for (let round = 0; round < RELAXATIONS; round++) {
    for (const i of voids) {
      const column = i % columns;
      const across = heights[column > 0 ? i - 1 : i] + heights[column < columns - 1 ? i + 1 : i];
      const along = heights[i >= columns ? i - columns : i] + heights[i < (rows - 1) * columns ? i + columns : i];
      heights[i] = (across + along) / 4;
    }
  }
}
