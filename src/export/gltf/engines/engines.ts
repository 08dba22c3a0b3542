import type { Vec3 } from '../../../core/geometry/vector.ts';

/** An engine whose importer an export is fitted to. */
export type EngineName = 'godot' | 'blender' | 'unity' | 'unreal';

/** What one importer needs. The page of each engine under `docs/engines` gives the rules and where they come from. */
export interface Engine {
  title: string;
  readsInstancing: boolean;
  readsMeshopt: boolean;
  /** Whether every version of it reads `KHR_mesh_quantization`. */
  readsQuantized: boolean;
  /** False where a collider node would be no more than a second copy of the mesh beside it. */
  wantsColliders: boolean;
  /** The end of a name that has the importer make a body of a node, and not draw it. */
  colliderHint?: string;
  /** Matches the names that the importer would read as instructions. */
  reservedName?: RegExp;
  longestName?: number;
  /** What the engine offers in place of our levels of detail, which none of these importers reads. */
  ownLod: string;
  /** Where the importer puts a glTF direction, and how long a metre is there. */
  turn(direction: Vec3): Vec3;
  unitsPerM: number;
  axes: string;
}

export const ENGINES: Record<EngineName, Engine> = {
  godot: {
    title: 'Godot',
    readsInstancing: false,
    readsMeshopt: false,
    readsQuantized: false,
    wantsColliders: true,
    colliderHint: '-colonly',
    reservedName: /[-_](noimp|(conv)?col(only)?|occ(only)?|navmesh|rigid|vehicle|wheel|alpha|vcol)[\d_]*$/i,
    ownLod: 'Godot makes its own as it imports.',
    turn: (direction) => direction,
    unitsPerM: 1,
    axes: 'x east, y up, z south',
  },
  blender: {
    title: 'Blender',
    readsInstancing: false,
    readsMeshopt: false,
    readsQuantized: true,
    wantsColliders: false,
    longestName: 63,
    ownLod: 'Use the Decimate modifier.',
    turn: ([x, y, z]) => [x, -z, y],
    unitsPerM: 1,
    axes: 'x east, y north, z up',
  },
  unity: {
    title: 'Unity',
    readsInstancing: true,
    readsMeshopt: true,
    readsQuantized: true,
    wantsColliders: true,
    ownLod: 'Make LOD groups in Unity.',
    turn: ([x, y, z]) => [-x, y, z],
    unitsPerM: 1,
    axes: 'x west, y up, z south',
  },
  unreal: {
    title: 'Unreal',
    readsInstancing: false,
    readsMeshopt: false,
    readsQuantized: false,
    wantsColliders: false,
    ownLod: 'Use an LOD group.',
    turn: ([x, y, z]) => [x, z, y],
    unitsPerM: 100,
    axes: 'x east, y south, z up',
  },
};

export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];

/** A place in the engine's axes and units. */
export function placeIn({ turn, unitsPerM }: Engine, at: Vec3) {
  const [x, y, z] = turn(at).map((value) => value * unitsPerM);
  return { x, y, z };
}
