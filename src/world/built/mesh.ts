import type { Vec3 } from '../../core/geometry/vector.ts';

/** What a mesh is to a car. All that it is meant to drive on is `road`. */
export type Surface = 'road' | 'paint' | 'curb' | 'sidewalk' | 'ground' | 'water' | 'structure' | 'building' | 'prop';

/** Triangles in world space. Front faces wind counter-clockwise. */
export interface Mesh {
  /** x, y, z in float64, so that parts share corners exactly however far they are from the origin. */
  positions: Float64Array;
  normals: Float32Array;
  /** Texture coordinates in metres; a material's `repeatM` scales them. Float64 since they may be world x, z. */
  uvs: Float64Array;
  indices: Uint32Array;
  /** Linear r, g, b that tint the material. */
  colors?: Float32Array;
}

/** The bare shape of a mesh. */
export type Triangles = Pick<Mesh, 'positions' | 'indices'>;

/** A convex patch of paint. A dash is one; so is a long solid line, since paint space bends with the road. */
export interface Marking {
  /** What it belongs to, such as `centre-line`, `stop-line` or `arrow`. */
  kind: string;
  color: 'white' | 'yellow' | 'red';
  /** Three or four corners as u, v pairs in the part's paint space, in either winding. */
  corners: number[];
}

export interface PaintLayer {
  /**
   * Paint space, u and v in metres for each vertex. On a road it is road space: across (right is positive) and along.
   * On a junction it is x and z from a point near the junction.
   */
  uvs: Float32Array;
  space: 'road' | 'plan';
  markings: Marking[];
  /** In road space, how far across each lane's middle lies, for tyre wear. */
  laneOffsetsM?: number[];
  /** For a part that was cut from a longer one, the least and the most v of the whole. */
  wholeV?: [from: number, to: number];
}

/** The post of a sign or a signal mast. */
export interface SignPost {
  at: Vec3;
  radiusM: number;
  /** A post that can be knocked over takes all the triangles within this distance in plan with it. */
  reachM?: number;
}

/** The piece of a world that one owner makes from one material. */
export interface MeshPart extends Mesh {
  owner: {
    kind: 'road' | 'junction' | 'way' | 'sign' | 'terrain' | 'building' | 'ribbon' | 'place' | 'object';
    id: string;
  };
  /** The buildings of a tile share their parts. This names each, with the place in `indices` where its triangles start. */
  buildings?: { ids: string[]; firsts: number[] };
  /** Set on a part that was taken out of such a one. */
  isOneBuilding?: boolean;
  surface: Surface;
  /** A built-in material, or one that the world defines. It also names the grip. */
  material: string;
  /** Whether these same triangles are also a collider. */
  solid: boolean;
  /** In a part that holds signs: what they stand on. */
  posts?: SignPost[];
  /** Only on `road` surfaces. Paint as geometry is in parts of its own, with the surface `paint`. */
  paint?: PaintLayer;
}

/** One look of a prop, in its own space: it stands on its origin and faces -Z. */
export interface PropMesh extends Mesh {
  material: string;
}

/** Where one copy of a prop stands. */
export interface PropInstance {
  at: Vec3;
  headingRad: number;
  scale: number;
  /** Lifts its nose, as that of a car parked uphill. */
  pitchRad?: number;
  /** Set on a copy that is one of the world's objects, or stands for a building. */
  thing?: PropThing;
}

/** What a copy of a model is to a game. */
export interface PropThing {
  kind: 'object' | 'building';
  id: string;
  /** Whether its triangles are also a collider. */
  solid: boolean;
  data?: Record<string, unknown>;
}

/** All copies of one model. */
export interface PropBatch {
  model: string;
  /** The model's meshes. The list is empty where `glb` is given. */
  meshes: PropMesh[];
  /** The bytes of the user's own model. */
  glb?: Uint8Array;
  instances: PropInstance[];
}
