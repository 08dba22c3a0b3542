// Writes the table of datum shifts, axes and units from PROJ's database. It needs proj-bin and sqlite3.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { groupBy } from '../src/core/collections/group-by.ts';
import { Crs } from '../src/import/crs/crs.ts';
import type { EpsgTable } from '../src/import/crs/datum.ts';
import { definitionOfCode } from '../src/import/crs/epsg.ts';
import { missesM, projectedSystems, query, samplesOf } from '../test/support/proj.ts';
import { readDatums } from './epsg/datums.ts';
import { inRoot } from './package/root.ts';

/** Under the 10 m that is promised, since only a few places of each system are tried. */
const MOST_MISS_M = 8;

const codesBy = <Row extends { code: number }>(rows: Row[], keyOf: (row: Row) => string) =>
  Object.fromEntries([...groupBy(rows, keyOf)].map(([key, own]) => [key, own.map(({ code }) => code)]));

const systems = projectedSystems();
const turned = systems.filter(({ axes }) => /\b(west|south)(\/|$)/.test(axes));
const verticals = query<{ code: number; unitM: number }>(`
  select cast(v.code as integer) code, conv_factor * iif(orientation = 'down', -1, 1) unitM from vertical_crs v
  join axis a on a.coordinate_system_auth_name = 'EPSG' and a.coordinate_system_code = v.coordinate_system_code
  join unit_of_measure u on u.auth_name = a.uom_auth_name and u.code = a.uom_code
  where v.auth_name = 'EPSG' and unitM != 1 order by 1`);
const compounds = query<{ code: string; plan: string; height: string }>(
  `select code, horiz_crs_code plan, vertical_crs_code height from compound_crs where auth_name = 'EPSG'`,
);
const table: EpsgTable = {
  datums: readDatums(),
  axes: codesBy(turned, ({ axes }) => axes.replace(/(\w)\w*\/?/g, '$1')),
  compounds: Object.fromEntries(compounds.map(({ code, plan, height }) => [code, [Number(plan), Number(height)]])),
  heightUnits: codesBy(verticals, ({ unitM }) => String(unitM)),
  definitions: {},
};

function ownDefinition(code: number): string | null {
  const { stdout } = spawnSync('projinfo', ['-q', '-o', 'PROJ', `EPSG:${code}`], { encoding: 'utf8' });
  return stdout.replace(/ \+(towgs84|nadgrids|axis|no_defs|type|wktext)\S*/g, '').trim() || null;
}

for (const system of systems) {
  const samples = samplesOf(system);
  const missM = async () => {
    const definition = await definitionOfCode(system.code, table);
    const crs = definition && Crs.of(definition);
    return crs && samples.length > 0 ? Math.max(...missesM(crs, samples)) : Infinity;
  };
  const firstM = await missM();
  if (firstM <= MOST_MISS_M) continue;
  table.definitions[system.code] = ownDefinition(system.code);
  const secondM = await missM();
  if (secondM <= MOST_MISS_M) continue;
  console.log(`EPSG:${system.code} is refused: it misses by ${Math.min(firstM, secondM).toFixed(0)} m.`);
  table.definitions[system.code] = null;
}

const [{ value: version }] = query<{ value: string }>(`select value from metadata where key = 'EPSG.VERSION'`);
const lines = (entries: string[]) => entries.map((entry) => `\n${entry},`).join('');
const fields = Object.entries(table).map(([key, value]) =>
  Array.isArray(value)
    ? `${key}: [${lines(value.map((entry) => JSON.stringify(entry)))}\n]`
    : `${key}: {${lines(Object.entries(value).map((entry) => entry.map((part) => JSON.stringify(part)).join(':')))}\n}`,
);
writeFileSync(
  inRoot('src/import/crs/epsg-table.ts'),
  `// Written by \`npm run epsg\`. Derived from the EPSG Dataset ${version}, © IOGP, as PROJ holds it; the shifts are refitted.
import type { EpsgTable } from './datum.ts';

export const EPSG_TABLE: EpsgTable = {${lines(fields)}\n};
`,
);
