export { graphFiles } from '../../world/document/named-files.ts';
export type { Graph, GraphNode } from '../../world/document/schema/graph.ts';
export { COUNTRYSIDE } from './countryside.ts';
export { defineNode, type NodeContext, type NodeDefinition, type NodeType, setting } from './define-node.ts';
export { type FreezeOptions, type Frozen, freezeArea } from './freeze/freeze-area.ts';
export { fillGrid, type Grid, gridOver, withMargin } from './grid.ts';
export { createLandscape, type Landscape, type LandscapeOptions } from './landscape.ts';
export { registerNodeTypes } from './nodes/registered.ts';
export { checkGraph, type GraphOptions, parseGraph } from './parse-graph.ts';
export type {
  Colors,
  Field,
  GraphPoint,
  GraphSpline,
  GraphSplinePoint,
  Plant,
  Plants,
  Points,
  RoadFragment,
  Roads,
  Splines,
} from './ports.ts';
