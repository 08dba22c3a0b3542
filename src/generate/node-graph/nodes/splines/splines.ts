import { connect } from './connect.ts';
import { findPath } from './find-path.ts';
import { distance, flatten } from './near-splines.ts';
import { simplify, smooth } from './reshape.ts';

export const SPLINE_NODES = [connect, findPath, simplify, smooth, distance, flatten];
