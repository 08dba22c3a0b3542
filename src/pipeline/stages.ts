import type { AnyStage } from '../world/built/jobs.ts';

/** Every stage of a world's build. A worker finds a stage here by its name, so no two may share one. */
export const STAGES: readonly AnyStage[] = [
  // Plan and roads
  // Terrain
  // Buildings and plants
  // Ribbons and the check
];
