import { z } from 'zod';
import { angleDeg, coordinateM, id } from './units.ts';

export const CLIMATES = ['temperate', 'mediterranean', 'arid', 'tropical', 'boreal'] as const;

const layer = (what: string) => z.boolean().optional().describe(`False leaves out ${what}.`);

const streetsSchema = z.strictObject({
  walks: layer('the graph of walks'),
  signs: layer('the speed, one-way, no-entry, name, direction and level crossing signs'),
  furniture: layer("the benches and bins that streets get by rule, and the world's `furniture`"),
  rails: layer('the rails of trams and railways'),
  parkedShare: z.number().min(0).max(1).optional().describe('The share of parking bays with a car in them.'),
  signals: z.enum(['poles', 'masts']).optional().describe('What signal heads hang on; masts in the style "us".'),
  speedUnit: z.enum(['km/h', 'mph']).optional().describe('Of the speed signs; mph in the style "us".'),
});

const furnitureSchema = z.strictObject({
  model: id.describe('A built-in model, or one named in `models`.'),
  x: coordinateM,
  z: coordinateM,
  headingDeg: angleDeg.optional().describe('It faces the nearest street when this is left out.'),
});

const waterwaySchema = z.strictObject({
  line: z
    .array(z.tuple([coordinateM, coordinateM]))
    .min(2)
    .describe('Corners as [x, z], downstream.'),
  widthM: z.number().min(1.2).max(200).optional().describe('Of the water; 4 by default.'),
  name: z.string().optional(),
});

/** The world's keys for the life in its streets. */
export const streetKeys = {
  streets: streetsSchema.optional().describe('The layers of things in the streets.'),
  furniture: z
    .array(furnitureSchema)
    .optional()
    .describe('Benches, bins, bus stops and the like. One that would stand in a carriageway steps back from it.'),
  waterways: z.record(id, waterwaySchema).optional().describe('Rivers, streams and canals, by their middle lines.'),
  climate: z.enum(CLIMATES).optional().describe('Sets the cover of the open ground; temperate by default.'),
};

/** A bench, a bin or the like, near a place. @interface */
export type Furniture = z.infer<typeof furnitureSchema>;
/** A river, a stream or a canal. @interface */
export type Waterway = z.infer<typeof waterwaySchema>;
export type Climate = (typeof CLIMATES)[number];
