import { z } from 'zod';
import { outline } from './land-use.ts';
import { anchorKeys, freeData } from './marker.ts';
import { modelChoice, varietyKeys } from './props.ts';
import { angleDeg, coordinateM, heightM, id } from './units.ts';

export const PLACE_KINDS = ['car-park', 'forecourt', 'yard', 'square', 'quay', 'driveway'] as const;
export const ROW_KINDS = ['fence', 'wall', 'hedge', 'barrier'] as const;

const line = z.array(z.tuple([coordinateM, coordinateM])).min(2);
const scale = z.number().min(0.01).max(1000);
const solid = z.boolean().describe('Whether it has a collider; it does by default. A loose one is left to the game.');

const objectSchema = z.strictObject({
  model: id.describe('A built-in model, or one named in `models`.'),
  ...anchorKeys,
  scale: scale.optional(),
  solid: solid.optional(),
  pad: z.boolean().optional().describe('Stands it on a level pad, which the ground is cut and filled to.'),
  data: freeData.optional(),
});

const rowSchema = z.strictObject({
  kind: z
    .enum(ROW_KINDS)
    .optional()
    .describe('What runs unbroken along the line. A row of copies has `model` instead.'),
  model: modelChoice.optional(),
  line: line.describe('Corners as [x, z].'),
  closed: z.boolean().optional().describe('Join the last corner to the first.'),
  heightM: z.number().min(0.1).max(30).optional().describe('Of a fence, a wall, a hedge or a barrier.'),
  material: id.optional().describe('Of the same.'),
  everyM: z.number().min(0.2).max(1000).optional().describe("Between copies; the model's own length by default."),
  scale: scale.optional(),
  ...varietyKeys,
  keepsOffRoads: z.boolean().optional().describe('Leaves a gap in a fence, wall or hedge wherever it meets a road.'),
  solid: solid.optional(),
  data: freeData.optional(),
});

const entranceSchema = z.strictObject({
  x: coordinateM,
  z: coordinateM,
  widthM: z.number().min(2).max(40).optional(),
});

const placeSchema = z.strictObject({
  kind: z.enum(PLACE_KINDS),
  name: z.string().optional(),
  outline: outline.optional().describe('Corners as [x, z], in either direction. Roads are cut out of it.'),
  holes: z.array(outline).optional().describe('Islands of ground in it.'),
  line: line.optional().describe('Its middle line, in place of an outline.'),
  widthM: z.number().min(1.5).max(100).optional().describe('Of one that has a line; 3 by default.'),
  y: heightM.optional().describe('Makes it level, at this height.'),
  material: id.optional(),
  entrances: z
    .array(entranceSchema)
    .max(50)
    .optional()
    .describe('Where the curb of the nearest street is dropped. One is found when this is left out.'),
  headingDeg: angleDeg.optional().describe("The bearing of a car park's aisles. The best is found when left out."),
  lamps: z.boolean().optional().describe('A car park has lamps unless this is false.'),
});

/** The world's keys for what makes it a level. */
export const levelKeys = {
  places: z.record(id, placeSchema).optional().describe('Paved places: car parks, yards, squares, quays, driveways.'),
  objects: z.record(id, objectSchema).optional().describe('Models, each at a place or anchored to a road.'),
  rows: z.record(id, rowSchema).optional().describe('Fences, walls, hedges, barriers and rows of models.'),
};

/** A model that stands at a place, or beside a road. @interface */
export type WorldObject = z.infer<typeof objectSchema>;
/** A fence, a wall, a hedge, a barrier or copies of a model, along a line. @interface */
export type WorldRow = z.infer<typeof rowSchema>;
/** A paved surface that can be driven on, and has no lanes. @interface */
export type PavedPlace = z.infer<typeof placeSchema>;
export type PlaceKind = (typeof PLACE_KINDS)[number];
export type RowKind = (typeof ROW_KINDS)[number];
