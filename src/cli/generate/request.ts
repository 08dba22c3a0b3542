import type { Box } from '../../core/geometry/loops.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';

/** What `generate` was asked for. */
export interface Request {
  /** The name of a preset, or the path of a file. */
  source: string;
  /** The world file that will be written. The files that a world names lie relative to it. */
  out?: string;
  /** A further folder under which a graph or a script may name files. */
  root?: string;
  seed: number;
  area?: Box;
  /** From `--set name=value`. A generator refuses those that it does not know. */
  settings: Record<string, unknown>;
  /** The file for an island's data. */
  geojson?: string;
}

export interface Generated {
  world: World;
  warnings?: Diagnostic[];
  /** The text of an island's data, where it was asked for. */
  geoJson?: string;
}
