import type { Box } from '../../../core/geometry/loops.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import type { World } from '../../../world/document/schema/world.ts';

/** Roads and the villages on them as they would stand in a world file, and why any roads are missing. */
export type RoadFragment = Pick<World, 'nodes' | 'roads' | 'profiles' | 'settlements' | 'landmarks'> & {
  diagnostics: Diagnostic[];
};

/** What a wire of the type `roads` carries. */
export interface Roads {
  /** The roads that touch a box, each one whole. */
  within(box: Box): RoadFragment;
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
}
