import type { BuiltInMaterial } from '../material.ts';
import { FOLIAGE } from './foliage.ts';

/** Façades, roofs, and the leaves between them. */
export const BUILDING_MATERIALS: Record<string, BuiltInMaterial> = { foliage: FOLIAGE };
