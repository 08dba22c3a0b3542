import { between } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Terrain } from '../document/schema/terrain.ts';
import type { World } from '../document/schema/world.ts';
import { switchTerrain } from '../document/switch-terrain.ts';
import { toCentimetres } from './shapes.ts';
import { addThing, setWorldValue } from './things.ts';

type GroundPoint = Point & { y: number };

const hasNoGround = ({ terrain }: World) => !terrain || terrain.kind === 'none' || terrain.kind === 'banks';

/** Whether roads take their heights from the terrain, and not the other way round. */
export const followsTerrain = (world: World) => !hasNoGround(world) && world.terrain?.kind !== 'implied';

/** Changes the kind of terrain. It keeps every setting that the new kind has too, and sets the others aside. */
export function setTerrainKind(world: World, kind: Terrain['kind'], more: object = {}): World {
  const switched = switchTerrain(world, kind, more);
  return setWorldValue(switched, ['terrain'], switched.terrain);
}

/** Gives a world with no ground implied terrain, since what is drawn on the ground needs some. */
export const withGround = (world: World) => (hasNoGround(world) ? setTerrainKind(world, 'implied') : world);

/** Adds a cliff, whose high side is on the left. */
export const addCliff = (world: World, points: Point[], heightM: number) =>
  addThing(withGround(world), 'cliff', { points, heightM });

/** Adds a spot height or a ridge, which only implied terrain has. */
export function addOnGround(world: World, kind: 'spot' | 'ridge', value: GroundPoint | GroundPoint[]) {
  const shaped = world.terrain?.kind === 'flat' ? setTerrainKind(world, 'implied') : withGround(world);
  if (shaped.terrain?.kind === 'implied') return addThing(shaped, kind, value);
  const cause = `Terrain of the kind "${shaped.terrain?.kind}" has heights of its own.`;
  throw new InputError({ cause, cure: 'Choose "implied" terrain to shape it with spot heights and ridges.' });
}

/** Rounds an outline by Chaikin's method: each corner is cut off a quarter of the way along its edges. */
export const rounded = (outline: Point[]): Point[] =>
  outline
    .flatMap((corner, i) => [0.25, 0.75].map((share) => between(corner, outline[(i + 1) % outline.length], share)))
    .map(toCentimetres);

export function addArea(world: World, kind: string, points: Point[]) {
  const outline = points.map(({ x, z }) => [x, z]);
  return addThing(withGround(world), 'area', { kind, outline }, { stem: kind === 'water' ? 'lake' : kind });
}

/** Says what fills the block that a point lies in. */
export const addBlock = (world: World, { x, z }: Point, fill: string) =>
  addThing(withGround(world), 'block', { x, z, fill });
