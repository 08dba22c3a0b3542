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

/** A village with a church round a corner of four chunks, on a hillside, in a wood that does not make room for it. */
export function villageAt(x: number, z: number): Graph {
  const { nodes, ...graph } = hamletAt(x, z);
  const points = [
    { x: x + 6, z: z + 4 },
    { x: x - 400, z: z - 60 },
    { x: x + 290, z: z - 290 },
    { x: x + 110, z: z + 390 },
  ];
  const village = {
    type: 'villages',
    inputs: { splines: 'lines', ground: 'ground' },
    settings: { minRadiusM: 180, maxRadiusM: 200 },
  };
  return {
    ...graph,
    nodes: {
      ...nodes,
      ground: { type: 'noise', settings: { sizeM: 600, octaves: 2, minY: 0, maxY: 16 } },
      sites: { type: 'points', settings: { points } },
      village,
      routes: { ...nodes.routes, inputs: { splines: 'village.splines', ground: 'ground' } },
      spots: { type: 'scatter', settings: { spacingM: 14 } },
    },
  };
}
