import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import type { Corner } from './corners.ts';
import { cornerRoad } from './corners.ts';
import { crosswalksOf } from './crosswalks.ts';
import { element } from './element.ts';
import type { Numbering } from './segments.ts';
import type { Phase, Signal } from './signals.ts';
import { phasesOf, signalsAt } from './signals.ts';
import { type TurnRoad, turnRoadElement, turnRoads } from './turn-roads.ts';

/** All that one junction adds to the file. */
interface WrittenJunction {
  roads: string[];
  signals: Signal[];
  xml: string;
}

/** What is known of all junctions before any is written. */
export interface JunctionContext {
  layout: WorldLayout;
  numbering: Numbering;
  phases: ReadonlyMap<string, Phase>;
  corners: ReadonlyMap<PlannedJunction, Corner[]>;
}

/** `lanes` are the junction's, in the order of its turns. */
export function writeJunction(
  planned: PlannedJunction,
  junction: Junction,
  lanes: Lane[],
  { layout, numbering, phases, corners }: JunctionContext,
): WrittenJunction {
  const roads = (layout.turns.get(planned) ?? []).flatMap((turn, i) => turnRoads(planned, turn, lanes[i], numbering));
  const connectors = roads.filter((road) => road.isInside);
  const walks = (corners.get(planned) ?? []).map((corner) => cornerRoad(corner, layout, numbering));
  const signals = signalsAt(planned, junction, connectors, phases, numbering);
  const crosswalks = crosswalksOf(planned, connectors, numbering);
  const connections = [...connectors, ...walks].flatMap(({ id: connectingRoad, before, laneId }, id) =>
    element('connection', { id, incomingRoad: before.id, connectingRoad, contactPoint: 'start' }, [
      before.laneId === 0 ? '' : element('laneLink', { from: before.laneId, to: laneId }),
    ]),
  );
  return {
    roads: [
      ...roads.map((road) => turnRoadElement(road, crosswalks.get(road) ?? [], layout, numbering)),
      ...walks.map(({ xml }) => xml),
    ],
    signals,
    xml: element('junction', { id: numbering.idOf(planned), name: junction.id }, [
      ...connections,
      ...prioritiesOf(connectors),
      ...phasesOf(signals).map(({ id, sequence }) => element('controller', { id, sequence })),
    ]),
  };
}

function prioritiesOf(connectors: TurnRoad[]): string[] {
  const ids = new Map(connectors.map(({ lane, id }) => [lane.id, id]));
  return connectors.flatMap(({ lane, id: low }) =>
    (lane.yieldsTo ?? []).filter((id) => ids.has(id)).map((id) => element('priority', { high: ids.get(id), low })),
  );
}
