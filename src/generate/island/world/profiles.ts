import type { World } from '../../../world/document/schema/world.ts';
import type { RoadClass } from '../types.ts';

const PAVED_SIDES = [{ kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 2.4 }] as const;

/** Each name holds the word for its class, by which a map draws it. */
export const PROFILES: NonNullable<World['profiles']> = {
  'country-highway': {
    extends: 'plain',
    laneWidthM: 3.6,
    sides: [{ kind: 'shoulder', widthM: 1.1 }],
    speedMps: 22.2,
    maxGrade: 0.08,
    cornerRadiusM: 9,
    priority: 60,
  },
  'town-highway': { extends: 'city', laneWidthM: 3.6, sides: [...PAVED_SIDES], maxGrade: 0.08, priority: 60 },
  'country-road': { extends: 'plain', laneWidthM: 3, speedMps: 16.7, maxGrade: 0.1, priority: 40 },
  'town-road': { extends: 'city', laneWidthM: 3, sides: [...PAVED_SIDES], maxGrade: 0.1, priority: 40 },
  'cart-path': { extends: 'track', maxGrade: 0.15 },
  'country-street': {
    extends: 'plain',
    laneWidthM: 2.75,
    centreLine: 'none',
    edgeLines: false,
    speedMps: 11.1,
    maxGrade: 0.12,
    priority: 20,
  },
  'town-street': { extends: 'residential', laneWidthM: 2.75, maxGrade: 0.12 },
  'back-street': {
    extends: 'city',
    laneWidthM: 2.75,
    sides: [...PAVED_SIDES],
    centreLine: 'none',
    speedMps: 8.3,
    priority: 20,
  },
};

/** Where a road lies: among terraces, among gardens, or in the country. */
export type RoadSurroundings = 'centre' | 'town' | 'country';

export const PROFILE_NAMES: Record<RoadClass, Record<RoadSurroundings, string>> = {
  highway: { centre: 'town-highway', town: 'town-highway', country: 'country-highway' },
  road: { centre: 'town-road', town: 'town-road', country: 'country-road' },
  street: { centre: 'back-street', town: 'town-street', country: 'country-street' },
  path: { centre: 'back-street', town: 'town-street', country: 'cart-path' },
};
