import { z } from 'zod';
import { landUseKeys } from './land-use.ts';
import { levelKeys } from './level.ts';
import { lookKeys } from './look.ts';
import { markerKeys } from './marker.ts';
import { nodeSchema } from './node.ts';
import { profileSchema } from './profile.ts';
import { modelSchema } from './props.ts';
import { ribbonKeys } from './ribbon.ts';
import { restrictionSchema, roadSchema } from './road.ts';
import { settlementKeys } from './settlement.ts';
import { streetKeys } from './streets.ts';
import { terrainSchema } from './terrain.ts';
import { angleDeg, id } from './units.ts';

export const WORLD_VERSION = 1;

export const worldSchema = z.strictObject({
  seal: z
    .string()
    .optional()
    .describe('Written by import and generate, which replace the file only while it matches this digest.'),
  $schema: z.string().optional(),
  version: z.literal(WORLD_VERSION),
  name: z.string().optional(),
  credit: z.string().optional().describe('Whose data this is. Every output carries it.'),
  geo: z
    .strictObject({
      lat: z.number().min(-90).max(90),
      lon: z.number().min(-180).max(180),
      headingDeg: angleDeg.optional().describe("The true bearing of the plan's north."),
    })
    .optional()
    .describe('The place of the origin.'),
  driveOn: z.enum(['right', 'left']).optional(),
  profiles: z.record(id, profileSchema).optional(),
  nodes: z.record(id, nodeSchema),
  roads: z.record(id, roadSchema),
  restrictions: z.array(restrictionSchema).optional(),
  models: z.record(id, modelSchema).optional(),
  terrain: terrainSchema.optional(),
  terrainAside: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Settings of an earlier kind of terrain, kept for when it is chosen again. A build ignores them.'),
  ...ribbonKeys,
  ...landUseKeys,
  ...settlementKeys,
  ...levelKeys,
  ...streetKeys,
  ...lookKeys,
  ...markerKeys,
  asMade: z
    .record(z.string(), z.string())
    .optional()
    .describe('Written by import and generate: a digest of each entry, by which --update tells what you have changed.'),
});

/** A world file, parsed. It is plain data, which importers, generators and edits make, and the builder reads. @interface */
export type World = z.infer<typeof worldSchema>;
