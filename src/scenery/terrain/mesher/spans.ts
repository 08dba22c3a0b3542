import { type Box, boxesMeet, boxOf } from '../../../core/geometry/loops.ts';
import {
  leastDistance,
  mix,
  nearestFraction,
  type Segment,
  segmentBetween,
  sideOf,
} from '../../../core/geometry/segments.ts';
import { distance, type Point, type Vec3 } from '../../../core/geometry/vector.ts';
import type { Corridor, CorridorSection, Ring, RingPoint } from '../../../world/built/footprint.ts';

/** The four-sided piece of a deck or a tunnel between two cross-sections. As a segment, it is its middle line. */
export interface Span extends Segment {
  kind: Corridor['kind'];
  owner: string;
  /** The road's height: on a deck at its lower side, in a tunnel at its higher. */
  ay: number;
  by: number;
  /** Right, far end, left and near end, counter-clockwise. */
  sides: Segment[];
  /** Those of the sides that are on the corridor's outline. */
  outline: Segment[];
  box: Box;
}

const planOf = (corner: Vec3): Point => ({ x: corner[0], z: corner[2] });
const between = (a: Vec3, b: Vec3, t: number): Vec3 => [mix(a[0], b[0], t), mix(a[1], b[1], t), mix(a[2], b[2], t)];
export const sectionMiddle = ({ left, right }: CorridorSection): Point => ({
  x: mix(left[0], right[0], 0.5),
  z: mix(left[2], right[2], 0.5),
});

const sectionBetween = (a: CorridorSection, b: CorridorSection, t: number): CorridorSection => ({
  left: between(a.left, b.left, t),
  right: between(a.right, b.right, t),
});

/** The corridor's sections, with more where they are over `maxM` apart. */
function sectionsOf({ sections }: Corridor, maxM: number): CorridorSection[] {
  const divided: CorridorSection[] = [];
  let from: CorridorSection | undefined;
  for (const to of sections) {
    const { left, right } = to;
    if (!Number.isFinite(left[0] + left[1] + left[2] + right[0] + right[1] + right[2])) continue;
    const count = from ? Math.ceil(distance(sectionMiddle(from), sectionMiddle(to)) / maxM) : 1;
    for (let step = 1; step <= count; step++)
      divided.push(from && step < count ? sectionBetween(from, to, step / count) : to);
    from = to;
  }
  return divided;
}

/** With an area, only those that meet it. */
export function spansOf(corridor: Corridor, maxM: number, area?: Box): Span[] {
  const { kind, owner } = corridor;
  const levelOf = ({ left, right }: CorridorSection) => (kind === 'deck' ? Math.min : Math.max)(left[1], right[1]);
  const sections = sectionsOf(corridor, maxM);
  const spans: Span[] = [];
  for (let i = 1; i < sections.length; i++) {
    const from = sections[i - 1];
    const to = sections[i];
    const corners = [planOf(from.right), planOf(to.right), planOf(to.left), planOf(from.left)];
    const box = boxOf(corners);
    if (area && !boxesMeet(box, area)) continue;
    const sides = corners.map((corner, k) => segmentBetween(corner, corners[(k + 1) % corners.length]));
    const outline = [sides[0], sides[2]];
    if (i === 1) outline.push(sides[3]);
    if (i === sections.length - 1) outline.push(sides[1]);
    const { ax, az, bx, bz } = segmentBetween(sectionMiddle(from), sectionMiddle(to));
    spans.push({ ax, az, bx, bz, ay: levelOf(from), by: levelOf(to), kind, owner, sides, outline, box });
  }
  return spans;
}

export function spanHolds({ sides }: Span, x: number, z: number): boolean {
  let left = 0;
  let right = 0;
  for (const side of sides) {
    const turn = sideOf(side, x, z);
    if (turn < 0) left++;
    if (turn > 0) right++;
  }
  return (left === 0) !== (right === 0);
}

export const distanceToSpan = (span: Span, x: number, z: number) =>
  spanHolds(span, x, z) ? 0 : leastDistance(span.sides, x, z);

export const roadYOn = (span: Span, x: number, z: number) => mix(span.ay, span.by, nearestFraction(span, x, z));

const MEETING_M = 0.5;
const THRESHOLD_M = 0.1;

/**
 * Where a deck runs straight into a tunnel, the ground must leap from under the one to over the other. A sliver of
 * road on the ground, taken from the deck, gives it an abutment and a portal to do so at.
 */
export function withThresholds(corridors: readonly Corridor[], maxM: number): { corridors: Corridor[]; rings: Ring[] } {
  // Dividing first keeps the change within the last span, so that a tile further along the deck need not know of it.
  const whole = corridors
    .map((corridor) => ({ ...corridor, sections: sectionsOf(corridor, maxM) }))
    .filter(({ sections }) => sections.length > 1);
  const mouths = whole
    .filter(({ kind }) => kind === 'tunnel')
    .flatMap(({ sections }) => [sections[0], sections[sections.length - 1]])
    .map((section) => ({ y: section.left[1], ...sectionMiddle(section) }));
  const rings: Ring[] = [];

  function shortenedAtStart(deck: Corridor): Corridor {
    const [end, next, ...rest] = deck.sections;
    const middle = sectionMiddle(end);
    const meets = (mouth: (typeof mouths)[number]) =>
      distance(mouth, middle) < MEETING_M && Math.abs(mouth.y - end.left[1]) < 2 * MEETING_M;
    if (!mouths.some(meets)) return deck;
    const inner = sectionBetween(end, next, Math.min(0.5, THRESHOLD_M / distance(middle, sectionMiddle(next))));
    const corner = ([x, y, z]: Vec3, edge: RingPoint['edge']): RingPoint => {
      return { x, y, z, edge, owner: deck.owner, outwardSlope: 0 };
    };
    const [right, left] = [corner(end.right, 'side'), corner(inner.left, 'side')];
    rings.push({ points: [right, corner(inner.right, 'abutment'), left, corner(end.left, 'portal')] });
    return { ...deck, sections: [inner, next, ...rest] };
  }

  const turned = (deck: Corridor): Corridor => ({
    ...deck,
    sections: deck.sections.map(({ left, right }) => ({ left: right, right: left })).reverse(),
  });
  const shortened = (deck: Corridor) => turned(shortenedAtStart(turned(shortenedAtStart(deck))));
  return {
    corridors: whole.map((corridor) =>
      corridor.kind === 'deck' && mouths.length > 0 ? shortened(corridor) : corridor,
    ),
    rings,
  };
}
