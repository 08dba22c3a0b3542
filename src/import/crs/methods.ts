// A projection that is given by its method and parameters, as a PROJ string. The libraries misread many of these.
import { plainName } from './epsg.ts';

/** PROJ's names, with angles in degrees and lengths in metres. */
export type Parameters = Partial<Record<keyof typeof PARAMETER_NAMES, number>>;

/** The names that EPSG, GDAL, ESRI and GeoTIFF's keys give each parameter. */
const PARAMETER_NAMES = {
  lat_0:
    /^(latitudeof(natural|false)?origin|latitudeof(projection)?cent(er|re)|proj(natorigin|falseorigin|center)latgeokey)$/,
  lon_0:
    /^(centralmeridian|longitudeof((natural|false)?origin|(projection)?cent(er|re))|proj(natorigin|falseorigin|center|straightvertpole)longgeokey)$/,
  lat_1: /^(standardparallel1|latitudeof(1st)?standardparallel|projstdparallel1geokey)$/,
  lat_2: /^(standardparallel2|latitudeof2ndstandardparallel|projstdparallel2geokey)$/,
  k_0: /^(scalefactor((at|on)(naturalorigin|projectioncentre|initialline|pseudostandardparallel))?|projscaleat(natorigin|center)geokey)$/,
  x_0: /^(falseeasting|eastingat(falseorigin|projectioncentre)|proj(false|falseorigin|center)eastinggeokey)$/,
  y_0: /^(falsenorthing|northingat(falseorigin|projectioncentre)|proj(false|falseorigin|center)northinggeokey)$/,
  alpha: /^(azimuth(ofinitialline|atprojectioncentre)?|projazimuthanglegeokey)$/,
  gamma: /^(rectifiedgridangle|anglefromrectifiedtoskewgrid|xyplanerotation|projrectifiedgridanglegeokey|3096)$/,
};

export const parameterNamed = (name: string) =>
  (Object.keys(PARAMETER_NAMES) as (keyof Parameters)[]).find((key) => PARAMETER_NAMES[key].test(plainName(name)));

type ProjTerms = Record<string, number | string | undefined>;

/** A polar projection's terms. GDAL gives the latitude of true scale as that of the origin. */
function polar({ lat_0 = 90, lat_1 = lat_0, ...rest }: Parameters): ProjTerms {
  return { ...rest, proj: 'stere', lat_0: 90 * Math.sign(lat_1), lat_ts: Math.abs(lat_1) === 90 ? undefined : lat_1 };
}

function oblique({ lon_0, alpha, gamma = alpha, ...rest }: Parameters, fromCentre: boolean): ProjTerms {
  if (fromCentre && alpha === 90 && gamma === 90) return { ...rest, proj: 'somerc', lon_0 };
  return { ...rest, proj: 'omerc', lonc: lon_0, alpha, gamma, no_uoff: fromCentre ? undefined : '' };
}

const withTrueScale =
  (proj: string) =>
  ({ lat_1, ...rest }: Parameters): ProjTerms => ({ ...rest, proj, lat_ts: lat_1 || undefined });
const plain =
  (proj: string) =>
  (parameters: Parameters): ProjTerms => ({ ...parameters, proj });

const METHODS: [RegExp, (parameters: Parameters) => ProjTerms][] = [
  [/^(transversemercator(southorient(at)?ed)?|gausskruger)$/, plain('tmerc')],
  [/^lambert(conformalconic|conicconformal)([12]sp)?$/, (given) => ({ lat_1: given.lat_0, ...given, proj: 'lcc' })],
  [/^albers/, plain('aea')],
  [/^(polarstereographic(variant[ab])?|stereographic(north|south)pole)$/, polar],
  [/^(oblique|double)stereographic$/, plain('sterea')],
  [/^stereographic$/, plain('stere')],
  [
    /^(hotineobliquemercator(azimuthcenter|variantb)|obliquemercator|rectifiedskeworthomorphiccenter)$/,
    (given) => oblique(given, true),
  ],
  [
    /^(hotineobliquemercator(azimuthnaturalorigin|varianta)?|rectifiedskeworthomorphicnaturalorigin)$/,
    (given) => oblique(given, false),
  ],
  [/^lambertazimuthalequalarea$/, plain('laea')],
  [/^(modified)?azimuthalequidistant$/, plain('aeqd')],
  [/^equidistantconic$/, plain('eqdc')],
  [/^cassini(soldner)?$/, plain('cass')],
  [/^(american)?polyconic$/, plain('poly')],
  [/^mercator([12]sp|variant[ab])?$/, withTrueScale('merc')],
  [/^(lambert)?cylindricalequalarea$/, withTrueScale('cea')],
  [
    /^krovak(northorientated)?$/,
    ({ lat_0, lon_0, k_0, x_0, y_0 }) => ({ proj: 'krovak', lat_0, lon_0, k_0, x_0, y_0 }),
  ],
  [/^newzealandmapgrid$/, plain('nzmg')],
  [/^sinusoidal$/, plain('sinu')],
  [/^mollweide$/, plain('moll')],
  [/^robinson$/, plain('robin')],
  [/^equalearth$/, plain('eqearth')],
  [/^miller(cylindrical)?$/, plain('mill')],
  [/^orthographic$/, plain('ortho')],
  [/^gnomonic$/, plain('gnom')],
];

/** The terms of a PROJ string, but for the ellipsoid and the unit. Undefined for a method that is not known. */
export function projectionTerms(method: string, parameters: Parameters): string | undefined {
  const terms = METHODS.find(([name]) => name.test(plainName(method)))?.[1]({
    lat_0: 0,
    lon_0: 0,
    x_0: 0,
    y_0: 0,
    ...parameters,
  });
  const given = Object.entries(terms ?? {}).filter(([, value]) => value !== undefined);
  return terms && given.map(([key, value]) => (value === '' ? `+${key}` : `+${key}=${value}`)).join(' ');
}
