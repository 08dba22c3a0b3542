import type { Lane } from '../../../world/built/lanes.ts';

const CELL_M = 64;
const BITS = 15;

/** The indices of lanes along a Z curve through their ends, so that a junction and its approaches come together. */
export function orderByPlace(lanes: readonly Lane[]): Int32Array {
  const keys = lanes.map(({ points }) => {
    const [x, , z] = points[points.length - 1];
    const [column, row] = [Math.floor(x / CELL_M), Math.floor(z / CELL_M)];
    let key = 0;
    for (let bit = 0; bit < BITS; bit++)
      key |= (((column >> bit) & 1) << (2 * bit)) | (((row >> bit) & 1) << (2 * bit + 1));
    return key;
  });
  return Int32Array.from(lanes.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
}
