import type { Box } from '../../../core/geometry/loops.ts';
import type { GroundPainter, Land, WaterPainter } from '../mesher/land.ts';
import type { Grading, Worksite } from '../mesher/site.ts';
import type { LocalColors } from '../painter.ts';
import type { HeightFunction } from './splines.ts';

/** What a field has that brings its own sea, lakes and rivers. */
export interface Shores {
  /** The ground covers this, wherever the roads are. */
  box?: Box;
  grading?: Grading;
  /** What roads follow, and where they need a bridge. */
  dryHeightAt: HeightFunction;
  waterToCrossAt(x: number, z: number): number | undefined;
  /** With the lines of the shores that meet the box. */
  landIn(box: Box): Required<Pick<Land, 'waterAt' | 'ceilingAt' | 'coverAt' | 'breakLines'>>;
  /** Throws if the ground would be too wide to make. */
  checkBounds?(bounds: Box): void;
  colors(): LocalColors;
  painterOn?(site: Worksite, plain: GroundPainter): GroundPainter;
  paintWater: WaterPainter;
}

/** Ground with heights of its own, and the box that they cover if they end somewhere. */
export interface Field {
  heightAt: HeightFunction;
  extent?: Box;
  shores?: Shores;
}
