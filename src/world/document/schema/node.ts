import { z } from 'zod';
import { piecesSchema } from './pieces.ts';
import { angleDeg, coordinateM, heightM, id } from './units.ts';

const laneIndex = z.int().min(0).max(43);

const linkSchema = z.strictObject({
  from: id.describe('The road arrived on.'),
  fromLane: laneIndex.describe("Its lane, counted from 0 at the driver's left."),
  to: id.describe('The road left on.'),
  toLane: laneIndex,
  toNode: id.optional().describe('Where `to` leaves the junction, if that is at another of its nodes.'),
  pieces: piecesSchema.optional().describe('The path, from the end of the one lane to the start of the other.'),
  risesM: z
    .array(z.number().min(-1000).max(1000))
    .min(1)
    .max(2000)
    .optional()
    .describe('At even steps along the path, how far it lies above the even slope between its ends.'),
});

const phaseSchema = z.strictObject({
  greenS: z.number().min(3).max(300),
  go: z
    .array(
      z.strictObject({
        road: id.describe('The road arrived on.'),
        turns: z
          .array(z.enum(['left', 'straight', 'right', 'u-turn']))
          .optional()
          .describe('All by default.'),
      }),
    )
    .max(64)
    .describe('The traffic that has green. With none, people cross everywhere.'),
});

const signalsSchema = z.strictObject({
  protectedTurns: z
    .boolean()
    .optional()
    .describe('Lanes that only turn across oncoming traffic get a phase of their own.'),
  pedestrianPhase: z.boolean().optional().describe('Adds a phase in which only people cross.'),
  phases: z.array(phaseSchema).min(1).max(16).optional().describe('A plan written by hand. It runs in this order.'),
});

export const nodeSchema = z.strictObject({
  x: coordinateM.describe('Metres east of the origin.'),
  y: heightM.optional().describe('Height. The builder solves it when left out.'),
  z: coordinateM.describe('Metres south of the origin.'),
  headingDeg: angleDeg.optional().describe('Compass bearing that ports are measured from.'),
  end: z.enum(['open', 'cul-de-sac']).optional().describe('How a dead end finishes.'),
  radiusM: z.number().min(4).max(200).optional().describe('Radius of a cul-de-sac.'),
  corner: z.boolean().optional().describe('Two roads meet here at a street corner, and do not bend into each other.'),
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
  signals: signalsSchema.optional().describe('How its signals run, where it has some.'),
  crossings: z.boolean().optional().describe('Whether the arms of a junction get pedestrian crossings.'),
  slipLaneM: z
    .number()
    .min(0)
    .max(2000)
    .optional()
    .describe('Length of the lane that a ramp gets beside a fast road, without its taper.'),
  links: z
    .array(linkSchema)
    .max(2000)
    .optional()
    .describe('Which lane leads to which. A road with none here keeps the usual turns.'),
  piece: z
    .strictObject({
      model: id.describe('A key of `models`. Its origin lies on the node, and it is turned to the node’s heading.'),
      structure: z.enum(['bridge', 'tunnel']).optional().describe('The ground then keeps under it, or over it.'),
    })
    .optional()
    .describe('A model with ports, which takes the place of the junction.'),
  startLine: z.boolean().optional().describe('Paints a start line across the road at a joint. A race starts there.'),
  gridSlots: z.int().min(0).max(100).optional().describe('How many slots are painted behind the start line.'),
  gantry: z.boolean().optional().describe('Stands a gantry with lights over the start line.'),
});

/** A way through a junction, from one lane to one lane. @interface */
export type LaneLink = z.infer<typeof linkSchema>;

/** A place where roads end or meet. @interface */
export type WorldNode = z.infer<typeof nodeSchema>;

/** How the signals of a junction run. @interface */
export type SignalPlan = z.infer<typeof signalsSchema>;
