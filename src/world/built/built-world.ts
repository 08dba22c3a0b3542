import type { Ribbon } from '../document/schema/ribbon.ts';
import type { World } from '../document/schema/world.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Footprint } from './footprint.ts';
import type { LaneGraph } from './lanes.ts';
import type { BuiltBuilding, ParkingBay } from './level.ts';
import type { MeshPart, PropBatch } from './mesh.ts';
import type { Walk } from './walks.ts';

/** Files that a world names, by the name as written there. The core reads no disk: the caller loads them. */
export type WorldFiles = ReadonlyMap<string, Uint8Array>;

/** Everything that one world yields, as plain data. */
export interface BuiltWorld extends LaneGraph {
  world: World;
  files: WorldFiles;
  walks: Walk[];
  parts: MeshPart[];
  props: PropBatch[];
  buildings: BuiltBuilding[];
  /** The bays of car parks, and of the parking strips of roads. */
  parking: ParkingBay[];
  /** The world's ribbons as they lie: those that follow the ground have its heights in their points. */
  ribbons: Record<string, Ribbon>;
  footprint: Footprint;
  diagnostics: Diagnostic[];
  /** The time of each stage, in milliseconds. */
  timingsMs: Record<string, number>;
}

/** What `buildWorld` needs beside the world. */
export interface BuildOptions {
  files?: WorldFiles;
  /** Drive every lane and report what fails. On by default. */
  check?: boolean;
  /** Called as each stage begins. */
  onStage?: (stage: string) => void;
}

/** A build of a world with nothing in it, for a caller that has only some of one. */
export function emptyBuild(world: World, files: WorldFiles = new Map()): BuiltWorld {
  const lists = {
    parts: [],
    props: [],
    lanes: [],
    junctions: [],
    walks: [],
    buildings: [],
    parking: [],
    diagnostics: [],
  };
  const footprint = { rings: [], corridors: [] };
  return { world, files, ...lists, ribbons: {}, driveOn: world.driveOn ?? 'right', footprint, timingsMs: {} };
}
