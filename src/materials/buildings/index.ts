import type { BuiltInMaterial } from '../material.ts';

/** Façades and roofs. */
export const BUILDING_MATERIALS: Record<string, BuiltInMaterial> = {};
