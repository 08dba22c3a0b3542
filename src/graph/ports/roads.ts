import type { World } from '../../document/schema/world.ts';
import type { Box } from '../../geometry/loops.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';

export interface Roads {
  /** The roads that touch a box, each one whole, as they would stand in a world file. */
  within(box: Box): Pick<World, 'nodes' | 'roads'> & { diagnostics: Diagnostic[] };
}
