// The ways in which files name a coordinate system: EPSG codes, PROJ strings and the text of .prj files.

import { Crs, type Definition } from './crs.ts';
import { definitionOfCode, heightUnitOf, loadEpsgTable, namedDatum } from './epsg.ts';
import { definitionOfWkt } from './wkt.ts';

/** ArcInfo's .prj files have a key and a value on each line. Those for UTM and for degrees are read. */
async function definitionOfArcInfo(text: string): Promise<Definition | undefined> {
  const [projection, zone, name = 'WGS84', units, yShift] = ['Projection', 'Zone', 'Datum', 'Units', 'Yshift'].map(
    (key) => new RegExp(`^\\s*${key}\\s+(\\S+)`, 'im').exec(text)?.[1].toUpperCase(),
  );
  if (!/^(WGS84|NAD83|NAD27)$/.test(name) || !/^(UTM|GEOGRAPHIC)$/.test(projection ?? '')) return undefined;
  const south = Number(zone) < 0 || Number(yShift) > 0 ? '+south' : '';
  const plane = `+proj=utm +zone=${Math.abs(Number(zone))} ${south} +units=${units === 'FEET' ? 'us-ft' : 'm'}`;
  return { text: `${projection === 'UTM' ? plane : '+proj=longlat'} +datum=${name}`, datum: await namedDatum(name) };
}

async function definitionOfText(text: string): Promise<Definition | undefined> {
  // As in "EPSG:25833+7837", "urn:ogc:def:crs,crs:EPSG::25833,crs:EPSG::7837" or a link to opengis.net.
  const isCode = /^(\d+$|EPSG\b|\+init=EPSG|(urn|https?):.*EPSG)/i.test(text.slice(0, 200));
  if (isCode) {
    const table = await loadEpsgTable();
    const [code, vertical] = (text.replace(/\s\+[a-z].*/is, '').match(/(?<![\d.])\d{4,6}(?![\d.])/g) ?? []).map(Number);
    const definition = await definitionOfCode(code ?? 0, table);
    return definition && { ...definition, heightUnitM: heightUnitOf(table, vertical) ?? definition.heightUnitM };
  }
  if (/^Projection\s/i.test(text)) return definitionOfArcInfo(text);
  if (text.includes('[')) return definitionOfWkt(text);
  const datum = /\+towgs84/.test(text) ? undefined : await namedDatum(/\+datum=(\S+)/.exec(text)?.[1]);
  return { text, datum };
}

/** From an EPSG code, a PROJ string or the text of a .prj file; undefined if it is not understood. */
export async function crsOf(text: string): Promise<Crs | undefined> {
  const definition = await definitionOfText(text.trim());
  return definition && Crs.of(definition);
}
