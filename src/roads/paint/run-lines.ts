import type { ResolvedProfile } from '../../world/document/presets.ts';
import { accessAlong } from '../lanes/lane-rules.ts';
import type { Range } from '../plan/ranges.ts';
import { hasLength, shared, without } from '../plan/ranges.ts';
import type { Span } from '../plan/run-plan.ts';
import type { Band, Stretch } from '../profile/stretch.ts';
import { KERB_BAY_M } from '../roadside/parking.ts';
import type { Reach, Run } from '../run.ts';
import { subdivided } from '../surface/stations.ts';
import { edgeOffsetM, edgePen, hasEdgeLine } from './edge-lines.ts';
import { type Offset, offsetAt, type Sheet } from './sheet.ts';
import { drawHatching, drawLine, fitted, moved } from './strokes.ts';
import { type PaintStyle, type Pen, type Rhythm, rhythmFor, white } from './style.ts';
import { ARROW_LENGTH_M, BICYCLE, drawFigure, mergeFigure } from './symbols.ts';

/** What the lines of one run must know of all else on it. */
export interface RunPainting {
  run: Run;
  sheet: Sheet;
  style: PaintStyle;
  /** Whether traffic stops or gives way at the start, and at the end. */
  halts: readonly boolean[];
  /** Where a median is solid, and so is not hatched. */
  medians: readonly Reach[];
  /** Where a side has no edge line of this kind. */
  edgeGaps(side: -1 | 1): readonly Range[];
}

/** A length with one cross-section, or one blend, and one profile. */
interface LineLength extends Range {
  stretch: Stretch;
  span: Span;
  profile: ResolvedProfile;
  border(index: number): Offset;
}

/** No changing lanes or overtaking this near to a stop line. */
const APPROACH_M = 14;
/** The line beside a lane that ends runs over this share of the taper. */
const TAPER_SHARE = 0.55;
/** A taper that keys give starts where its lane is already narrow. */
const KEYED_TAPER_SHARE = 0.25;
const USABLE_M = 1;
const BICYCLE_EVERY_M = 50;
const MERGE_ARROWS_BEFORE_M = [2, 22];

/** All that runs along a road between its junctions. */
export function paintRunLines(painting: RunPainting): void {
  const { run } = painting;
  const lanes = laneRange(run);
  for (const stretch of run.stretches) {
    const border = (index: number): Offset =>
      run.keepsWidths(stretch)
        ? run.bordersAt(stretch.fromM, stretch)[index]
        : (alongM) => run.bordersAt(alongM, stretch)[index];
    for (const span of run.spans) {
      const range = shared(lanes, shared(stretch, span));
      if (!hasLength(range)) continue;
      const length = { stretch, span, profile: span.road.profile, border, ...range };
      for (const [index, band] of stretch.bands.entries()) {
        const comesAndGoes = stretch.keys && (band.kind === 'parking' || band.kind === 'cycle');
        for (const own of comesAndGoes ? whereWide(length, index) : [length])
          PAINTERS[band.kind]?.(painting, own, index);
      }
      for (const side of [-1, 1] as const) paintEdge(painting, length, side);
    }
    if (stretch.joint !== undefined) paintMergeArrows(painting, stretch);
  }
}

/** The lengths over which a band that follows keys is wide enough to use. */
function whereWide(length: LineLength, index: number): LineLength[] {
  const bands = length.stretch.bands.with(index, {
    ...length.stretch.bands[index],
    fromWidthM: USABLE_M,
    toWidthM: USABLE_M,
  });
  const [left, right] = [index, index + 1].map(length.border);
  const ranges: Range[] = [];
  let wasWide = false;
  for (const atM of subdivided([length.fromM, length.toM], 1)) {
    const isWide = offsetAt(right, atM) - offsetAt(left, atM) >= USABLE_M;
    if (isWide && wasWide) ranges[ranges.length - 1].toM = atM;
    else if (isWide) ranges.push({ fromM: atM, toM: atM });
    wasWide = isWide;
  }
  return ranges.filter(hasLength).map((range) => ({ ...length, stretch: { ...length.stretch, bands }, ...range }));
}

export const laneRange = (run: Run): Range => ({
  fromM: run.arms[0].setbackM,
  toM: run.lengthM - run.arms[1].setbackM,
});

type Painter = (painting: RunPainting, length: LineLength, index: number) => void;

const PAINTERS: Partial<Record<Band['kind'], Painter>> = {
  lane: paintLaneLine,
  centre: paintCentreLine,
  divider: paintDivider,
  'raised-median': paintDivider,
  'planted-median': paintDivider,
  cycle: paintCycleLane,
  parking: paintParking,
};

const isTapered = (band: Band) => band.fromWidthM * band.toWidthM === 0;
const innerBorder = ({ stretch, border }: LineLength, index: number) =>
  border(index + (stretch.bands[index].side < 0 ? 1 : 0));
const outerBorder = ({ stretch, border }: LineLength, index: number) =>
  border(index + (stretch.bands[index].side < 0 ? 0 : 1));

function rhythmOf({ run, style }: RunPainting): Rhythm {
  // One rhythm for the whole run, or dashes would stumble where the speed changes.
  const rhythm = rhythmFor(style, run.spanAt(run.lengthM / 2).road.speedMps);
  return run.isClosed ? fitted(rhythm, run.lengthM) : rhythm;
}

/** Dashed, but solid on the way into those ends of the run at which traffic halts. */
function drawUpToStops(
  painting: RunPainting,
  pen: Pen,
  length: LineLength,
  offset: Offset,
  ends: readonly boolean[],
): void {
  const { fromM, toM } = laneRange(painting.run);
  const solidM = Math.min(APPROACH_M, (toM - fromM) / 2);
  const [atStart, atEnd] = painting.halts.map((halts, i) => (halts && ends[i] ? solidM : 0));
  const dashed = { fromM: fromM + atStart, toM: toM - atEnd };
  drawLine(painting.sheet, { ...pen, rhythm: rhythmOf(painting) }, shared(length, dashed), offset);
  for (const range of without(length, [dashed])) drawLine(painting.sheet, pen, range, offset);
}

/** Whether a lane and the next are for different traffic, as beside a bus lane. */
function dividesAccess({ stretch: { bands }, span }: LineLength, index: number, isForward: boolean): boolean {
  const lanes = bands.filter(({ kind, side }) => kind === 'lane' && side === bands[index].side);
  const access = accessAlong(span, isForward, lanes.length);
  if (!isForward) access.reverse();
  const at = lanes.indexOf(bands[index]);
  return access[at] !== access[at + 1];
}

function paintLaneLine(painting: RunPainting, length: LineLength, index: number): void {
  const { run, sheet, style } = painting;
  const [band, next] = length.stretch.bands.slice(index, index + 2);
  if (next?.kind !== 'lane' || !length.profile.laneLines) return;
  const tapered = [band, next].find(isTapered);
  if (!tapered) {
    const isForward = band.side === run.forwardSide;
    const pen = { widthM: style.lineM, ...white('lane-line') };
    const offset = length.border(index + 1);
    if (dividesAccess(length, index, isForward)) drawLine(sheet, { ...pen, widthM: style.boldM }, length, offset);
    else drawUpToStops(painting, pen, length, offset, [!isForward, isForward]);
    return;
  }
  const { fromM, toM } = tapered.taper ?? length.stretch;
  const lengthM = (tapered.taper ? KEYED_TAPER_SHARE : TAPER_SHARE) * (toM - fromM);
  const wide = tapered.toWidthM === 0 ? { fromM, toM: fromM + lengthM } : { fromM: toM - lengthM, toM };
  const pen = { widthM: style.boldM, rhythm: style.guide, ...white('transition-line') };
  drawLine(sheet, pen, shared(length, wide), length.border(index + 1));
}

const isTwoWay = (bands: readonly Band[]) =>
  [-1, 1].every((side) => bands.some((band) => band.kind === 'lane' && band.side === side));

function paintCentreLine(painting: RunPainting, length: LineLength, index: number): void {
  const { sheet, style } = painting;
  const { centreLine } = length.profile;
  if (centreLine === 'none' || !isTwoWay(length.stretch.bands)) return;
  const pen = { kind: 'centre-line', color: style.opposing, widthM: style.lineM };
  const offset = length.border(index);
  // Nobody overtakes against a second lane of oncoming traffic.
  const isMultiLane = length.stretch.bands.filter(({ kind }) => kind === 'lane').length > 2;
  if (centreLine === 'single') drawLine(sheet, pen, length, offset);
  else if (centreLine === 'dashed' && !isMultiLane) drawUpToStops(painting, pen, length, offset, [true, true]);
  else for (const side of [-1, 1]) drawLine(sheet, pen, length, moved(offset, side * style.lineM));
}

function paintDivider({ run, sheet, style, medians }: RunPainting, length: LineLength, index: number): void {
  const [left, right] = [length.border(index), length.border(index + 1)];
  const color = length.stretch.bands[index].side === 0 ? style.opposing : 'white';
  const pen = { kind: 'divider-line', color, widthM: style.lineM };
  for (const offset of [left, right]) drawLine(sheet, pen, length, offset);
  // Hatching is laid over the whole stretch, so that no bar is lost where two roads meet in it.
  if (length.fromM > Math.max(length.stretch.fromM, laneRange(run).fromM)) return;
  for (const range of without(shared(length.stretch, laneRange(run)), medians)) {
    drawHatching(sheet, { kind: 'hatching', color }, range, left, right, run.forwardSide);
  }
}

function paintCycleLane({ run, sheet, style }: RunPainting, length: LineLength, index: number): void {
  const [inner, outer] = [innerBorder(length, index), outerBorder(length, index)];
  drawLine(sheet, { widthM: 1.3 * style.lineM, rhythm: style.cycle, ...white('cycle-line') }, length, inner);
  const band = length.stretch.bands[index];
  if (isTapered(band)) return;
  const way = band.side * run.forwardSide;
  const lanes = laneRange(run);
  for (let goneM = 3; goneM < lanes.toM - lanes.fromM - 3; goneM += BICYCLE_EVERY_M) {
    const alongM = way > 0 ? lanes.fromM + goneM : lanes.toM - goneM;
    const [innerM, outerM] = [offsetAt(inner, alongM), offsetAt(outer, alongM)];
    if (alongM < length.fromM || alongM >= length.toM || Math.abs(outerM - innerM) < 1.1) continue;
    drawFigure(sheet, white('bicycle'), BICYCLE, alongM, (way * (innerM + outerM)) / 2, way);
  }
}

function paintParking({ sheet, style }: RunPainting, length: LineLength, index: number): void {
  const bays = Math.floor((length.toM - length.fromM) / KERB_BAY_M);
  if (bays === 0 || isTapered(length.stretch.bands[index])) return;
  const [inner, outer] = [innerBorder(length, index), outerBorder(length, index)];
  const pen = { widthM: 0.8 * style.lineM, ...white('parking-bay') };
  const fromM = (length.fromM + length.toM - bays * KERB_BAY_M) / 2;
  const halfM = pen.widthM / 2;
  drawLine(sheet, pen, { fromM: fromM - halfM, toM: fromM + bays * KERB_BAY_M + halfM }, inner);
  for (let bay = 0; bay <= bays; bay++) {
    const alongM = fromM + bay * KERB_BAY_M;
    const [u0, u1] = [offsetAt(inner, alongM), offsetAt(outer, alongM)];
    sheet.shape(pen, [u0, alongM - halfM, u1, alongM - halfM, u1, alongM + halfM, u0, alongM + halfM]);
  }
}

function paintEdge({ run, sheet, style, edgeGaps }: RunPainting, length: LineLength, side: -1 | 1): void {
  const { stretch, span } = length;
  if (!hasEdgeLine(span, side)) return;
  const at = (alongM: number) => edgeOffsetM(run, alongM, side, stretch);
  const offset = typeof length.border(0) === 'number' ? at(length.fromM) : at;
  for (const range of without(length, edgeGaps(side))) drawLine(sheet, edgePen(style, span, side), range, offset);
}

/** Before a lane ends. */
function paintMergeArrows({ run, sheet }: RunPainting, stretch: Stretch): void {
  for (const [index, band] of stretch.bands.entries()) {
    const way = band.side * run.forwardSide;
    if (band.kind !== 'lane' || (way > 0 ? band.toWidthM : band.fromWidthM) > 0) continue;
    const gateM = way > 0 ? stretch.fromM : stretch.toM;
    const bordersM = run.bordersAt(gateM, stretch);
    const staying = stretch.bands.findIndex(
      (other) => other.kind === 'lane' && other.side === band.side && !isTapered(other),
    );
    const before = shared(laneRange(run), run.stretchAt(gateM - way * 0.01));
    for (const beforeM of MERGE_ARROWS_BEFORE_M) {
      const alongM = gateM - way * (beforeM + ARROW_LENGTH_M);
      if (alongM < before.fromM || alongM > before.toM || run.stretchAt(alongM).joint !== undefined) continue;
      if (!run.spanAt(alongM).road.profile.laneLines) continue;
      const rightM = (way * (bordersM[index] + bordersM[index + 1])) / 2;
      drawFigure(sheet, white('merge-arrow'), mergeFigure(way * (staying - index)), alongM, rightM, way);
    }
  }
}
