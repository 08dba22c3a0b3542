import type { Field, FieldMaker } from './field.ts';
import type { Points } from './points.ts';
import type { Colors, Plants } from './results.ts';
import type { Roads } from './roads.ts';
import type { Splines } from './splines.ts';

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
export type FieldType = 'height' | 'mask' | 'field';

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
