import type { Box } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { GroundCover } from '../../../world/document/schema/land-use.ts';

/** A field or a pasture: convex, with a sharp border, and apart from every other. */
export interface Parcel {
  id: string;
  /** 32 random bits of its own. */
  hash: number;
  cover: GroundCover;
  /** Counter-clockwise. */
  outline: Point[];
}

export interface Parcels {
  /** Those that may touch a box, each one whole. */
  within(box: Box): Parcel[];
  /** Its border counts as inside. */
  at(x: number, z: number): Parcel | undefined;
}

/** What a wire of the type `colors` carries. */
export interface Colors {
  /** Lays its colours over the linear r, g, b in `out`. */
  paint(x: number, z: number, out: Float32Array): void;
  /** They lie over what `paint` gives. */
  parcels?: Parcels;
}

/** A tree, bush or rock that wants to stand somewhere. The builder drops it on the ground, unless a road is too near. */
export interface Plant extends Point {
  model: string;
  scale: number;
  /** Left out, it faces a random way. */
  headingRad?: number;
  /** The least distance from its foot to the outer edge of a road. */
  clearM: number;
}

/** What a wire of the type `plants` carries. */
export interface Plants {
  /** Those in a box, without its east and south edges. */
  within(box: Box): Plant[];
}
