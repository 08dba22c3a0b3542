import { projectionAbout } from '../../src/core/geometry/projection.ts';
import { TURN } from '../../src/core/geometry/vector.ts';
import { MUNICH } from './maps.ts';

export const CSV_HEADER = '# x_m,y_m,w_tr_right_m,w_tr_left_m';

const lap = (count: number, at: (angleRad: number) => number[]) =>
  Array.from({ length: count }, (_, i) => at((TURN * i) / count).map((value) => Number(value.toFixed(3))));

/** Counter-clockwise from its east end, and 10 to 14 m wide. Rows are x, y, right, left. */
export const oval = (count = 120) =>
  lap(count, (t) => [200 * Math.cos(t), 100 * Math.sin(t), 6 + Math.sin(t), 6 + Math.sin(t)]);
/** It crosses itself at the origin, a quarter and three quarters of the way round. */
export const figureOfEight = (startRad = 0) =>
  lap(201, (t) => [400 * Math.cos(t + startRad), 200 * Math.sin(2 * (t + startRad)), 5, 5]);

export const csvOf = (rows: number[][], header = CSV_HEADER) =>
  [header, ...rows.map((row) => row.join(','))].join('\n');

const { toEarth } = projectionAbout(MUNICH);

/** Points are metres east and south of Munich, and perhaps a height. */
export const positions = (points: number[][]) =>
  points.map(([x, z, ...height]) => [toEarth(x, z).lon, toEarth(x, z).lat, ...height]);

export const lineFeature = (points: number[][], properties: object = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates: positions(points) },
});

export const collection = (...features: object[]) => JSON.stringify({ type: 'FeatureCollection', features });

/** Points are as for `positions`. Each line is a track of its own. */
export function gpxOf(...lines: number[][][]): string {
  const pointOf = ([lon, lat, y]: number[]) =>
    `<trkpt lat="${lat}" lon="${lon}">${y === undefined ? '' : `<ele>${y}</ele>`}</trkpt>`;
  const tracks = lines.map((line) => `<trk><trkseg>\n${positions(line).map(pointOf).join('\n')}\n</trkseg></trk>`);
  return `<?xml version="1.0"?>\n<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">${tracks.join('')}</gpx>`;
}

export function kmlOf(...lines: number[][][]): string {
  const marks = lines.map((line) => {
    const coordinates = positions(line).map(([lon, lat, y = 0]) => [lon, lat, y].join(','));
    return `<Placemark><LineString><coordinates>\n${coordinates.join(' ')}\n</coordinates></LineString></Placemark>`;
  });
  return `<?xml version="1.0"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${marks.join('')}</Document></kml>`;
}
