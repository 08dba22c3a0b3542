import { z } from 'zod';
import { angleDeg, coordinateM, heightM, id } from './units.ts';

export const BUILDING_KINDS = [
  'house',
  'apartments',
  'shops',
  'office',
  'industrial',
  'hall',
  'shed',
  'canopy',
] as const;
export const ROOF_SHAPES = ['flat', 'gabled', 'hipped', 'skillion'] as const;
export const AREA_KINDS = ['water', 'park', 'forest', 'scrub', 'grass', 'farmland', 'sand', 'rock', 'paved'] as const;
export const CROPS = ['wheat', 'maize', 'greens', 'vines', 'orchard', 'hay', 'ploughed'] as const;
export const BLOCK_FILLS = ['none', 'lots', 'whole', 'park', 'forest'] as const;
const DISTRICTS = ['homes', 'town', 'centre', 'industry'] as const;
export const BUILDING_STYLES = ['mixed', 'stucco', 'brick', 'timber'] as const;

export const outline = z.array(z.tuple([coordinateM, coordinateM])).min(3);
const shape = {
  outline: outline.describe('Corners as [x, z], in either direction. The last joins the first.'),
  holes: z.array(outline).optional().describe('Courtyards or islands.'),
};
const levels = z.int().min(1).max(250);
const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as #rrggbb.');

const plants = z.array(id).min(1).max(50).describe('Models, drawn from evenly; a repeat is a weight.');

const pair = z.tuple([coordinateM, coordinateM]);

const lotSchema = z.strictObject({
  seed: z.int(),
  density: z.number().min(0).max(10),
  street: pair.optional(),
  ridge: pair.optional(),
  gardenEdge: z.array(pair).max(1000).optional(),
});

const buildingSchema = z.strictObject({
  ...shape,
  name: z.string().optional(),
  kind: z.enum(BUILDING_KINDS).optional().describe('Sets the façades. Chosen from its size when left out.'),
  heightM: z.number().min(1).max(1000).optional().describe('From the ground to the top of the roof.'),
  levels: levels.optional().describe('Storeys from the ground to the eaves.'),
  baseM: z.number().min(0).max(1000).optional().describe('How far above the ground its underside hangs.'),
  roof: z.enum(ROOF_SHAPES).optional(),
  roofHeightM: z.number().min(0).max(200).optional().describe('From the eaves to the ridge.'),
  color: color.optional().describe('Of the walls.'),
  roofColor: color.optional(),
  address: z.string().min(1).max(300).optional().describe('It is numbered along its street when this is left out.'),
  model: id.optional().describe('A model that stands in its place, in the middle of its outline.'),
  headingDeg: angleDeg.optional().describe('The bearing that its model faces; toward the street by default.'),
  lot: lotSchema.optional().describe('Written when a made-up building is pinned, so that it keeps its looks.'),
});

const areaSchema = z.strictObject({
  kind: z.enum(AREA_KINDS),
  ...shape,
  name: z.string().optional(),
  y: heightM.optional().describe('The level of water; 0 for the sea. Taken from its shore when left out.'),
  plants: plants.optional(),
  crop: z.enum(CROPS).optional().describe('What grows on farmland, in rows along its longest edge.'),
});

const scatterSchema = z.strictObject({
  ...shape,
  plants,
  spacingM: z.number().min(2).max(1000).describe('Between neighbours, on average.'),
});

const blockSettings = {
  fill: z
    .enum(BLOCK_FILLS)
    .optional()
    .describe('`lots` raises a building on each lot; `whole` makes one building of the block.'),
  district: z
    .enum(DISTRICTS)
    .optional()
    .describe('What is built. Chosen from the street that a lot faces when left out.'),
  minLevels: levels.optional(),
  maxLevels: levels.optional(),
  seed: z.int().optional().describe('Another seed gives other buildings.'),
  kit: z.array(id).min(1).max(200).optional().describe('Models that fill the lots, in place of made-up buildings.'),
};

const blockSchema = z.strictObject({ x: coordinateM, z: coordinateM, ...blockSettings });

const treeSchema = z.strictObject({
  x: coordinateM,
  z: coordinateM,
  model: id.optional().describe('A built-in model, or one named in `models`. Chosen from the style when left out.'),
});

const blocksSchema = z.strictObject({
  ...blockSettings,
  style: z
    .enum(BUILDING_STYLES)
    .optional()
    .describe('Sets the walls, roofs and trees of the whole world. Chosen from `geo` when left out.'),
  outside: z
    .boolean()
    .optional()
    .describe('Whether the land that no roads enclose is filled too, along their edges. On by default.'),
  at: z
    .record(id, blockSchema)
    .optional()
    .describe('Single blocks, each chosen by a point inside it, with settings of their own.'),
});

/** The world's keys for what stands between the roads. */
export const landUseKeys = {
  buildings: z.record(id, buildingSchema).optional(),
  removedBuildings: z.array(id).optional().describe('The ids of made-up buildings that are left out.'),
  areas: z.record(id, areaSchema).optional().describe('Water and open land. Where they overlap, the smaller wins.'),
  scatters: z
    .record(id, scatterSchema)
    .optional()
    .describe('Plants and rocks strewn over land that keeps its look. They give way to `areas`.'),
  trees: z
    .array(treeSchema)
    .optional()
    .describe('Single trees. One that would stand in a road is left out, with a warning.'),
  blocks: blocksSchema.optional().describe('What fills the land between the roads; nothing when left out.'),
};

export type Outline = z.infer<typeof outline>;
/** A building with an outline of its own, as the world file lists it. @interface */
export type Building = z.infer<typeof buildingSchema>;
export type Area = z.infer<typeof areaSchema>;
export type Block = z.infer<typeof blockSchema>;
export type BlockSettings = Omit<Block, 'x' | 'z'>;
export type AreaKind = (typeof AREA_KINDS)[number];
export type Crop = (typeof CROPS)[number];
/** What the ground looks like in an area. */
export type GroundCover = AreaKind | Crop;
export type BuildingKind = (typeof BUILDING_KINDS)[number];
export type RoofShape = (typeof ROOF_SHAPES)[number];
export type District = (typeof DISTRICTS)[number];
export type BuildingStyle = (typeof BUILDING_STYLES)[number];
export type Tree = z.infer<typeof treeSchema>;
