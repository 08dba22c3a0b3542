import { GRAPH_VERSION, type Graph } from '../../world/document/schema/graph.ts';

/** A small graph to build on. */
export const HILLS: Graph = {
  version: GRAPH_VERSION,
  name: 'Hills',
  nodes: {
    hills: { type: 'noise', settings: { sizeM: 700, gain: 0.4, minY: -45, maxY: 85 } },
    ground: { type: 'stamps', inputs: { ground: 'hills' } },
    water: { type: 'water', inputs: { ground: 'ground' } },
    high: { type: 'threshold', inputs: { value: 'ground' }, settings: { level: 34, softness: 8 } },
    spots: { type: 'scatter', settings: { spacingM: 12 } },
    trees: { type: 'plants', inputs: { points: 'spots', mask: 'high' }, settings: { models: ['conifer'] } },
  },
  outputs: { height: 'ground', water: 'water.level', plants: ['trees'] },
};
