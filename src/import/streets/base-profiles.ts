import type { Profile, Strip } from '../../world/document/schema/profile.ts';

const CURB: Strip[] = [{ kind: 'gutter', widthM: 0.25 }, { kind: 'curb' }];
const RAIL: Strip = { kind: 'guard-rail' };
const shoulder = (widthM: number): Strip => ({ kind: 'shoulder', widthM });

export const sidewalkOf = (widthM: number): Strip[] => [...CURB, { kind: 'sidewalk', widthM }];
/** The side of a town street that has no sidewalk. */
export const CURB_ONLY: Strip[] = [...CURB, { kind: 'verge', widthM: 0.4 }];

/**
 * What imported roads are made from. They are narrower than the presets that they extend, since the
 * centre lines of real roads lie close together, and each carriageway of a divided road is a road of its own.
 */
export const BASE_PROFILES = {
  motorway: {
    extends: 'highway',
    laneWidthM: 3.5,
    median: null,
    sides: [shoulder(0.8), RAIL],
    autoBank: false,
    crown: 0,
  },
  ramp: {
    extends: 'highway',
    laneWidthM: 3.4,
    median: null,
    sides: [shoulder(0.5), RAIL],
    autoBank: false,
    crown: 0,
    maxGrade: 0.08,
    cornerRadiusM: 8,
  },
  'main-street': { extends: 'city', laneWidthM: 3, sides: sidewalkOf(2.2) },
  'side-street': {
    extends: 'residential',
    laneWidthM: 2.7,
    sides: sidewalkOf(1.6),
    maxGrade: 0.18,
    cornerRadiusM: 4.5,
    props: [{ model: 'lamp', on: 'alternate', everyM: 30, offsetM: 0.8 }],
  },
  'country-road': { extends: 'plain', laneWidthM: 3, sides: [shoulder(0.3)], maxGrade: 0.12 },
  'country-lane': {
    extends: 'plain',
    laneWidthM: 2.5,
    sides: [shoulder(0.15)],
    maxGrade: 0.2,
    cornerRadiusM: 4.5,
    centreLine: 'none',
    edgeLines: false,
  },
  'service-road': {
    extends: 'plain',
    laneWidthM: 2.4,
    sides: [shoulder(0.1)],
    maxGrade: 0.2,
    cornerRadiusM: 3,
    centreLine: 'none',
    laneLines: false,
    edgeLines: false,
  },
  'farm-track': {
    extends: 'track',
    laneWidthM: 2.2,
    sides: [{ kind: 'verge', widthM: 0.4 }],
    maxGrade: 0.25,
  },
  raceway: { extends: 'race', laneWidthM: 4.5, sides: [shoulder(0.4), { kind: 'verge', widthM: 1 }] },
} satisfies Record<string, Profile>;

export type BaseName = keyof typeof BASE_PROFILES;
