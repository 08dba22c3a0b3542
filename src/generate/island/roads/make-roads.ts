import { boxOf } from '../../../core/geometry/loops.ts';
import { distancesAlong } from '../../../core/geometry/polyline.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { cellAt, walkCells } from '../land/cells/walks.ts';
import { siteOf } from '../shapes.ts';
import type { Island, IslandRoads, RoadClass, Settlement } from '../types.ts';
import { CLASS_LIMITS, higherClass, type Limits, MOUNTAIN_LIMITS } from './classes.ts';
import { Engineer } from './engineer.ts';
import { layHighStreet } from './high-street.ts';
import { linksOf, type SettlementPair } from './links.ts';
import { LaidNetwork, type LaidRoad, type RoadStation } from './network.ts';
import { portsNear } from './ports.ts';
import { CellCosts } from './survey.ts';

interface Try {
  /** How far the road may stray from its rough route, and its junctions from where that met a road. */
  corridorM: number;
  portsM: number;
  /** The index of the exit that the road sets out from. */
  port: number;
  attempts: number;
  limits?: Limits;
}

const TRIES: Try[] = [
  { corridorM: 150, portsM: 170, port: 0, attempts: 1 },
  { corridorM: 300, portsM: 300, port: 1, attempts: 2 },
];
const LAST_TRIES: Try[] = [
  { corridorM: 400, portsM: 400, port: 0, attempts: 2, limits: CLASS_LIMITS.road },
  ...[0, 1, 2, 3].map((port) => ({ corridorM: 900, portsM: 700, port, attempts: 3, limits: MOUNTAIN_LIMITS })),
];
const GOALS = 5;
/**
 * The limits for a road between two that are joined already: its length, its winding, and how much of the drive it
 * saves.
 */
const SHORTCUT = { leastM: 220, mostDetour: 1.6, leastGain: 1.9 };
const AIM_M = 260;
const CALLS_AT_M = 200;

/** The parts of a rough route that no road serves, each from one road's cell to the next. */
function gapsIn(route: number[], onRoad: Uint8Array): number[][] {
  const onRoads = [...route.keys()].filter((i) => onRoad[route[i]]);
  return onRoads.slice(1).flatMap((last, n) => (last - onRoads[n] > 1 ? [route.slice(onRoads[n], last + 1)] : []));
}

function unreachable({ name }: Settlement): InputError {
  const cause = `No road reaches ${name} within the limit of a ${100 * MOUNTAIN_LIMITS.maxGrade}% grade.`;
  return new InputError({
    place: 'mountains',
    cause,
    cure: 'Ask for fewer "mountains", "realms" or "towns", or take another seed.',
  });
}

/** Joins the settlements: each link is routed roughly over the cells, and what no road serves yet is built. */
export function makeRoads(island: Omit<Island, 'roads' | 'districts' | 'life'>, discount?: number): IslandRoads {
  const { cells, settlements, settings } = island;
  const network = new LaidNetwork();
  const engineer = new Engineer(island, network);
  const survey = new CellCosts(island);
  const stationAt = (point: Point) => network.nearest(point, 2 * cells.spacingM + 10) as RoadStation;

  function build(gap: number[], ends: RoadStation[], roadClass: RoadClass, isNeeded: boolean): void {
    const line = gap.map((cell) => siteOf(cells, cell));
    const alongM = distancesAlong(line);
    const lengthM = alongM[alongM.length - 1];
    const isShortcut = () => !survey.joins(gap[0], gap[gap.length - 1], SHORTCUT.leastGain * lengthM);
    if (!isNeeded && (lengthM < SHORTCUT.leastM || !isShortcut())) return;
    const aims = [AIM_M, lengthM - AIM_M].map((atM) => line.at(alongM.findIndex((ownM) => ownM >= atM)) as Point);
    const tries = isNeeded ? [...TRIES, ...LAST_TRIES] : TRIES;
    const awayM = walkCells(cells, gap, undefined, { mostCost: tries[tries.length - 1].corridorM * 2 }).cost;
    for (const { corridorM, portsM, port, attempts, limits } of tries) {
      const [starts, goals] = ends.map((end, i) => portsNear(network, engineer.ground, end, portsM, aims[i]));
      const [from, to] = [starts[port], goals.slice(0, GOALS)];
      if (!from) continue;
      const reachM = corridorM + cells.spacingM;
      const isByEnd = (x: number, z: number) =>
        [from, ...to].some((end) => Math.hypot(end.x - x, end.z - z) < corridorM);
      const way = engineer.lay({
        from,
        to,
        roadClass,
        attempts,
        limits: limits && limits.maxGrade > CLASS_LIMITS[roadClass].maxGrade ? limits : undefined,
        area: boxOf([...line, from, ...to], reachM),
        isInCorridor: (x, z) => awayM[cellAt(cells, x, z)] < reachM || isByEnd(x, z),
        longestM: isNeeded ? Infinity : SHORTCUT.mostDetour * lengthM,
      });
      if (!way) continue;
      survey.addLine(way.path);
      return;
    }
  }

  /** A settlement with no road yet that a new one would only just miss. */
  function passedBy(route: number[], ends: Settlement[]): Settlement | undefined {
    const fresh = route.filter((cell) => !survey.onRoad[cell]).map((cell) => siteOf(cells, cell));
    for (const end of ends) visited.add(end);
    return settlements.list.find(
      (place) => !visited.has(place) && fresh.some((site) => distance(site, place) < CALLS_AT_M),
    );
  }

  function join({ from, to, roadClass, isNeeded }: SettlementPair): void {
    const [first, last] = [from, to].map((place) => highStreets.get(place) as LaidRoad);
    const [start, goal] = [first, last].map(({ path }) => path.at(path.lengthM / 2));
    const route = survey.route(start, goal, roadClass, isNeeded ? discount : 0);
    const passed = isNeeded ? passedBy(route, [from, to]) : undefined;
    if (passed) {
      join({ from, to: passed, roadClass, isNeeded });
      join({ from: passed, to, roadClass, isNeeded });
      return;
    }
    for (const gap of gapsIn(route, survey.onRoad)) {
      const ends = [gap[0], gap[gap.length - 1]].map((cell) => stationAt(siteOf(cells, cell)));
      // A route that merely passes a high street takes it in, so each gap ends on a road that is to be joined.
      for (const { way } of ends)
        if (isNeeded && [...highStreets.values()].includes(way)) way.roadClass = higherClass(way.roadClass, roadClass);
      build(gap, ends, roadClass, isNeeded && !network.areJoined(ends[0].way, ends[1].way));
    }
    if (!isNeeded || network.areJoined(first, last)) return;
    build(route, [start, goal].map(stationAt), roadClass, true);
    if (!network.areJoined(first, last)) throw unreachable(from);
  }

  const links = linksOf(settlements.list, settings.seed);
  const highStreets = new Map<Settlement, LaidRoad>();
  const visited = new Set<Settlement>();
  for (const place of settlements.list) {
    const aims = links.flatMap(({ from, to }) => (from === place ? [to] : to === place ? [from] : []));
    const way = layHighStreet(engineer, place, aims);
    if (!way) throw unreachable(place);
    highStreets.set(place, way);
    survey.addLine(way.path);
  }
  for (const link of links) join(link);
  return network.finish();
}
