import type { Box } from '../../../core/geometry/loops.ts';
import type { Loop } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Landmark, WorldSettlement } from '../../../world/document/schema/settlement.ts';
import type { Alignment } from '../../routing/types.ts';
import type { Splines } from '../ports.ts';
import type { RoadLink, RoadNode } from '../routing/layout.ts';

/** Where a street leaves another. */
export interface SideTurning {
  node: RoadNode;
  host: VillageStreet;
  /** How far along the host it lies. */
  atM: number;
}

/** A street from end to end, through any junctions on its way. */
export interface VillageStreet {
  id: string;
  name: string;
  route: Alignment;
  /** Points on its middle line, a few metres apart. */
  points: Point[];
  ends: [from: RoadNode, to: RoadNode];
  /** A cul-de-sac has one, a loop two, and a high street none. */
  turnings: SideTurning[];
  /** A high street is the start of this link. It runs from the middle of the village to a gate, where routing begins. */
  link?: RoadLink;
}

/** A village round one node of the network. It depends on no route. */
export interface Village {
  centre: RoadNode;
  /** Each comes after those that it leaves. */
  streets: VillageStreet[];
  /** The line round its streets, houses and gardens. */
  outline: Loop;
  box: Box;
  settlement: WorldSettlement;
  church?: Landmark;
}

/** The villages of a network. */
export interface Villages {
  /** No street is steeper than this. */
  maxSlope: number;
  at(node: RoadNode): Village | undefined;
  /** Those whose outline may touch a box, in order of id. */
  within(box: Box): Village[];
}

/** Splines that have been through a `villages` node carry its villages on to `findPath`. */
export const villagesOf = (splines: Splines & { villages?: Villages }) => splines.villages;

export const highStreetOf = (village: Village | undefined, link: RoadLink) =>
  village?.streets.find((street) => street.link?.id === link.id);
