import { z } from 'zod';
import { angleDeg, coordinateM, heightM } from './units.ts';

export const nodeSchema = z.strictObject({
  x: coordinateM.describe('Metres east of the origin.'),
  y: heightM.optional().describe('Height. The builder solves it when left out.'),
  z: coordinateM.describe('Metres south of the origin.'),
  headingDeg: angleDeg.optional().describe('Compass bearing that ports are measured from.'),
  end: z.enum(['open', 'cul-de-sac']).optional().describe('How a dead end finishes.'),
  radiusM: z.number().min(4).max(200).optional().describe('Radius of a cul-de-sac.'),
  cornerRadiusM: z.number().min(0).max(100).optional().describe('Radius of the corners of a junction.'),
  transitionM: z.number().min(0).max(2000).optional().describe('Length over which two profiles blend at a joint.'),
  laneChangeSide: z
    .enum(['outer', 'inner'])
    .optional()
    .describe('Where a joint adds or drops lanes: beside the edge (the default) or beside the centre line.'),
  control: z
    .enum(['priority', 'all-way-stop', 'signals'])
    .optional()
    .describe('How a junction is run. Chosen from its roads when left out.'),
  crossings: z.boolean().optional().describe('Whether the arms of a junction get pedestrian crossings.'),
  startLine: z.boolean().optional().describe('Paints a start line across the road at a joint.'),
});

/** A place where roads end or meet. @interface */
export type WorldNode = z.infer<typeof nodeSchema>;
