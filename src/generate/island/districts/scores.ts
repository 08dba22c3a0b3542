import { ramp } from '../../../core/geometry/vector.ts';
import { requireKnown } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { type DistrictKind, SETTLEMENT_DISTRICTS } from '../../../world/document/schema/settlement.ts';
import type { NaturalIsland } from '../land/island.ts';
import type { Settlement } from '../types.ts';

/** A cell of dry land near a settlement, as a district's score sees it. */
export interface DistrictSite {
  island: NaturalIsland;
  settlement: Settlement;
  cell: number;
  /** The walking distance from the settlement's middle. A river counts as a detour. */
  fromCentreM: number;
  /** The distance from the nearest road between settlements. */
  fromRoadM: number;
}

/** How well a cell suits a kind of district; 0 or less rules it out. `usual` is the built-in score. */
export type DistrictScore = (site: DistrictSite, usual: number) => number;

/** Scores of your own, by kind of district. */
export type DistrictScores = Partial<Record<DistrictKind, DistrictScore>>;

const halvedAt = (valueM: number, halfM: number) => 1 / (1 + (valueM / halfM) ** 2);
const level = ({ island, cell }: DistrictSite, steepest: number) =>
  ramp(island.marks.slope[cell], steepest, steepest / 4);
const aboveTide = ({ island, cell }: DistrictSite) => ramp(island.rivers.y[cell], 0.8, 2.5);
const offRiver = ({ island, cell }: DistrictSite) => (island.rivers.isRiver[cell] ? 0.5 : 1);
const buildable = (site: DistrictSite) => level(site, 0.3) * aboveTide(site) * offRiver(site);

const USUAL: Record<DistrictKind, (site: DistrictSite) => number> = {
  docks(site) {
    const { marks, rivers, cells } = site.island;
    const { cell, fromCentreM } = site;
    const byTheSea = ramp(marks.seaDistanceM[cell], 110 + cells.spacingM, cells.spacingM);
    const low = ramp(rivers.y[cell], 12, 3) * level(site, 0.4) * ramp(fromCentreM, 560, 400);
    return byTheSea * low * offRiver(site) ** 3 * (0.25 + marks.shelter[cell]) * halvedAt(fromCentreM, 380);
  },
  keep(site) {
    const { marks, rivers } = site.island;
    const { cell, settlement, fromCentreM, fromRoadM } = site;
    const riseM = rivers.y[cell] - rivers.y[settlement.cell];
    const overlook = (0.3 + ramp(riseM, 0, 25)) * ramp(riseM / (1 + fromRoadM), 0.14, 0.07);
    const apart = ramp(fromRoadM, 20, 90) * ramp(fromCentreM, 80, 180) * halvedAt(fromCentreM, 380);
    return buildable(site) * overlook * (0.3 + marks.defensibility[cell]) * apart;
  },
  market: (site) => buildable(site) * halvedAt(site.fromCentreM, 120) * halvedAt(site.fromRoadM - 25, 40),
  centre: (site) => buildable(site) ** 0.5 * halvedAt(site.fromCentreM, 100) * halvedAt(site.fromRoadM, 110),
  homes: (site) => buildable(site) ** 0.7 * halvedAt(site.fromCentreM, 170) * halvedAt(site.fromRoadM, 260),
  farms(site) {
    const { soil, timber } = site.island.marks;
    const fertile = (0.2 + soil[site.cell]) * (1.2 - timber[site.cell]);
    return (
      level(site, 0.22) *
      aboveTide(site) *
      fertile *
      halvedAt(site.fromCentreM, 600) *
      halvedAt(site.fromRoadM, 250) *
      ramp(site.fromRoadM, 520, 350)
    );
  },
};

/** Refuses scores for unknown kinds of district, and scores that are not functions. */
export function checkScores(scores: DistrictScores = {}): void {
  for (const [kind, score] of Object.entries(scores)) {
    requireKnown('districtScores', 'kind of district', kind, SETTLEMENT_DISTRICTS);
    if (score !== undefined && typeof score !== 'function') {
      const cure = 'Write it as (site, usual) => number.';
      throw new InputError({ place: `districtScores.${kind}`, cause: 'It is not a function.', cure });
    }
  }
}

export function scoreOf(kind: DistrictKind, site: DistrictSite, scores: DistrictScores): number {
  const usual = USUAL[kind](site);
  const own = scores[kind];
  const score = own ? own(site, usual) : usual;
  if (typeof score === 'number' && !Number.isNaN(score)) return score;
  const cause = `It gave ${String(score)} for cell ${site.cell}.`;
  throw new InputError({ place: `districtScores.${kind}`, cause, cure: 'Return a number; 0 rules the cell out.' });
}
