import { z } from 'zod';

/** The world's keys that say how it looks. */
export const lookKeys = {
  paint: z
    .strictObject({
      style: z.enum(['eu', 'us']).optional(),
      wear: z.number().min(0).max(1).optional(),
    })
    .optional(),
  cornerUvs: z.enum(['polar', 'mirrored']).optional().describe('How textures run round the corners of sidewalks.'),
};
