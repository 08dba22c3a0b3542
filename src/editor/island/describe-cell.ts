import type { Point } from '../../core/geometry/vector.ts';
import type { StartedIsland } from '../../generate/island/generate-island.ts';
import { cellAt, cellOutline, neighboursOf } from '../../generate/island/land/cells/walks.ts';
import { ISLAND_LAYERS } from '../../generate/island/land/layers.ts';
import { siteOf } from '../../generate/island/shapes.ts';
import type { Island } from '../../generate/island/types.ts';

interface CellFact {
  label: string;
  text: string;
  /** The layer that shows it for every cell. */
  layer?: string;
}

export interface CellReport {
  cell: number;
  site: Point;
  outline: Point[];
  facts: CellFact[];
}

const figure = (value: number, unit = '') =>
  Number.isFinite(value)
    ? `${value.toLocaleString('en', Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })} ${unit}`.trim()
    : 'none';

function kindOf({ land, rivers }: StartedIsland, cell: number): string | undefined {
  if (!land) return undefined;
  if (rivers ? rivers.downstream[cell] < 0 : land.isSea[cell]) return 'sea';
  return rivers && rivers.lake[cell] >= 0 ? 'lake' : rivers?.isRiver[cell] ? 'river' : 'land';
}

/** What the cell belongs to, in words. */
function namesOf(island: StartedIsland, cell: number): [label: string, text: string | undefined, layer?: string][] {
  const { regions, realms, settlements, districts } = island;
  const kinds = Object.entries(regions?.idsByKind ?? {}).flatMap(([kind, ids]) => (ids[cell] < 0 ? [] : kind));
  const realm = realms?.all[realms.realm[cell]];
  const district = districts?.list[districts.ofCell[cell]];
  const town = settlements?.list.find((each, index) => each.cell === cell || index === district?.settlement);
  return [
    ['Kind', kindOf(island, cell)],
    ['Regions', kinds.join(', '), 'regions'],
    ['Realm', realm && (settlements?.realmNames[realm.id] ?? `number ${realm.id + 1}`), 'realms'],
    ['Settlement', town && `${town.name}, a ${town.kind}`, 'settlements'],
    ['District', district?.kind, 'districts'],
  ];
}

/** Reads cells of an island, with all that its steps so far know of them. */
export function cellReader(island: StartedIsland & Pick<Island, 'cells'>): (at: Point) => CellReport {
  const { cells } = island;
  const measures = ISLAND_LAYERS.filter(({ step, scale }) => island[step] && scale !== 'category').map((layer) => ({
    ...layer,
    byCell: layer.values(island as Island),
  }));
  return ({ x, z }) => {
    const cell = cellAt(cells, x, z);
    const facts: CellFact[] = [
      ...namesOf(island, cell).flatMap(([label, text, layer]) => (text ? { label, text, layer } : [])),
      { label: 'Area', text: figure(cells.areaM2[cell], 'm²') },
      { label: 'Neighbours', text: figure(neighboursOf(cells, cell).length) },
      ...measures.map(({ name, title, unit, byCell }) => ({
        label: title,
        text: byCell instanceof Uint8Array ? ['no', 'yes'][byCell[cell]] : figure(byCell[cell], unit),
        layer: name,
      })),
    ];
    return { cell, site: siteOf(cells, cell), outline: cellOutline(cells, cell), facts };
  };
}
