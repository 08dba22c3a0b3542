import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import { element } from './element.ts';
import type { Numbering } from './segments.ts';
import { type Signal, signalsOf } from './signals.ts';
import { type TurnRoad, turnRoadElement, turnRoads } from './turn-roads.ts';

/** All that one junction adds to the file. */
export interface WrittenJunction {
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
