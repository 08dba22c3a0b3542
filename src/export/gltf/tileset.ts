// `tileset.json`: the tiles of a split build as 3D Tiles 1.1, in a quadtree whose leaves have the GLBs.

import { groupBy } from '../../core/collections/group-by.ts';
import { DEG } from '../../core/geometry/vector.ts';
import type { SplitManifest, SplitTile } from '../../world/built/manifest.ts';
import { tileKeyAt } from './tiles.ts';

const WGS84 = { radiusM: 6_378_137, eccentricity2: 6.69437999014e-3 };
/**
 * What is missed by not loading a square, as a share of its side. At a viewer's usual 16 pixels of error, a square's tiles
 * then come into view from about eight times its side.
 */
const ERROR_SHARE = 1 / 8;

interface TilesetNode {
  boundingVolume: { box: number[] };
  geometricError: number;
  content?: { uri: string };
  children?: TilesetNode[];
}

/** A viewer turns each GLB so that Z is up, and bounds are given in that frame: east, north and up. */
function boundsOf(tiles: readonly SplitTile[]) {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const low = tiles.reduce((least, { min }) => Math.min(least, min[axis]), tiles[0]?.min[axis] ?? 0);
    const high = tiles.reduce((most, { max }) => Math.max(most, max[axis]), low + 1);
    return { middle: (low + high) / 2, half: (high - low) / 2 };
  });
  return { box: [x.middle, -z.middle, y.middle, x.half, 0, 0, 0, z.half, 0, 0, 0, y.half] };
}

function squareOf(tiles: readonly SplitTile[], sideM: number): TilesetNode {
  const children = [...groupBy(tiles, ({ x, z }) => tileKeyAt(x, z, sideM / 2)).values()].map((own) =>
    own.length > 1
      ? squareOf(own, sideM / 2)
      : { boundingVolume: boundsOf(own), geometricError: 0, content: { uri: own[0].glb } },
  );
  if (children.length === 1 && children[0].children) return children[0];
  const inner = children.length > 0 ? children : undefined;
  return { boundingVolume: boundsOf(tiles), geometricError: sideM * ERROR_SHARE, children: inner };
}

/** From east, north and up at a place on the ellipsoid to the Earth's own axes, column by column. */
function onEarth({ lat, lon, headingDeg = 0 }: NonNullable<SplitManifest['geo']>): number[] {
  const [sinLat, cosLat, sinLon, cosLon] = [lat, lon].flatMap((deg) => [Math.sin(deg * DEG), Math.cos(deg * DEG)]);
  const normalM = WGS84.radiusM / Math.sqrt(1 - WGS84.eccentricity2 * sinLat ** 2);
  const [east, north] = [
    [-sinLon, cosLon, 0, 0],
    [-sinLat * cosLon, -sinLat * sinLon, cosLat, 0],
  ];
  const toward = (bearingDeg: number) =>
    east.map((value, i) => value * Math.sin(bearingDeg * DEG) + north[i] * Math.cos(bearingDeg * DEG));
  return [
    toward(headingDeg + 90),
    toward(headingDeg),
    [cosLat * cosLon, cosLat * sinLon, sinLat, 0],
    [normalM * cosLat * cosLon, normalM * cosLat * sinLon, normalM * (1 - WGS84.eccentricity2) * sinLat, 1],
  ].flat();
}

export function tilesetText({ tiles, geo, credit, generator }: SplitManifest): string {
  const reachM = tiles.reduce(
    (most, { x, z, sizeM }) => Math.max(most, Math.max(Math.abs(x), Math.abs(z)) + sizeM / 2),
    256,
  );
  const root = squareOf(tiles, 2 * 2 ** Math.ceil(Math.log2(reachM)));
  const tileset = {
    asset: { version: '1.1', extras: { generator, credit } },
    geometricError: 2 * root.geometricError,
    root: { transform: geo && onEarth(geo), refine: 'ADD', ...root },
  };
  return `${JSON.stringify(tileset)}\n`;
}
