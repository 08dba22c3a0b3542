import type { Box } from '../../geometry/loops.ts';
import type { Point } from '../../geometry/vector.ts';
import type { Rgb } from '../../model/color.ts';

/** Plots of land with sharp borders, each of one colour. */
export interface Parcels {
  palette: readonly Rgb[];
  /** An index into the palette; undefined between the parcels. */
  colorAt(x: number, z: number): number | undefined;
  /** The borders that touch a box, each one whole. */
  bordersIn(box: Box): [from: Point, to: Point][];
}

export interface Colors {
  /** Lays its colours over the linear r, g, b in `out`. `parcel` is the index of the parcel's colour, on a parcel. */
  paint(x: number, z: number, parcel: number | undefined, out: Float32Array): void;
  parcels?: Parcels;
}

/** A tree, bush or rock that wants to stand somewhere. The builder drops it on the ground, unless a road is too near. */
export interface Plant extends Point {
  model: string;
  scale: number;
  /** The least distance from its foot to the outer edge of a road. */
  clearM: number;
}

export interface Plants {
  /** Those in a box, without its east and south edges. */
  within(box: Box): Plant[];
}
