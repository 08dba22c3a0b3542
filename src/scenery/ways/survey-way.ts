// Takes a way and the roads near it, and gives what each few metres of it ask of its height.

import { boxOf } from '../../core/geometry/loops.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { stepsAlong } from '../../core/geometry/segments.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { type Footprint, type Ground, HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import { groundUnder } from '../terrain/ground.ts';
import { direction, moved } from '../vicinity/rectangle.ts';
import { Crossed } from './crossed.ts';
import { hasLane, type Way } from './list-ways.ts';

export interface Station extends Point {
  /** The height that it would take if nothing else mattered. */
  wishY?: number;
  /** The height that it must take, to meet a road or a given height. */
  pinY?: number;
  /** It must lie at least this high, or at most this high, to pass what it crosses. */
  lowY?: number;
  highY?: number;
  /** Whether a road takes its place here. */
  isOnRoad: boolean;
}

export interface SurveyOrder extends Footprint {
  way: Way;
  waters: World['areas'];
  /** Of the owners of the corridors, where they are roads. */
  layers: Record<string, number>;
}

const STEP_M = 3;
/** A free end that comes this near a road is led on into it, by this much. */
export const LEAD = { reachM: 5, intoM: 0.4 };
/** From one surface to another that passes over it with room for a lorry or a train, and for a person. */
export const CLEAR_M = { traffic: HEADROOM_M + SLAB_M + 0.3, person: 2.4 + SLAB_M };
/** A way beside a road takes its height if the ground lies this near it, and so does one that runs onto a deck. */
const NEAR_LEVEL_M = { beside: 1.5, deck: 3 };
const RIVER = { depthM: 1.1, underDeckM: SLAB_M + 0.3 };
/** This near a bridge or a tunnel, a way passes roads as that does. */
const APPROACH_M = { foot: 0, rail: 12, water: 0 };
const OVER_WATER_M = 0.8;
/** A tunnel is under the ground from this far in. */
const PORTAL_M = { foot: 12, rail: 60, water: 0 };

function ledOn(way: Way, crossed: Crossed): Point[] {
  const [before, after] = [way.line[0], way.line[way.line.length - 1]].map((end, i) => {
    const isFree = way.use === 'foot' && !way.structure && way.ends[i].degree === 1 && !crossed.isOnRoad(end);
    const edge = isFree ? crossed.edgeNear(end, LEAD.reachM) : undefined;
    return edge && distance(end, edge) > 0.01 ? [moved(edge, direction(end, edge), LEAD.intoM)] : [];
  });
  return [...before, ...way.line, ...after].map(({ x, z }) => ({ x, z }));
}

const atLeast = (station: Station, y: number) => Object.assign(station, { lowY: Math.max(station.lowY ?? y, y) });
const atMost = (station: Station, y: number) => Object.assign(station, { highY: Math.min(station.highY ?? y, y) });

function surveyRiver(station: Station, { widthM }: Way, crossed: Crossed, ground: Ground | undefined): void {
  const landY = ground?.heightAt(station.x, station.z);
  if (landY !== undefined) station.wishY = landY - RIVER.depthM;
  const roadY = crossed.groundRoadY(station, widthM / 2);
  if (roadY !== undefined) atMost(station, roadY - RIVER.depthM);
  station.isOnRoad = crossed.isOnRoad(station);
  for (const { span, y } of crossed.spansAt(station, widthM / 2))
    if (span.kind === 'deck') atMost(station, y - RIVER.underDeckM);
}

/** `passes` is how it gets past the roads on the ground here. `landsHere` is true where a bridge or a tunnel ends in a road. */
function surveyRoads(
  station: Station,
  { way, layers }: SurveyOrder,
  crossed: Crossed,
  passes: Way['structure'],
  landsHere: boolean,
): void {
  const marginM = way.widthM / 2 + (way.structure ? STEP_M : 0.5);
  const roadY = crossed.groundRoadY(station, marginM);
  if (roadY !== undefined && passes && !landsHere) {
    if (passes === 'bridge') atLeast(station, roadY + CLEAR_M.traffic);
    else atMost(station, roadY - CLEAR_M.traffic);
  } else if (roadY !== undefined) {
    station.isOnRoad = crossed.isOnRoad(station);
    if (station.isOnRoad || Math.abs(roadY - (station.wishY ?? roadY)) < NEAR_LEVEL_M.beside) station.pinY = roadY;
  }
  for (const { span, y } of crossed.spansAt(station, marginM)) {
    const layer = Object.hasOwn(layers, span.owner) ? layers[span.owner] : span.kind === 'deck' ? 1 : -1;
    const overM = (station.wishY ?? y) - y;
    // A railway meets a road only on the ground.
    const apart = way.use === 'rail' && passes ? { bridge: 1, tunnel: -1 }[passes] : 0;
    const order = landsHere ? 0 : way.layer - layer || apart || (Math.abs(overM) > NEAR_LEVEL_M.deck ? overM : 0);
    if (order > 0) atLeast(station, y + CLEAR_M.traffic);
    else if (order < 0) atMost(station, y - CLEAR_M[way.use === 'foot' && !way.structure ? 'person' : 'traffic']);
    else if (crossed.spansAt(station, 0).some((own) => own.span === span))
      Object.assign(station, { pinY: y, isOnRoad: true });
  }
}

export function surveyWay(order: SurveyOrder, ground: Ground | undefined): Station[] {
  const { way } = order;
  const crossed = new Crossed(order, boxOf(way.line, way.widthM + LEAD.reachM));
  const line = ledOn(way, crossed);
  const stations = [...stepsAlong(line, STEP_M), line[line.length - 1]].map(
    ({ x, z }): Station => ({ x, z, isOnRoad: false }),
  );
  const alongM = distancesAlong(stations);
  const isBesideRoad = (station: Station) => crossed.groundRoadY(station, way.widthM / 2 + STEP_M) !== undefined;
  // A bridge or a tunnel whose end lies on a road, or right beside one, meets that road.
  const [first, last] = [
    stations.findIndex((own) => !isBesideRoad(own)),
    stations.findLastIndex((own) => !isBesideRoad(own)),
  ];
  for (const [i, station] of stations.entries()) {
    if (way.use === 'water') {
      surveyRiver(station, way, crossed, ground);
      continue;
    }
    const [landY, waterY] = [ground?.heightAt(station.x, station.z), ground?.waterAt?.(station.x, station.z)];
    const fromEndM = Math.min(alongM[i], alongM[stations.length - 1] - alongM[i]);
    // Steps and structures run evenly from end to end.
    if (fromEndM === 0 || !(way.structure || hasLane(way, 'steps'))) station.wishY = landY;
    if (waterY !== undefined && way.structure !== 'tunnel') atLeast(station, waterY + OVER_WATER_M);
    if (landY !== undefined && way.structure === 'tunnel' && fromEndM > PORTAL_M[way.use])
      atMost(station, landY - CLEAR_M.traffic);
    const end = first < 0 || i < first ? way.ends[0] : i > last ? way.ends[1] : undefined;
    // Maps often draw a bridge shorter than the road under it is wide.
    const nearer = way.ends[fromEndM === alongM[i] ? 0 : 1];
    const passes = way.structure ?? (fromEndM < APPROACH_M[way.use] ? nearer.onward : undefined);
    surveyRoads(
      station,
      order,
      crossed,
      passes,
      way.use === 'foot' && way.structure !== undefined && end?.degree === 1,
    );
  }
  for (const point of way.given) {
    const nearest = stations.reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
    if (!nearest.isOnRoad) nearest.pinY = point.y;
  }
  return stations;
}

export const WAY_SURVEY_STAGE: Stage<SurveyOrder, Station[]> = {
  name: 'survey of ways',
  make(orders, context) {
    const ground = groundUnder(orders[0].waters, context);
    return orders.map((order) => surveyWay(order, ground));
  },
};
