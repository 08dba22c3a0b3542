import type { NodeType } from '../define-node.ts';
import { POINT_NODES } from './points/points.ts';

/** By the heading that the editor and the docs list them under. */
export const NODE_GROUPS: Record<string, readonly NodeType[]> = {
  Points: POINT_NODES,
};

export const BUILT_IN_NODES: readonly NodeType[] = Object.values(NODE_GROUPS).flat();
