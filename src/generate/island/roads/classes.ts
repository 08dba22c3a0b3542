import type { RoadClass } from '../types.ts';

export interface Limits {
  maxGrade: number;
  minRadiusM: number;
}

/** The classes of road, from the highest down. */
const ROAD_CLASSES: readonly RoadClass[] = ['highway', 'road', 'street', 'path'];

export const CLASS_LIMITS: Record<RoadClass, Limits> = {
  highway: { maxGrade: 0.08, minRadiusM: 40 },
  road: { maxGrade: 0.1, minRadiusM: 22 },
  street: { maxGrade: 0.12, minRadiusM: 16 },
  path: { maxGrade: 0.15, minRadiusM: 14 },
};

/** The looser limits for a road that is needed where the land allows none within the limits of its class. */
export const MOUNTAIN_LIMITS: Limits = { maxGrade: 0.16, minRadiusM: 14 };

export const higherClass = (a: RoadClass, b: RoadClass) => (ROAD_CLASSES.indexOf(a) < ROAD_CLASSES.indexOf(b) ? a : b);
