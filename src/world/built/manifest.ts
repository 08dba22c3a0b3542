import type { Vec3 } from '../../core/geometry/vector.ts';
import type { World } from '../document/schema/world.ts';
import type { LaneGraph } from './lanes.ts';

/** One file of a split build. Tiles are squares of a quadtree that is fixed to the origin, and do not overlap. */
export interface SplitTile {
  name: string;
  /** The middle of its square. */
  x: number;
  z: number;
  /** The side of its square: 256 m times a power of two. */
  sizeM: number;
  /** The box of its triangles and props, which may overhang the square. */
  min: Vec3;
  max: Vec3;
  /** The name of its GLB, and that file's length. */
  glb: string;
  bytes: number;
  /** Without those of props. */
  triangles: number;
  /** The name of the file that has every lane and junction that touches the square, if any does. */
  lanes?: string;
}

/** The `manifest.json` of a split build. */
export interface SplitManifest
  extends Pick<World, 'name' | 'credit' | 'geo' | 'materials' | 'paint' | 'climate'>,
    Pick<LaneGraph, 'driveOn'> {
  version: number;
  generator: string;
  tiles: SplitTile[];
}
