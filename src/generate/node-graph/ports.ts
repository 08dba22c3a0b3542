import type { Box } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { GroundCover } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Grid } from './grid.ts';

/** What a wire of each type carries. */
export interface PortValues {
  height: Field;
  mask: Field;
  /** As an input, a height or a mask. As an output, a height if any such input is one, and else a mask. */
  field: Field;
  points: Points;
  splines: Splines;
  roads: Roads;
  colors: Colors;
  plants: Plants;
}

export type PortType = keyof PortValues;
/** With a question mark, it may be left unwired. */
export type InputType = PortType | `${PortType}?`;
type FieldType = 'height' | 'mask' | 'field';

export type InputValue<T extends InputType> = T extends `${infer Base extends PortType}?`
  ? PortValues[Base] | undefined
  : PortValues[T & PortType];
export type OutputValue<T extends PortType> = T extends FieldType ? FieldMaker : PortValues[T];

export const PORT_TYPES: readonly PortType[] = [
  'height',
  'mask',
  'field',
  'points',
  'splines',
  'roads',
  'colors',
  'plants',
];

export const baseType = (type: InputType) => type.replace('?', '') as PortType;
export const isField = (type: PortType): type is FieldType => type === 'height' || type === 'mask' || type === 'field';
export const fits = (given: PortType, wanted: PortType) => given === wanted || (wanted === 'field' && isField(given));

/** A height in metres, or a mask from 0 to 1, at every place. */
export interface Field {
  /** The values on a grid of any spacing, in a new array that is the caller's to change. */
  sample(grid: Grid): Float32Array;
  /** The value at any place, between the samples of the graph's own spacing: smooth for heights, linear for masks. */
  at(x: number, z: number): number;
}

/** How a node makes a field. The value of a sample must not depend on which window it is asked for in. */
export type FieldMaker = (grid: Grid) => Float32Array;

export const constantField = (value: number): Field => ({
  sample: ({ columns, rows }) => new Float32Array(columns * rows).fill(value),
  at: () => value,
});

/** One of the points that pass between nodes. */
export interface GraphPoint extends Point {
  /** The same whenever it is asked for, and no other point of the graph has it. */
  id: string;
  /** 32 random bits of its own. */
  hash: number;
  /** Known once it is dropped onto the terrain, or given by hand. */
  y?: number;
  /** The heading of the row that it stands in, if it stands in one. */
  headingRad?: number;
}

/** Points that a node gives, which may go on without end. */
export interface Points {
  /** Those in a box, without its east and south edges. Any two keep their order in every box that holds both. */
  within(box: Box): GraphPoint[];
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
  /** The spacing of the lattice that they were scattered on, if there was one. */
  spacingM?: number;
}

/** A point of a line that passes between nodes. */
export interface GraphSplinePoint extends Point {
  y?: number;
  /** On a bridge or in a tunnel, where the ground is left alone. */
  isOffGround?: boolean;
}

/** A line of a graph. */
export interface GraphSpline {
  /** The same whenever it is asked for, and no other spline of the graph has it. */
  id: string;
  points: GraphSplinePoint[];
  /** The ids of its first and last point. Left out, splines meet where they end at the same place. */
  ends?: [from: string, to: string];
  /** Set if the network would still be in one piece without this spline. */
  isLoop?: boolean;
}

/** What a wire of the type `splines` carries. */
export interface Splines {
  /** All that touch a box, each one whole. */
  within(box: Box): GraphSpline[];
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
}

/** Roads and the villages on them as they would stand in a world file, and why any roads are missing. */
export type RoadFragment = Pick<World, 'nodes' | 'roads' | 'profiles' | 'settlements' | 'landmarks'> & {
  diagnostics: Diagnostic[];
};

/** What a wire of the type `roads` carries. */
export interface Roads {
  /** The roads that touch a box, each one whole. */
  within(box: Box): RoadFragment;
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
}

/** A field or a pasture: convex, with a sharp border, and apart from every other. */
export interface Parcel {
  id: string;
  /** 32 random bits of its own. */
  hash: number;
  cover: GroundCover;
  /** Counter-clockwise. */
  outline: Point[];
}

export interface Parcels {
  /** Those that may touch a box, each one whole. */
  within(box: Box): Parcel[];
  /** The parcel at a place. Its border counts as inside. */
  at(x: number, z: number): Parcel | undefined;
}

/** What a wire of the type `colors` carries. */
export interface Colors {
  /** Lays its colours over the linear r, g, b in `out`. */
  paint(x: number, z: number, out: Float32Array): void;
  /** The fields, whose covers lie over the colours that `paint` gives. */
  parcels?: Parcels;
}

/** A tree, bush or rock that wants to stand somewhere. The builder drops it on the ground, unless a road is too near. */
export interface Plant extends Point {
  model: string;
  scale: number;
  /** Left out, it faces a random way. */
  headingRad?: number;
  /** The least distance from its foot to the outer edge of a road. */
  clearM: number;
}

/** What a wire of the type `plants` carries. */
export interface Plants {
  /** Those in a box, without its east and south edges. */
  within(box: Box): Plant[];
}
