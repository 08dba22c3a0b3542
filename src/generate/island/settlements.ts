import { length2, ramp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { SettlementKind } from '../../world/document/schema/settlement.ts';
import { walkCells } from './land/cells/walks.ts';
import type { NaturalIsland } from './land/island.ts';
import { mainlandOf } from './land/regions.ts';
import { Namer, type Namesake } from './names.ts';
import { highwayLinks } from './roads/links.ts';
import { CellCosts } from './roads/survey.ts';
import type { Settlement, Settlements } from './types.ts';

const APART_M = { least: 480, enough: 1100 };
const LEAST_SUITABILITY = 0.05;
/** A site's score halves at this much travel from the capital, and at this distance from a road. */
const HALVING_M = { capital: 7000, road: 1500 };
const COAST_BONUS = 0.35;
/** In each round of this many, the first half are towns and the last is an outpost. So asking for more moves none. */
const ROUND = 6;
/** Some villages make do with poor land to be far from the rest, and so draw a road into the hills. */
const OUTPOST = { leastRoom: 0.1, steepest: 0.1, lowestY: 3, remoteM: 2200 };

const suitsTown = ({ marks }: NaturalIsland, cell: number) => marks.suitability[cell] >= LEAST_SUITABILITY;

const suitsOutpost = ({ marks, rivers }: NaturalIsland, cell: number) =>
  marks.room[cell] > OUTPOST.leastRoom &&
  marks.slope[cell] < OUTPOST.steepest &&
  rivers.y[cell] > OUTPOST.lowestY &&
  rivers.lake[cell] < 0 &&
  !rivers.isRiver[cell];

function featureAt({ marks, rivers }: NaturalIsland, cell: number): Namesake {
  if (marks.seaDistanceM[cell] < 260) return 'coast';
  if (marks.freshWaterDistanceM[cell] < 130) return 'river';
  if (marks.timber[cell] > 0.5) return 'forest';
  return rivers.y[cell] > 60 || marks.defensibility[cell] > 0.5 ? 'hill' : 'plain';
}

function refuse(wanted: number, limit: number): never {
  throw new InputError({
    place: 'towns',
    cause: `${wanted} is beyond this land's limit of ${limit}: each town needs level ground, ${APART_M.least} m from the others.`,
    cure: `Make it at most ${limit}, or give the island a larger "sizeM", fewer "mountains" or a lower "seaLevelM".`,
  });
}

/** Names the capitals, and places towns one by one: on good land, apart, and near their capital and the roads so far. */
export function makeSettlements(island: NaturalIsland): Settlements {
  const { settings, cells, marks, realms } = island;
  const namer = new Namer(settings.seed);
  const sites = mainlandOf(island.regions).cells.filter(
    (cell) => suitsTown(island, cell) || suitsOutpost(island, cell),
  );
  const apartM = new Float64Array(sites.length).fill(Infinity);
  const roadM = new Float64Array(sites.length).fill(2 * HALVING_M.road);
  const survey = new CellCosts(island);
  const list: Settlement[] = [];

  function found(cell: number, kind: SettlementKind): Settlement {
    const [realm, x, z] = [realms.realm[cell], cells.x[cell], cells.z[cell]];
    const name = namer.name(realm, featureAt(island, cell));
    sites.forEach((site, at) => {
      apartM[at] = Math.min(apartM[at], length2(cells.x[site] - x, cells.z[site] - z));
    });
    return list[list.push({ id: name.toLowerCase().replace(' ', '-'), name, kind, realm, cell, x, z }) - 1];
  }

  function addRoad(way: number[]): void {
    const fresh = way.filter((cell) => !survey.onRoad[cell]);
    survey.addCells(way);
    const { cost } = walkCells(cells, fresh, undefined, { mostCost: 2 * HALVING_M.road });
    sites.forEach((site, at) => {
      roadM[at] = Math.min(roadM[at], cost[site]);
    });
  }

  const scoreOf = (cell: number, at: number) =>
    (marks.suitability[cell] *
      (1 + COAST_BONUS * marks.coastalAccess[cell]) *
      (0.05 + ramp(apartM[at], APART_M.least, APART_M.enough))) /
    (1 + realms.travelM[cell] / HALVING_M.capital) /
    (1 + roadM[at] / HALVING_M.road);

  const outpostScoreOf = (cell: number, at: number) =>
    (marks.room[cell] ** 0.5 * Math.min(apartM[at], OUTPOST.remoteM) ** 2) /
    (1 + realms.travelM[cell] / HALVING_M.capital);

  for (const { capital } of realms.all) found(capital, 'capital');
  const realmNames = realms.all.map(({ id }) => namer.name(id, 'realms'));
  for (const { from, to } of highwayLinks(list)) addRoad(survey.route(from, to, 'highway'));
  for (let towns = 0; towns < settings.towns; towns++) {
    const kind = towns % ROUND < ROUND / 2 ? 'town' : 'village';
    const isOutpost = towns % ROUND === ROUND - 1;
    let [best, bestScore] = [-1, 0];
    sites.forEach((cell, at) => {
      const isRuledOut = apartM[at] < APART_M.least || !(isOutpost || suitsTown(island, cell));
      const score = isRuledOut ? 0 : (isOutpost ? outpostScoreOf : scoreOf)(cell, at);
      if (score > bestScore) [best, bestScore] = [cell, score];
    });
    if (best < 0) refuse(settings.towns, towns);
    const town = found(best, kind);
    addRoad(survey.route(town, list[town.realm], 'road'));
  }
  return { list, realmNames };
}
