import type { Graph } from '../../../world/document/schema/graph.ts';
import type { Profile } from '../../../world/document/schema/profile.ts';
import { LAND_NODES, LAND_OUTPUTS } from './countryside-land.ts';

const PROFILES: Record<string, Profile> = {
  'country-road': {
    laneWidthM: 3.4,
    sides: [
      { kind: 'shoulder', widthM: 0.45 },
      { kind: 'verge', widthM: 1.2 },
    ],
    speedMps: 22.2,
    cornerRadiusM: 9,
    priority: 40,
    props: [{ model: 'post', on: 'both', everyM: 40, offsetM: 0.8 }],
  },
  'country-lane': {
    laneWidthM: 2.9,
    sides: [{ kind: 'verge', widthM: 1 }],
    speedMps: 16.7,
    cornerRadiusM: 8,
    priority: 20,
    edgeLines: false,
  },
  'village-road': {
    extends: 'city',
    laneWidthM: 3.1,
    sides: [{ kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 2 }],
    speedMps: 11.1,
    props: [{ model: 'lamp', on: 'alternate', everyM: 30, offsetM: 0.6 }],
  },
  'village-street': {
    extends: 'residential',
    laneWidthM: 2.75,
    sides: [{ kind: 'gutter' }, { kind: 'curb' }, { kind: 'sidewalk', widthM: 1.6 }],
    props: [{ model: 'lamp', on: 'alternate', everyM: 38, offsetM: 0.6 }],
  },
};

const ROADS: Graph['nodes'] = {
  places: { type: 'scatter', settings: { spacingM: 430, randomness: 0.55 } },
  sites: { type: 'filter', inputs: { points: 'places', mask: 'buildable' }, settings: { above: 0.5, cellM: 32 } },
  links: { type: 'connect', inputs: { points: 'sites' }, settings: { loops: 0.8 } },
  villages: {
    type: 'villages',
    inputs: { splines: 'links', ground: 'ground', water: 'water.level', mask: 'habitable' },
  },
  // Land that is dear for no reason that shows, so that roads wind on the plains too.
  holdings: { type: 'noise', settings: { kind: 'simplex', sizeM: 220, octaves: 1 } },
  dear: { type: 'threshold', inputs: { value: 'holdings.mask' }, settings: { level: 0.68, softness: 0.3 } },
  routes: {
    type: 'findPath',
    inputs: { splines: 'villages', ground: 'ground', water: 'water.level', cost: 'dear' },
    settings: { maxGrade: 0.1, minRadiusM: 20, marginM: 300, costStrength: 1.2, bendCost: 1.5 },
  },
  roads: {
    type: 'roads',
    inputs: { splines: 'routes' },
    settings: {
      profile: 'country-road',
      minorProfile: 'country-lane',
      spurProfile: 'track',
      highStreetProfile: 'village-road',
      sideStreetProfile: 'village-street',
      profiles: PROFILES,
    },
  },
};

/** The graph of the preset `countryside`: farmland, woods, hills and rivers without end, with roads and villages. */
export const COUNTRYSIDE: Graph = {
  version: 1,
  name: 'Countryside',
  nodes: { ...LAND_NODES, ...ROADS },
  outputs: { ...LAND_OUTPUTS, roads: 'roads' },
};
