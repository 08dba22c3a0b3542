import type { Profile, ProfileLane, Strip } from './schema/profile.ts';
import { keysOfLanes } from './typed-lanes.ts';

/** A profile with nothing left to inherit. */
export type ResolvedProfile = Required<Omit<Profile, 'extends' | 'sides'>>;

/** From this speed on, which is 80 km/h, a road is built as a motorway is: with forks, and eased bends if it is new. */
export const FAST_MPS = 22;

const both = (...strips: Strip[]) => ({ left: strips, right: strips });

const plain: ResolvedProfile = {
  lanes: [],
  lanesForward: 1,
  lanesBackward: 1,
  laneWidthM: 3.25,
  median: null,
  ...both({ kind: 'shoulder', widthM: 0.35 }),
  material: 'asphalt',
  crown: 0.015,
  bends: 'plain',
  autoBank: false,
  speedMps: 13.9,
  access: 'all',
  trafficDensity: 1,
  minRadiusM: 12,
  maxGrade: 0.1,
  cornerRadiusM: 6,
  priority: 30,
  centreLine: 'dashed',
  laneLines: true,
  edgeLines: true,
  kerbs: false,
  trackside: 'none',
  scale: 1,
  props: [],
};

const unmarked = { centreLine: 'none', laneLines: false, edgeLines: false } as const;

const way = (maxGrade: number, minRadiusM: number, ...lanes: ProfileLane[]): ResolvedProfile => ({
  ...plain,
  ...unmarked,
  ...keysOfLanes(lanes, {}),
  maxGrade,
  minRadiusM,
});

/** The presets of roads without cars. */
export const WAY_PRESETS: Readonly<Record<string, ResolvedProfile>> = {
  footway: way(0.15, 4, { kind: 'sidewalk' }),
  crosswalk: way(0.15, 4, { kind: 'sidewalk', widthM: 2.8, zebra: true }),
  pedestrian: way(0.12, 4, { kind: 'sidewalk', widthM: 6 }),
  steps: way(0.48, 4, { kind: 'steps' }),
  cycleway: way(0.1, 6, { kind: 'cycle', widthM: 2.4 }),
  railway: way(0.035, 100, { kind: 'rail' }),
  tramway: way(0.08, 20, { kind: 'tram' }),
};

export const PRESETS: Readonly<Record<string, ResolvedProfile>> = {
  plain,
  residential: {
    ...plain,
    ...unmarked,
    ...both({ kind: 'gutter' }, { kind: 'rolled-curb' }, { kind: 'verge' }, { kind: 'sidewalk', material: 'concrete' }),
    laneWidthM: 3,
    speedMps: 8.3,
    minRadiusM: 10,
    maxGrade: 0.14,
    priority: 20,
    props: [
      { model: 'tree', on: 'both', everyM: 17, offsetM: 1.5 },
      { model: 'lamp', on: 'alternate', everyM: 34, offsetM: 1.1 },
    ],
  },
  city: {
    ...plain,
    ...both({ kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 2.6 }),
    edgeLines: false,
    maxGrade: 0.12,
    priority: 40,
    props: [{ model: 'lamp', on: 'alternate', everyM: 20, offsetM: 0.95 }],
  },
  avenue: {
    ...plain,
    ...both({ kind: 'cycle' }, { kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 3.4 }),
    lanesForward: 2,
    lanesBackward: 2,
    median: { kind: 'planted-median' },
    centreLine: 'double',
    edgeLines: false,
    speedMps: 16.7,
    minRadiusM: 15,
    maxGrade: 0.08,
    cornerRadiusM: 8,
    priority: 50,
    props: [
      { model: 'tree', on: 'median', everyM: 14 },
      { model: 'lamp', on: 'both', everyM: 28, offsetM: 0.95 },
    ],
  },
  highway: {
    ...plain,
    ...both({ kind: 'shoulder', widthM: 2.2 }, { kind: 'guard-rail' }),
    lanesForward: 2,
    lanesBackward: 2,
    laneWidthM: 3.6,
    median: { kind: 'raised-median', widthM: 2.4 },
    centreLine: 'double',
    autoBank: true,
    speedMps: 30.6,
    minRadiusM: 120,
    maxGrade: 0.06,
    cornerRadiusM: 12,
    priority: 70,
  },
  track: {
    ...plain,
    ...unmarked,
    ...both({ kind: 'verge', widthM: 0.5 }, { kind: 'ditch' }),
    laneWidthM: 2.5,
    material: 'gravel',
    crown: 0.02,
    speedMps: 8.3,
    minRadiusM: 8,
    maxGrade: 0.18,
    cornerRadiusM: 4,
    priority: 10,
  },
  path: {
    ...plain,
    ...unmarked,
    ...both(),
    laneWidthM: 2.1,
    material: 'dirt',
    crown: 0,
    speedMps: 4.2,
    access: 'player',
    minRadiusM: 6,
    maxGrade: 0.25,
    cornerRadiusM: 3,
    priority: 5,
  },
  race: {
    ...plain,
    ...both({ kind: 'shoulder', widthM: 0.4 }, { kind: 'verge', widthM: 3 }),
    lanesBackward: 0,
    laneWidthM: 11.2,
    centreLine: 'none',
    laneLines: false,
    crown: 0,
    speedMps: 60,
    minRadiusM: 10,
    maxGrade: 0.18,
    priority: 60,
    kerbs: true,
  },
  pit: {
    ...plain,
    ...both({ kind: 'shoulder', widthM: 0.4 }),
    lanesBackward: 0,
    laneWidthM: 4.6,
    centreLine: 'none',
    laneLines: false,
    crown: 0,
    speedMps: 22.2,
    maxGrade: 0.18,
    priority: 20,
    trackside: 'pits',
  },
  ...WAY_PRESETS,
};
