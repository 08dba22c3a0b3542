import type { Segment } from '../../../core/geometry/segments.ts';
import type { GroundCover } from '../../../world/document/schema/land-use.ts';

/** A line that the cuttings, or the banks, of the roads on its left do not reach across. */
export interface Screen extends Segment {
  stops: 'cut' | 'fill';
}

/** The landscape as it would be without roads. Every function depends on the place alone. */
export interface Land {
  heightAt(x: number, z: number): number;
  /** What no embankment may rise above, so that none spills into a river. */
  ceilingAt?(x: number, z: number): number;
  /** The level of the water here. It shows wherever the ground is lower. */
  waterAt?(x: number, z: number): number | undefined;
  /** Its borders are crisp only where they are among the break lines. */
  coverAt?(x: number, z: number): GroundCover | undefined;
  /** Lines that no triangle crosses. */
  breakLines?: readonly Segment[];
  screens?: readonly Screen[];
}

/** One corner of the ground, as a painter sees it. The same object serves for the next corner. */
export interface GroundSample {
  x: number;
  y: number;
  z: number;
  /** The upward part of the normal: 1 on level ground. */
  normalY: number;
  cover: GroundCover | undefined;
  waterY: number | undefined;
}

/** Writes the linear colour that the ground should have into `out`. */
export type GroundPainter = (sample: GroundSample, out: Float32Array) => void;

/** Writes the linear colour of water that lies at this level and is this deep into `out`. Rapids tilt its normal. */
export type WaterPainter = (levelY: number, depthM: number, out: Float32Array, normalY?: number) => void;
