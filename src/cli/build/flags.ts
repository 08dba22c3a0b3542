import type { GlbFilesOptions } from '../../export/gltf/options.ts';
import type { InputOptions } from '../input-options.ts';
import type { Shard } from '../shards.ts';

export interface BuildFlags extends InputOptions, GlbFilesOptions {
  out: string;
  force?: boolean;
  watch?: boolean;
  shard?: Shard;
  workers?: number;
  opendrive?: boolean;
  /** `true` leaves the format to the engine. */
  heightmap?: 'png' | 'raw' | true;
  heightmapSize?: number;
}

export const heightmapOptionsOf = ({ heightmap, heightmapSize }: BuildFlags) => ({
  format: heightmap === true ? undefined : heightmap,
  size: heightmapSize,
});
