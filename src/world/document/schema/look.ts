import { z } from 'zod';
import { id } from './units.ts';

const share = z.number().min(0).max(1);
const imageFile = z.string().min(1);

const materialSchema = z.strictObject({
  extends: id.optional().describe('The built-in material that gives whatever this one leaves out.'),
  color: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'a colour such as "#8a5a44"')
    .optional()
    .describe('The average colour, as "#rrggbb". With a `colorFile` it tints that picture.'),
  roughness: share.optional(),
  metalness: share.optional(),
  opacity: share.optional(),
  cutOut: z.boolean().optional().describe('Leaves holes where its `colorFile` is more than half clear.'),
  doubleSided: z.boolean().optional(),
  repeatM: z.number().min(0.01).max(10_000).optional().describe('The width that one copy of the textures covers.'),
  textured: z.boolean().optional().describe('False drops the built-in textures and leaves a flat colour.'),
  colorFile: imageFile.optional().describe('A PNG or JPEG, relative to the world file.'),
  normalFile: imageFile.optional().describe('A normal map with green up, as in glTF.'),
  ormFile: imageFile.optional().describe('Occlusion, roughness and metalness in red, green and blue.'),
});

/** The world's keys that say how it looks. */
export const lookKeys = {
  paint: z
    .strictObject({
      style: z.enum(['eu', 'us']).optional(),
      wear: share.optional().describe('How weathered the paint and the lanes are in three.js; 0 is new.'),
    })
    .optional(),
  cornerUvs: z.enum(['polar', 'mirrored']).optional().describe('How textures run round the corners of sidewalks.'),
  materials: z
    .record(id, materialSchema)
    .optional()
    .describe('Your own materials. One that has the name of a built-in material takes its place.'),
};

export type WorldMaterial = z.infer<typeof materialSchema>;
