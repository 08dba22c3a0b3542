import type { NodeType } from '../define-node.ts';
import { rivers } from '../rivers/rivers.ts';
import { villages } from '../villages/villages.ts';
import { blur, slope, warp } from './fields/neighbourhood.ts';
import { blend, curve, math, remap, terrace, threshold } from './fields/shaping.ts';
import { image, noise } from './fields/sources.ts';
import { stamps } from './fields/stamps.ts';
import { POINT_NODES } from './points.ts';
import { RESULT_NODES } from './results/results.ts';
import { roads } from './roads.ts';
import { connect } from './splines/connect.ts';
import { findPath } from './splines/find-path.ts';
import { distance, flatten } from './splines/near-splines.ts';
import { simplify, smooth } from './splines/reshape.ts';

/** By the heading that the editor and the docs list them under. */
export const NODE_GROUPS: Record<string, readonly NodeType[]> = {
  'Heights and masks': [noise, image, warp, remap, curve, terrace, math, blend, blur, slope, threshold, stamps, rivers],
  Points: POINT_NODES,
  'Splines and roads': [connect, findPath, simplify, smooth, distance, flatten, villages, roads],
  Results: RESULT_NODES,
};

export const BUILT_IN_NODES: readonly NodeType[] = Object.values(NODE_GROUPS).flat();
