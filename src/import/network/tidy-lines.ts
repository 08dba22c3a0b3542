import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { warningAt } from '../common/warnings.ts';
import { isOneWay, isRing } from '../streets/direction.ts';
import { levelOf } from '../streets/street-from-tags.ts';
import type { LinePoint, TaggedLine } from './line.ts';
import { armCounts } from './network.ts';

/** Neighbours along a line that lie nearer than this are one point. */
const SAME_PLACE_M = 0.1;
/**
 * On a ring the distance is larger. A ring is kept round, so a step too short to have a true direction could need a
 * loop.
 */
const SAME_PLACE_ON_RING_M = 1;

/** Pairs of points of different lines that lie in one place and on one level. Two ends meet on any level. */
function* twinsAmong(lines: readonly TaggedLine[]): Generator<[LinePoint, LinePoint]> {
  // Few points have a twin, and a number tells that more quickly than a name.
  const hashOf = ({ x, z }: LinePoint) => (Math.imul(x * 100, 0x9e3779b1) + Math.imul(z * 100, 0x85ebca6b)) >> 2;
  const alone = new Map<number, LinePoint | undefined>();
  for (const { points } of lines) {
    for (const point of points) {
      const hash = hashOf(point);
      alone.set(hash, !alone.has(hash) || alone.get(hash) === point ? point : undefined);
    }
  }
  const firsts = new Map<string, LinePoint>();
  for (const { points, tags } of lines) {
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      if (point.isCut || alone.get(hashOf(point))) continue;
      const level = levelOf(tags);
      for (const on of i === 0 || i === points.length - 1 ? [level, 'end'] : [level]) {
        const key = `${point.x} ${point.y} ${point.z} ${on}`;
        const first = firsts.get(key);
        if (first) yield [first, point];
        else firsts.set(key, point);
      }
    }
  }
}

/** Makes one point of those that lie in one place, in every line that uses either. */
export function weldLines(lines: readonly TaggedLine[]): TaggedLine[] {
  const welds = new DisjointSets<LinePoint>();
  const survivorOf = (point: LinePoint) => welds.find(point);
  const weld = (a: LinePoint, b: LinePoint) => {
    if (a === b) return;
    const [kept, merged] = a.isCut ? [b, a] : [a, b];
    kept.tags ??= merged.tags;
    welds.join(kept, merged);
  };
  for (const [a, b] of twinsAmong(lines)) weld(survivorOf(a), survivorOf(b));
  for (const { points, tags } of lines) {
    const samePlaceM = isRing(tags) ? SAME_PLACE_ON_RING_M : SAME_PLACE_M;
    for (let i = 1; i < points.length; i++) {
      const a = survivorOf(points[i - 1]);
      const b = survivorOf(points[i]);
      if (distance(a, b) < samePlaceM) weld(a, b);
    }
  }
  return lines
    .map((line) => ({
      ...line,
      points: line.points.map(survivorOf).filter((point, i, all) => i === 0 || point !== all[i - 1]),
    }))
    .filter(({ points }) => points.length > 1);
}

/** Removes repeated lines. Where lines run over the very same points, the greater street stays. */
export function withoutRepeats(lines: readonly TaggedLine[], warnings: Diagnostic[]): TaggedLine[] {
  const drivenBy = new Map<string, TaggedLine>();
  const pieces = new Map<TaggedLine, TaggedLine[]>();
  for (const line of lines.toSorted((a, b) => b.streetClass.priority - a.streetClass.priority)) {
    const isTwoWay = !isOneWay(line.tags);
    const runs = [[line.points[0]]];
    for (let i = 1; i < line.points.length; i++) {
      const a = line.points[i - 1];
      const b = line.points[i];
      const steps = isTwoWay ? [`${a.id} ${b.id}`, `${b.id} ${a.id}`] : [`${a.id} ${b.id}`];
      const other = steps.every((step) => drivenBy.has(step)) && drivenBy.get(steps[0]);
      for (const step of steps) if (!drivenBy.has(step)) drivenBy.set(step, line);
      if (!other) runs[runs.length - 1].push(b);
      // OSMnx writes a two-way street once for each direction.
      else if (runs.push([b]) === 2 && (line.tags.osmid === undefined || line.tags.osmid !== other.tags.osmid)) {
        const message = `${line.id} runs along ${other.id} here, so that stretch is built once. Remove one of them from the source.`;
        warnings.push(warningAt(a, 'repeated-way', [line.id, other.id], message));
      }
    }
    pieces.set(
      line,
      runs.filter((run) => run.length > 1).map((points) => ({ ...line, points })),
    );
  }
  return lines.flatMap((line) => pieces.get(line) ?? []);
}

/** A service road that ends this near the middle of another road was meant to join it. */
const TOUCH_M = 0.3;

/** Aisles are often drawn up to each other with no node in common. This gives them one. */
export function joinTouchingEnds(lines: readonly TaggedLine[]): readonly TaggedLine[] {
  const counts = armCounts(lines);
  const ends = lines.flatMap((line) =>
    (line.streetClass.family === 'service' ? [line.points[0], line.points[line.points.length - 1]] : [])
      .filter((point) => counts.get(point) === 1 && !point.isCut && !point.tags?.barrier && !point.tags?.noexit)
      .map((point) => ({ point, line })),
  );
  const index = new BoxIndex(ends, ({ point }) => boxOf([point]));
  return lines.map((line) => {
    const near = index.within(
      boxOf(line.points, TOUCH_M),
      (end) => end.line !== line && levelOf(end.line.tags) === levelOf(line.tags),
    );
    if (near.length === 0) return line;
    const points = line.points.flatMap((from, i) => {
      const to = line.points[i + 1] ?? from;
      const liesBetween = (point: LinePoint) =>
        distanceToSegment(from, to, point) < TOUCH_M && Math.min(distance(from, point), distance(to, point)) > TOUCH_M;
      const joined = near.map(({ point }) => point).filter(liesBetween);
      return [from, ...joined.sort((a, b) => distance(from, a) - distance(from, b))];
    });
    return { ...line, points };
  });
}
