import { clamp } from '../../core/geometry/vector.ts';
import type { Plot } from '../../world/built/plot.ts';
import type { Design } from './design.ts';
import { PARAPET_M } from './roofs/flat.ts';
import { floorAbove, type Shell } from './shell.ts';

export type Heights = Pick<Shell, 'floorY' | 'storeyM' | 'eavesY' | 'roofHeightM' | 'isRoofHeightSet'>;

export interface GroundRange {
  lowY: number;
  meanY: number;
  highY: number;
  /** At the front door. */
  doorY: number;
}

const DOORSTEP_M = 0.08;
const TALLEST_ROOF_M = 4.2;
/** The uphill wall stands at least this far out of the ground. */
const LEAST_WALL_M = 2.2;
const SHED_LIP_M = 0.15;

/** Floors line up with the front door, and the eaves with a floor. Given heights count from the mean ground. */
export function heightsOf(plot: Plot, design: Design, ground: GroundRange, halfWidthM: number): Heights {
  const floorY = ground.doorY + DOORSTEP_M;
  const isSmall = design.kind === 'shed' || design.kind === 'canopy';
  const pitchedM = Math.min(TALLEST_ROOF_M, halfWidthM * design.pitch * (design.roof === 'skillion' ? 2 : 1));
  const usualRoofM = design.roof === 'flat' ? (isSmall ? SHED_LIP_M : PARAPET_M) : pitchedM;
  const givenRoofM = design.roof === 'flat' ? undefined : plot.roofHeightM;
  if (plot.heightM === undefined) {
    const grid = { floorY, storeyM: design.storeyM };
    const wallM = Math.max(design.levels * design.storeyM, (plot.baseM ?? 0) + design.storeyM);
    const eavesY = floorAbove(grid, Math.max(ground.meanY + wallM - design.storeyM / 2, ground.highY + LEAST_WALL_M));
    return {
      floorY,
      storeyM: design.storeyM,
      eavesY,
      roofHeightM: givenRoofM ?? usualRoofM,
      isRoofHeightSet: givenRoofM !== undefined,
    };
  }
  const bodyM = Math.max(plot.heightM - (plot.baseM ?? 0), 0.2);
  const roofHeightM =
    givenRoofM === undefined ? Math.min(usualRoofM, bodyM * 0.35) : Math.min(givenRoofM, bodyM * 0.95);
  const wallM = plot.heightM - roofHeightM;
  const eavesY = Math.max(ground.meanY + wallM, ground.highY + Math.min(wallM, LEAST_WALL_M));
  const wantedM = plot.levels ? clamp(wallM / plot.levels, 2.3, 6) : design.storeyM;
  return { eavesY, roofHeightM, isRoofHeightSet: true, ...storeysUpTo(eavesY, ground.doorY, wantedM) };
}

/** Whole storeys of about the wanted height from a door to the eaves. Where not one fits, the door sinks. */
export function storeysUpTo(eavesY: number, doorY: number, wantedM: number): Pick<Shell, 'floorY' | 'storeyM'> {
  const floorY = Math.min(doorY + DOORSTEP_M, eavesY - LEAST_WALL_M);
  return { floorY, storeyM: (eavesY - floorY) / Math.max(1, Math.round((eavesY - floorY) / wantedM)) };
}
