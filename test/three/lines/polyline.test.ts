import type { InterleavedBufferAttribute } from 'three/webgpu';
import { describe, expect, it } from 'vitest';
import { addPolyline, createLineSegments, setPolyline, type WideLines } from '../../../src/three.ts';

const alongX = (...xs: number[]) => xs.flatMap((x) => [x, 0, 0]);
const bufferOf = (lines: WideLines) => (lines.geometry.getAttribute('lineStart') as InterleavedBufferAttribute).data;
/** For each segment, the x of the point before, its ends and the point after. */
const heldBy = (lines: WideLines) =>
  Array.from({ length: lines.segmentCount }, (_, i) =>
    [0, 3, 6, 9].map((k) => bufferOf(lines).array[i * 12 + k]).join(' '),
  );

describe('a batch of lines', () => {
  it('is rewritten in place, from as many points as it is told', () => {
    const lines = createLineSegments(8);
    const { array } = bufferOf(lines);
    setPolyline(lines, alongX(5, 6, 7, 8));
    setPolyline(lines, alongX(1, 2, 3, 4), 3);
    expect(heldBy(lines)).toEqual(['1 1 2 3', '1 2 3 3']);
    expect(bufferOf(lines).array).toBe(array);
    expect(bufferOf(lines).updateRanges).toEqual([{ start: 0, count: 24 }]);
  });

  it('keeps lines apart, skips repeated points, breaks at NaN and closes rings', () => {
    const lines = createLineSegments(8);
    addPolyline(lines, alongX(1, 1, 2, Number.NaN, 3, 4));
    addPolyline(lines, alongX(5, 6, 7, 5));
    expect(heldBy(lines)).toEqual(['1 1 2 2', '3 3 4 4', '7 5 6 7', '5 6 7 5', '6 7 5 6']);
  });

  it('says when it is full, and never grows', () => {
    const lines = createLineSegments(2);
    expect([setPolyline(lines, alongX(1, 2, 3), 99), setPolyline(lines, alongX(1, 2, 3, 4))]).toEqual([true, false]);
    expect(heldBy(lines)).toEqual(['1 1 2 3', '1 2 3 3']);
    expect(() => createLineSegments(-1)).toThrow('capacity');
  });
});
