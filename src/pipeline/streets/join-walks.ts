// Makes one graph of the walks of all squares.

import { append, flattened, groupBy } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { endsOf, nearestOnLine, placeKey, planDistance } from '../../world/built/walk-pieces.ts';
import type { Walk } from '../../world/built/walks.ts';
import type { SeatedSquare, SeatedWalk } from './seat-walks.ts';

interface Split {
  taps: SeatedSquare['taps'];
  pieces: { walk: SeatedWalk; keys: string[] }[];
}

/** After an edit, most walks are as they were and have the same taps. */
const splits = new WeakMap<SeatedWalk, Split>();
const NO_TAPS: Split['taps'] = [];

function splitAt(walk: SeatedWalk, taps: Split['taps']): Split {
  const cuts = taps
    .map(({ at }) => ({ at, before: nearestOnLine(walk.points, at).before }))
    .sort(
      (a, b) =>
        a.before - b.before || planDistance(walk.points[a.before], a.at) - planDistance(walk.points[a.before], b.at),
    );
  const lines = [[walk.points[0]]];
  const add = (point: SeatedWalk['points'][number]) => {
    const line = lines[lines.length - 1];
    if (placeKey(line[line.length - 1]) !== placeKey(point)) line.push(point);
  };
  for (const [i, point] of walk.points.entries()) {
    add(point);
    for (const { at } of cuts.filter(({ before }) => before === i)) {
      add(at);
      lines.push([at]);
    }
  }
  const pieces = lines
    .filter(({ length }) => length > 1)
    .map((points, i) => ({
      walk: { ...walk, id: i > 0 ? `${walk.id}+${i}` : walk.id, points },
      keys: endsOf({ points }).map(placeKey),
    }));
  return { taps, pieces };
}

/**
 * Splits each walk where others end on it, and lists what each end meets. It reads a square's walks twice and keeps none,
 * so a split build need never hold them all.
 */
export function* joinWalks(squares: readonly SeatedSquare[]): Generator<Walk> {
  const taps = groupBy(
    flattened(squares, (square) => square.taps),
    ({ walk }) => walk,
  );
  const piecesIn = ({ walks }: SeatedSquare) =>
    flattened(walks, (walk) => {
      const [own, known] = [taps.get(walk.id) ?? NO_TAPS, splits.get(walk)];
      const split = known && isSame(known.taps, own) ? known : splitAt(walk, own);
      if (split !== known) splits.set(walk, split);
      return split.pieces;
    });
  const atEnds = new Map<string, string[]>();
  for (const square of squares) {
    for (const { walk, keys } of piecesIn(square)) for (const key of keys) append(atEnds, key, walk.id);
  }
  for (const square of squares) {
    for (const { walk, keys } of piecesIn(square)) {
      const met = flattened(keys, (key) => atEnds.get(key) as string[]);
      yield { ...walk, joins: met.filter((id, i) => id !== walk.id && met.indexOf(id) === i) };
    }
  }
}
