import type { Path } from '../../core/geometry/curves/path.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';

/** The land that a route crosses. */
export interface RouteGround {
  /** The height of the ground, or of the bed under water. */
  heightAt(x: number, z: number): number;
  /** The level of the water here, if there is any. It counts where it reaches the ground. */
  waterAt?(x: number, z: number): number | undefined;
}

/** Where a route starts or stops. */
export interface RouteEnd extends Point {
  /** The road's height. By default it is that of the ground. */
  y?: number;
  /** The direction of travel, at either end. By default any will do. */
  headingRad?: number;
  /** A straight lead of this length, as the arm of a junction needs. It takes a heading, and may cross forbidden ground. */
  straightM?: number;
  /** Rise over run along the lead, in the direction of travel. Level when left out. */
  grade?: number;
  /** What it costs to choose this of several goals, in metres of road. */
  extraCost?: number;
}

/** What a road may do, and what that costs. A cost of 1 is that of a metre of level road on the ground. */
export interface RouteSettings {
  ground: RouteGround;
  /** Rise over run; 0.08 when left out. */
  maxGrade?: number;
  /** The radius of the tightest bend; 15 when left out. */
  minRadiusM?: number;
  /** The width that must keep off forbidden ground; 7.2 when left out. */
  widthM?: number;
  /** The further cost of a metre of road here, 0 or more. `Infinity` forbids the place. */
  costAt?: (x: number, z: number) => number;
  /** How far round a place nothing is forbidden, at least. It changes no route, and spares many calls of `costAt`. */
  clearanceAt?(x: number, z: number): number;
  /** Scales `costAt`; 1 when left out. */
  costStrength?: number;
  /** How much climbing is shunned; 1 when left out. */
  heightStrength?: number;
  /** The most that the road may lie above or below the ground, on bridges and in tunnels too; 80 when left out. */
  maxHeightDifferenceM?: number;
  /** How far the search looks beyond the box round the ends. Left out, 250 m or 40% of their distance. */
  marginM?: number;
  /** Past this depth a cutting is a tunnel; 10 when left out. */
  maxCutM?: number;
  /** Past this height a bank is a bridge; 7 when left out. */
  maxFillM?: number;
  /** Scales the price of cuttings and banks; 1 when left out. */
  earthworkCost?: number;
  /** The further cost of a metre of bridge; 5 when left out. `Infinity` allows none. */
  bridgeCost?: number;
  /** The further cost of a metre of tunnel; 9 when left out. `Infinity` allows none. */
  tunnelCost?: number;
  /** Scales the price of bends; 1 when left out. */
  bendCost?: number;
  /** The spacing at which the search reads the ground. Left out, 10 m, or more in a large area. */
  cellM?: number;
}

/** What `findRoute` is asked. */
export interface RouteRequest extends RouteSettings {
  from: RouteEnd;
  /** Of several goals, the route takes the cheapest. */
  to: RouteEnd | readonly RouteEnd[];
  /** Where to search, in place of the box round the ends. */
  area?: Box;
}

/** A length of a route that is off the ground. */
export interface RouteStructure {
  kind: 'bridge' | 'tunnel';
  fromM: number;
  toM: number;
}

/** The axis of a road, in plan and in height. */
export interface Alignment {
  path: Path;
  /** The heights at even steps, from the start of the path to its end. */
  heightsM: number[];
  structures: RouteStructure[];
}

/** A road that `findRoute` found. */
export interface Route extends Alignment {
  /** What the route costs, in metres of level road. */
  cost: number;
  /** The grade limit that the route keeps. */
  maxGrade: number;
  /** Which of the goals it reaches. */
  goal: number;
}

/** Why there is no route. */
export interface RouteFailure {
  code: 'no-route';
  /** The cause, and then the cure. */
  message: string;
  at: Vec3;
}

/** A route, or why there is none. */
export type RouteResult = { route: Route; failure?: undefined } | { route?: undefined; failure: RouteFailure };
