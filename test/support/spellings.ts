// One coordinate system, in each of the ways that GDAL writes it into files.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crsOf } from '../../src/import/crs/read-crs.ts';
import { readGeoTiff } from '../../src/import/elevation/read-geotiff.ts';

const wktOf = (code: number, flavour: string) =>
  execFileSync('projinfo', ['-q', '--single-line', '-o', flavour, `EPSG:${code}`], { encoding: 'utf8', stdio: 'pipe' });

/** With no code and no name of its own, a system is written by its parameters. */
const unnamed = (wkt: string) =>
  wkt.replace(/,(AUTHORITY\["EPSG","\d+"\]|ID\["EPSG",\d+\])\]\s*$/, ']').replace(/"[^"]*"/, '"unnamed"');

async function crsOfTiff(system: string) {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  const file = join(folder, 'dem.tif');
  execFileSync('gdal_create', ['-outsize', '2', '2', '-a_ullr', '0', '2', '2', '0', '-a_srs', system, file], {
    stdio: 'pipe',
  });
  const bytes = readFileSync(file);
  rmSync(folder, { recursive: true });
  return (await readGeoTiff('dem.tif', bytes)).crs;
}

export const SPELLINGS = {
  code: (code: number) => crsOf(`EPSG:${code}`),
  "ESRI's .prj": (code: number) => crsOf(wktOf(code, 'WKT1_ESRI')),
  'WKT with no code': (code: number) => crsOf(unnamed(wktOf(code, 'WKT1_GDAL'))),
  'WKT 2 with no code': (code: number) => crsOf(unnamed(wktOf(code, 'WKT2_2019'))),
  'GeoTIFF parameters': (code: number) => crsOfTiff(unnamed(wktOf(code, 'WKT1_GDAL'))),
};
