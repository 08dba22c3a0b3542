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
  'run-off',
  'tyre-wall',
  'guard-rail',
  'barrier',
  'ditch',
  'bank',
  'fence',
  'shape',
] as const;
/** What a road's `strips` may also lay. These take no room in its section: they are painted on it, stand beside it, or lift it. */
export const MARK_KINDS = ['kerb', 'braking-boards', 'pit-boxes', 'grandstand', 'trees', 'jump'] as const;

/** What a profile's list of lanes is made of. */
export const LANE_KINDS = ['car', 'bus', 'tram', 'cycle', 'parking', 'sidewalk', 'steps', 'rail'] as const;
