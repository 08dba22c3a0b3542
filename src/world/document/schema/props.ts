import { z } from 'zod';
import { id } from './units.ts';

export const propRuleSchema = z.strictObject({
  model: id.describe('`lamp`, `tree`, `post`, or a model named in `models`.'),
  on: z.enum(['both', 'left', 'right', 'alternate', 'median']).optional(),
  everyM: z.number().min(1).max(1000),
  offsetM: z.number().min(0).max(50).optional().describe('Distance outward from the edge of the carriageway.'),
});

export const modelSchema = z.strictObject({
  file: z.string().min(1).describe('A .glb file, relative to the world file. It faces -Z and stands on its origin.'),
  scale: z.number().positive().max(1000).optional(),
});

export type PropRule = z.infer<typeof propRuleSchema>;
