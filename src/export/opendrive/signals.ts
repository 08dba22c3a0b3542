import { groupBy } from '../../core/collections/group-by.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { type Arm, alongArm, armMiddle } from '../../roads/run.ts';
import type { Junction, LaneGraph } from '../../world/built/lanes.ts';
import { signalsOf } from '../gltf/signals.ts';
import { element } from './element.ts';
import type { Numbering, RunSegment } from './segments.ts';
import { lanesAtEnd } from './slices.ts';
import type { TurnRoad } from './turn-roads.ts';

/** One phase of a signal plan, which is written as one controller. */
export interface Phase {
  id: number;
  /** Its place in its plan. */
  sequence: number;
  lanes: string[];
  timing: Record<string, number>;
}

/** A traffic light or a sign at the end of a road. */
export interface Signal {
  id: number;
  segment: RunSegment;
  /** A sign has none. */
  phase: Phase | undefined;
  xml: string;
}

/** The German catalogue is the one that readers know, whatever the country. */
const KINDS = {
  light: { country: 'OpenDRIVE', type: '1000001', dynamic: 'yes', height: 0.9, width: 0.3 },
  stop: { country: 'DE', type: '206', dynamic: 'no', height: 0.75, width: 0.75 },
  'give-way': { country: 'DE', type: '205', dynamic: 'no', height: 0.75, width: 0.85 },
};
const FROM_EDGE_M = 0.6;
const ABOVE_ROAD_M = 2.2;

/** The phase in which each lane through a junction has green, by the lane's id. */
export function phasesByLane(graph: LaneGraph, numbering: Numbering): Map<string, Phase> {
  const phases = signalsOf(graph).flatMap((plan) =>
    plan.phases.map(({ lanes, ...timing }, sequence): Phase => ({ id: numbering.nextId(), sequence, lanes, timing })),
  );
  return new Map(phases.flatMap((phase) => phase.lanes.map((id) => [id, phase])));
}

/** An arm has a light for each phase that its traffic goes in, or else its sign. */
export function signalsAt(
  planned: PlannedJunction,
  junction: Junction,
  connectors: readonly TurnRoad[],
  phases: ReadonlyMap<string, Phase>,
  numbering: Numbering,
): Signal[] {
  return planned.arms.flatMap((arm) => {
    if (junction.control === 'signals') {
      const byPhase = groupBy(
        connectors.filter(({ turn }) => turn.from === arm),
        ({ lane }) => phases.get(lane.id),
      );
      return [...byPhase].map(([phase, own]) => {
        const laneIds = own.map(({ before }) => before.laneId);
        return signalOn(arm, 'light', laneIds, numbering, phase);
      });
    }
    const sign = signAt(arm, junction);
    const laneIds = lanesAtEnd(numbering.segmentAt(arm), arm.atEnd, arm.atEnd).map((lane) => lane.id);
    return sign && laneIds.length > 0 ? signalOn(arm, sign, laneIds, numbering) : [];
  });
}

function signalOn(arm: Arm, kind: keyof typeof KINDS, laneIds: number[], numbering: Numbering, phase?: Phase): Signal {
  const [id, segment] = [numbering.nextId(), numbering.segmentAt(arm)];
  const place = {
    s: arm.atEnd ? segment.toM - segment.fromM : 0,
    t: Math.sign(laneIds[0]) * (arm.run.edgeAt(alongArm(arm, arm.setbackM), -Math.sign(laneIds[0])) + FROM_EDGE_M),
    zOffset: ABOVE_ROAD_M,
    orientation: arm.atEnd ? '+' : '-',
  };
  const validity = element('validity', { fromLane: Math.min(...laneIds), toLane: Math.max(...laneIds) });
  const xml = element('signal', { id, name: kind, ...place, ...KINDS[kind], subtype: -1 }, [validity]);
  return { id, segment, phase, xml };
}

function signAt(arm: Arm, { control, arms }: Junction) {
  if (control === 'all-way-stop') return 'stop';
  const mouth = armMiddle(arm, arm.setbackM);
  return arms.find(({ road, at: [x, , z] }) => road === arm.road.id && distance({ x, z }, mouth) < 1e-3)?.sign;
}

/** The phases that some lights show, each once. */
export const phasesOf = (signals: readonly Signal[]) =>
  [...new Set(signals.flatMap(({ phase }) => phase ?? []))].sort((a, b) => a.id - b.id);

/** The format has no place for times, so they go into `userData`. */
export function controllerElements(signals: readonly Signal[]): string[] {
  const byPhase = groupBy(signals, ({ phase }) => phase);
  return phasesOf(signals).map((phase) =>
    element('controller', { id: phase.id, name: `phase ${phase.sequence + 1}`, sequence: phase.sequence }, [
      ...(byPhase.get(phase) ?? []).map(({ id }) => element('control', { signalId: id })),
      ...Object.entries(phase.timing).map(([key, value]) => element('userData', { code: `roadloom:${key}`, value })),
    ]),
  );
}
