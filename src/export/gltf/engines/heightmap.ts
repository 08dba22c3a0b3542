import { InputError } from '../../../core/input/input-error.ts';
import {
  type HeightmapFit,
  type HeightmapOptions,
  heightmapFiles,
} from '../../../scenery/terrain/heightmap/export-heightmap.ts';
import type { BuiltWorld } from '../../../world/built/built-world.ts';
import { ENGINES, type EngineName, placeIn } from './engines.ts';

interface EngineTerrain extends HeightmapFit {
  /** The first is the default. */
  formats: ('png' | 'raw')[];
  allowedSizes?: number[];
}

const UNREAL_SIZES = [127, 253, 505, 1009, 2017, 4033, 8129];
/** The metres from black to white, at a landscape's Z scale of 100. Mid-grey lies at the landscape's location. */
const UNREAL_RANGE_M = 512;

const TERRAINS: Record<EngineName, EngineTerrain> = {
  // Godot reads a 16-bit PNG as 8 bits.
  godot: { formats: ['raw'] },
  blender: { formats: ['png'] },
  unity: {
    formats: ['raw'],
    allowedSizes: [33, 65, 129, 257, 513, 1025, 2049, 4097],
    isMirrored: true,
    settingsOf: ({ x, z, sizeM, minY, maxY }) => ({
      unity: {
        position: placeIn(ENGINES.unity, [x + sizeM / 2, minY, z - sizeM / 2]),
        terrainSize: { x: sizeM, y: maxY - minY, z: sizeM },
      },
    }),
  },
  unreal: {
    formats: ['png', 'raw'],
    allowedSizes: UNREAL_SIZES,
    sizes: UNREAL_SIZES.slice(1, -2),
    settingsOf: ({ x, z, sizeM, cellM, minY, maxY }) => ({
      unreal: {
        location: placeIn(ENGINES.unreal, [x - sizeM / 2, (minY + maxY) / 2, z - sizeM / 2]),
        scale: placeIn(ENGINES.unreal, [cellM, (maxY - minY) / UNREAL_RANGE_M, cellM]),
      },
    }),
  },
};

/** Refuses a format or a size that the engine's terrain cannot take. */
export function checkHeightmap({ format, size }: HeightmapOptions, engine: EngineName | undefined): void {
  if (!engine) return;
  const { formats, allowedSizes } = TERRAINS[engine];
  const { title } = ENGINES[engine];
  if (format && !formats.includes(format)) {
    throw new InputError({ cause: `${title} cannot read 16-bit heights as ${format}.`, cure: `Use ${formats[0]}.` });
  }
  if (size !== undefined && allowedSizes && !allowedSizes.includes(size)) {
    const cure = `Use one of ${allowedSizes.join(', ')}.`;
    throw new InputError({ cause: `A terrain in ${title} cannot be ${size} samples wide.`, cure });
  }
}

/** The heightmap's files, in the format, size and order that the engine reads. */
export function heightmapFor(
  built: Pick<BuiltWorld, 'world' | 'parts' | 'footprint'>,
  options: HeightmapOptions,
  engine: EngineName | undefined,
) {
  checkHeightmap(options, engine);
  const terrain = engine && TERRAINS[engine];
  return heightmapFiles(built, { ...options, format: options.format ?? terrain?.formats[0] }, terrain);
}
