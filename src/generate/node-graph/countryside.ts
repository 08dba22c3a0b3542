import type { Graph, GraphNode } from '../../world/document/schema/graph.ts';
import type { Profile } from '../../world/document/schema/profile.ts';

type Wire = string | number;

const node = (type: string, inputs: GraphNode['inputs'], settings?: GraphNode['settings']): GraphNode => ({
  type,
  inputs,
  ...(settings && { settings }),
});
const noise = (kind: string, sizeM: number, octaves: number, more = {}): GraphNode => ({
  type: 'noise',
  settings: { kind, sizeM, octaves, ...more },
});
const scatter = (spacingM: number): GraphNode => ({ type: 'scatter', settings: { spacingM, randomness: 0.9 } });
const math = (a: Wire, operation: string, b: Wire) => node('math', { a, b }, { operation });
const above = (value: string, level: number, softness: number) => node('threshold', { value }, { level, softness });
const below = (value: string, level: number, softness: number) =>
  node('threshold', { value }, { level, softness, keep: 'below' });
const curve = (value: string, ...points: [number, number][]) => node('curve', { value }, { points });
const color = (under: string, mask: string, hex: string, strength = 1) =>
  node('color', { under, mask }, { color: hex, strength });
const plants = (points: string, mask: Wire, models: string[], [minScale, maxScale]: number[], clearM = 4) =>
  node('plants', { points, mask }, { models, minScale, maxScale, clearM });

/** Rivers run down a wide, gentle swell. The hills stand on that, and sink toward the water. */
const LAND = {
  swell: noise('simplex', 9000, 3, { gain: 0.4, minY: 0, maxY: 70 }),
  rivers: node('rivers', { ground: 'swell' }),
  terraces: curve('rivers.shore', [16, 0], [226, 3]),
  // Valleys widen here and there, which leaves spurs between.
  coves: noise('simplex', 620, 2, { minY: 0, maxY: 170 }),
  upValley: math('rivers.floodplain', 'subtract', 'coves'),
  valley: curve('upValley', [0, 0], [55, 0.06], [250, 0.58], [600, 1]),

  hills: noise('simplex', 540, 5, { gain: 0.33, minY: -4, maxY: 74 }),
  crests: noise('ridged', 1250, 6, { gain: 0.42, minY: -50, maxY: 270 }),
  ranges: node('warp', { value: 'crests' }, { amountM: 70, sizeM: 600, octaves: 2 }),
  mountains: math('ranges', 'max', 'hills'),
  regions: noise('simplex', 3600, 2),
  highland: above('regions.mask', 0.62, 0.4),
  rolling: curve('regions.mask', [0.36, 0.36], [0.56, 1]),
  downs: math('hills', 'multiply', 'rolling'),
  relief: node('blend', { a: 'downs', b: 'mountains', mask: 'highland' }),
  carved: math('relief', 'multiply', 'valley'),
  rise: math('carved', 'add', 'terraces'),
  ground: math('rise', 'add', 'rivers.height'),
  water: node('water', { ground: 'ground', level: 'rivers.level' }),
};

const USE = {
  slope: node('slope', { ground: 'ground' }),
  lie: node('blur', { value: 'slope' }, { radiusM: 24 }),
  gentle: below('lie', 0.1, 0.04),
  inland: above('rivers.shore', 76, 30),
  buildable: math('gentle', 'min', 'inland'),

  // Woods take the slopes that are too steep to plough, and stop at the tree line.
  copses: noise('simplex', 520, 4, { gain: 0.4 }),
  wildness: math('copses.mask', 'add', 'lie'),
  unbuilt: math(1, 'subtract', 'villages.mask'),
  wild: above('wildness', 0.71, 0.02),
  wooded: math('wild', 'min', 'unbuilt'),
  treeLine: below('rise', 162, 70),
  growing: math('treeLine', 'min', 'water.dry'),
  woods: math('wooded', 'multiply', 'growing'),
  cool: above('rise', 77, 60),
  pines: math('woods', 'multiply', 'cool'),
  broadleaves: math('woods', 'subtract', 'pines'),
  fringe: node('remap', { value: 'wildness' }, { fromLow: 0.68, fromHigh: 0.71, toHigh: 0.5 }),
  openFringe: math('fringe.mask', 'min', 'unbuilt'),
  scrub: math('openFringe', 'subtract', 'woods'),
  riverside: below('rivers.shore', 14, 12),
  stony: node('remap', { value: 'slope' }, { fromLow: 0.25, fromHigh: 0.7, toHigh: 0.6 }),
  heath: above('rise', 122, 90),
  tussocks: noise('simplex', 70, 2),
  clumps: above('tussocks.mask', 0.62, 0.25),
  heather: math('heath', 'multiply', 'clumps'),

  tame: below('wildness', 0.708, 0.02),
  lowland: below('rise', 97, 10),
  drained: above('rivers.shore', 24, 8),
  tameLowland: math('tame', 'min', 'lowland'),
  drainedLowland: math('tameLowland', 'min', 'drained'),
  arable: math('drainedLowland', 'min', 'unbuilt'),
  // Villages stand below the heath and back from the willows, so those need no mask.
  belowHeath: below('rise', 70, 10),
  clearOfWater: above('rivers.shore', 56, 8),
  habitable: math('belowHeath', 'min', 'clearOfWater'),
};

const COVER = {
  meadow: { type: 'color', settings: { color: '#688a3c' } },
  banks: color('meadow', 'riverside', '#4f7c36'),
  moor: color('banks', 'heath', '#84794f', 0.9),
  ling: color('moor', 'heather', '#5f4f45', 0.7),
  shade: color('ling', 'woods', '#3d5429', 0.9),
  fields: node(
    'parcels',
    { under: 'shade', mask: 'arable' },
    {
      sizeM: 115,
      hedgeShare: 0.7,
      covers: 'wheat wheat hay hay hay grass grass grass park park farmland farmland ploughed ploughed orchard'.split(
        ' ',
      ),
    },
  ),

  stands: scatter(10),
  forest: plants('stands', 'broadleaves', ['forest-tree', 'forest-tree', 'forest-tree', 'oak'], [0.9, 1.5]),
  pineStands: scatter(9),
  pinewood: plants('pineStands', 'pines', ['conifer'], [0.9, 1.6]),
  spots: scatter(13),
  willows: plants('spots', 'riverside', ['tree', 'oak', 'bush', 'bush'], [0.9, 1.5]),
  thickets: scatter(9),
  bushes: plants('thickets', 'scrub', ['bush'], [0.9, 2.2], 2),
  gorse: plants('spots', 'heather', ['bush', 'bush', 'rock'], [0.7, 1.7], 2),
  stones: scatter(16),
  rocks: plants('stones', 'stony.mask', ['rock'], [0.6, 3.2], 2),
  hedges: plants('fields.hedges', 0.96, ['bush'], [1.3, 2], 2),
  hedgeTrees: plants('fields.hedges', 0.045, ['oak', 'oak', 'tree'], [0.9, 1.6]),
  fruitRows: node('rows', { parcels: 'fields' }, { cover: 'orchard', alongM: 8, acrossM: 10 }),
  orchards: plants('fruitRows', 0.95, ['fruit-tree'], [0.9, 1.25]),
  wheatRows: node('rows', { parcels: 'fields' }, { cover: 'wheat', alongM: 4, acrossM: 4 }),
  wheat: plants('wheatRows', 1, ['wheat'], [1, 1], 5),
  hayRows: node('rows', { parcels: 'fields' }, { cover: 'hay', alongM: 13, acrossM: 16 }),
  bales: plants('hayRows', 0.3, ['hay-bale'], [1, 1.15]),
};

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
  nodes: { ...LAND, ...USE, ...COVER, ...ROADS },
  outputs: {
    height: 'ground',
    water: 'water.level',
    colors: 'fields',
    plants: 'forest pinewood willows bushes gorse rocks hedges hedgeTrees orchards wheat bales'.split(' '),
    roads: 'roads',
  },
};
