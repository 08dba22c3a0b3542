import { edgePen, hasEdgeLine } from '../../roads/paint/edge-lines.ts';
import { type PaintStyle, takesPaint } from '../../roads/paint/style.ts';
import { element } from './element.ts';
import type { LaneSection, RoadSide, Slot } from './slices.ts';
import { accessOfSlot } from './slices.ts';

const MEDIANS: readonly Slot['kind'][] = ['divider', 'raised-median', 'planted-median'];

function mark(type: string, color: string, width: number): string {
  const laneChange = type === 'broken' ? 'both' : 'none';
  return element('roadMark', { sOffset: 0, type, weight: 'standard', color, width, laneChange });
}

const spanOf = ({ run, fromM, toM }: LaneSection) => run.spanAt((fromM + toM) / 2);
const laneCount = (slots: Slot[]) => slots.filter((slot) => slot.kind === 'lane').length;

function edgeMark(slice: LaneSection, side: RoadSide, style: PaintStyle): string {
  const span = spanOf(slice);
  return hasEdgeLine(span, side) ? mark('solid', edgePen(style, span, side).color, style.lineM) : '';
}

/** The line between the two sides. On a one-way road that is an edge line. */
export function centreMark(slice: LaneSection, style: PaintStyle): string {
  const { centreLine, material } = spanOf(slice).road.profile;
  const [left, right] = [laneCount(slice.slots[-1]), laneCount(slice.slots[1])];
  if (!takesPaint(material)) return '';
  if (left === 0 || right === 0) return edgeMark(slice, left === 0 ? -1 : 1, style);
  if (centreLine === 'none' || MEDIANS.includes(slice.slots[1][0].kind)) return '';
  const isBroken = centreLine === 'dashed' && left + right === 2;
  return mark(centreLine === 'single' ? 'solid' : isBroken ? 'broken' : 'solid solid', style.opposing, style.lineM);
}

/** The line on the outer border of a strip. */
export function outerMark(slice: LaneSection, side: RoadSide, index: number, style: PaintStyle): string {
  const { laneLines, material } = spanOf(slice).road.profile;
  const [{ kind }, next] = [slice.slots[side][index], slice.slots[side].at(index + 1)?.kind];
  if (!takesPaint(material)) return '';
  if (MEDIANS.includes(kind)) return mark('solid', style.opposing, style.lineM);
  if (next === 'cycle') return mark(style.cycle ? 'broken' : 'solid', 'white', style.lineM);
  if (next === 'parking') return mark('solid', 'white', style.lineM);
  if (kind !== 'lane') return '';
  if (next !== 'lane') return edgeMark(slice, side, style);
  if (!laneLines) return '';
  const [own, beside] = slice.slots[side].slice(index).map((slot) => accessOfSlot(slice, side, slot));
  return own === beside ? mark('broken', 'white', style.lineM) : mark('solid', 'white', style.boldM);
}
