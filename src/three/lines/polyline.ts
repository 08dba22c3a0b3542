import type { InterleavedBuffer, InterleavedBufferAttribute } from 'three/webgpu';
import { SEGMENT_SIZE, type WideLines } from './line-segments.ts';

const BEFORE = 0;
const START = 3;
const END = 6;
const AFTER = 9;

/** One range for each buffer, used again and again, since `addUpdateRange` would make a new one each time. */
const ranges = new WeakMap<InterleavedBuffer, { start: number; count: number }>();

/** Replaces all that a batch holds by one line. See `addPolyline`; with a count of 0 it empties the batch. */
export function setPolyline(segments: WideLines, points: ArrayLike<number>, count = points.length / 3): boolean {
  segments.geometry.instanceCount = 0;
  return addPolyline(segments, points, count);
}

/**
 * Adds a line through the first `count` points of a flat list of x, y, z. One that ends where it began is closed, and a
 * point that is not finite breaks it. Returns false if the batch filled up before the line's end.
 */
export function addPolyline(segments: WideLines, points: ArrayLike<number>, count = points.length / 3): boolean {
  const buffer = (segments.geometry.getAttribute('lineStart') as InterleavedBufferAttribute).data;
  const data = buffer.array;
  const full = segments.capacity * SEGMENT_SIZE;
  let at = segments.segmentCount * SEGMENT_SIZE;
  let first = at;
  let fits = true;
  for (let i = 3; i + 3 <= Math.min(points.length, count * 3); i += 3) {
    if (!(isFinitePoint(points, i - 3) && isFinitePoint(points, i))) {
      closeIfRound(data, first, at);
      first = at;
    } else if (!samePoint(points, i - 3, i)) {
      fits = at < full;
      if (!fits) break;
      for (let axis = 0; axis < 3; axis++) {
        data[at + BEFORE + axis] = at > first ? data[at - SEGMENT_SIZE + START + axis] : points[i - 3 + axis];
        data[at + START + axis] = points[i - 3 + axis];
        data[at + END + axis] = data[at + AFTER + axis] = points[i + axis];
        if (at > first) data[at - SEGMENT_SIZE + AFTER + axis] = points[i + axis];
      }
      at += SEGMENT_SIZE;
    }
  }
  closeIfRound(data, first, at);
  segments.geometry.instanceCount = at / SEGMENT_SIZE;
  upload(buffer, at);
  return fits;
}

const isFinitePoint = (p: ArrayLike<number>, i: number) => Number.isFinite(p[i] + p[i + 1] + p[i + 2]);

function samePoint(p: ArrayLike<number>, a: number, b: number): boolean {
  for (let axis = 0; axis < 3; axis++) if (Math.fround(p[a + axis]) !== Math.fround(p[b + axis])) return false;
  return true;
}

function closeIfRound(data: InterleavedBuffer['array'], first: number, end: number): void {
  const last = end - SEGMENT_SIZE;
  // A line that goes there and back is not closed, or each of its two segments would leave the drawing to the other.
  if (last - first < 2 * SEGMENT_SIZE || !samePoint(data, first + START, last + END)) return;
  data.copyWithin(first + BEFORE, last + START, last + START + 3);
  data.copyWithin(last + AFTER, first + END, first + END + 3);
}

function upload(buffer: InterleavedBuffer, count: number): void {
  if (count === 0) return;
  const range = ranges.get(buffer) ?? { start: 0, count };
  range.count = count;
  ranges.set(buffer, range);
  buffer.updateRanges[0] = range;
  buffer.needsUpdate = true;
}
