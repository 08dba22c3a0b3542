import { type Access, speedAlong } from '../../roads/lanes/lane-rules.ts';
import type { PaintStyle } from '../../roads/paint/style.ts';
import { cubicElements, fitCubics, LEAST_KNOT_GAP_M } from './cubics.ts';
import { element, group } from './element.ts';
import { centreMark, outerMark } from './road-marks.ts';
import type { RunSegment } from './segments.ts';
import { accessOfSlot, type LaneSection, type RoadSide, type Slot, slicesOf, slotsAtEnd } from './slices.ts';

export const WIDTH_TOLERANCE_M = 0.003;

export const LANE_TYPES: Record<Slot['kind'], string> = {
  lane: 'driving',
  shoulder: 'shoulder',
  parking: 'parking',
  cycle: 'biking',
  centre: 'none',
  divider: 'median',
  'raised-median': 'median',
  'planted-median': 'median',
  gutter: 'border',
  curb: 'curb',
  'rolled-curb': 'curb',
  sidewalk: 'sidewalk',
  verge: 'none',
  'guard-rail': 'none',
  'run-off': 'border',
  'tyre-wall': 'none',
  barrier: 'none',
  fence: 'none',
  ditch: 'none',
  bank: 'none',
  shape: 'none',
};

/** The slices that meet one at its start and at its end. */
type AdjoiningSections = [LaneSection | undefined, LaneSection | undefined];

export const speedElement = (speedMps: number, sOffset?: number) =>
  element('speed', { sOffset, max: speedMps, unit: 'm/s' });

/** The format has names for buses and taxis. Other reserved lanes are closed to through traffic, and name their users in `userData`. */
export function accessElements(access: Access): string[] {
  if (access === undefined) return [];
  if (access === 'bus' || access === 'taxi')
    return [element('access', { sOffset: 0, rule: 'allow', restriction: access })];
  return [
    element('access', { sOffset: 0, rule: 'deny', restriction: 'throughTraffic' }),
    element('userData', { code: 'roadloom:access', value: access }),
  ];
}

export const heightElement = ([inner, outer]: Slot['heightsM']) =>
  inner !== 0 || outer !== 0 ? element('height', { sOffset: 0, inner, outer }) : '';

export const centreLane = (mark = '') =>
  element('center', {}, [element('lane', { id: 0, type: 'none', level: 'false' }, [mark])]);

export function lanesElement(segment: RunSegment, style: PaintStyle): string {
  const slices = slicesOf(segment);
  const before = segment.before && slicesOf(segment.before).at(-1);
  const after = segment.after && slicesOf(segment.after)[0];
  const offsets = slices.flatMap((slice) => fitAcross(slice, (alongM) => middleLeftM(slice, alongM)));
  const sections = slices.map((slice, i) => {
    const neighbours: AdjoiningSections = [slices[i - 1] ?? before, slices[i + 1] ?? after];
    const lanesOn = (side: RoadSide) =>
      slice.slots[side].map((_, at) => laneElement(slice, side, at, neighbours, style));
    return element('laneSection', { s: slice.fromM - segment.fromM }, [
      group('left', lanesOn(-1).reverse()),
      centreLane(centreMark(slice, style)),
      group('right', lanesOn(1)),
    ]);
  });
  return element('lanes', {}, [...cubicElements('laneOffset', offsets, segment.fromM), ...sections]);
}

/** How far left of the axis the two directions of travel meet. */
function middleLeftM({ run, stretch }: LaneSection, alongM: number): number {
  const middle = stretch.bands.findIndex((band) => band.side === 0);
  const bordersM = run.bordersAt(alongM, stretch);
  return -(bordersM[middle] + bordersM[middle + 1]) / 2;
}

/** OpenDRIVE measures across a road along its banked surface, not in plan. */
function fitAcross({ run, stretch, fromM, toM }: LaneSection, inPlanAt: (alongM: number) => number) {
  const alongSurface = (alongM: number) => inPlanAt(alongM) * Math.hypot(1, run.verticalProfile.crossSlopeAt(alongM));
  const keysM = (stretch.keys?.centre ?? []).map(({ atM }) => atM);
  const innerM = keysM.filter((atM) => atM > fromM + LEAST_KNOT_GAP_M && atM < toM - LEAST_KNOT_GAP_M);
  return fitCubics(alongSurface, [fromM, ...innerM, toM], WIDTH_TOLERANCE_M);
}

function ruleElements(slice: LaneSection, side: RoadSide, slot: Slot): string[] {
  const { run, fromM, toM } = slice;
  const speedMps = speedAlong(run.spanAt((fromM + toM) / 2), side === run.forwardSide);
  return [speedElement(speedMps, 0), ...accessElements(accessOfSlot(slice, side, slot))];
}

function laneElement(
  slice: LaneSection,
  side: RoadSide,
  index: number,
  neighbours: AdjoiningSections,
  style: PaintStyle,
): string {
  const slot = slice.slots[side][index];
  const roads = neighbours.map((neighbour, end) => {
    const atEnd = end === 1;
    const partner = neighbour && slotsAtEnd(neighbour, side, !atEnd)[slotsAtEnd(slice, side, atEnd).indexOf(slot)];
    return partner ? element(atEnd ? 'successor' : 'predecessor', { id: partner.id }) : '';
  });
  return element('lane', { id: slot.id, type: LANE_TYPES[slot.kind], level: 'false' }, [
    group('link', roads),
    ...cubicElements('width', fitAcross(slice, slot.widthAt), slice.fromM, 'sOffset'),
    outerMark(slice, side, index, style),
    ...(slot.kind === 'lane' ? ruleElements(slice, side, slot) : []),
    heightElement(slot.heightsM),
  ]);
}
