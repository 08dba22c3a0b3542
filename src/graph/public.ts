export type { Graph, GraphNode } from '../document/schema/graph.ts';
export { defineNode, type NodeContext, type NodeDefinition, type NodeType, setting } from './define-node.ts';
export { fillGrid, type Grid, gridOver, withMargin } from './grid.ts';
export { createLandscape, type Landscape, type LandscapeOptions } from './landscape.ts';
export { checkGraph, type GraphOptions, parseGraph } from './parse-graph.ts';
export type { Field } from './ports/field.ts';
export type { GraphPoint, Points } from './ports/points.ts';
export type { Colors, Plant, Plants } from './ports/results.ts';
