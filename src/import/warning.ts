import type { Point } from '../core/geometry/vector.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';

/** Heights are not solved yet at import, so a warning lies at the source's height, or at 0. */
export const warningAt = (at: Point & { y?: number }, code: string, ids: string[], message: string): Diagnostic => ({
  code,
  severity: 'warning',
  message,
  at: [at.x, at.y ?? 0, at.z],
  ids,
});
