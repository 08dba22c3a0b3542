/**
 * Takes a world and files of real elevation, and gives the world with those heights stored in its terrain.
 *
 * 1. Unpack each file, and read its header, its sidecar files and its coordinate system.
 * 2. Resample the rasters onto one grid in the world's own plan, round the roads.
 * 3. Fill the voids by Laplace interpolation, and lower the ground under quays.
 * 4. Find the sea by flood fill, and sink it.
 * 5. Pack the grid into the world file, as compressed differences from a prediction.
 */

import { boxLoop, boxOf, middleOf } from '../../core/geometry/loops.ts';
import { type LatLon, type Projection, projectionAbout } from '../../core/geometry/projection.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { roadsByUse } from '../../world/document/resolve-profile.ts';
import type { ElevationTerrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { switchTerrain } from '../../world/document/switch-terrain.ts';
import { isInFeet } from '../crs/crs.ts';
import { circuitOffGroundM, raisedBy } from './circuit-heights.ts';
import { fillVoids } from './fill-voids.ts';
import { gridHeightAt, type HeightGrid, linearSample } from './height-grid.ts';
import { lowerQuays } from './lower-quays.ts';
import { openRaster } from './open-raster.ts';
import { packGrid } from './packed-grid.ts';
import { placeOf } from './raster.ts';
import { holds, locate, type PlacedRaster, resampleInto, spacingOf } from './resample.ts';
import { sinkSea } from './sea.ts';
import type { ElevationSource } from './sidecars.ts';

/** How `withElevation` reads its files. */
export interface ElevationOptions {
  /** An EPSG code, a PROJ string or WKT, in place of what the files say. */
  crs?: string;
}

/** The ids of the seas that are found in elevation start so. */
export const SURVEYED_SEA = 'surveyed-sea';
/** Heights are kept this far round the roads. That covers the widest default margin of the ground, and some editing. */
const MARGIN_M = 500;
/** The grid's spacing as a share of its source's. A slightly finer grid loses almost nothing by being rotated. */
const FINENESS = 0.75;
const FINEST_CELL_M = 1;
const MOST_SAMPLES = 4_000_000;
const MOST_SIDE = 8000;
/** A few voids are normal. Past this share of the roads, the user should know. */
const VOID_SHARE = 0.1;

const roadPoints = (world: World, roads = Object.values(world.roads)): Point[] =>
  roads.flatMap(({ from, to, via = [] }) => [world.nodes[from], ...via, world.nodes[to]]);

function extentText(corners: LatLon[]): string {
  const range = (values: number[]) => `${Math.min(...values).toFixed(4)}° to ${Math.max(...values).toFixed(4)}°`;
  return `latitude ${range(corners.map(({ lat }) => lat))}, longitude ${range(corners.map(({ lon }) => lon))}`;
}

function extentsText(rasters: PlacedRaster[], points: Point[], projection: Projection): string {
  const covered = rasters.map(({ name, columns, rows, placement, converter }) => {
    const corners = boxLoop({ minX: 0, minZ: 0, maxX: columns - 1, maxZ: rows - 1 });
    return `${name} covers ${extentText(corners.map(({ x, z }) => converter.toEarth(...placeOf(placement, x, z))))}`;
  });
  const map = extentText(boxLoop(boxOf(points)).map(({ x, z }) => projection.toEarth(x, z)));
  return `${covered.join('; ')}; the map covers ${map}`;
}

/** The grid covers `points`. Its samples lie where they would for `anchors` alone, so paths do not change the streets' heights. */
function emptyGrid(points: Point[], anchors: Point[], marginM: number, spacingM: number): HeightGrid {
  const { minX, minZ, maxX, maxZ } = boxOf(points, marginM);
  const [widthM, depthM] = [maxX - minX, maxZ - minZ];
  const affordableM = Math.max(Math.sqrt((widthM * depthM) / MOST_SAMPLES), Math.max(widthM, depthM) / MOST_SIDE);
  const cellM = Math.ceil(Math.max(FINEST_CELL_M, FINENESS * spacingM, affordableM));
  const anchor = boxOf(anchors.length > 0 ? anchors : points, marginM);
  const reaching = (fromM: number, toM: number) => Math.floor(fromM) - cellM * Math.ceil((fromM - toM) / cellM);
  const [x, z] = [reaching(anchor.minX, minX), reaching(anchor.minZ, minZ)];
  const [columns, rows] = [maxX - x, maxZ - z].map((sideM) => Math.ceil(sideM / cellM) + 2);
  return { x, z, cellM, columns, rows, heights: new Float32Array(columns * rows).fill(Number.NaN) };
}

/**
 * The world on real ground. The heights round its roads are resampled into its own frame and stored in it, so it builds
 * again without the files. Where files overlap, the first wins. Throws an `InputError` for files that cannot be used.
 */
export async function withElevation(
  world: World,
  sources: readonly ElevationSource[],
  options: ElevationOptions = {},
): Promise<{ world: World; warnings: Diagnostic[] }> {
  if (!world.geo) {
    const cure =
      'Place a CSV with --origin or --crs, give the world "geo": { "lat": …, "lon": … }, or use a heightmap as its terrain.';
    throw new InputError({ place: 'geo', cause: 'Real elevation needs to know where on Earth the world lies.', cure });
  }
  const projection = projectionAbout(world.geo);
  const rasters: PlacedRaster[] = [];
  for (const source of sources) {
    const raster = await openRaster(source, options.crs);
    rasters.push({ ...raster, converter: raster.crs.near(world.geo) });
  }
  const points = Object.keys(world.roads).length > 0 ? roadPoints(world) : [{ x: 0, z: 0 }];
  const extents = () => extentsText(rasters, points, projection);
  const inFiles = points.map((point) => rasters.some((raster) => holds(raster, ...locate(raster, projection, point))));
  if (!inFiles.includes(true)) {
    throw new InputError({
      cause: `The elevation misses the map: ${extents()}.`,
      cure: 'Get elevation for that area.',
    });
  }

  const switched = switchTerrain(world, 'elevation');
  const { kind, source: _, grid: __, ...settings } = switched.terrain as ElevationTerrain;
  const buildings = Object.values(world.buildings ?? {}).map(({ outline: [[x, z]] }) => ({ x, z }));
  const spacingsM = rasters.map((raster) => spacingOf(raster, projection, middleOf(boxOf(points))));
  const marginM = Math.max(MARGIN_M, settings.marginM ?? 0);
  const streets = Object.values(roadsByUse(world).forCars);
  const spacingM = Math.min(...spacingsM.filter(Number.isFinite), MARGIN_M);
  const grid = emptyGrid([...points, ...buildings], [...roadPoints(world, streets), ...buildings], marginM, spacingM);
  for (const raster of rasters) await resampleInto(grid, raster, projection);
  const isVoid = ({ x, z }: Point) =>
    Number.isNaN(linearSample(grid, (x - grid.x) / grid.cellM, (z - grid.z) / grid.cellM));
  const bare = points.filter((point, i) => !inFiles[i] || isVoid(point));
  if (bare.length === points.length) {
    const cause = `The elevation has only no-data cells under the roads: ${extents()}.`;
    throw new InputError({ cause, cure: 'Get elevation for that area.' });
  }
  fillVoids(grid);
  lowerQuays(grid, world);

  const hasSea = Object.values(world.areas ?? {}).some(({ kind, y }) => kind === 'water' && y === 0);
  const onLand = roadPoints(
    world,
    Object.values(world.roads).filter(({ structure }) => !structure),
  );
  const sea = hasSea || settings.waterY !== undefined ? {} : sinkSea(grid, onLand);
  if (sea.waterY !== undefined) settings.waterY = sea.waterY;
  for (const [i, area] of sea.areas?.entries() ?? [])
    switched.areas = { ...switched.areas, [`${SURVEYED_SEA}-${i + 1}`]: area };

  const warnings: Diagnostic[] = [];
  const warn = (code: string, message: string, { x, z }: Point) =>
    warnings.push({ code, severity: 'warning', message, at: [x, gridHeightAt(grid, x, z), z], ids: [] });
  if (inFiles.includes(false) || bare.length > VOID_SHARE * points.length) {
    const share = `${Math.ceil((100 * bare.length) / points.length)}% of the roads' points`;
    warn(
      'elevation-partial',
      `There is no elevation under ${share}, so the ground there is extended from the nearest heights: ${extents()}. Pass the neighbouring tiles too.`,
      bare[0],
    );
  }
  for (const { name } of rasters.filter(({ converter }) => converter.unshifted)) {
    warn(
      'elevation-datum',
      `${name} uses an old datum whose shift is not known, so the ground may lie 100 m or more off the roads. Reproject it to WGS 84, or give +towgs84 in --elevation-crs.`,
      points[0],
    );
  }
  for (const { name } of rasters.filter(({ crs, namesHeightUnit }) => !namesHeightUnit && isInFeet(crs))) {
    warn(
      'height-unit',
      `${name} counts east and north in feet, and names no unit for its heights, so they are read as metres. If they are feet, say so with: gdal_edit.py -units ft`,
      points[0],
    );
  }
  const offM = circuitOffGroundM(world, ({ x, z }) => gridHeightAt(grid, x, z));
  if (offM !== 0) {
    const message = `The circuit's own heights lie ${Math.abs(offM).toFixed(0)} m ${offM > 0 ? 'above' : 'below'} the ground, so all are moved by that much. To follow the ground instead, remove them.`;
    warn('circuit-heights', message, points[0]);
    Object.assign(switched, raisedBy(world, -offM));
  }
  const source = sources.map(({ name }) => name).join(', ');
  return { world: { ...switched, terrain: { kind, source, ...settings, grid: packGrid(grid) } }, warnings };
}
