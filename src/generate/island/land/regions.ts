import { requireKnown } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { byCell } from './cells/rasterize.ts';
import { areaOf, groupsOf } from './cells/walks.ts';
import type { IslandRegion, NaturalIsland, Regions } from './island.ts';

type Marked = Omit<NaturalIsland, 'realms'>;

/** A kind of region: each connected group of the cells that `holds` is true for is one. */
export interface RegionKind {
  name: string;
  /** The name of an earlier kind. Each region then lies within a region of that kind. */
  within?: string;
  /** Whether a cell belongs to this kind. `island.regions` holds the earlier kinds. */
  holds(cell: number, island: Marked): unknown;
  /** Smaller groups are left out. */
  leastAreaM2?: number;
}

const isDry = (cell: number, { rivers }: Marked) => rivers.lake[cell] < 0;
const isWooded = (cell: number, { marks }: Marked) => marks.timber[cell] > 0.5;

const REGION_KINDS: readonly RegionKind[] = [
  { name: 'sea', holds: (cell, { land }) => land.isSea[cell] },
  { name: 'land', holds: (cell, { land }) => !land.isSea[cell] },
  { name: 'bay', within: 'sea', holds: (cell, { marks }) => marks.shelter[cell] > 0.5, leastAreaM2: 10_000 },
  { name: 'lake', within: 'land', holds: (cell, island) => !isDry(cell, island) },
  { name: 'mountains', within: 'land', holds: (cell, { marks }) => marks.mountain[cell], leastAreaM2: 20_000 },
  { name: 'coast', within: 'land', holds: (cell, { marks }) => marks.coast[cell] || marks.seaDistanceM[cell] < 80 },
  { name: 'beach', within: 'coast', holds: (cell, { rivers }) => rivers.y[cell] < 2.5 },
  { name: 'cliffs', within: 'land', holds: (cell, { marks }) => marks.cliff[cell] },
  { name: 'forest', within: 'land', holds: isWooded, leastAreaM2: 5000 },
  {
    name: 'farmland',
    within: 'land',
    holds: (cell, island) => island.marks.soil[cell] > 0.6 && !isWooded(cell, island) && !island.rivers.isRiver[cell],
    leastAreaM2: 10_000,
  },
];

function idsOf({ idsByKind }: Regions, kind: string, place: string): Int32Array {
  requireKnown(place, 'kind of region', kind, Object.keys(idsByKind));
  return idsByKind[kind];
}

/** The island's regions, with those of further kinds. The island is left as it was. */
export function withRegions(island: Marked, kinds: readonly RegionKind[]): Regions {
  const { cells } = island;
  const regions: Regions = { all: [...island.regions.all], idsByKind: { ...island.regions.idsByKind } };
  const soFar = { ...island, regions };
  for (const { name, within, holds, leastAreaM2 = 0 } of kinds) {
    if (name in regions.idsByKind) {
      throw new InputError({ place: 'regionKinds', cause: `The name "${name}" is taken.`, cure: 'Choose another.' });
    }
    const parents = within === undefined ? undefined : idsOf(regions, within, `regionKinds.${name}.within`);
    const labels = byCell(cells, (cell) =>
      parents?.[cell] !== -1 && holds(cell, soFar) ? (parents?.[cell] ?? -1) : Number.NaN,
    );
    const ids = new Int32Array(cells.count).fill(-1);
    for (const group of groupsOf(cells, labels)) {
      const region = { id: regions.all.length, kind: name, parent: labels[group[0]], cells: group };
      const areaM2 = areaOf(cells, group);
      if (areaM2 < leastAreaM2) continue;
      for (const cell of group) ids[cell] = region.id;
      regions.all.push({ ...region, areaM2 });
    }
    regions.idsByKind[name] = ids;
  }
  return regions;
}

export const makeRegions = (island: Omit<Marked, 'regions'>, ownKinds: readonly RegionKind[] = []): Regions =>
  withRegions({ ...island, regions: { all: [], idsByKind: {} } }, [...REGION_KINDS, ...ownKinds]);

/** The region of a kind that a cell belongs to, if there is one. */
export const regionOf = (regions: Regions, kind: string, cell: number): IslandRegion | undefined =>
  regions.all[idsOf(regions, kind, 'kind')[cell]];

/** The largest piece of land. */
export const mainlandOf = ({ all }: Regions): IslandRegion =>
  all.filter(({ kind }) => kind === 'land').reduce((most, region) => (region.areaM2 > most.areaM2 ? region : most));
