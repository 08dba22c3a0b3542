import { InputError, unlessRefused } from '../../core/input/input-error.ts';
import { type PieceModel, piecesIn } from '../../roads/pieces/piece-model.ts';
import { BUILT_IN_MODELS } from '../../scenery/props/models/index.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Doc } from './editor.ts';

/** The world's own first. */
export const modelNames = ({ models = {} }: World) => [...new Set([...Object.keys(models), ...BUILT_IN_MODELS])];

/** A model as a piece, if it has a road and ports. */
export function pieceOf({ world: { models = {} }, files }: Doc, model: string): PieceModel | undefined {
  const file = Object.hasOwn(models, model) ? models[model].file : '';
  const bytes = files.get(file);
  const piece = bytes && unlessRefused(() => piecesIn(bytes)(file));
  return piece instanceof InputError ? undefined : piece;
}
