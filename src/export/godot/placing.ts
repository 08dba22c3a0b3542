import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { floats } from './resource-file.ts';

export interface Placing {
  at: Vec3;
  headingRad?: number;
  pitchRad?: number;
  scale?: number;
}

export const ORIGIN: Point = { x: 0, z: 0 };

/** The three rows of its matrix, as a `MultiMesh` stores a copy. What is placed faces -Z. */
export function rowsOf({ at, headingRad = 0, pitchRad = 0, scale = 1 }: Placing, origin = ORIGIN): number[][] {
  const [sin, cos] = [scale * Math.sin(headingRad), scale * Math.cos(headingRad)];
  const [up, level] = [Math.sin(pitchRad), Math.cos(pitchRad)];
  return [
    [cos, -sin * up, -sin * level, at[0] - origin.x],
    [0, scale * level, -scale * up, at[1]],
    [sin, cos * up, cos * level, at[2] - origin.z],
  ];
}

export function transformOf(placing: Placing, origin = ORIGIN) {
  const rows = rowsOf(placing, origin);
  return floats('Transform3D', [...rows.flatMap((row) => row.slice(0, 3)), ...rows.map((row) => row[3])]);
}

export const bufferOf = (placings: readonly Placing[], origin = ORIGIN) =>
  Float32Array.from(placings.flatMap((placing) => rowsOf(placing, origin).flat()));
