import { length2 } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { type StepCost, walkCells } from './cells/walks.ts';
import type { NaturalIsland, Realms, Rivers } from './island.ts';
import { mainlandOf } from './regions.ts';

type Settled = Omit<NaturalIsland, 'realms'>;

/** A climb of this slope costs twice as much as level ground. One of twice the slope costs five times as much. */
const DOUBLING_SLOPE = 0.09;
/** A ford is as hard as this many metres of level ground, times the root of the flow. */
const FORD_M = 3200;
/** A metre by boat is as hard as this many on land. */
const BY_BOAT = 14;
/** How much slopes and fords slow a realm's growth, relative to how much they slow a traveller. */
const SPREAD = { uphill: 0.1, downhill: 1.5, perFallM: 25, fords: 1.9 };
const CAPITALS_APART_M = 600;
const LEAST_SUITABILITY = 0.25;

/** The cost of a ford. It is paid on leaving a river, also by a tributary, so a realm holds its own bank only. */
const fordM = ({ isRiver, flowM3ps }: Rivers, from: number, to: number) =>
  isRiver[from] ? FORD_M * Math.max(0, Math.sqrt(flowM3ps[from]) - isRiver[to] * Math.sqrt(flowM3ps[to])) : 0;

/** The difficulty of a step between two cells, as metres of level ground. */
function travelCost({ land, rivers }: Pick<NaturalIsland, 'land' | 'rivers'>): StepCost {
  const { surfaceY, lake } = rivers;
  return (from, to, distanceM) => {
    if (land.isSea[to] || lake[to] >= 0) return BY_BOAT * distanceM;
    const steepness = (surfaceY[to] - surfaceY[from]) / distanceM / DOUBLING_SLOPE;
    return distanceM * (1 + steepness * steepness) + fordM(rivers, from, to);
  };
}

/** The cost of spreading. Climbing is cheap and descending is dear, so two realms meet on the crest between them. */
function spreadCost({ land, rivers }: Pick<NaturalIsland, 'land' | 'rivers'>): StepCost {
  const { surfaceY, lake } = rivers;
  return (from, to, distanceM) => {
    if (land.isSea[to] || lake[to] >= 0) return BY_BOAT * distanceM;
    const fallM = surfaceY[from] - surfaceY[to];
    const steepness = fallM / distanceM / DOUBLING_SLOPE;
    const toil = (fallM > 0 ? SPREAD.downhill : SPREAD.uphill) * steepness * steepness;
    return distanceM * (1 + toil) + SPREAD.perFallM * Math.max(0, fallM) + SPREAD.fords * fordM(rivers, from, to);
  };
}

/** Chooses capitals on the mainland, one by one, where the land is good and the other capitals are far. */
function capitalsOf({ settings, cells, marks, regions }: Settled): number[] {
  const mainland = mainlandOf(regions);
  const sites = mainland.cells.filter((cell) => marks.suitability[cell] >= LEAST_SUITABILITY);
  const apartM = new Float64Array(sites.length).fill(Infinity);
  const capitals: number[] = [];
  // Beyond this, more distance gains nothing. It does not depend on the number of realms, so the limit in the error
  // holds.
  const farM = 0.75 * Math.sqrt(mainland.areaM2);
  while (capitals.length < settings.realms) {
    let [best, bestScore] = [-1, 0];
    sites.forEach((cell, at) => {
      if (apartM[at] < CAPITALS_APART_M) return;
      const score = marks.suitability[cell] * (0.5 + marks.resources[cell]) * Math.min(apartM[at], farM);
      if (score > bestScore) [best, bestScore] = [cell, score];
    });
    if (best < 0) refuse(settings.realms, capitals.length);
    capitals.push(best);
    sites.forEach((cell, at) => {
      apartM[at] = Math.min(apartM[at], length2(cells.x[cell] - cells.x[best], cells.z[cell] - cells.z[best]));
    });
  }
  return capitals;
}

function refuse(wanted: number, limit: number): never {
  const more = 'a larger "sizeM", fewer "mountains" or a lower "seaLevelM"';
  throw new InputError({
    place: 'realms',
    cause: `${wanted} is beyond this land's limit of ${limit}: each capital needs level ground, ${CAPITALS_APART_M} m from the others.`,
    cure: limit > 0 ? `Make it at most ${limit}, or give the island ${more}.` : `Give the island ${more}.`,
  });
}

/** Realms that grow from these cells until they meet, by the difficulty of travel. */
export function growRealms(
  island: Pick<NaturalIsland, 'cells' | 'land' | 'rivers'>,
  capitals: readonly number[],
): Realms {
  const { cells, land } = island;
  const { start } = walkCells(cells, capitals, spreadCost(island));
  const costOf = travelCost(island);
  const { cost } = walkCells(cells, capitals, (from, to, distanceM) =>
    start[from] === start[to] ? costOf(from, to, distanceM) : Infinity,
  );
  const all = capitals.map((capital, id) => ({ id, capital, areaM2: 0 }));
  const realm = new Int16Array(cells.count).fill(-1);
  for (let cell = 0; cell < cells.count; cell++) {
    if (land.isSea[cell] || start[cell] < 0) continue;
    realm[cell] = start[cell];
    all[start[cell]].areaM2 += cells.areaM2[cell];
  }
  return { all, realm, travelM: Float32Array.from(cost) };
}

export const makeRealms = (island: Settled): Realms => growRealms(island, capitalsOf(island));
