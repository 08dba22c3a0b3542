import { covering } from '../../roads/plan/ranges.ts';
import type { Tag } from './tree.ts';

/** A value along a road. */
export type CubicRecords = (alongM: number) => number;

/** Elements that each hold from their `s` or `sOffset` until the next, in order. */
export const inOrder = (tags: Tag[], key: 's' | 'sOffset', originM = 0) =>
  tags.map((tag) => ({ tag, fromM: originM + tag.number(key, 0) })).sort((a, b) => a.fromM - b.fromM);

/** a + b t + c t² + d t³ from an element's attributes, whose names may have an ending such as `U`. */
export function cubicOf(tag: Tag, ending = ''): CubicRecords {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((key) => tag.number(key + ending, 0));
  return (t) => a + t * (b + t * (c + t * d));
}

/** The curve that a list of cubic records describes; 0 where there are none. */
export function curveOf(tags: Tag[], key: 's' | 'sOffset' = 's', originM = 0): CubicRecords {
  const cubics = inOrder(tags, key, originM).map(({ tag, fromM }) => ({ fromM, valueAt: cubicOf(tag) }));
  if (cubics.length === 0) return () => 0;
  return (alongM) => {
    const { fromM, valueAt } = covering(cubics, alongM);
    return valueAt(Math.max(0, alongM - fromM));
  };
}
