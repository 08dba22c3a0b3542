import { readFileSync } from 'node:fs';
import { distancesAlong } from '../../src/core/geometry/polyline.ts';
import { projectionAbout } from '../../src/core/geometry/projection.ts';
import type { Point } from '../../src/core/geometry/vector.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';

function csvPoints(text: string): Point[] {
  const rows = text.trim().split('\n').slice(1);
  return rows.map((row) => row.split(',').map(Number)).map(([x, z]) => ({ x, z }));
}

function geoJsonPoints(text: string): Point[] {
  const positions: number[][] = JSON.parse(text).features[0].geometry.coordinates;
  const { toPlan } = projectionAbout({ lat: positions[0][1], lon: positions[0][0] });
  return positions.map(([lon, lat]) => toPlan(lat, lon));
}

/** The length of a shared circuit's line, measured without the importer. */
export function sourceLengthM(file: string): number {
  const points = (file.endsWith('.csv') ? csvPoints : geoJsonPoints)(readFileSync(file, 'utf8'));
  return distancesAlong([...points, points[0]])[points.length];
}

export const lapLengthM = ({ lanes }: BuiltWorld) =>
  lanes.reduce((sum, { points }) => sum + distancesAlong(points.map(([x, , z]) => ({ x, z })))[points.length - 1], 0);
