import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import { sliceRoute } from '../../routing/alignment.ts';
import type { RoadFragment } from '../ports/roads.ts';
import { addRoute, type DeadEnd, type Terminus } from '../routing/fragment.ts';
import type { RoadNode } from '../routing/layout.ts';
import type { Village, VillageStreet } from './village.ts';

/** The edge of a frozen area. */
export interface VillageBorder {
  /** No street leaves this box. */
  box: Box;
  /** Whether the road beyond a gate is kept. */
  leadsOn(gate: RoadNode): boolean;
  end: DeadEnd;
}

/** A junction keeps this far from where its high street is cut off. */
const SHORTEST_ARM_M = 45;
const CHURCH_REACH_M = 20;

/** How much of each street lies within a border. A high street is cut short; any other is kept whole, or not at all. */
function keptLengths({ streets }: Village, border?: VillageBorder): Map<VillageStreet, number> {
  const keptM = new Map<VillageStreet, number>();
  for (const street of streets) {
    const { link, points, turnings, route } = street;
    const outside = border ? points.findIndex((point) => !inBox(border.box, point)) : -1;
    const isReached = turnings.every(({ host, atM }) => atM + SHORTEST_ARM_M <= (keptM.get(host) ?? 0));
    if (outside < 0 && isReached) keptM.set(street, route.path.lengthM);
    else if (link) keptM.set(street, (route.path.lengthM * (outside - 1)) / (points.length - 1));
  }
  return keptM;
}

/** Writes a village in the terms of a world file: a road from each junction to the next, a settlement, and a church. */
export function addVillage(
  fragment: RoadFragment,
  village: Village,
  keysOf: (street: VillageStreet) => Partial<Road>,
  border?: VillageBorder,
): void {
  const keptM = keptLengths(village, border);
  const turnings = [...keptM.keys()].flatMap((street) => street.turnings);
  for (const [street, lengthM] of keptM) {
    const { id, name, route, ends, link } = street;
    const isCut = border && link && (lengthM < route.path.lengthM || !border.leadsOn(ends[1]));
    const junctions = turnings.filter(({ host }) => host === street).sort((a, b) => a.atM - b.atM);
    const stops = new Map<number, Terminus>([
      [0, ends[0]],
      ...junctions.map(({ atM, node }) => [atM, node] as const),
      [lengthM, isCut ? { id: `${id}.end`, end: border.end } : ends[1]],
    ]);
    const parts = [...stops];
    for (const [i, [toM, to]] of parts.slice(1).entries()) {
      const [fromM, from] = parts[i];
      addRoute(fragment, `${id}.${i + 1}`, sliceRoute(route, fromM, toM), [from, to], { name, ...keysOf(street) });
    }
  }
  const { centre, settlement, church } = village;
  fragment.settlements = { ...fragment.settlements, [centre.id]: settlement };
  if (church && (!border || inBox(grown(border.box, -CHURCH_REACH_M), church))) {
    fragment.landmarks = { ...fragment.landmarks, [centre.id]: church };
  }
}
