// The steps between the plan and the terrain that make a level of the roads. A whole build and a split one share them.

import { flattened } from '../core/collections/group-by.ts';
import { weaklyMemoized } from '../core/collections/memoized.ts';
import type { Box } from '../core/geometry/loops.ts';
import type { Region } from '../core/geometry/polygons.ts';
import type { HorizontalPlan } from '../roads/plan/run-plan.ts';
import { byId } from '../roads/plan/run-plan.ts';
import type { Entrance } from '../roads/roadside/entrances.ts';
import { runOf } from '../roads/run.ts';
import type { PlannedObjects } from '../scenery/objects/plan-objects.ts';
import { planObjects } from '../scenery/objects/plan-objects.ts';
import type { Site } from '../scenery/places/pave.ts';
import type { BuiltPlaces } from '../scenery/places/place-steps.ts';
import { entranceSteps, placeSteps } from '../scenery/places/place-steps.ts';
import type { LaidRibbons } from '../scenery/terrain/lay-ribbons.ts';
import { layRibbonSteps } from '../scenery/terrain/lay-ribbons.ts';
import { waySteps } from '../scenery/ways/way-steps.ts';
import type { Footprint, Ring } from '../world/built/footprint.ts';
import type { Steps } from '../world/built/jobs.ts';
import type { World } from '../world/document/schema/world.ts';
import type { Plan, PlannedRun, Waters } from './plan/plan.ts';
import { type Asked, askedByWay } from './streets/way-lines.ts';

/** What is known of a level before its roads are built. */
export interface LevelPlan extends PlannedObjects {
  sites: Site[];
}

/** All that is finished before the terrain. */
export interface LevelGround extends BuiltPlaces, Pick<LaidRibbons, 'ribbons'> {
  /** The walks and inlays that each way asks for. */
  ways: Asked[];
  /** Of the roads, the places, the ways and the ribbons that cut the ground. */
  footprint: Footprint;
  /** The land that objects, rows, ways and those ribbons take. */
  standing: Region[];
}

export function* levelPlanSteps(world: World, { runs, index, context }: Plan): Steps<LevelPlan> {
  const planOfRun = ({ id }: HorizontalPlan) => (runs.get(id) as PlannedRun).plan;
  const objects = planObjects(world, context, (road, point) => {
    const horizontal = index.withRoad(road);
    const span = horizontal?.spans.find((own) => own.road.id === road);
    if (!horizontal || !span) return undefined;
    const { path, verticalProfile } = runOf(planOfRun(horizontal));
    return verticalProfile.heightAt(path.nearest(point, span.fromM, span.toM));
  });
  const runsIn = (box: Box) => [...new Set(index.within([box]))].sort(byId).map(planOfRun);
  return { ...objects, sites: yield* entranceSteps({ ...objects.pads, ...world.places }, runsIn) };
}

export const entrancesOf = ({ sites }: LevelPlan): Entrance[] => flattened(sites, ({ entrances }) => entrances);

const landOf = weaklyMemoized(({ points }: Ring): Region => [points]);

export function* levelGroundSteps(
  world: World,
  waters: Waters,
  level: LevelPlan,
  roads: Footprint,
): Steps<LevelGround> {
  const places = yield* placeSteps(level.sites, { world, footprint: roads, waters, standing: level.standing });
  const { ribbons, rings } = yield* layRibbonSteps(world, waters);
  const paved = joinedFootprint(roads, { rings: [...places.rings, ...rings], corridors: [] });
  const ways = yield* waySteps(world, waters, paved);
  return {
    ...places,
    parts: places.parts.concat(ways.parts),
    ribbons,
    ways: ways.laid.map(askedByWay),
    footprint: joinedFootprint(paved, ways),
    standing: level.standing.concat(rings.map(landOf), ways.land),
  };
}

const joinedFootprint = (first: Footprint, { rings, corridors }: Footprint): Footprint => ({
  rings: rings.length > 0 ? first.rings.concat(rings) : first.rings,
  corridors: corridors.length > 0 ? first.corridors.concat(corridors) : first.corridors,
});
