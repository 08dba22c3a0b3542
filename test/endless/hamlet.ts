import type { Graph } from '../../src/generate.ts';

/** A junction by a corner of four chunks, and three short roads: a whole graph that is quick to route. */
export const hamletAt = (x: number, z: number): Graph => ({
  version: 1,
  nodes: {
    ground: { type: 'noise', settings: { sizeM: 500, octaves: 3, minY: 0, maxY: 18 } },
    sites: {
      type: 'points',
      settings: {
        points: [
          { x: x + 6, z: z + 4 },
          { x: x - 170, z: z - 40 },
          { x: x + 130, z: z - 130 },
          { x: x + 50, z: z + 170 },
        ],
      },
    },
    lines: { type: 'connect', inputs: { points: 'sites' } },
    routes: { type: 'findPath', inputs: { splines: 'lines', ground: 'ground' }, settings: { marginM: 60 } },
    roads: { type: 'roads', inputs: { splines: 'routes' } },
    spots: { type: 'scatter', settings: { spacingM: 40 } },
    trees: { type: 'plants', inputs: { points: 'spots' }, settings: { models: ['conifer'] } },
  },
  outputs: { height: 'ground', roads: 'roads', plants: ['trees'] },
});
