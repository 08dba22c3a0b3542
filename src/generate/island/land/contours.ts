import { contours } from 'd3-contour';
import type { Point } from '../../../core/geometry/vector.ts';
import { type FieldMap, stepOf } from './field-map.ts';

/** The closed lines round the parts of a map that are over a level. Each ends with its first point. */
export function contoursOf(map: FieldMap, level: number): Point[][] {
  const { sizeM, side, values } = map;
  const stepM = stepOf(map);
  const { coordinates } = contours()
    .size([side, side])
    .contour(values as unknown as number[], level);
  return coordinates
    .flat()
    .map((ring) => ring.map(([u, v]) => ({ x: (u - 0.5) * stepM - sizeM / 2, z: (v - 0.5) * stepM - sizeM / 2 })));
}
