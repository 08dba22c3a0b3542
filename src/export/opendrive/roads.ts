import { clamp } from '../../core/geometry/vector.ts';
import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import { styleOf } from '../../roads/paint/style.ts';
import { overlapM } from '../../roads/plan/ranges.ts';
import type { Seat, Span } from '../../roads/plan/run-plan.ts';
import { middleAt, type Run } from '../../roads/run.ts';
import { LEAST_KNOT_GAP_M } from './cubics.ts';
import { element, group } from './element.ts';
import { planView, profiles } from './geometry.ts';
import { lanesElement, speedElement } from './lanes.ts';
import type { Numbering, RunSegment } from './segments.ts';

/** The end of a road is the border of a junction's surface; heights are taken just inside it. */
const INSET_M = 1e-6;
const STRUCTURE_TYPES = { tunnel: 'standard', bridge: 'concrete' };
const ROAD_TYPES: [belowMps: number, type: string][] = [
  [9, 'lowSpeed'],
  [17, 'town'],
  [29, 'rural'],
];

export const ruleOf = ({ graph }: WorldLayout) => (graph.driveOn === 'right' ? 'RHT' : 'LHT');

export const roadLink = (name: 'predecessor' | 'successor', { id }: { id: number }, atEnd: boolean) =>
  element(name, { elementType: 'road', elementId: id, contactPoint: atEnd ? 'end' : 'start' });

export function typeElement(s: number, speedMps: number): string {
  const type = ROAD_TYPES.find(([belowMps]) => speedMps < belowMps)?.[1] ?? 'motorway';
  return element('type', { s, type }, [speedElement(speedMps)]);
}

/** A road outside junctions. Its reference line is the axis. */
export function roadElement(segment: RunSegment, signals: string[], layout: WorldLayout, numbering: Numbering): string {
  const { id, run, fromM, toM } = segment;
  const { road } = run.spanAt((fromM + toM) / 2);
  const spans = run.spans.filter((span) => overlapM(span, segment) > 0);
  const seatAt = (alongM: number) => flatSeat(layout, run, clamp(alongM, fromM + INSET_M, toM - INSET_M));
  const name = road.stored.name ?? road.id;
  return element('road', { name, length: toM - fromM, id, junction: -1, rule: ruleOf(layout) }, [
    group('link', linksOf(segment, numbering)),
    ...spans.map((span) => typeElement(Math.max(0, span.fromM - fromM), span.road.speedMps)),
    planView(run.path.slice(fromM, toM)),
    ...profiles(seatAt, knotsOf(segment)),
    lanesElement(segment, styleOf(layout.settings)),
    group('objects', structuresOf(segment, spans, numbering)),
    group('signals', signals),
    ...spans.map((span) => element('userData', { code: 'roadloom:road', value: span.road.id })),
  ]);
}

/** A road of the file has no crown. Its surface passes through the middle of each half of the carriageway. */
function flatSeat({ carriageway }: WorldLayout, run: Run, alongM: number): Seat {
  const [shiftM, outM] = [run.shiftAt(alongM), (run.halfWidthAt(alongM) + middleAt(run, alongM).widthM / 2) / 2];
  const [left, right] = [-1, 1].map((side) => carriageway.seatOnRun(run, alongM, shiftM + side * outM).y);
  const crossSlope = (right - left) / (2 * outM);
  return { y: (left + right) / 2 - crossSlope * shiftM, crossSlope };
}

function linksOf({ run, before, after }: RunSegment, numbering: Numbering): string[] {
  return run.arms.map((arm) => {
    const [name, neighbour] = arm.atEnd ? (['successor', after] as const) : (['predecessor', before] as const);
    if (neighbour) return roadLink(name, neighbour, !arm.atEnd);
    const junction = numbering.junctionAt(arm);
    return junction ? element(name, { elementType: 'junction', elementId: numbering.idOf(junction) }) : '';
  });
}

/** Where one vertical curve gives way to the next. */
function knotsOf({ run: { verticalProfile }, fromM, toM }: RunSegment): number[] {
  const knotsM = [fromM];
  for (let knot = Math.ceil((fromM + LEAST_KNOT_GAP_M) / verticalProfile.stepM); !verticalProfile.isLevel; knot++) {
    if (knot * verticalProfile.stepM > toM - LEAST_KNOT_GAP_M) break;
    knotsM.push(knot * verticalProfile.stepM);
  }
  return [...knotsM, toM];
}

function structuresOf({ fromM, toM }: RunSegment, spans: Span[], numbering: Numbering): string[] {
  return Object.entries(STRUCTURE_TYPES).flatMap(([kind, type]) =>
    spans
      .filter((span) => span.road.stored.structure === kind)
      .map((span) => {
        const startM = Math.max(fromM, span.fromM);
        const length = Math.min(toM, span.toM) - startM;
        return element(kind, { s: startM - fromM, length, id: numbering.nextId(), type });
      }),
  );
}
