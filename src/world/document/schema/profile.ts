import { z } from 'zod';
import { LANE_KINDS, MEDIAN_KINDS, PAVED_KINDS, ROADSIDE_KINDS } from '../strip-kinds.ts';
import { propRuleSchema } from './props.ts';
import { accessSchema, id, laneCount, speedMps, trafficDensity } from './units.ts';

const widthM = z.number().min(0.05).max(50);

export const stripSchema = z.strictObject({
  kind: z.enum([...PAVED_KINDS, ...ROADSIDE_KINDS]),
  widthM: widthM.optional(),
  heightM: z
    .number()
    .min(-20)
    .max(20)
    .optional()
    .describe('Rise of a curb, rail, wall, fence or bank; depth of a ditch.'),
  material: id.optional().describe("Of a strip beside the carriageway. Paved strips are of the profile's material."),
  points: z
    .array(z.tuple([z.number().min(0).max(50), z.number().min(-20).max(20)]))
    .min(1)
    .max(64)
    .optional()
    .describe('A `shape`, as [outward, up] in metres from where the strip before it ends.'),
});

const PAVED_MATERIAL =
  'A paved strip is made of the profile\'s "material". Remove this one, or use a "verge" of that material in its place.';

const sideSchema = z
  .array(
    stripSchema.refine(({ kind, material }) => material === undefined || !PAVED_KINDS.some((paved) => paved === kind), {
      message: PAVED_MATERIAL,
      path: ['material'],
    }),
  )
  .max(32);

const laneSchema = z.strictObject({
  kind: z.enum(LANE_KINDS),
  direction: z.enum(['forward', 'backward']).optional().describe('Of a car, bus or tram lane; forward by default.'),
  widthM: z.number().min(0.5).max(50).optional(),
  material: id.optional().describe('Of a sidewalk, or of any lane of a road without cars.'),
  rails: z.boolean().optional().describe('Lays tram rails in a car or bus lane.'),
  zebra: z.boolean().optional().describe('In a road without cars: paints stripes where it crosses a carriageway.'),
});

export const tracksideSchema = z
  .enum(['none', 'circuit', 'pits'])
  .describe(
    '`circuit` lays run-off, barriers, fences and boards for the speed of each bend; `pits` a wall, boxes and garages.',
  );

export const profileSchema = z.strictObject({
  extends: id.optional().describe('The profile that gives whatever this one leaves out; `plain` by default.'),
  lanes: z
    .array(laneSchema)
    .min(1)
    .max(40)
    .optional()
    .describe('Every lane, from left to right. `sides`, `left` and `right` then give what lies beyond them.'),
  lanesForward: laneCount.optional(),
  lanesBackward: laneCount.optional(),
  laneWidthM: z.number().min(0.2).max(30).optional(),
  median: z
    .strictObject({ kind: z.enum(MEDIAN_KINDS), widthM: widthM.optional() })
    .nullable()
    .optional()
    .describe('What divides the two directions; null for nothing.'),
  sides: sideSchema.optional().describe('Strips on both sides, from the lanes outward.'),
  left: sideSchema.optional().describe('Strips on the left, looking from `from` to `to`, in place of `sides`.'),
  right: sideSchema.optional().describe('Strips on the right, in place of `sides`.'),
  material: id.optional().describe('What the carriageway is made of.'),
  crown: z.number().min(0).max(0.03).optional().describe('Fall from the middle to each edge, as rise over run.'),
  bends: z.enum(['plain', 'eased']).optional().describe('`eased` leads into each bend by a spiral, for the speed.'),
  autoBank: z.boolean().optional().describe('Bank each bend for the speed.'),
  speedMps: speedMps.optional(),
  access: accessSchema.optional().describe('The `access` of roads that give none.'),
  trafficDensity: trafficDensity.optional(),
  minRadiusM: z.number().min(4).max(5000).optional(),
  maxGrade: z.number().min(0.005).max(1).optional(),
  cornerRadiusM: z.number().min(0).max(100).optional(),
  priority: z.number().min(0).max(100).optional(),
  centreLine: z.enum(['none', 'dashed', 'single', 'double']).optional(),
  laneLines: z.boolean().optional(),
  edgeLines: z.boolean().optional(),
  kerbs: z.boolean().optional().describe('Red and white racing kerbs in the bends.'),
  trackside: tracksideSchema.optional(),
  scale: z
    .number()
    .min(0.02)
    .max(1)
    .optional()
    .describe(
      'For a model track: the size of its cars against real ones. Its least radius, its kerbs and its grid follow.',
    ),
  props: z.array(propRuleSchema).max(16).optional(),
});

/** A road's cross-section, and the limits of its bends and grades. @interface */
export type Profile = z.infer<typeof profileSchema>;
/** One band of a profile, such as a sidewalk or a verge. @interface */
export type Strip = z.infer<typeof stripSchema>;
/** One entry of a profile's `lanes`. @interface */
export type ProfileLane = z.infer<typeof laneSchema>;
