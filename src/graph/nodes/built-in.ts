import type { NodeType } from '../define-node.ts';
import { POINT_NODES } from './points/points.ts';
import { roads } from './roads/roads.ts';
import { SPLINE_NODES } from './splines/splines.ts';

/** By the heading that the editor and the docs list them under. */
export const NODE_GROUPS: Record<string, readonly NodeType[]> = {
  Points: POINT_NODES,
  'Splines and roads': [...SPLINE_NODES, roads],
};

export const BUILT_IN_NODES: readonly NodeType[] = Object.values(NODE_GROUPS).flat();
