import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { boxOfPositions } from '../../core/geometry/loops.ts';
import type { MeshPart } from './mesh.ts';

/** A part's box in plan, which is measured once. */
export const boxOfPart = weaklyMemoized(({ positions }: MeshPart) => boxOfPositions(positions));
