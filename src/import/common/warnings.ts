import type { Point } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';

/** Heights are not solved yet at import, so a warning lies at the source's height, or at 0. */
export const warningAt = (at: Point & { y?: number }, code: string, ids: string[], message: string): Diagnostic => ({
  code,
  severity: 'warning',
  message,
  at: [at.x, at.y ?? 0, at.z],
  ids,
});

/** The reasons for leaving something out, in the order of the message. */
const REASONS = {
  service: 'service roads, as --no-service-roads asks',
  closed: 'raceways and streets closed to the public, which --service-roads adds',
  garage: 'stubs of tunnel at the doors of garages, which --service-roads adds',
  track: 'tracks, which --tracks adds',
  path: 'paths and other ways that are not for cars',
  unbuilt: 'roads that are planned, being built or given up',
  unknown: 'lines with an unknown class of road',
  unclassed: 'lines with no class of road',
  square: 'paved areas that lie between no two streets',
  stub: 'ends too short to build',
  timed: 'turn restrictions that hold only at some hours',
};

export type Reason = keyof typeof REASONS;

/** Counts what a map holds and its world does not. */
export class LeftOut {
  readonly #counts = new Map<string, number>();

  add(reason: Reason): void {
    this.#counts.set(reason, (this.#counts.get(reason) ?? 0) + 1);
  }

  /** One warning for all, or none. */
  warnings(): Diagnostic[] {
    const counted = Object.entries(REASONS).filter(([reason]) => this.#counts.has(reason));
    const list = counted.map(([reason, text]) => `${text} (${this.#counts.get(reason)})`).join('; ');
    return list ? [warningAt({ x: 0, z: 0 }, 'left-out', [], `Left out of the world: ${list}.`)] : [];
  }
}
