import { z } from 'zod';

const noneSchema = z.strictObject({ kind: z.literal('none') });

const banksSchema = z.strictObject({
  kind: z.literal('banks'),
  depthM: z.number().min(0).max(100).optional().describe('How far the slopes fall below the road.'),
  groundY: z.number().optional().describe('The height of your own ground plane; the slopes run down to it.'),
  normals: z.enum(['sloped', 'up']).optional().describe('`up` shades the slopes like a flat plane, hiding the seam.'),
});

export const terrainSchema = z.discriminatedUnion('kind', [
  noneSchema,
  banksSchema,
  z.strictObject({ kind: z.literal('implied') }),
]);

export type Terrain = z.infer<typeof terrainSchema>;
export type BanksTerrain = z.infer<typeof banksSchema>;
