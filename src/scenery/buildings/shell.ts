import { memoized } from '../../core/collections/memoized.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import type { FacadeName } from '../materials/buildings/facades.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import type { Design } from './design.ts';
import type { TileMeshes } from './tile-meshes.ts';

/** One building while it is being raised. */
export interface Shell {
  vicinity: Vicinity;
  meshes: TileMeshes;
  design: Design;
  random: Random;
  /** The floor at the front door. All others lie whole storeys above and below it, as do the eaves. */
  floorY: number;
  storeyM: number;
  eavesY: number;
  /** The most that the roof rises above the eaves. */
  roofHeightM: number;
  /** Whether it has to rise just so far, whatever the pitch. */
  isRoofHeightSet: boolean;
  ridge: Point | undefined;
  /** Only what can be seen from a road gets eaves boards, parapets and chimneys. */
  isNearRoad: boolean;
}

export const floorAbove = ({ floorY, storeyM }: Pick<Shell, 'floorY' | 'storeyM'>, y: number) =>
  floorY + storeyM * Math.ceil((y - floorY) / storeyM - 1e-6);

const materialOf = memoized((facade: FacadeName) => `facade-${facade}`);

export const wallMesh = ({ meshes, design }: Shell) => meshes.of(materialOf(design.facade), design.wallTint);
export const trimMesh = ({ meshes, design }: Shell) => meshes.of('tint', design.trimTint);
export const roofMesh = ({ meshes, design }: Shell) => meshes.of(design.roofMaterial, design.roofTint);
