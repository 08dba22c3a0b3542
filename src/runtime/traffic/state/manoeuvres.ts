// What the few cars do that are not simply in the middle of a lane. It is kept by car id, as plain data.

import type { Rectangle } from '../../../core/geometry/rectangles.ts';
import { clamp } from '../../../core/geometry/vector.ts';

/** A car's outline, at the height of the road under it. */
export interface Outline extends Rectangle {
  y: number;
}

/** At a reading of its odometer, how far right of its lane a car is, and how much more for each metre on. */
export type Knot = [odoM: number, rightM: number, slope: number];

/** An outline that blocks every lane but those that the car is in when it gets there. */
export interface Claim extends Outline {
  odoM: number;
  ownLanes: string[];
}

/** A car's way beside the middle of its lane: a cubic Hermite spline, which ends at its last knot. */
export interface Manoeuvre {
  kind: 'pass' | 'swerve' | 'park' | 'join';
  knots: Knot[];
  /** Of a pass: the outlines that it has yet to drive through. */
  claims?: Claim[];
  /** Of `park`: the id of the parking bay. */
  bay?: string;
  /** And how far the car can reverse there. */
  backM?: number;
}

/** A car of the traffic that is in no lane. Whoever released it moves it, by writing to these fields. */
export interface LooseCar {
  readonly id: number;
  /** An index into `VEHICLE_SIZES`. */
  readonly vehicle: number;
  /** The middle of its underside. */
  x: number;
  y: number;
  z: number;
  headingRad: number;
  pitchRad: number;
  rollRad: number;
  speedMps: number;
}

export interface ParkedCar extends LooseCar {
  bay: string;
  untilS: number;
  /** How far it has yet to reverse before it has room to pull out. */
  backM: number;
}

/** The part that is saved. Loose cars are the game's, as obstacles are. */
export interface SavedManoeuvres {
  byCar: [number, Manoeuvre][];
  hornUntilS: [number, number][];
  parked: [number, ParkedCar][];
}

export class Manoeuvres {
  byCar = new Map<number, Manoeuvre>();
  hornUntilS = new Map<number, number>();
  parked = new Map<number, ParkedCar>();
  readonly loose = new Map<number, LooseCar>();
  /** The ids of cars that began to sound their horns, until the game has been told. */
  readonly horns: number[] = [];

  /** How many cars are in no lane. They count toward the number of cars. */
  get offLane(): number {
    return this.parked.size + this.loose.size;
  }

  has(car: number): boolean {
    return this.byCar.size > 0 && this.byCar.has(car);
  }

  kindOf(car: number): Manoeuvre['kind'] | undefined {
    return this.byCar.size > 0 ? this.byCar.get(car)?.kind : undefined;
  }

  save(): SavedManoeuvres {
    return { byCar: [...this.byCar], hornUntilS: [...this.hornUntilS], parked: [...this.parked] };
  }

  restore(saved: SavedManoeuvres | undefined): void {
    this.byCar = new Map(saved?.byCar);
    this.hornUntilS = new Map(saved?.hornUntilS);
    this.parked = new Map(saved?.parked);
    this.loose.clear();
  }
}

export const endOdoOf = (knots: readonly Knot[]) => knots[knots.length - 1][0];

/** The knot that a way would have at any reading of the odometer. */
export function knotAt(knots: readonly Knot[] | undefined, odoM: number): Knot {
  if (!knots) return [odoM, 0, 0];
  let i = 1;
  while (i < knots.length - 1 && knots[i][0] < odoM) i++;
  const [[fromM, from, fromSlope], [toM, to, toSlope]] = [knots[i - 1], knots[i]];
  const spanM = toM - fromM;
  const t = clamp((odoM - fromM) / spanM, 0, 1);
  const square = 3 * (to - from) - spanM * (2 * fromSlope + toSlope);
  const cube = 2 * (from - to) + spanM * (fromSlope + toSlope);
  return [
    odoM,
    from + t * (spanM * fromSlope + t * (square + t * cube)),
    fromSlope + (t * (2 * square + 3 * t * cube)) / spanM,
  ];
}
