import { z } from 'zod';
import { angleDeg, id } from './units.ts';

export const modelChoice = z
  .union([id, z.array(id).min(1).max(50)])
  .describe('A built-in model, or one named in `models`. Of a list, each copy draws one; a repeat is a weight.');

/** How the copies of a rule or a row differ. */
export const varietyKeys = {
  turnDeg: angleDeg.optional().describe('Turns each copy clockwise.'),
  jitterM: z.number().min(0).max(50).optional().describe('Each copy strays by up to this much.'),
  jitterDeg: z.number().min(0).max(180).optional().describe('Each copy is turned by up to this much either way.'),
};

export const propRuleSchema = z.strictObject({
  model: modelChoice,
  on: z.enum(['both', 'left', 'right', 'alternate', 'median', 'parking']).optional(),
  everyM: z.number().min(1).max(1000),
  offsetM: z.number().min(0).max(50).optional().describe('Distance outward from the edge of the carriageway.'),
  ...varietyKeys,
});

export const modelSchema = z.strictObject({
  file: z.string().min(1).describe('A .glb file, relative to the world file. It faces -Z and stands on its origin.'),
  scale: z.number().positive().max(1000).optional(),
});

export type PropRule = z.infer<typeof propRuleSchema>;
