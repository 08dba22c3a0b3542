import { z } from 'zod';
import { angleDeg } from './units.ts';

/** More turns than this in one spiral would only cost time. */
const MOST_SPIRAL_RAD = 200;

const pieceSchema = z
  .strictObject({
    lengthM: z.number().positive().max(1_000_000),
    turnDeg: angleDeg.optional().describe('Clockwise turn of an arc; a line has none.'),
    fromRadiusM: z
      .number()
      .optional()
      .describe('Radius at the start of a spiral, negative to the left; straight if left out.'),
    toRadiusM: z.number().optional().describe('Radius at the end of a spiral.'),
  })
  .refine(({ turnDeg, fromRadiusM, toRadiusM }) => turnDeg === undefined || (fromRadiusM ?? toRadiusM) === undefined, {
    message: 'A piece is an arc or a spiral, and not both. Remove its "turnDeg", or its radii.',
    path: ['turnDeg'],
  })
  .refine(
    ({ lengthM, fromRadiusM = Infinity, toRadiusM = Infinity }) =>
      lengthM / Math.min(Math.abs(fromRadiusM), Math.abs(toRadiusM)) <= MOST_SPIRAL_RAD,
    {
      message: `A spiral may be at most ${MOST_SPIRAL_RAD} times as long as its radius. Leave the radius out where it is straight.`,
    },
  );

/** Lines, arcs and spirals, each of which starts as the one before it ends. */
export const piecesSchema = z.array(pieceSchema).min(1);
