// The names that the fields of a form offer.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BUILT_IN } from '../../scenery/materials/built-in.ts';
import type { World } from '../../world/document/schema/world.ts';
import { profileNames } from '../../world/edits/profiles.ts';
import type { Doc } from './editor.ts';
import { modelNames } from './models.ts';
import type { Scope } from './schema.ts';

export const materialNames = (world: World) => [
  ...new Set([...BUILT_IN.keys(), ...Object.keys(world.materials ?? {})]),
];

const choicesOf = weaklyMemoized(({ world, files }: Doc) => {
  const [model, pictures] = [modelNames(world), [...files.keys()].filter((name) => /\.(png|jpe?g)$/i.test(name))];
  return {
    ...{ model, kit: model, plants: model, profile: profileNames(world), material: materialNames(world) },
    ...{ colorFile: pictures, normalFile: pictures, ormFile: pictures, ribbon: Object.keys(world.ribbons ?? {}) },
  };
});

/** The scope of the form for a place in the world file. */
export const scopeAt = (doc: Doc, place: string, { choices, near }: Scope = {}): Scope => ({
  place,
  near,
  choices: { ...choicesOf(doc), ...choices },
});

/** The files of the document that have the same ending as one. */
export const filesLike = ({ files }: Doc, file: string) =>
  [...files.keys()].filter((name) => /\.glb$/i.test(name) === /\.glb$/i.test(file));
