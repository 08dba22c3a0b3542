/**
 * The town generator. It is a script that takes a seed, an area and settings, and fills the script's world.
 *
 * 1. Lay out the town's edge and quarters, each with a pattern of streets.
 * 2. Lay the main roads: spokes from the centre, and a ring.
 * 3. Grow streets between them, and then cul-de-sacs in the deep blocks (`../streets/`).
 * 4. Give each street a profile and a name, and make some junctions roundabouts.
 * 5. Choose what stands in each block, and divide the country round the town into fields.
 */

import type { Box } from '../../core/geometry/loops.ts';
import { InputError } from '../../core/input/input-error.ts';
import { BUILDING_STYLES } from '../../world/document/schema/land-use.ts';
import { townName } from '../names/place-names.ts';
import type { Script } from '../scripts/script.ts';
import { growStreets } from '../streets/grow.ts';
import { StreetPlan } from '../streets/street-plan.ts';
import { tidyStreets } from '../streets/tidy.ts';
import { countryRound } from './country.ts';
import { landUse } from './land-use.ts';
import { TownLayout } from './layout.ts';
import { layMainRoads } from './main-roads.ts';
import { PROFILES, roundaboutSites, streetsToRoads, withRoundabouts } from './road-kinds.ts';

const USUAL_AREA: Box = { minX: -600, minZ: -600, maxX: 600, maxZ: 600 };
const SHORTEST_SIDE_M = 300;
const LONGEST_SIDE_M = 16_000;
const HILL_SIZE_M = 700;
const CLOSE_SPACING_M = 72;
const SHORTEST_CLOSE_M = 58;
const LONGEST_CLOSE_M = 130;
const LONGEST_DEAD_END_M = 130;

function refuseAbsurd({ minX, minZ, maxX, maxZ }: Box): void {
  const sidesM = [maxX - minX, maxZ - minZ];
  if (sidesM.every((sideM) => sideM >= SHORTEST_SIDE_M && sideM <= LONGEST_SIDE_M)) return;
  const cause = `An area of ${sidesM.join(' by ')} m does not suit a town.`;
  throw new InputError({ cause, cure: `Make each side ${SHORTEST_SIDE_M} m to ${LONGEST_SIDE_M / 1000} km long.` });
}

/**
 * The script of the `town` preset. To start from a town, call it first in a script of your own.
 *
 * @example
 * import { runScript, town } from 'roadloom/generate';
 * const seven = await runScript(town, { seed: 7 });
 */
export function town({ seed, random, area = USUAL_AREA, setting, set, edit }: Script): void {
  refuseAbsurd(area);
  const hillsM = setting('hillsM', 22, [0, 60]);
  const style = setting('style', random.pick(BUILDING_STYLES), BUILDING_STYLES);
  const hasBuildings = setting('buildings', true);
  const hills = { kind: 'noise', seed, heightM: hillsM, sizeM: HILL_SIZE_M, octaves: 3 } as const;
  set({
    name: townName(random),
    driveOn: setting('driveOn', 'right', ['right', 'left']),
    profiles: PROFILES,
    // The fields reach to the edge of the ground.
    terrain: { ...(hillsM > 0 ? hills : { kind: 'flat' }), marginM: 0 },
  });

  const layout = new TownLayout(area, random);
  const plan = new StreetPlan();
  const exits = layMainRoads(plan, layout, random);
  const inTown = { random, centre: layout.centre, isOpen: layout.holds.bind(layout) };
  growStreets(plan, {
    ...inTown,
    kind: 'street',
    spacingM: (pose) => layout.spacingM(pose),
    bendAt: (point) => layout.patternAt(point).bend * layout.sway(point),
    crossChance: (point) => layout.patternAt(point).crossChance,
  });
  // Where dead ends go, the streets at the edge of town become loops and crescents.
  tidyStreets(plan, {
    keptM: (_, end) => {
      if (exits.has(end)) return Infinity;
      return layout.urbanity(end) > 0.55 || random.chance(0.7) ? 0 : LONGEST_DEAD_END_M;
    },
  });
  growStreets(plan, {
    ...inTown,
    kind: 'close',
    isOpen: (pose) => layout.holds(pose) && layout.urbanity(pose) < 0.6,
    sproutsFrom: ({ line }) => line.kind !== 'high',
    spacingM: () => CLOSE_SPACING_M,
    bendAt: (point) => layout.sway(point) / 140,
    closeM: [SHORTEST_CLOSE_M, LONGEST_CLOSE_M],
  });
  tidyStreets(plan, { keptM: () => Infinity });

  const { nodes, roads, nodeIds } = streetsToRoads(plan, layout, exits, random);
  const { blocks, areas, ...built } = landUse(plan, layout, random);
  set({ nodes, roads });
  const centres = roundaboutSites(plan, layout, random).map((corner) => nodeIds.get(corner) as string);
  edit(withRoundabouts, centres);
  set({
    areas: { ...countryRound(plan, layout, exits, random), ...areas },
    ...(hasBuildings && { ...built, blocks: { fill: 'lots', seed, style, at: blocks } }),
  });
}
