import type { BuildingStyle } from '../../../world/document/schema/land-use.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { outlineOf } from '../../town/land-use.ts';
import type { IslandUntil } from '../generate-island.ts';
import { terrainOf } from '../land/recipe.ts';
import { PROFILES } from './profiles.ts';
import { worldRoadsOf } from './roads.ts';

const styleFor = (temperatureC: number): BuildingStyle =>
  temperatureC >= 17 ? 'stucco' : temperatureC <= 8 ? 'timber' : 'mixed';

function settlementsOf({ settlements, districts }: IslandUntil<'channels'>): World['settlements'] {
  const entries = settlements?.list.map(({ id, name, kind, realm, x, z }, index) => {
    const own = districts?.list.filter(({ settlement }) => settlement === index);
    const place = { name, kind, x: Math.round(x), z: Math.round(z), realm: settlements.realmNames[realm] };
    return [
      id,
      { ...place, ...(own && { districts: own.map(({ kind, outline }) => ({ kind, outline: outlineOf(outline) })) }) },
    ];
  });
  return entries && Object.fromEntries(entries);
}

/** The ordinary world of an island: the recipe of its ground, and all that the steps so far have put on it. */
export function islandToWorld(island: IslandUntil<'channels'>): World {
  const { settings, settlements, districts, life } = island;
  return {
    version: 1,
    ...(settlements && { name: `Isle of ${settlements.realmNames[0]}` }),
    profiles: structuredClone(PROFILES),
    ...worldRoadsOf(island, districts?.network ?? island.roads ?? { nodes: [], roads: [] }),
    terrain: terrainOf(island),
    ...(settlements && { settlements: settlementsOf(island) }),
    ...(districts && {
      landmarks: { ...districts.landmarks, ...life?.landmarks },
      blocks: { seed: settings.seed, style: styleFor(settings.temperatureC) },
    }),
    ...(life && { areas: life.areas, scatters: life.scatters }),
  };
}
