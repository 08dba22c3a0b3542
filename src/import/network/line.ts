import type { Point } from '../../core/geometry/vector.ts';
import type { StreetClass } from '../streets/classes.ts';
import { runsBackward, turnedRound } from '../streets/direction.ts';
import type { Tags } from '../streets/tag-values.ts';

/** A point of a line. Lines meet where they share the same point object. */
export interface LinePoint extends Point {
  id: string;
  y?: number;
  tags?: Tags;
  /** Set on a point that was made where a line leaves the bounds. */
  isCut?: boolean;
  /** Set on a point that was made where a line stops short of a barrier. */
  isAtBarrier?: boolean;
}

/** A street as its source draws it, but running the way of its traffic. Pieces of one source line share its id. */
export interface TaggedLine {
  id: string;
  points: LinePoint[];
  tags: Tags;
  streetClass: StreetClass;
  /** Whether the source draws it the other way. */
  isTurnedRound: boolean;
}

/** The line as traffic runs on it. */
export function lineOf(id: string, points: LinePoint[], tags: Tags, streetClass: StreetClass): TaggedLine {
  if (!runsBackward(tags)) return { id, points, tags, streetClass, isTurnedRound: false };
  return { id, points: points.toReversed(), tags: turnedRound(tags), streetClass, isTurnedRound: true };
}
