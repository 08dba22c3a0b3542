import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import { sliceRoute } from '../../routing/alignment.ts';
import type { RoadFragment } from '../ports.ts';
import { addRoute, type DeadEnd, type Terminus } from '../routing/fragment.ts';
import type { RoadNode } from '../routing/layout.ts';
import type { SideTurning, Village, VillageStreet } from './village.ts';

/** The edge of a frozen area. */
export interface VillageBorder {
  /** No street leaves this box. */
  box: Box;
  /** Whether the middle of a village, or a gate, has room for all its arms. */
  keeps(node: RoadNode): boolean;
  end: DeadEnd;
}

/** A junction keeps this far from where its high street is cut off. */
const SHORTEST_ARM_M = 45;
const CHURCH_REACH_M = 20;

/** A stretch of a road, by the distances along it. */
export type KeptSpan = [fromM: number, toM: number];

/** The part of a high street inside a border: from the middle of the village if that is kept, else from the gate. */
function keptOfHighStreet({ points, route, ends }: VillageStreet, { box, keeps }: VillageBorder): KeptSpan | undefined {
  const { lengthM } = route.path;
  const stepM = lengthM / (points.length - 1);
  const isOutside = (point: Point) => !inBox(box, point);
  if (keeps(ends[0])) return [0, points.some(isOutside) ? stepM * (points.findIndex(isOutside) - 1) : lengthM];
  // The other high streets may end beside this one, unless all stop short of the middle.
  const fromM = Math.max(SHORTEST_ARM_M, stepM * (points.findLastIndex(isOutside) + 1));
  return keeps(ends[1]) && lengthM - fromM >= SHORTEST_ARM_M ? [fromM, lengthM] : undefined;
}

/** Whether a high street is kept as far as its gate, so that a route may go on from there. */
export const leadsOn = (street: VillageStreet, border: VillageBorder) =>
  border.keeps(street.ends[1]) && keptOfHighStreet(street, border)?.[1] === street.route.path.lengthM;

/** How much of each street lies within a border. A high street is cut short; any other is kept whole, or not at all. */
function keptSpans({ streets }: Village, border?: VillageBorder): Map<VillageStreet, KeptSpan> {
  const kept = new Map<VillageStreet, KeptSpan>();
  const isReached = ({ host, atM }: SideTurning) => {
    const [fromM, toM] = kept.get(host) ?? [0, 0];
    return atM + SHORTEST_ARM_M <= toM && (fromM === 0 || atM - SHORTEST_ARM_M >= fromM);
  };
  for (const street of streets) {
    const { link, points, turnings, route } = street;
    const isWhole = !border || (!link && turnings.every(isReached) && points.every((at) => inBox(border.box, at)));
    const span: KeptSpan | undefined = isWhole ? [0, route.path.lengthM] : link && keptOfHighStreet(street, border);
    if (span) kept.set(street, span);
  }
  return kept;
}

/** Writes a village in the terms of a world file: a road from each junction to the next, a settlement, and a church. */
export function addVillage(
  fragment: RoadFragment,
  village: Village,
  keysOf: (street: VillageStreet) => Partial<Road>,
  border?: VillageBorder,
): void {
  const kept = keptSpans(village, border);
  const turnings = [...kept.keys()].flatMap((street) => street.turnings);
  for (const [street, [startM, endM]] of kept) {
    const { id, name, route, ends, link } = street;
    const isCut = border && link && !leadsOn(street, border);
    const junctions = turnings.filter(({ host }) => host === street).sort((a, b) => a.atM - b.atM);
    const stops = new Map<number, Terminus>([
      [startM, border && startM > 0 ? { id: `${id}.start`, end: border.end } : ends[0]],
      ...junctions.map(({ atM, node }) => [atM, node] as const),
      [endM, isCut ? { id: `${id}.end`, end: border.end } : ends[1]],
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
