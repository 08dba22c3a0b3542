import type { Vec3 } from '../../core/geometry/vector.ts';

/** Something wrong with a world. An error marks a place that cannot be driven. */
export interface Diagnostic {
  /** A stable code in kebab case. Each is listed in docs/diagnostics. */
  code: string;
  severity: 'error' | 'warning';
  /** What is wrong, naming the roads or nodes, and then the cure. */
  message: string;
  at: Vec3;
  /** The roads, nodes or other things in the world file that are involved. */
  ids: string[];
}
