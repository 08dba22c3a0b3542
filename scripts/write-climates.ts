// Writes the table of climates that importers read, from the Köppen-Geiger map of Kottek, Grieser, Beck, Rudolf and Rubel.

import { writeFileSync } from 'node:fs';
import { KoppenLookup } from 'koppen-climate-lookup';
import { CLIMATES, type Climate } from '../src/world/document/schema/streets.ts';

/** Cells off a coast take the class of land that is this near. */
const COAST_KM = 90;
const CLASSES: [RegExp, Climate][] = [
  [/^A/, 'tropical'],
  [/^B(W|Sh)/, 'arid'],
  [/^(Cs|BSk)/, 'mediterranean'],
];
/** Nearer the equator than this, a cold class marks mountains, whose towns lie in green valleys. */
const BOREAL_FROM_DEG = 55;

const lookup = KoppenLookup.getInstance();
let letters = '';
for (let lat = -89.75; lat < 90; lat += 0.5) {
  for (let lon = -179.75; lon < 180; lon += 0.5) {
    const name = lookup.findNearest(lat, lon, COAST_KM)?.koppenClass ?? '';
    const isBoreal = /^(D.[cd]|E)/.test(name) && Math.abs(lat) > BOREAL_FROM_DEG;
    const climate = CLASSES.find(([test]) => test.test(name))?.[1] ?? (isBoreal ? 'boreal' : 'temperate');
    letters += 'abcde'[CLIMATES.indexOf(climate)];
  }
}
const runs = letters.replace(/(.)\1*/g, (run) => run[0] + run.length);
writeFileSync(
  new URL('../src/import/common/climate-table.ts', import.meta.url),
  `// Written by \`npm run climates\`, from the Köppen-Geiger map of Kottek, Grieser, Beck, Rudolf and Rubel.

/** Runs of half-degree cells: a letter for the climate, and a count. */
export const CLIMATE_RUNS =
  '${runs}';
`,
);
