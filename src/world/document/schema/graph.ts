import { z } from 'zod';

export const GRAPH_VERSION = 1;
export const MAX_GRAPH_NODES = 500;
export const GRAPH_CELLS_M = [1, 2, 4, 8, 16, 32] as const;
export const USUAL_CELL_M = 4;

const nodeId = z.string().regex(/^[\w-]{1,60}$/, 'Use 1 to 60 letters, digits, "-" and "_".');
const wire = z.string().min(1).max(200).describe('A node’s id, or "id.output".');
const panelPlace = z.number().min(-1e6).max(1e6);

const graphNodeSchema = z.strictObject({
  type: z.string().min(1).max(200),
  inputs: z
    .record(z.string(), z.union([wire, z.number().min(-1e6).max(1e6)]))
    .optional()
    .describe('What feeds each input. A number is a height or mask that is the same everywhere.'),
  settings: z.record(z.string(), z.unknown()).optional(),
  seed: z.union([z.int32(), nodeId]).optional().describe('Takes the place of the node’s id in its random numbers.'),
  at: z.tuple([panelPlace, panelPlace]).optional().describe('Where the editor draws it.'),
});

export const graphSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(GRAPH_VERSION),
  name: z.string().max(200).optional(),
  cellM: z.literal(GRAPH_CELLS_M).optional().describe('The spacing of the samples of heights and masks.'),
  nodes: z.record(nodeId, graphNodeSchema),
  outputs: z.strictObject({
    height: wire,
    water: wire.optional().describe('The level of the water, which shows wherever the ground is lower.'),
    colors: wire.optional(),
    plants: z.array(wire).max(100).optional(),
    roads: wire.optional(),
  }),
});

/** A recipe for an endless landscape, as it stands in a file. @interface */
export type Graph = z.infer<typeof graphSchema>;
/** One entry of a graph file's `nodes`. @interface */
export type GraphNode = z.infer<typeof graphNodeSchema>;
