// These names are kept apart from the schema, so that code which needs only them does not load zod.

/** Strips that are part of the carriageway. They come before all others on a side. */
export const PAVED_KINDS = ['lane', 'shoulder', 'parking', 'cycle', 'divider'] as const;
export const MEDIAN_KINDS = ['divider', 'raised-median', 'planted-median'] as const;
export const ROADSIDE_KINDS = [
  'gutter',
  'curb',
  'rolled-curb',
  'verge',
  'sidewalk',
  'guard-rail',
  'ditch',
  'bank',
  'shape',
] as const;
