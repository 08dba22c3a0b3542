import type { Box } from '../../../core/geometry/loops.ts';
import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { RoutedNetwork } from '../routing/network.ts';

/** Roads as they would stand in a world file, and why any are missing. */
export type RoadFragment = Pick<World, 'nodes' | 'roads' | 'profiles'> & { diagnostics: Diagnostic[] };

/** What a wire of the type `roads` carries. */
export interface Roads {
  /** The roads that touch a box, each one whole. */
  within(box: Box): RoadFragment;
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
  /** @internal The same roads link by link, where paths were found for them. */
  network?: RoutedNetwork;
}
