import type { Vec3 } from '../../core/geometry/vector.ts';
import type { BuildingKind } from '../document/schema/land-use.ts';
import type { Plot } from './plot.ts';
/** Room for one parked car. */
export interface ParkingBay {
  id: string;
  /** Its middle, on the surface. */
  at: Vec3;
  /** The bearing that a car in it faces. */
  headingRad: number;
  /** Set where a parked car stands in it, or where none would fit. */
  isTaken?: true;
}

/** A building that stands, whether the world lists it or it was made up. */
export interface BuiltBuilding {
  id: string;
  kind: BuildingKind;
  /** On the ground, in the middle of its front door. */
  door: Vec3;
  /** The bearing on which one leaves by that door. */
  headingRad: number;
  /** Of one that the world file does not list: what `pinBuilding` needs to keep it as it is. */
  plot?: Plot;
}
