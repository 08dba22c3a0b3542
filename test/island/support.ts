import type { NaturalIsland } from '../../src/generate/island/land/island.ts';
import { makeNaturalIsland, type NaturalUntil } from '../../src/generate/island/land/natural-island.ts';
import type { IslandSettings } from '../../src/generate/island/land/settings.ts';

/** Small, so that a test can have several. */
export const SMALL = { sizeM: 2304, cellCount: 9000, realms: 2 };

const VARIED: Partial<IslandSettings>[] = [
  { seed: 1 },
  { seed: 7, cellCount: 6000, sizeM: 4608 },
  { seed: 3, mountains: 1, rainMm: 5000, windDeg: 40 },
  { seed: 4, mountains: 0, cellCount: 2000 },
  { seed: 5, seaLevelM: 25, rainMm: 100 },
  { seed: -6, seaLevelM: -10, sizeM: 1500, cellCount: 14_000, rainMm: 3000 },
];

/** Islands from the ends of the settings' ranges, each made when first asked for. */
export const VARIED_ISLANDS = VARIED.map((settings) => {
  let island: NaturalUntil<'regions'> | undefined;
  const made = () => (island ??= makeNaturalIsland({ ...SMALL, ...settings }, { until: 'regions' }));
  return { name: JSON.stringify(settings), made };
});

export const allCells = ({ cells }: Pick<NaturalIsland, 'cells'>) =>
  Array.from({ length: cells.count }, (_, cell) => cell);

export const sumOf = (values: Iterable<number>) => [...values].reduce((sum, value) => sum + value, 0);
