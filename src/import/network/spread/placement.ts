// `placement` says where in its lanes a way is drawn. A road's axis runs down its middle, so the road moves aside.

import { groupBy } from '../../../core/collections/group-by.ts';
import { between, polylineLength } from '../../../core/geometry/polyline.ts';
import { bearing, lerp, type Point, shifted } from '../../../core/geometry/vector.ts';
import { reversedSection } from '../../../roads/profile/section.ts';
import type { StreetSide } from '../../streets/tag-values.ts';
import { firstValue } from '../../streets/tag-values.ts';
import type { StreetNetwork } from '../network.ts';
import type { Bead, Strand } from './strands.ts';

/** Beside a node, a road passes from the node's shift to its own over this length. */
const EASE_M = 35;
const ACROSS_LANE: Record<string, number> = { left: 0, middle: 0.5, right: 1 };
const ZERO: Point = { x: 0, z: 0 };

/** The borders of the lanes one way, from the driver's left: how far right of the axis, as that driver sees it. */
function laneBordersM({ section }: Strand, isForward: boolean, driveOn: StreetSide): number[] {
  const { left, middle, right, widthM } = isForward ? section : reversedSection(section);
  const strips = [...left.paved.toReversed(), middle, ...right.paved];
  const lanes = (driveOn === 'right' ? right : left).paved.filter(({ kind }) => kind === 'lane');
  const first = strips.findIndex((strip) => lanes.includes(strip));
  const bordersM = [strips.slice(0, first).reduce((sum, strip) => sum + strip.widthM, -widthM / 2)];
  for (const lane of lanes) bordersM.push(bordersM[bordersM.length - 1] + lane.widthM);
  return bordersM;
}

/** How far right of the drawn line the axis lies at the line's start or end, if a tag says. */
function axisRightM(strand: Strand, end: 'start' | 'end', driveOn: StreetSide): number | undefined {
  const { tags } = strand.link.line;
  for (const key of ['placement', 'placement:forward', 'placement:backward']) {
    const [, across, lane] =
      /^(left|middle|right)_of:(\d+)$/.exec(firstValue(tags[`${key}:${end}`] ?? tags[key])) ?? [];
    if (!across) continue;
    const way = key.endsWith('backward') ? -1 : 1;
    const bordersM = laneBordersM(strand, way > 0, driveOn);
    const at = Number(lane);
    if (at >= 1 && at < bordersM.length) return -way * lerp(bordersM[at - 1], bordersM[at], ACROSS_LANE[across]);
  }
  return undefined;
}

/** For each bead, the shift that the strand's own tags ask for. */
function ownShifts(strand: Strand, driveOn: StreetSide): Point[] | undefined {
  if (!Object.keys(strand.link.line.tags).some((key) => key.startsWith('placement'))) return undefined;
  const [startM, endM] = [axisRightM(strand, 'start', driveOn), axisRightM(strand, 'end', driveOn)];
  if (startM === undefined && endM === undefined) return undefined;
  const { link, points, alongM } = strand;
  const whole = link.line.points;
  const [beforeM, lengthM] = [polylineLength(whole.slice(0, whole.indexOf(link.points[0]) + 1)), polylineLength(whole)];
  return points.map((bead, i) => {
    const rightM = lerp(startM ?? 0, endM ?? 0, Math.min(1, (beforeM + alongM[i]) / lengthM));
    return shifted({ ...ZERO, headingRad: bearing(points[i - 1] ?? bead, points[i + 1] ?? bead) }, 0, rightM);
  });
}

const isTransition = ({ link }: Strand) => firstValue(link.line.tags.placement) === 'transition';

/** Lanes come and go on the side of the road that the placement moves more. */
function noteLaneChangeSide([before, after]: Strand[], driveOn: StreetSide, network: StreetNetwork): void {
  if (before.link.road.to !== after.link.road.from) return;
  const [from, to] = [before, after].map((strand, i) =>
    laneBordersM(strand, true, driveOn).map(
      (borderM) => borderM + (axisRightM(strand, i ? 'start' : 'end', driveOn) ?? 0),
    ),
  );
  const [leftM, rightM] = [0, -1].map((at) => Math.abs((from.at(at) ?? 0) - (to.at(at) ?? 0)));
  if (from.length !== to.length && (driveOn === 'right' ? leftM - rightM : rightM - leftM) > 1)
    network.nodeAt({ link: before.link, end: 'to' }).node.laneChangeSide = 'inner';
}

/** Moves the beads of placed roads, and of the ends that meet them. Returns the beads that moved. */
export function applyPlacement(strands: readonly Strand[], driveOn: StreetSide, network: StreetNetwork): Set<Bead> {
  const own = new Map(strands.map((strand) => [strand, ownShifts(strand, driveOn)]));
  const ends = strands.flatMap((strand) => [strand.points.length - 1, 0].map((at) => ({ strand, at })));
  const shifts = new Map<Bead, Point>();
  for (const [bead, arms] of groupBy(ends, ({ strand, at }) => strand.points[at])) {
    if (!arms.some(({ strand }) => own.get(strand))) continue;
    const isJoint = arms.length === 2;
    const counted = arms.filter(({ strand }) => own.get(strand) || (isJoint && !isTransition(strand)));
    const wishes = counted.map(({ strand, at }) => own.get(strand)?.[at] ?? ZERO);
    shifts.set(
      bead,
      wishes.reduce((mean, wish, i) => between(mean, wish, 1 / (i + 1))),
    );
    const inOrder = arms.toSorted((a, b) => b.at - a.at).map(({ strand }) => strand);
    if (isJoint) noteLaneChangeSide(inOrder, driveOn, network);
  }
  for (const strand of strands) {
    const { points, alongM } = strand;
    const [first, last] = [points[0], points[points.length - 1]].map((bead) => shifts.get(bead));
    if (!first && !last) continue;
    const lengthM = alongM[alongM.length - 1];
    for (let i = 1; i < points.length - 1; i++) {
      const isNearStart = alongM[i] < lengthM / 2;
      const rest = 1 - Math.min(1, Math.min(alongM[i], lengthM - alongM[i]) / Math.min(EASE_M, lengthM / 2));
      const shift =
        isTransition(strand) && !own.get(strand)
          ? between(first ?? ZERO, last ?? ZERO, alongM[i] / lengthM)
          : between(own.get(strand)?.[i] ?? ZERO, (isNearStart ? first : last) ?? ZERO, rest * rest);
      shifts.set(points[i], shift);
    }
  }
  for (const [bead, { x, z }] of shifts) Object.assign(bead, { x: bead.x + x, z: bead.z + z });
  return new Set(shifts.keys());
}
