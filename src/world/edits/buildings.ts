// Edits of one building, whether the world lists it or it was made up. None of them moves another.

import type { Point } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { BuiltWorld } from '../built/built-world.ts';
import type { Plot } from '../built/plot.ts';
import { EMPTY_WORLD } from '../document/empty-world.ts';
import { checkWorld } from '../document/parse-world.ts';
import type { Building } from '../document/schema/land-use.ts';
import type { World } from '../document/schema/world.ts';
import { tidied } from './entries.ts';
import { removeThings } from './remove.ts';
import { stored } from './shapes.ts';
import { withValue } from './things.ts';

/** As much of a build as these edits need. */
export type WithBuildings = Pick<BuiltWorld, 'buildings'>;

const pairOf = ({ x, z }: Point): [number, number] => [stored(x), stored(z)];

function entryOf({ id: _, isMadeUp: __, region, seed, density, street, ridge, gardenEdge, ...looks }: Plot): Building {
  const [outline, ...holes] = region.map((loop) => loop.map(pairOf));
  const lot = {
    seed,
    density,
    street: street && pairOf(street),
    ridge: ridge && pairOf(ridge),
    gardenEdge: gardenEdge?.map(pairOf),
  };
  return tidied({ outline, holes: holes.length > 0 ? holes : undefined, ...looks, lot: tidied(lot) });
}

function buildingOf({ buildings = {} }: World, built: WithBuildings, id: string): Building {
  if (Object.hasOwn(buildings, id)) return buildings[id];
  const plot = built.buildings.find((building) => building.id === id)?.plot;
  if (plot) return entryOf(plot);
  throw new InputError({
    cause: `There is no building ${quote(id)}.`,
    cure: 'Name one that `placesOf` or a ground query gives.',
  });
}

/** Gives a building other keys, such as `levels`, `color` or `model`, and pins it if it was made up. Undefined removes a key. */
export function changeBuilding(world: World, built: WithBuildings, id: string, keys: Partial<Building>): World {
  const building = tidied({ ...buildingOf(world, built, id), ...keys });
  checkWorld({ ...EMPTY_WORLD, buildings: { [id]: building } });
  return withValue(world, ['buildings', id], building);
}

/** Writes a made-up building into the world as it stands in `built`. It then stays, whatever becomes of its street or the seed. */
export const pinBuilding = (world: World, built: WithBuildings, id: string): World =>
  changeBuilding(world, built, id, {});

/** Pins those of some buildings that were made up and still stand. */
export function withPinned(world: World, built: WithBuildings, ids: ReadonlySet<string>): World {
  const isFree = (id: string) => !Object.hasOwn(world.buildings ?? {}, id) && !world.removedBuildings?.includes(id);
  const pinned = built.buildings.flatMap(({ id, plot }) =>
    plot && ids.has(id) && isFree(id) ? [[id, entryOf(plot)]] : [],
  );
  return pinned.length > 0 ? { ...world, buildings: { ...world.buildings, ...Object.fromEntries(pinned) } } : world;
}

/** Removes a building. The lot of one that was made up stays empty. */
export function removeBuilding(world: World, built: WithBuildings, id: string): World {
  return removeThings(pinBuilding(world, built, id), [{ kind: 'building', id }]);
}
