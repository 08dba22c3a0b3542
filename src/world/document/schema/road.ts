import { z } from 'zod';
import { MARK_KINDS, PAVED_KINDS, ROADSIDE_KINDS } from '../strip-kinds.ts';
import { piecesSchema } from './pieces.ts';
import { stripSchema, tracksideSchema } from './profile.ts';
import {
  accessSchema,
  angleDeg,
  bankDeg,
  coordinateM,
  heightM,
  id,
  laneCount,
  pavedWidthM,
  speedMps,
  trafficDensity,
} from './units.ts';

const widthsM = z.array(z.number().min(0).max(50)).max(44);

const sectionSchema = z.strictObject({
  centreM: z
    .number()
    .min(-200)
    .max(200)
    .optional()
    .describe(
      "How far right of the axis the line between the two directions lies. Left out, the axis is the carriageway's middle.",
    ),
  medianM: z.number().min(0).max(50).optional().describe("Width of the profile's median."),
  leftM: widthsM
    .optional()
    .describe('Widths of the lanes and other paved strips left of the centre line, from it outward.'),
  rightM: widthsM.optional().describe('The same on the right.'),
});

const setbackM = z.number().min(0).max(2000);

const viaSchema = z.strictObject({
  x: coordinateM,
  y: heightM.optional(),
  z: coordinateM,
  widthM: pavedWidthM.optional().describe('Paved width here.'),
  bankDeg: bankDeg.optional().describe('Bank here; positive raises the left edge, as in a right-hand bend.'),
  grade: z
    .number()
    .min(-2)
    .max(2)
    .optional()
    .describe(
      'Rise over run here. Between two points with a `y` and a grade, the road is exactly the cubic that they give.',
    ),
  section: sectionSchema
    .optional()
    .describe("The road's `section` here. A lane whose width runs down to 0 ends in a taper."),
});

const arcsSchema = z.strictObject({
  headingDeg: angleDeg.describe('Compass bearing at the start.'),
  pieces: piecesSchema,
});

const alongM = z.number().min(0).max(1_000_000);

const roadStripSchema = stripSchema.extend({
  kind: z.enum([...PAVED_KINDS, ...ROADSIDE_KINDS, ...MARK_KINDS]),
  widthM: z.number().min(0).max(50).optional().describe('0 takes a strip of this kind away.'),
  side: z.enum(['left', 'right', 'both']).optional().describe('Looking from `from` to `to`; both by default.'),
  fromM: alongM.optional().describe('How far along the road it begins.'),
  toM: alongM.optional().describe("Where it ends; at the road's end if left out."),
  taperM: z.number().min(0).max(2000).optional().describe('The length over which it grows at each end.'),
});

const turnsSchema = z.array(z.array(z.enum(['left', 'straight', 'right', 'u-turn'])));
const signSchema = z.enum(['stop', 'give-way']);

/** The `access` of a lane for general traffic. */
export const ALL_TRAFFIC = 'all';

export const roadSchema = z.strictObject({
  from: id,
  to: id,
  name: z.string().optional(),
  fromPortDeg: angleDeg.optional().describe("Direction of leaving `from`, clockwise from that node's heading."),
  toPortDeg: angleDeg.optional().describe("Direction of leaving `to`, clockwise from that node's heading."),
  fromPort: id.optional().describe('The port that it meets where `from` has a piece; the nearest free one by default.'),
  toPort: id.optional().describe('The same at `to`.'),
  via: z.array(viaSchema).optional(),
  fit: z
    .enum(['smooth', 'traced'])
    .optional()
    .describe('`smooth` (the default) sweeps through the via points; `traced` keeps the lines between them straight.'),
  bends: z
    .enum(['plain', 'eased'])
    .optional()
    .describe("`eased` leads into each bend by a spiral, for the road's speed."),
  arcs: arcsSchema.optional().describe('The exact plan. It is turned and scaled to meet the nodes if they move.'),
  profile: id.optional(),
  lanesForward: laneCount.optional(),
  lanesBackward: laneCount.optional().describe('0 makes the road one-way.'),
  widthM: pavedWidthM.optional().describe("Paved width; the profile's paved strips are scaled to it."),
  section: sectionSchema.optional().describe('The width of each paved strip, and where they lie beside the axis.'),
  strips: z
    .array(roadStripSchema)
    .max(2000)
    .optional()
    .describe("Strips over a length of the road. Each takes the place of the profile's own of its kind, or is added."),
  trackside: tracksideSchema.optional(),
  frontage: z
    .enum(['both', 'left', 'right', 'none'])
    .optional()
    .describe('The sides that may have lots, looking from `from` to `to`.'),
  bankDeg: z
    .union([bankDeg, z.literal('auto')])
    .optional()
    .describe('Positive raises the left edge. `auto` banks each bend for the speed.'),
  speedMps: speedMps.optional(),
  speedBackwardMps: speedMps.optional().describe('The limit of the backward lanes, where it differs.'),
  access: accessSchema
    .optional()
    .describe('Whom the road is for, as `bus`, `service`, `private` or `player`. Roaming traffic keeps off it.'),
  trafficDensity: trafficDensity.optional(),
  accessForward: z
    .array(accessSchema)
    .optional()
    .describe("The `access` of each forward lane, from the driver's left to right. `all` is for general traffic."),
  accessBackward: z.array(accessSchema).optional().describe('The same for the backward lanes.'),
  minRadiusM: z.number().min(4).max(5000).optional(),
  maxGrade: z.number().min(0.005).max(1).optional().describe('Rise over run.'),
  structure: z.enum(['bridge', 'tunnel']).optional(),
  layer: z.int().min(-20).max(20).optional().describe('Orders crossings. A bridge defaults to 1, a tunnel to -1.'),
  priority: z.number().min(0).max(100).optional().describe('At a junction the lower yields to the higher.'),
  roundabout: z.boolean().optional().describe('Part of a roundabout. Short one-way cycles are found without this.'),
  turnsForward: turnsSchema.optional().describe("The turns of each lane at `to`, from the driver's left to right."),
  turnsBackward: turnsSchema.optional().describe("The turns of each lane at `from`, from the driver's left to right."),
  destination: z.string().optional().describe('Where it leads, for the sign at an exit. Lines are parted by ";".'),
  fromSetbackM: setbackM
    .optional()
    .describe('How far along from `from` the lanes end, where that junction stores its paths.'),
  toSetbackM: setbackM.optional().describe('The same at `to`.'),
  fromSign: signSchema.optional().describe('The sign that faces traffic arriving at `from`.'),
  toSign: signSchema.optional().describe('The sign that faces traffic arriving at `to`.'),
});

export const restrictionSchema = z.strictObject({
  kind: z.enum(['no', 'only']),
  from: id.describe('The road arrived on.'),
  at: id.describe('The node at which `from` is left.'),
  through: z.array(id).optional().describe('Roads driven between `from` and `to`, in order.'),
  to: id.describe('The road left on.'),
});

/** A road from one node to another. @interface */
export type Road = z.infer<typeof roadSchema>;
/** A point that a road passes on its way. @interface */
export type Via = z.infer<typeof viaSchema>;
/** A strip over a length of one road. @interface */
export type RoadStrip = z.infer<typeof roadStripSchema>;
export type SectionWidths = z.infer<typeof sectionSchema>;
export type Arcs = z.infer<typeof arcsSchema>;
/** A turn that is forbidden, or the only one allowed. @interface */
export type Restriction = z.infer<typeof restrictionSchema>;
export type Turn = z.infer<typeof turnsSchema>[number][number];
