import { InputError } from '../../../core/input/input-error.ts';
import { fractalNoise } from '../../../core/noise/point-noise.ts';
import { gridHeightAt, type HeightGrid } from '../../../import/elevation/height-grid.ts';
import { unpackGrid } from '../../../import/elevation/packed-grid.ts';
import { readHeightmap } from '../../../import/elevation/read-heightmap.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import type { FieldTerrain } from '../../../world/document/schema/terrain.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { graphField } from '../graph/graph-field.ts';
import { islandField } from '../island/island-field.ts';
import { type Cliffs, craggy } from './cliffs.ts';
import type { Field } from './field.ts';
import { type HeightFunction, refinedToPins } from './splines.ts';

const NOISE = { heightM: 50, sizeM: 400, octaves: 5, gain: 0.42 };
/** Level land beside the sea lies this far above it. */
const COAST_M = 2;
/** A cliff with a top and a foot reshapes the land out to about this many times its height. */
const CLIFF_REACH = 4;
const LEAST_CLIFF_REACH_M = 32;
const CLIFF_DETAIL_M = 4;

export function bytesOf(files: WorldFiles, name: string): Uint8Array {
  const bytes = files.get(name);
  if (bytes) return bytes;
  const cause = `The file "${name}" was not given.`;
  throw new InputError({ place: 'terrain.file', cause, cure: 'Pass its bytes in the option "files".' });
}

/** Roads and ground both ask for the field, and an editor asks at every change: each source is decoded once. */
const grids = new WeakMap<object, { settings: string; grid: HeightGrid }>();

function gridField(source: object, settings: string, decode: () => HeightGrid): Field {
  const earlier = grids.get(source);
  const grid = earlier?.settings === settings ? earlier.grid : decode();
  grids.set(source, { settings, grid });
  const { x, z, cellM, columns, rows } = grid;
  const extent = { minX: x, minZ: z, maxX: x + (columns - 1) * cellM, maxZ: z + (rows - 1) * cellM };
  return { heightAt: (atX, atZ) => gridHeightAt(grid, atX, atZ), extent };
}

export const hasSea = ({ areas = {} }: World) =>
  Object.values(areas).some(({ kind, y }) => kind === 'water' && y === 0);

export function fieldOf(terrain: FieldTerrain, files: WorldFiles, isBySea = false): Field {
  switch (terrain.kind) {
    case 'flat': {
      const y = terrain.y ?? (isBySea ? COAST_M : 0);
      return { heightAt: () => y };
    }
    case 'noise': {
      const { seed = 0, baseY = 0, ridged = 0 } = terrain;
      const { heightM = NOISE.heightM, sizeM = NOISE.sizeM, octaves = NOISE.octaves } = terrain;
      return {
        heightAt: (x, z) => baseY + heightM * fractalNoise(x / sizeM, z / sizeM, seed, octaves, NOISE.gain, ridged),
      };
    }
    case 'heightmap': {
      const bytes = bytesOf(files, terrain.file);
      return gridField(bytes, JSON.stringify(terrain), () => readHeightmap(terrain, bytes));
    }
    case 'island':
      return islandField(terrain);
    case 'graph':
      return graphField(terrain, files);
    case 'elevation':
      return gridField(terrain.grid, '', () => unpackGrid(terrain.grid));
  }
}

export function withCliffs(field: HeightFunction, { items: cliffs, stepAt }: Cliffs): HeightFunction {
  if (cliffs.length === 0) return field;
  const stepped: HeightFunction = (x, z) => field(x, z) + stepAt(x, z);
  const reachM = cliffs.reduce((most, { tallestM }) => Math.max(most, CLIFF_REACH * tallestM), LEAST_CLIFF_REACH_M);
  return craggy(
    refinedToPins(
      stepped,
      cliffs.flatMap(({ pins }) => pins),
      reachM,
      CLIFF_DETAIL_M,
    ),
  );
}
