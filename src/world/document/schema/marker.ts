import { z } from 'zod';
import { angleDeg, coordinateM, heightM, id, speedMps } from './units.ts';

/** Where a marker or an object stands: at a place, or beside a road or on a ribbon that it follows through edits. */
export const anchorKeys = {
  road: id.optional().describe('The road that it is anchored to. Without one it needs `x` and `z`.'),
  ribbon: id.optional().describe('The ribbon that it is anchored to, in place of a road.'),
  along: z.number().min(0).max(1).optional().describe('How far along the road: 0 is at `from`, and 1 at `to`.'),
  rightM: z.number().min(-1000).max(1000).optional().describe("How far right of the road's axis."),
  x: coordinateM.optional(),
  z: coordinateM.optional(),
  y: heightM.optional().describe('That of the road, or else of the ground, when left out.'),
  headingDeg: angleDeg.optional().describe("Clockwise from the road's direction; with no road, a compass bearing."),
};

export const freeData = z.record(z.string(), z.unknown()).describe('Anything of your own. It is exported as it is.');

const markerSchema = z.strictObject({
  kind: id.describe('`spawn`, `checkpoint`, or any kind of your own.'),
  ...anchorKeys,
  order: z.number().optional().describe('Checkpoints are driven from the lowest to the highest.'),
  route: id.optional().describe('Tells the checkpoints of several routes apart.'),
  widthM: z.number().min(0.1).max(1000).optional().describe("The width of a checkpoint's gate; 16 by default."),
  data: freeData.optional(),
});

const underlaySchema = z.strictObject({
  file: z.string().min(1).max(1000).describe('A PNG or JPEG, relative to the world file.'),
  x: coordinateM.describe('Of its centre.'),
  z: coordinateM.describe('Of its centre.'),
  widthM: z.number().min(1).max(1_000_000).describe('From its left edge to its right edge.'),
  headingDeg: angleDeg.optional().describe('The compass bearing that its top points to.'),
  opacity: z.number().min(0).max(1).optional(),
});

const raceSchema = z.strictObject({
  sectorsM: z
    .array(z.number().positive())
    .max(100)
    .optional()
    .describe('How far from the start line each sector but the last ends. By default there are three of one length.'),
  car: z
    .strictObject({
      massKg: z.number().min(0.01).max(100_000).optional(),
      powerW: z.number().min(0.01).max(10_000_000).optional(),
      topSpeedMps: speedMps.optional(),
      grip: z.number().min(0.1).max(5).optional(),
      widthM: z.number().min(0.01).max(5).optional(),
    })
    .optional()
    .describe('The car that the racing line of `racing.json` is for.'),
});

/** The world's keys that change no mesh. */
export const markerKeys = {
  markers: z.record(id, markerSchema).optional().describe('Places that a game needs to know of.'),
  race: raceSchema.optional().describe('How the circuit is raced.'),
  underlay: underlaySchema.optional().describe('A picture to trace in the editor. A build does not read it.'),
};

/** A named place for a game, such as a spawn point or a checkpoint. @interface */
export type Marker = z.infer<typeof markerSchema>;
export type Anchored = Pick<Marker, keyof typeof anchorKeys>;
export type Underlay = z.infer<typeof underlaySchema>;
