import { flattened, groupBy } from '../../../core/collections/group-by.ts';
import { distanceToSegment, simplify } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { lanesOf } from '../../../roads/profile/section.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { toCm } from '../../common/place.ts';
import type { StreetNetwork } from '../network.ts';
import { placeOf } from '../network.ts';
import { type Neighbour, neighboursAmong, shortfallM } from './neighbours.ts';
import { applyPlacement } from './placement.ts';
import { shiftsFor } from './shifts.ts';
import { type Bead, type Strand, strandsOf } from './strands.ts';

const NARROW_LANE_M = 2.8;
const NARROWEST_SHARE = 0.88;
/** A road is narrowed only by this much or more, since each change of width needs a transition. */
const LEAST_GAIN_M = 0.5;
/** A way is narrowed if this share of it is short of room by more than the gain. */
const CROWDED_SHARE = 0.5;
/** A via point is added where the road would else miss its new line by this much. */
const TOLERANCE_M = 0.12;

function narrowedWidthM({ section, widthM }: Strand): number {
  const laneM = Math.min(...[section.left, section.right].flatMap(lanesOf).map((lane) => lane.widthM));
  return toCm(widthM * Math.max(NARROW_LANE_M / laneM, NARROWEST_SHARE));
}

function narrowCrowded(strands: readonly Strand[], neighbours: readonly Neighbour[]): void {
  const crowded = groupBy(
    neighbours.filter((neighbour) => shortfallM(neighbour) > LEAST_GAIN_M),
    ({ strand }) => strand.link.line,
  );
  for (const [line, own] of groupBy(strands, ({ link }) => link.line)) {
    if (!crowded.has(line) || line.tags.width || line.tags['width:carriageway'] || own[0].link.road.roundabout)
      continue;
    const widthM = narrowedWidthM(own[0]);
    const crowdedM = crowded.get(line)?.reduce((sum, { lengthM }) => sum + lengthM, 0) ?? 0;
    const lengthM = own.reduce((sum, { alongM }) => sum + alongM[alongM.length - 1], 0);
    if (own[0].widthM - widthM < LEAST_GAIN_M || crowdedM < CROWDED_SHARE * lengthM) continue;
    for (const strand of own) strand.widthM = strand.link.road.widthM = widthM;
  }
}

function move({ link, points }: Strand, shifts: Map<Bead, Point>, network: StreetNetwork): void {
  const moved = points.map((bead) => {
    const { x, z } = shifts.get(bead) ?? { x: 0, z: 0 };
    return placeOf({ x: toCm(bead.x + x), y: bead.source?.y, z: toCm(bead.z + z) });
  });
  const drawn = [...points.keys()].filter((i) => points[i].source);
  const kept = flattened(drawn.slice(1), (to, n) =>
    simplify(moved.slice(drawn[n], to + 1), TOLERANCE_M, distanceToSegment).slice(1),
  );
  Object.assign(network.nodeAt({ link, end: 'from' }).node, moved[0]);
  Object.assign(network.nodeAt({ link, end: 'to' }).node, kept.pop());
  if (kept.length > 0) link.road.via = kept;
}

/**
 * Mapped centre lines often lie closer than the roads are wide, and would be built as one sheet of asphalt. Where roads
 * run alongside each other, this narrows them a little and eases them apart.
 */
export function spreadRoads(network: StreetNetwork, profiles: World['profiles'], driveOn: 'left' | 'right'): void {
  const strands = strandsOf(network.links, profiles, driveOn);
  const placed = applyPlacement(strands, driveOn, network);
  const neighbours = neighboursAmong(strands);
  narrowCrowded(strands, neighbours);
  const shifts = shiftsFor(strands, neighbours);
  for (const strand of strands)
    if (strand.points.some((bead) => shifts.has(bead) || placed.has(bead))) move(strand, shifts, network);
}
