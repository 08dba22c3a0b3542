import { between } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { tag } from '../../../core/input/xml.ts';
import { cellAt, cellsWhere, outlinesOf, walkCells } from '../../../generate/island/land/cells/walks.ts';
import type { NaturalIsland, Realms } from '../../../generate/island/land/island.ts';
import { continueNaturalIsland, type NaturalUntil } from '../../../generate/island/land/natural-island.ts';
import { growRealms } from '../../../generate/island/land/realms.ts';
import { MOST_REALMS } from '../../../world/document/schema/island.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MapView } from '../view.ts';
import { inside } from './draw-land.ts';
import { categoryColor } from './look.ts';
import { filled, linesData, stroked } from './shapes.ts';

const ROUNDINGS = 6;
const BANDS_PX = [26, 16, 8];

export interface NamedRealms extends Realms {
  /** The name of each realm, by id. Only a world's settlements name them. */
  names: (string | undefined)[];
}

function ownRealms(island: NaturalUntil<'regions'>): Realms {
  try {
    return continueNaturalIsland(island).realms;
  } catch (error) {
    // Ground that has no room for its realms still builds, so it has a map too.
    if (error instanceof InputError) return growRealms(island, []);
    throw error;
  }
}

/** Grown from the world's capitals, so that the borders follow when those are moved; with none, the island's own. */
export function realmsOf(island: NaturalUntil<'regions'>, { settlements = {} }: World): NamedRealms {
  const capitals = Object.values(settlements)
    .filter(({ kind }) => kind === 'capital')
    .slice(0, MOST_REALMS);
  const seats = capitals.map(({ x, z }) => cellAt(island.cells, x, z));
  const realms = seats.length > 0 ? growRealms(island, seats) : ownRealms(island);
  return { ...realms, names: capitals.map(({ realm }) => realm) };
}

/** Each point moves halfway to the middle of its neighbours, the same for the realms on both sides of a border. */
function rounded(loop: Point[]): Point[] {
  let points = loop;
  for (let i = 0; i < ROUNDINGS; i++) {
    points = points.map((point, at, all) =>
      between(point, between(all[(at + 1) % all.length], all[(at + all.length - 1) % all.length], 0.5), 0.5),
    );
  }
  return points;
}

/** A wash of each realm's colour on the land inside `coast`, which deepens toward its borders. */
export function drawRealms(
  view: MapView,
  { cells }: Pick<NaturalIsland, 'cells'>,
  { all, realm }: Realms,
  coast: string,
): string {
  if (all.length < 2) return '';
  // Each realm goes on out to sea, so that no border follows the coast.
  const land = cellsWhere(cells, (cell) => realm[cell] >= 0);
  const { start } = walkCells(cells, land);
  const washes = all.map(({ id }) => {
    const d = linesData(view, outlinesOf(cells, (cell) => realm[land[start[cell]]] === id).map(rounded), 'z');
    const color = categoryColor(id);
    const bands = BANDS_PX.map((widthPx) => stroked(d, color, widthPx, { 'stroke-opacity': 0.17 }));
    const wash = [filled(d, color, { 'fill-opacity': 0.07 }), ...bands, stroked(d, color, 2)].join('');
    return inside(`realm-${id}`, d, tag('g', { class: 'realm' }, wash));
  });
  return inside('land', coast, washes.join(''));
}
