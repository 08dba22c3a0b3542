import { z } from 'zod';
import { graphSchema } from './graph.ts';
import { ISLAND_RECIPE, islandSettingsSchema } from './island.ts';
import { coordinateM, heightM, id } from './units.ts';

/** The most samples that a stored elevation grid or a heightmap has along one side. */
export const MAX_GRID_SIDE = 8193;

const lengthM = z.number().positive().max(1_000_000);
const slope = z.number().min(0.1).max(10);
const gridSide = z.int().min(2).max(MAX_GRID_SIDE);
const fileName = z.string().min(1).max(1000);
const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as #rrggbb.');
const spot = z.strictObject({ x: coordinateM, y: heightM, z: coordinateM });

const cliffHeights = {
  heightM: z.number().min(0).max(2000).optional().describe('From the foot to the top.'),
  topY: heightM.optional(),
  footY: heightM.optional(),
};

const cliffSchema = z
  .strictObject({
    points: z
      .array(z.strictObject({ x: coordinateM, z: coordinateM, ...cliffHeights }))
      .min(2)
      .max(10_000)
      .describe('The high side is on the left. Repeat the first point to close the line.'),
    ...cliffHeights,
  })
  .superRefine((cliff, context) => {
    const index = cliff.points.findIndex((point) => !(cliffHeightM({ ...cliff, ...point }) >= 0));
    if (index < 0) return;
    const message = 'A cliff needs a height. Give it "heightM", or a "topY" that is above its "footY".';
    context.addIssue({ code: 'custom', message, path: ['points', index] });
  });

/** A cliff's height, or NaN where the keys give none. */
export function cliffHeightM({ heightM, topY, footY }: { heightM?: number; topY?: number; footY?: number }): number {
  return topY !== undefined && footY !== undefined ? topY - footY : (heightM ?? Number.NaN);
}

const colorsSchema = z.strictObject({
  grass: color.optional(),
  upland: color.optional().describe('Grass turns to this toward `uplandY`.'),
  earth: color.optional().describe('Of slopes too steep for grass.'),
  rock: color.optional(),
  uplandY: heightM.optional(),
  snowY: heightM.optional().describe('Snow lies above this height.'),
});

/** The keys of every kind whose ground is made here. */
const groundKeys = {
  marginM: z.number().min(0).max(20_000).optional().describe('How far the ground runs past the roads and buildings.'),
  cellM: z.literal([1, 2, 4, 8, 16, 32]).optional().describe('The finest spacing of the ground’s corners.'),
  waterY: heightM.optional().describe('All ground below this height is under water.'),
  cutSlope: slope.optional().describe('Rise over run of the slopes that are dug beside a road.'),
  fillSlope: slope.optional().describe('Rise over run of the banks that carry a road.'),
  cliffs: z.record(id, cliffSchema).optional(),
  colors: colorsSchema.optional(),
};

const maxCutM = z.number().min(6).max(1000).optional().describe('A road deeper below the ground is a tunnel.');
const maxFillM = z.number().min(0).max(1000).optional().describe('A road higher above the ground is a bridge.');

/** The keys of ground that roads follow. */
const fieldKeys = {
  ...groundKeys,
  maxCutM,
  maxFillM,
};

const noneSchema = z.strictObject({ kind: z.literal('none') });

const banksSchema = z.strictObject({
  kind: z.literal('banks'),
  depthM: z.number().min(0).max(100).optional().describe('How far the slopes fall below the road.'),
  groundY: z.number().optional().describe('The height of your own ground plane; the slopes run down to it.'),
  normals: z.enum(['sloped', 'up']).optional().describe('`up` shades the slopes like a flat plane, hiding the seam.'),
});

const impliedSchema = z.strictObject({
  kind: z.literal('implied'),
  baseY: heightM.optional().describe('The level that the ground settles to; that of the lowest road when left out.'),
  spots: z.record(id, spot).optional().describe('Points that the ground passes through.'),
  ridges: z.record(id, z.array(spot).min(2)).optional().describe('Lines that it passes through: crests, or valleys.'),
  roughnessM: z.number().min(0).max(200).optional().describe('The height of bumps, which fade toward the roads.'),
  seed: z.int().optional(),
  ...groundKeys,
});

const flatSchema = z.strictObject({ kind: z.literal('flat'), y: heightM.optional(), ...fieldKeys });

const noiseSchema = z.strictObject({
  kind: z.literal('noise'),
  seed: z.int().optional(),
  baseY: heightM.optional().describe('The middle height.'),
  heightM: z.number().min(0).max(10_000).optional().describe('From the valleys to the summits, roughly.'),
  sizeM: z.number().min(10).max(1_000_000).optional().describe('The width of a hill.'),
  octaves: z.int().min(1).max(12).optional(),
  ridged: z.number().min(0).max(1).optional().describe('0 gives rolling hills, and 1 sharp crests.'),
  ...fieldKeys,
});

const heightmapSchema = z.strictObject({
  kind: z.literal('heightmap'),
  file: fileName.describe('A PNG, or 16-bit RAW. Its first row is the north edge.'),
  sizeM: lengthM.describe('From its west edge to its east edge. Its cells are square.'),
  x: coordinateM.optional().describe('Of its centre.'),
  z: coordinateM.optional().describe('Of its centre.'),
  minY: heightM.optional().describe('The height of black.'),
  maxY: heightM.describe('The height of white.'),
  columns: gridSide.optional().describe('Of a RAW file that is not square.'),
  byteOrder: z.enum(['little', 'big']).optional().describe('Of a RAW file.'),
  ...fieldKeys,
});

const elevationSchema = z.strictObject({
  kind: z.literal('elevation'),
  source: z.string().optional().describe('The files that it came from.'),
  ...fieldKeys,
  grid: z
    .strictObject({
      x: coordinateM.describe('Of the north-west sample.'),
      z: coordinateM.describe('Of the north-west sample.'),
      cellM: lengthM,
      columns: gridSide,
      rows: gridSide,
      heights: z.string().describe('Packed centimetres; the terrain page of the docs gives the encoding.'),
    })
    .describe('Written by --elevation.'),
});

const islandSchema = z.strictObject({
  kind: z.literal('island'),
  recipe: z.literal(ISLAND_RECIPE).optional().describe('The version of the steps that make the ground; 1 if left out.'),
  ...islandSettingsSchema.shape,
  ...fieldKeys,
});

const graphTerrainSchema = z.strictObject({
  kind: z.literal('graph'),
  seed: z.int().optional(),
  area: z
    .strictObject({ minX: coordinateM, minZ: coordinateM, maxX: coordinateM, maxZ: coordinateM })
    .optional()
    .describe('The ground covers this, wherever the roads are.'),
  ...fieldKeys,
  graph: graphSchema.describe('Gives the heights, water, colours and plants. Its roads are not built.'),
});

const modelSchema = z.strictObject({
  kind: z.literal('model'),
  file: fileName.describe('A GLB in the world’s own coordinates.'),
  include: z
    .boolean()
    .optional()
    .describe('Whether its triangles are copied into the build. On by default, and always with `cut`.'),
  cut: z.boolean().optional().describe('Whether roads cut and fill the copy. Otherwise they keep above it.'),
  cutSlope: groundKeys.cutSlope,
  fillSlope: groundKeys.fillSlope,
  maxCutM,
  maxFillM,
  colors: groundKeys.colors,
});

export const terrainSchema = z.discriminatedUnion('kind', [
  noneSchema,
  banksSchema,
  impliedSchema,
  flatSchema,
  noiseSchema,
  heightmapSchema,
  elevationSchema,
  islandSchema,
  graphTerrainSchema,
  modelSchema,
]);

/** The ground round the roads. `kind` says where its heights come from. @useDeclaredType */
export type Terrain = z.infer<typeof terrainSchema>;
export type ImpliedTerrain = z.infer<typeof impliedSchema>;
export type HeightmapTerrain = z.infer<typeof heightmapSchema>;
export type ElevationTerrain = z.infer<typeof elevationSchema>;
export type IslandTerrain = z.infer<typeof islandSchema>;
export type GraphTerrain = z.infer<typeof graphTerrainSchema>;
export type ModelTerrain = z.infer<typeof modelSchema>;
export type FieldTerrain = Extract<
  Terrain,
  { kind: 'flat' | 'noise' | 'heightmap' | 'elevation' | 'island' | 'graph' }
>;
export type Cliff = z.infer<typeof cliffSchema>;
export type GroundColors = z.infer<typeof colorsSchema>;
