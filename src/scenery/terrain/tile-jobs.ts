// The jobs that make ground: the level of a lake, and the meshes of one tile.

import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet } from '../../core/geometry/loops.ts';
import { type Segment, segmentBox } from '../../core/geometry/segments.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Round, Stage } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { Climate } from '../../world/document/schema/streets.ts';
import { drownedRoads, type RoadFault } from './diagnostics.ts';
import { drawRim, type Rim } from './extent/rim.ts';
import type { Guides } from './implied/guides.ts';
import { type ImpliedGround, impliedHeights } from './implied/implied-ground.ts';
import { coverOf, smallestFirst } from './land/areas.ts';
import type { Shores } from './land/field.ts';
import { type LandFacts, type Landform, landformOf } from './land/landform.ts';
import { type ControlGrid, type HeightFunction, surfaceOf } from './land/splines.ts';
import { levelOf, Waters } from './land/waters.ts';
import type { Land } from './mesher/land.ts';
import { type MeshedTile, meshTile } from './mesher/mesh-tile.ts';
import { reachOf, siteOf } from './mesher/site.ts';
import { groundPainter } from './painter.ts';

/** What gives the land its heights in one box. */
export interface LandInput extends Guides {
  facts: LandFacts;
  implied?: ImpliedGround;
}

const heightsOf = (input: LandInput, landform: Landform): HeightFunction =>
  landform.field?.heightAt ?? impliedHeights(input.implied as ImpliedGround, input, landform);

/** A lake without a height lies as high as the low end of its shore, which may run through many tiles. */
export const WATER_LEVEL_STAGE: Stage<LandInput & { water: Area }, number | undefined> = {
  name: 'water levels',
  make: (inputs, context) =>
    inputs.map((input) => {
      const landform = landformOf(context, input.facts);
      return levelOf(landform.indexed(input.water), heightsOf(input, landform));
    }),
};

export interface TileInput extends LandInput {
  box: Box;
  cellM: number;
  rim?: Rim;
  /** For each of the areas: the level of a lake or a sea. */
  levelsY: (number | undefined)[];
  /** The share of the land that buildings stand on. */
  builtUp?: ControlGrid;
}

export interface TileOutput extends MeshedTile {
  faults: RoadFault[];
}

/** The ground of a world before it is meshed. Each job's box holds its output, so any of them can be run alone. */
export interface GroundPlan extends Round<unknown, TileOutput> {
  bounds: Box;
  /** Boxes that hold all the ground, and do not overlap. Without them, it may lie anywhere in the bounds. */
  covered?: Box[];
  /** What belongs to no tile: the copy of a user's model. */
  parts: MeshPart[];
  diagnostics: Diagnostic[];
}

const linesIn = <Line extends Segment>(box: Box, lines: readonly Line[]) =>
  lines.filter((line) => boxesMeet(segmentBox(line), box));

function landOf(input: TileInput, landform: Landform, reachM: number): Land {
  const { terrain } = landform;
  const heights = heightsOf(input, landform);
  const areas = smallestFirst(input.areas.map(landform.indexed));
  const levels = new Map(input.areas.map((area, i) => [area, input.levelsY[i]]));
  const waters = new Waters(areas, heights, terrain.waterY, ({ area }) => levels.get(area));
  const [box, around] = [grown(input.box, 1), grown(input.box, reachM)];
  const cliffs = landform.cliffs.within(around);
  const land: Land = {
    heightAt: heights,
    coverAt: areas.length > 0 ? coverOf(areas) : undefined,
    breakLines: [
      ...areas.flatMap(({ outlines }) => outlines.within(box)),
      ...cliffs.flatMap(({ breakLines }) => linesIn(box, breakLines)),
    ],
    screens: cliffs.flatMap(({ screens }) => linesIn(around, screens)),
  };
  if (!waters.exist) return land;
  return {
    ...land,
    heightAt: (x, z) => waters.shaped(x, z, heights(x, z)),
    ceilingAt: (x, z) => waters.shaped(x, z, Infinity),
    waterAt: (x, z) => waters.levelAt(x, z),
  };
}

/** The world's areas lie over the field's own cover, and the higher water wins. */
function withShores(land: Land, shores: Shores | undefined, box: Box): Land {
  if (!shores) return land;
  const own = shores.landIn(box);
  return {
    ...land,
    waterAt: (x, z) => Math.max(land.waterAt?.(x, z) ?? -Infinity, own.waterAt(x, z) ?? -Infinity),
    ceilingAt: (x, z) => Math.min(land.ceilingAt?.(x, z) ?? Infinity, own.ceilingAt(x, z)),
    coverAt(x, z) {
      const cover = land.coverAt?.(x, z);
      return cover === 'paved' ? cover : (own.coverAt(x, z) ?? cover);
    },
    breakLines: [...(land.breakLines ?? []), ...own.breakLines],
  };
}

function makeTile(input: TileInput, landform: Landform, climate: Climate | undefined): TileOutput {
  const { box, cellM } = input;
  const { terrain, field: { shores } = {} } = landform;
  const grading = { ...landform.slopes, cellM };
  const land = withShores(landOf(input, landform, reachOf(grading) + cellM), shores, box);
  const rim = input.rim && drawRim(input.rim, box, cellM);
  if (rim) land.breakLines = [...(land.breakLines ?? []), ...rim.lines];
  const site = siteOf(land, input.footprint, grading, box);
  const painter = groundPainter(terrain.colors, {
    beachY: terrain.waterY,
    climate,
    builtUpAt: input.builtUp && surfaceOf(input.builtUp),
    local: shores?.colors(),
  });
  const options = {
    painter: shores?.painterOn?.(site, painter) ?? painter,
    paintWater: shores?.paintWater,
    wanted: rim?.wanted,
  };
  return { ...meshTile(site, options), faults: drownedRoads(site) };
}

export const GROUND_STAGE: Stage<TileInput, TileOutput> = {
  name: 'ground',
  make: (inputs, context) =>
    inputs.map((input) => makeTile(input, landformOf(context, input.facts), context.settings.climate)),
};
