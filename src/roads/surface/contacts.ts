import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { groupBy } from '../../core/collections/group-by.ts';
import type { BoxIndex } from '../../core/geometry/box-index.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import { lerp } from '../../core/geometry/vector.ts';
import { middleOf, type Reach } from '../run.ts';
import { overlappingTiles, type Tile, type TilePair } from './tiles.ts';

/** One unbroken overlap of the footprints of two runs, or of a run with itself. */
export interface Contact {
  pairs: TilePair[];
  reaches: [Reach, Reach];
  /** Whether it begins inside a hub that both runs belong to, as at a fork. */
  isAtHub: boolean;
  /** How far along each run their axes cross, outside any hub that they share. */
  crossingM: [number, number] | undefined;
}

export const isWithinHub = ([a, b]: TilePair) => a.hub !== undefined && a.hub === b.hub;

export const layerOf = (tile: Tile) => tile.run.spanAt(middleOf(tile)).link.layer;

export function findContacts(tiles: BoxIndex<Tile>): Contact[] {
  const byRuns = groupBy(overlappingTiles(tiles), ([a, b]) => a.run.index * tiles.items.length + b.run.index);
  return [...byRuns.values()].flatMap(unbrokenGroups).map((pairs) => ({
    pairs,
    reaches: [reachOver(pairs.map(([a]) => a)), reachOver(pairs.map(([, b]) => b))],
    isAtHub: pairs.some(isWithinHub),
    crossingM: pairs
      .filter((pair) => !isWithinHub(pair))
      .map(axesCrossing)
      .find(Boolean),
  }));
}

/** Pairs come in order of their first tile. */
function unbrokenGroups(pairs: TilePair[]): TilePair[][] {
  const groups = new DisjointSets<TilePair>();
  for (const [i, pair] of pairs.entries()) {
    for (let j = i - 1; j >= 0 && pair[0].index - pairs[j][0].index <= 1; j--) {
      if (Math.abs(pair[1].index - pairs[j][1].index) <= 1) groups.join(pairs[j], pair);
    }
  }
  return groups.groups(pairs);
}

export function reachOver(tiles: readonly Tile[]): Reach {
  return {
    run: tiles[0].run,
    fromM: tiles.reduce((least, tile) => Math.min(least, tile.fromM), Infinity),
    toM: tiles.reduce((most, tile) => Math.max(most, tile.toM), 0),
  };
}

function axesCrossing([a, b]: TilePair): [number, number] | undefined {
  const shares = crossing(a.run.path.at(a.fromM), a.run.path.at(a.toM), b.run.path.at(b.fromM), b.run.path.at(b.toM));
  return shares && [lerp(a.fromM, a.toM, shares[0]), lerp(b.fromM, b.toM, shares[1])];
}
