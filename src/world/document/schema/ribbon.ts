import { z } from 'zod';
import { angleDeg, coordinateM, heightM, id } from './units.ts';

const widthM = z.number().min(0.05).max(1000);
const distanceM = z.number().min(0).max(1_000_000);

const look = {
  material: id.optional(),
  color: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'a colour such as "#8a5a44"')
    .optional()
    .describe('Tints the material.'),
};

const pointSchema = z.strictObject({
  x: coordinateM,
  y: heightM.optional().describe('0 when left out. Where the ribbon follows the ground, it counts from there.'),
  z: coordinateM,
  bankDeg: angleDeg.optional().describe('Positive raises the left edge, as in a right-hand bend.'),
  widthM: widthM.optional(),
});

const bandSchema = z.strictObject({
  kind: z.enum(['line', 'kerb', 'wall']),
  side: z.enum(['both', 'left', 'right', 'centre']).optional().describe('`both` by default.'),
  widthM: widthM.optional(),
  insetM: z.number().min(-1000).max(1000).optional().describe('Inward from the edge, or rightward from the centre.'),
  heightM: z.number().min(0.005).max(100).optional().describe('How far its top lies above the ribbon.'),
  dashM: z.number().min(0.25).max(1000).optional().describe("The length of a line's dashes, or a kerb's stripes."),
  fromM: distanceM.optional(),
  toM: distanceM.optional(),
  ...look,
});

const ribbonSchema = z.strictObject({
  name: z.string().optional(),
  points: z.array(pointSchema).min(2).max(20_000),
  closed: z.boolean().optional().describe('Join the last point to the first.'),
  widthM: widthM.optional().describe('The width, where no point has one. 8 by default.'),
  thicknessM: z.number().min(0).max(100).optional().describe('0.5 by default.'),
  ground: z
    .enum(['follow', 'cut'])
    .optional()
    .describe(
      'With `cut`, the ground is cut and filled to it. With `follow`, it also takes its heights from the ground.',
    ),
  holes: z
    .array(z.strictObject({ fromM: distanceM, toM: distanceM }))
    .max(1000)
    .optional()
    .describe('Stretches that are left open, by distance from the first point.'),
  bands: z.array(bandSchema).max(64).optional().describe('Lines, kerbs and walls that run along it.'),
  pillars: z
    .strictObject({ groundY: heightM, everyM: z.number().min(2).max(1000).optional() })
    .optional()
    .describe('Stands the ribbon on pillars that reach down to `groundY`.'),
  ...look,
});

/** The world's keys for free ribbons. */
export const ribbonKeys = {
  ribbons: z.record(id, ribbonSchema).optional().describe('Free slabs on splines. They have no lanes or junctions.'),
};

/** A free track in space, as the world file holds it. @interface */
export type Ribbon = z.infer<typeof ribbonSchema>;
export type RibbonBand = z.infer<typeof bandSchema>;
