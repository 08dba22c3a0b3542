import { distance } from '../../core/geometry/vector.ts';
import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { type Arm, alongArm, armMiddle } from '../../roads/run.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import { element } from './element.ts';
import type { Numbering, RunSegment } from './segments.ts';
import { lanesAtEnd } from './slices.ts';
import { type TurnRoad, turnRoadElement, turnRoads } from './turn-roads.ts';

/** All that one junction adds to the file. */
interface WrittenJunction {
  roads: string[];
  signals: Signal[];
  controllers: string[];
  xml: string;
}

/** `lanes` are the junction's, in the order of its turns. */
export function writeJunction(
  planned: PlannedJunction,
  junction: Junction,
  lanes: Lane[],
  layout: WorldLayout,
  numbering: Numbering,
): WrittenJunction {
  const roads = (layout.turns.get(planned) ?? []).flatMap((turn, i) => turnRoads(planned, turn, lanes[i], numbering));
  const connectors = roads.filter((road) => road.isInside);
  const signals = signalsOf(planned, junction, numbering);
  const lights = signals.filter((signal) => signal.isLight);
  const connections = connectors.map(({ id: connectingRoad, before, laneId }, id) =>
    element('connection', { id, incomingRoad: before.id, connectingRoad, contactPoint: 'start' }, [
      element('laneLink', { from: before.laneId, to: laneId }),
    ]),
  );
  return {
    roads: roads.map((road) => turnRoadElement(road, layout, numbering)),
    signals,
    controllers: lights.map(({ id }) => element('controller', { id }, [element('control', { signalId: id })])),
    xml: element('junction', { id: numbering.idOf(planned), name: junction.id }, [
      ...connections,
      ...prioritiesOf(connectors),
      ...lights.map(({ id }) => element('controller', { id })),
    ]),
  };
}

function prioritiesOf(connectors: TurnRoad[]): string[] {
  const ids = new Map(connectors.map(({ lane, id }) => [lane.id, id]));
  return connectors.flatMap(({ lane, id: low }) =>
    (lane.yieldsTo ?? []).filter((id) => ids.has(id)).map((id) => element('priority', { high: ids.get(id), low })),
  );
}

/** A traffic light or a sign at the end of a road. */
export interface Signal {
  id: number;
  segment: RunSegment;
  isLight: boolean;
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

export function signalsOf(planned: PlannedJunction, junction: Junction, numbering: Numbering): Signal[] {
  return planned.arms.flatMap((arm) => {
    const kind = junction.control === 'signals' ? 'light' : signAt(arm, junction);
    const segment = numbering.segmentAt(arm);
    const laneIds = lanesAtEnd(segment, arm.atEnd, arm.atEnd).map((lane) => lane.id);
    if (!kind || laneIds.length === 0) return [];
    const id = numbering.nextId();
    const alongM = alongArm(arm, arm.setbackM);
    const place = {
      s: alongM - segment.fromM,
      t: Math.sign(laneIds[0]) * (arm.run.edgeAt(alongM, -Math.sign(laneIds[0])) + FROM_EDGE_M),
      zOffset: ABOVE_ROAD_M,
      orientation: arm.atEnd ? '+' : '-',
    };
    const validity = element('validity', { fromLane: Math.min(...laneIds), toLane: Math.max(...laneIds) });
    const xml = element('signal', { id, name: kind, ...place, ...KINDS[kind], subtype: -1 }, [validity]);
    return [{ id, segment, isLight: kind === 'light', xml }];
  });
}

function signAt(arm: Arm, { arms }: Junction) {
  const mouth = armMiddle(arm, arm.setbackM);
  return arms.find(({ road, at: [x, , z] }) => road === arm.road.id && distance({ x, z }, mouth) < 1e-3)?.sign;
}
