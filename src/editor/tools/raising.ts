// What raising means for each kind of thing that is no part of the roads.

import type { Building } from '../../world/document/schema/land-use.ts';
import { cliffHeightM } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cornersOf, setCorners } from '../../world/edits/points.ts';
import { anchoredOf, pathOf, setProperty, type Thing, valueAt } from '../../world/edits/things.ts';
import { figureOf, type PlacedWorld } from '../editing/figures.ts';
import { builtHeightM } from '../editing/standing.ts';
import { roundedTo } from './snapping.ts';

const LEAST_CLIFF_M = 0.5;
const STOREY_M = 3;

/** A cliff that much taller, whichever way its heights are given. */
function raisedCliff(world: World, thing: Thing, byM: number): [World, number] {
  const cliff = world.terrain && 'cliffs' in world.terrain ? world.terrain.cliffs?.[thing.id] : undefined;
  if (!cliff) return [world, 0];
  const heightsM = cliff.points.map((point) => cliffHeightM({ ...cliff, ...point }));
  const riseM = Math.max(byM, LEAST_CLIFF_M - Math.min(...heightsM));
  const taller = <T extends { heightM?: number; topY?: number }>(part: T): T => ({
    ...part,
    ...(part.heightM === undefined ? {} : { heightM: roundedTo(part.heightM + riseM, 0.1) }),
    ...(part.topY === undefined ? {} : { topY: roundedTo(part.topY + riseM, 0.1) }),
  });
  return [
    setProperty(world, [thing], [], { ...taller(cliff), points: cliff.points.map(taller) }),
    Math.max(...heightsM) + riseM,
  ];
}

/** Gives a building so many more metres, or as many more storeys if it counts those. */
function raisedBuilding({ plan: { world }, builtHeights }: PlacedWorld, thing: Thing, byM: number): [World, number] {
  const { levels, heightM } = valueAt(world, pathOf(thing)) as Building;
  if (levels !== undefined && heightM === undefined) {
    const now = Math.max(1, levels + Math.sign(byM) * Math.ceil(Math.abs(byM) / STOREY_M - 0.3));
    return [setProperty(world, [thing], 'levels', now), now * STOREY_M];
  }
  const fromM = heightM ?? builtHeightM(builtHeights.built, thing.id) ?? 2 * STOREY_M;
  const nowM = Math.max(STOREY_M, roundedTo(fromM + byM, 0.1));
  return [setProperty(setProperty(world, [thing], 'levels', undefined), [thing], 'heightM', nowM), nowM];
}

/** Raises a thing that is no part of the roads, and says to what. */
export function raiseThing(layout: PlacedWorld, thing: Thing, byM: number): [World, number] {
  const { world } = layout.plan;
  if (thing.kind === 'cliff') return raisedCliff(world, thing, byM);
  if (thing.kind === 'building') return raisedBuilding(layout, thing, byM);
  if (anchoredOf(world, thing)) {
    const y = roundedTo(figureOf(layout, thing)[0][1] + byM, 0.1);
    return [setProperty(world, [thing], 'y', y), y];
  }
  if (!['spot', 'ridge', 'ribbon'].includes(thing.kind)) return [world, 0];
  const corners = cornersOf(world, thing).map((corner) => ({ ...corner, y: roundedTo((corner.y ?? 0) + byM, 0.1) }));
  return [setCorners(world, thing, corners), corners[0].y];
}
