import { expect, it } from 'vitest';
import { crsOf } from '../../src/import/crs/read-crs.ts';
import { describeWith } from '../support/needs.ts';
import { MOST_MISS_M, missesM, projectedSystems, samplesOf } from '../support/proj.ts';
import { SPELLINGS } from '../support/spellings.ts';

/** National grids with shifts, other meridians, feet, axes that count west and south, and polar ones. */
const CODES = [
  31370, 31256, 27700, 28992, 2056, 31467, 23030, 27572, 5514, 5513, 2053, 2263, 26711, 3413, 3035, 2039, 23700, 2100,
];
/** GDAL writes the first in two ways that cannot be told apart, and loses the axes of the second. */
const UNCLEAR = ['27572 as GeoTIFF parameters', '5513 as GeoTIFF parameters'];
/** `npm run epsg:sweep` takes them all. */
const EVERY = 60;

describeWith(['cs2cs', 'sqlite3', 'gdal_create'], 'coordinate systems', () => {
  const systems = projectedSystems();

  it.each(CODES)('EPSG:%d lands where PROJ puts it, however it is written', async (code) => {
    const samples = samplesOf(systems.find((system) => system.code === code));
    for (const [spelling, read] of Object.entries(SPELLINGS)) {
      const crs = await read(code);
      if (UNCLEAR.includes(`${code} as ${spelling}`)) continue;
      expect(Math.max(...missesM(crs, samples)), spelling).toBeLessThan(MOST_MISS_M);
    }
  });

  it(`every ${EVERY}th code lands where PROJ puts it, and few are refused`, async () => {
    const chosen = systems.filter((_, i) => i % EVERY === 0);
    let refused = 0;
    for (const system of chosen) {
      const crs = await crsOf(`EPSG:${system.code}`);
      if (crs) expect(Math.max(...missesM(crs, samplesOf(system))), `${system.code}`).toBeLessThan(MOST_MISS_M);
      else refused++;
    }
    expect(refused).toBeLessThan(0.05 * chosen.length);
  });
});
