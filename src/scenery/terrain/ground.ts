import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { FieldTerrain, ModelTerrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { indexedArea, smallestFirst } from './land/areas.ts';
import { Cliffs } from './land/cliffs.ts';
import { fieldOf, hasSea, withCliffs } from './land/fields.ts';
import { Waters } from './land/waters.ts';
import { groundModelOf } from './model/ground-model.ts';

const EARTHWORKS = { maxCutM: 14, maxFillM: 10 };
/** Surveyed heights are often 10 m out on a mountainside, and real maps mark their own bridges and tunnels. */
const SURVEYED_EARTHWORKS = { maxCutM: 30, maxFillM: 22 };

/** A road on the user's ground clears what lies this far round its middle line, by this much. */
const DRAPE_RADII_M = [2.5, 5];
const DRAPE_LIFT_M = 0.3;
const COMPASS = [-1, 0, 1].flatMap((east) =>
  [-1, 0, 1].map((south) => (east && south ? [east * Math.SQRT1_2, south * Math.SQRT1_2] : [east, south])),
);

function fieldGround(world: World, terrain: FieldTerrain, files: WorldFiles): Ground {
  const { heightAt, shores } = fieldOf(terrain, files, hasSea(world));
  const land = withCliffs(shores?.dryHeightAt ?? heightAt, new Cliffs(terrain.cliffs));
  const waters = new Waters(
    smallestFirst(
      Object.values(world.areas ?? {})
        .filter(({ kind }) => kind === 'water')
        .map(indexedArea),
    ),
    land,
    terrain.waterY,
  );
  const defaults = terrain.kind === 'elevation' ? SURVEYED_EARTHWORKS : EARTHWORKS;
  const limits = { maxCutM: terrain.maxCutM ?? defaults.maxCutM, maxFillM: terrain.maxFillM ?? defaults.maxFillM };
  if (!waters.exist) return { heightAt: land, waterAt: shores?.waterToCrossAt, ...limits };
  return {
    heightAt: (x, z) => waters.dry(x, z, land(x, z)),
    waterAt: (x, z) => waters.levelToCross(x, z, land(x, z)) ?? shores?.waterToCrossAt(x, z),
    ...limits,
  };
}

function modelGround(terrain: ModelTerrain, files: WorldFiles): Ground {
  const model = groundModelOf(terrain, files);
  const { maxCutM = EARTHWORKS.maxCutM, maxFillM = EARTHWORKS.maxFillM } = terrain;
  if (terrain.cut) return { heightAt: model.heightAt, maxCutM, maxFillM };
  function heightAt(x: number, z: number): number {
    let topY = -Infinity;
    for (const radiusM of DRAPE_RADII_M) {
      for (const [east, south] of COMPASS)
        topY = Math.max(topY, model.heightAt(x + east * radiusM, z + south * radiusM));
    }
    return topY + DRAPE_LIFT_M;
  }
  return { heightAt, maxCutM: Infinity, maxFillM, staysAbove: true };
}

export const hasOwnHeights = (terrain: World['terrain']): terrain is FieldTerrain | ModelTerrain =>
  terrain !== undefined && !['none', 'banks', 'implied'].includes(terrain.kind);

/** What roads without heights follow; undefined where the terrain has no heights of its own. */
export function groundOf(world: World, files: WorldFiles = new Map()): Ground | undefined {
  const { terrain } = world;
  if (!hasOwnHeights(terrain)) return undefined;
  return terrain.kind === 'model' ? modelGround(terrain, files) : fieldGround(world, terrain, files);
}

/** The same in a job. Of the world's areas, only water matters. */
export const groundUnder = (areas: World['areas'], { settings, files }: BuildContext) =>
  groundOf({ ...settings, nodes: {}, roads: {}, areas }, files);
