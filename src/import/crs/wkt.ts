// Coordinate systems as WKT: GDAL's and ESRI's first version, as in .prj files, and the second.
import { DEG } from '../../core/geometry/vector.ts';
import type { Definition } from './crs.ts';
import { definitionOfCode, loadEpsgTable, namedDatum } from './epsg.ts';
import { type Parameters, parameterNamed, projectionTerms } from './methods.ts';

const WEB_MERCATOR = {
  code: 3857,
  name: /pseudo.mercator|mercator.auxiliary.sphere|\+proj=merc \+a=6378137 \+b=6378137/i,
};
/** A node's name, and the number after it. */
const NAMED_NUMBER = /\[\s*"([^"]*)"\s*(?:,\s*([-+\d.e]+))?/i;

/** The whole of each outermost node with one of these names, with all that it holds. */
function nodesOf(text: string, names: string): string[] {
  const isWanted = new RegExp(`^(${names})\\s*\\[`, 'i');
  const nodes: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|\b\w+\s*\[|\]/g)) {
    if (depth === 0 && isWanted.test(token)) [start, depth] = [index, 1];
    else if (depth > 0 && token.endsWith('[')) depth++;
    else if (depth > 0 && token === ']' && --depth === 0) nodes.push(text.slice(start, index + 1));
  }
  return nodes;
}

const nodeOf = (text: string, names: string) => nodesOf(text, names).at(0) ?? '';
const nameOf = (node: string) => NAMED_NUMBER.exec(node)?.[1] ?? '';
const numberOf = (node: string) => Number(NAMED_NUMBER.exec(node)?.[2]);
/** The size of the last unit that a text names, in metres or radians, or as a plain factor. */
const unitOf = (text: string) => numberOf(nodesOf(text, '(LENGTH|ANGLE|SCALE)?UNIT').at(-1) ?? '');
/** Converts to degrees. Files round the size of a degree, so it is made exact again. */
const inDegrees = (unitRad: number) => Number((unitRad / DEG).toPrecision(9));

/** Metres per unit of height, where a .prj file has a vertical system. */
export function heightUnitOfWkt(text: string): number | undefined {
  const vertical = nodeOf(text, 'VERT_?CS|VERTCRS');
  if (!unitOf(vertical)) return /^\s*Zunits\s+F(EE|OO)T/im.test(text) ? 0.3048 : undefined;
  return unitOf(vertical) * (/,\s*DOWN\b|"Direction"\s*,\s*-1/i.test(vertical) ? -1 : 1);
}

function earthTerms(base: string): string {
  const ellipsoid = nodeOf(base, 'SPHEROID|ELLIPSOID');
  const radiusM = numberOf(ellipsoid) * (unitOf(ellipsoid) || 1);
  const inverseFlattening = Number(/"\s*,[^,]*,\s*([\d.]+)/.exec(ellipsoid)?.[1]);
  const meridian = nodeOf(base, 'PRIMEM');
  const meridianDeg = numberOf(meridian) * inDegrees(unitOf(meridian) || DEG);
  const shift = /TOWGS84\s*\[([^\]]*)/i.exec(base)?.[1].replace(/\s/g, '');
  const shape = inverseFlattening ? `+rf=${inverseFlattening}` : `+b=${radiusM}`;
  return `+a=${radiusM} ${shape}${meridianDeg ? ` +pm=${meridianDeg}` : ''}${shift ? ` +towgs84=${shift}` : ''}`;
}

/** `plane` is the system's text without its base. In the first version, parameters take their units from the two. */
function parametersOf(plane: string, base: string): Parameters {
  const entries = nodesOf(plane, 'PARAMETER').map((node) => {
    const key = parameterNamed(nameOf(node));
    const isLength = key === 'x_0' || key === 'y_0';
    const unit = key === 'k_0' ? 1 : isLength ? unitOf(node) || unitOf(plane) : inDegrees(unitOf(node) || unitOf(base));
    return [key, numberOf(node) * unit];
  });
  return Object.fromEntries(entries.filter(([key]) => key));
}

/**
 * The axes as PROJ's `+axis` writes them, for systems that count west or south. Polar ones name their axes by
 * meridians.
 */
function axisOf(plane: string): string | undefined {
  const ways = nodesOf(plane, 'AXIS').map((axis) => /"\s*,\s*(\w)/.exec(axis)?.[1].toLowerCase());
  if (ways.includes('w')) return ways.slice(0, 2).join('');
  const method = nameOf(nodeOf(plane, 'PROJECTION|METHOD'));
  if (ways.length > 0) return undefined;
  // ESRI's Krovak counts south and west unless its parameters turn it.
  return /south.orient/i.test(method)
    ? 'ws'
    : /^krovak$/i.test(method) && !/"X_Scale"\s*,\s*-1/i.test(plane)
      ? 'sw'
      : undefined;
}

export async function definitionOfWkt(whole: string): Promise<Definition | undefined> {
  const text = nodeOf(whole, 'PROJCS|PROJCRS|GEOGCS|GEOGCRS|GEODCRS');
  const heightUnitM = heightUnitOfWkt(whole);
  const ownCode = /(?:AUTHORITY|ID)\s*\[\s*"EPSG"\s*,\s*"?(\d+)"?\s*\]\s*\]$/i.exec(text)?.[1];
  const code = WEB_MERCATOR.name.test(text) ? WEB_MERCATOR.code : Number(ownCode);
  if (code) {
    const known = await definitionOfCode(code, await loadEpsgTable());
    if (known) return { ...known, heightUnitM };
  }
  const base = nodeOf(text, 'GEOGCS|(BASE)?GEO[GD]CRS');
  if (!nodeOf(base, 'SPHEROID|ELLIPSOID')) return undefined;
  const datum = /TOWGS84/i.test(base) ? undefined : await namedDatum(nameOf(nodeOf(base, 'DATUM|ENSEMBLE')));
  const shared = { datum, heightUnitM };
  if (base === text)
    return { text: `+proj=longlat ${earthTerms(base)}`, scale: inDegrees(unitOf(base) || DEG), ...shared };
  const plane = text.replace(base, '');
  const terms = projectionTerms(nameOf(nodeOf(plane, 'PROJECTION|METHOD')), parametersOf(plane, base));
  if (!terms || !unitOf(plane)) return undefined;
  return { text: `${terms} ${earthTerms(base)}`, scale: unitOf(plane), axis: axisOf(plane), ...shared };
}
