import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Surface } from '../../world/built/mesh.ts';
import { ENGINE_NAMES, ENGINES, type EngineName } from './engines/engines.ts';

/** How `world.glb` is written. */
export interface GlbOptions {
  /** Fits names, colliders and props to this engine's importer. */
  engine?: EngineName;
  /** Turns on meshopt compression. Positions are rounded to 1 mm, and those of buildings to 8 mm. */
  compress?: boolean;
  /** With `compress`, the built-in textures are also KTX2, unless this is false or the export runs in a browser. */
  ktx2?: boolean;
  /** With `false`, normals and texture coordinates are floats, for an importer that lacks `KHR_mesh_quantization`. */
  quantize?: boolean;
  /** Adds coarser copies of the ground and of what stands on it, as `MSFT_lod`. */
  lod?: boolean;
  /** With `none`, each material has its texture's average colour. */
  textures?: 'inside' | 'none';
  /** Writes tangents for normal maps, which most renderers make for themselves. On by default only with `engine`. */
  tangents?: boolean;
  /** Writes only these surfaces. */
  layers?: readonly Surface[];
  /** One collider for the whole road, in which neighbouring triangles share their corners. */
  weldRoad?: boolean;
  /** A node for each building, named by its id. Otherwise those of a tile share their meshes, which draws far faster. */
  separateBuildings?: boolean;
}

/** How a world is written where it may take several files. */
export interface GlbFilesOptions extends Omit<GlbOptions, 'textures'> {
  /** Writes a file for each tile. */
  split?: boolean;
  /** `inside` by default, and `files` with `split`. */
  textures?: 'inside' | 'files' | 'none';
}

export const TEXTURE_MODES = ['inside', 'files', 'none'] as const;
export const LAYERS: Surface[] = [
  'road',
  'paint',
  'curb',
  'sidewalk',
  'ground',
  'water',
  'structure',
  'building',
  'prop',
];

function checkChoice(what: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  const cure = suggest(value, [...choices], `Use one of ${choices.join(', ')}.`);
  throw new InputError({ cause: `There is no ${what} ${quote(value)}.`, cure });
}

/** Refuses what we cannot write, and what the engine could not read. */
export function checkGlbOptions(options: GlbFilesOptions): void {
  const { engine: name, compress, quantize, lod, textures, layers, weldRoad } = options;
  checkChoice('engine', name, ENGINE_NAMES);
  checkChoice('way to write textures called', textures, TEXTURE_MODES);
  for (const layer of layers ?? []) checkChoice('layer', layer, LAYERS);
  if (weldRoad && layers && !layers.includes('road')) {
    throw new InputError({ cause: 'There is no road to weld among these layers.', cure: 'Add the layer road.' });
  }
  if (compress && quantize === false) {
    throw new InputError({
      cause: 'A compressed file is always quantised.',
      cure: 'Leave one of the two options out.',
    });
  }
  const engine = name && ENGINES[name];
  if (compress && engine?.readsMeshopt === false) {
    throw new InputError({ cause: `${engine.title} cannot read meshopt compression.`, cure: 'Leave it out.' });
  }
  if (lod && engine) {
    const cause = `${engine.title} does not read levels of detail from glTF.`;
    throw new InputError({ cause, cure: `Leave them out. ${engine.ownLod}` });
  }
}
