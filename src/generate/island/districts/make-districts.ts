import { rectangleAt } from '../../../core/geometry/loops.ts';
import { bearing, distance, type Point, shifted } from '../../../core/geometry/vector.ts';
import { CHURCH_M } from '../../../scenery/blocks/landmarks/church.ts';
import { KEEP_SIDE_M } from '../../../scenery/blocks/landmarks/keep.ts';
import { MARKET_SIDE_M } from '../../../scenery/blocks/landmarks/market.ts';
import type { Landmark, SettlementKind } from '../../../world/document/schema/settlement.ts';
import { Engineer } from '../roads/engineer.ts';
import { LaidNetwork } from '../roads/network.ts';
import { siteOf } from '../shapes.ts';
import type { Districts } from '../types.ts';
import { layDocks } from './docks.ts';
import { landmarkAt, laySpur, reservePlot, unevennessM } from './plots.ts';
import type { DistrictScores } from './scores.ts';
import { layStreets } from './streets.ts';
import { DistrictZoning, type RoadedIsland } from './zoning.ts';

/** The size of a keep's grounds, which hold its towers and room round them. */
const GROUNDS_M = KEEP_SIDE_M + 12;
const MOST_UNEVEN_M = 9;
/** The distance from the grounds to the middle of the turning circle before the gate. */
const FORECOURT_M = 15;
const ROAD_NEAR_M = 75;

/** A keep that faces the nearest road, and a street to its gate. */
function layKeep(engineer: Engineer, place: Point): Landmark | undefined {
  const road = engineer.network.nearest(place, 600);
  if (!road) return undefined;
  const pose = { ...place, headingRad: bearing(place, road) };
  if (unevennessM(engineer, rectangleAt(pose, GROUNDS_M, GROUNDS_M)) > MOST_UNEVEN_M) return undefined;
  engineer.reserve(pose, GROUNDS_M, GROUNDS_M);
  const gate = shifted(pose, GROUNDS_M / 2 + FORECOURT_M, 0);
  const end = { x: gate.x, z: gate.z, headingRad: pose.headingRad + Math.PI };
  if (distance(place, road) < ROAD_NEAR_M || laySpur(engineer, gate, [end])) return landmarkAt('keep', pose);
  engineer.reserved.pop();
  return undefined;
}

const PIERS: Record<SettlementKind, number> = { capital: 3, town: 2, village: 1 };
const MARKET_M = { depth: MARKET_SIDE_M, width: MARKET_SIDE_M };
const CHURCHYARD_M = { depth: CHURCH_M.depth + 8, width: CHURCH_M.width + 10 };
const PLOT_WITHIN_M = 150;
/** A district of homes gives up the land that lies farther than this from a street. */
const LOT_DEPTH_M = 42;

/** Places each settlement's districts, those with the strictest needs first, and then lays its streets. */
export function makeDistricts(island: RoadedIsland, scores: DistrictScores = {}): Districts {
  const { cells, marks, settlements, settings } = island;
  const engineer = new Engineer(island, new LaidNetwork(island.roads));
  const zoning = new DistrictZoning(island, scores);
  const landmarks: Record<string, Landmark> = {};

  settlements.list.forEach((place, index) => {
    const add = (found: Landmark[]) => {
      for (const [n, own] of found.entries()) landmarks[`${place.id}-${own.kind}${n > 0 ? `-${n + 1}` : ''}`] = own;
      return found.length > 0;
    };
    const addBesideRoad = (kind: 'market' | 'church', cell: number) => {
      const pose = reservePlot(
        engineer,
        siteOf(cells, cell),
        PLOT_WITHIN_M,
        kind === 'market' ? MARKET_M : CHURCHYARD_M,
      );
      return add(pose ? [landmarkAt(kind, pose)] : []);
    };
    zoning.gather(
      'docks',
      index,
      (cell) => add(layDocks(engineer, siteOf(cells, cell), PIERS[place.kind])),
      (cell) => marks.coast[cell],
    );
    zoning.gather('keep', index, (cell) => add([layKeep(engineer, siteOf(cells, cell)) ?? []].flat()));
    zoning.gather('market', index, (cell) => addBesideRoad('market', cell));
    zoning.spread('centre', index);
    addBesideRoad('church', place.cell);
    zoning.spread('homes', index);
  });
  layStreets(engineer, zoning, settlements.list, settings.seed);
  const reachM = LOT_DEPTH_M + cells.spacingM / 2;
  zoning.trim('homes', ({ x, z }) => engineer.network.distanceAt(x, z, reachM) < reachM);
  for (const index of settlements.list.keys()) zoning.spread('farms', index);
  return { list: zoning.list, ofCell: zoning.ofCell, network: engineer.network.finish(), landmarks };
}
