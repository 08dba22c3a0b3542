import type { Graph, GraphNode } from '../../../world/document/schema/graph.ts';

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

/** Rivers run where a wide noise crosses 0. Its size, `fromRiver`, is then roughly the distance to one in metres. */
const LAND = {
  course: noise('simplex', 2900, 2, { gain: 0.3, minY: -1400, maxY: 1400 }),
  meanders: node('warp', { value: 'course' }, { amountM: 120, sizeM: 380, octaves: 2 }),
  fromRiver: math('meanders', 'difference', 0),
  basins: noise('simplex', 900, 3, { gain: 0.4, minY: -100, maxY: 100 }),
  hollows: curve('basins', [-100, 0], [15, 0], [40, 60], [80, 130]),
  floodplain: below('fromRiver', 200, 240),
  lakes: math('hollows', 'multiply', 'floodplain'),
  fromWater: math('fromRiver', 'subtract', 'lakes'),
  bed: curve('fromWater', [-60, -6], [0, -2.8], [9, -1.8], [14, 0], [20, 1.9], [45, 3], [240, 6]),
  valley: curve('fromWater', [30, 0], [100, 0.07], [330, 0.62], [800, 1]),

  hills: noise('simplex', 540, 5, { gain: 0.33, minY: -4, maxY: 74 }),
  crests: noise('ridged', 1250, 6, { gain: 0.42, minY: -50, maxY: 270 }),
  ranges: node('warp', { value: 'crests' }, { amountM: 70, sizeM: 600, octaves: 2 }),
  mountains: math('ranges', 'max', 'hills'),
  regions: noise('simplex', 3600, 2),
  highland: above('regions.mask', 0.62, 0.4),
  relief: node('blend', { a: 'hills', b: 'mountains', mask: 'highland' }),
  carved: math('relief', 'multiply', 'valley'),
  ground: math('carved', 'add', 'bed'),
  water: node('water', { ground: 'ground' }),
};

const USE = {
  slope: node('slope', { ground: 'ground' }),
  lie: node('blur', { value: 'slope' }, { radiusM: 24 }),
  gentle: below('lie', 0.1, 0.04),
  inland: above('fromWater', 90, 30),
  buildable: math('gentle', 'min', 'inland'),

  // Woods take the slopes that are too steep to plough, and stop at the tree line.
  copses: noise('simplex', 520, 4, { gain: 0.4 }),
  wildness: math('copses.mask', 'add', 'lie'),
  wooded: above('wildness', 0.71, 0.02),
  treeLine: below('ground', 165, 70),
  growing: math('treeLine', 'min', 'water.dry'),
  woods: math('wooded', 'multiply', 'growing'),
  cool: above('ground', 80, 60),
  pines: math('woods', 'multiply', 'cool'),
  broadleaves: math('woods', 'subtract', 'pines'),
  fringe: node('remap', { value: 'wildness' }, { fromLow: 0.68, fromHigh: 0.71, toHigh: 0.5 }),
  scrub: math('fringe.mask', 'subtract', 'woods'),
  riverside: below('fromWater', 30, 14),
  stony: node('remap', { value: 'slope' }, { fromLow: 0.25, fromHigh: 0.7, toHigh: 0.6 }),
  heath: above('ground', 125, 90),
  tussocks: noise('simplex', 70, 2),
  clumps: above('tussocks.mask', 0.62, 0.25),
  heather: math('heath', 'multiply', 'clumps'),

  tame: below('wildness', 0.708, 0.02),
  lowland: below('ground', 100, 10),
  drained: above('fromWater', 38, 8),
  tameLowland: math('tame', 'min', 'lowland'),
  arable: math('tameLowland', 'min', 'drained'),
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

/** Farmland in river valleys, with woods on the slopes and moors on the ranges. It has no roads. */
export const COUNTRYSIDE_LAND: Graph = {
  version: 1,
  name: 'Countryside',
  nodes: { ...LAND, ...USE, ...COVER },
  outputs: {
    height: 'ground',
    water: 'water.level',
    colors: 'fields',
    plants: 'forest pinewood willows bushes gorse rocks hedges hedgeTrees orchards wheat bales'.split(' '),
  },
};
