import type { NodeType } from '../define-node.ts';
import { rivers } from '../rivers/rivers.ts';
import { villages } from '../villages/villages.ts';
import { FIELD_NODES } from './fields/fields.ts';
import { POINT_NODES } from './points/points.ts';
import { RESULT_NODES } from './results/results.ts';
import { roads } from './roads/roads.ts';
import { SPLINE_NODES } from './splines/splines.ts';

/** By the heading that the editor and the docs list them under. */
export const NODE_GROUPS: Record<string, readonly NodeType[]> = {
  'Heights and masks': [...FIELD_NODES, rivers],
  Points: POINT_NODES,
  'Splines and roads': [...SPLINE_NODES, villages, roads],
  Results: RESULT_NODES,
};

export const BUILT_IN_NODES: readonly NodeType[] = Object.values(NODE_GROUPS).flat();
