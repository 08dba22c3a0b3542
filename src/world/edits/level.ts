// Edits that add to a level: objects, rows, paved places and jumps.

import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { PavedPlace, WorldObject, WorldRow } from '../document/schema/level.ts';
import type { World } from '../document/schema/world.ts';
import { roadOf } from './entries.ts';
import { shapesOf, stored } from './shapes.ts';
import { addThing, setProperty } from './things.ts';

/** The id to give. It is made from the kind or the model when left out. */
export interface AddOptions {
  id?: string;
}

/** Adds an object. */
export function addObject(
  world: World,
  object: WorldObject,
  { id }: AddOptions = {},
): { world: World; object: string } {
  const added = addThing(world, 'object', object, { id, stem: object.model });
  return { world: added.world, object: added.thing.id };
}

/** Adds a fence, a wall, a hedge, a barrier or a row of models. */
export function addRow(world: World, row: WorldRow, { id }: AddOptions = {}): { world: World; row: string } {
  const added = addThing(world, 'row', row, { id, stem: row.kind });
  return { world: added.world, row: added.thing.id };
}

/** Adds a car park, a forecourt, a yard, a square, a quay or a driveway. */
export function addPlace(world: World, place: PavedPlace, { id }: AddOptions = {}): { world: World; place: string } {
  const added = addThing(world, 'place', place, { id, stem: place.kind });
  return { world: added.world, place: added.thing.id };
}

/** Lays a jump on a road. Its crest lies `atM` from the road's `from` end, or half way along. */
export function addJump(
  world: World,
  road: string,
  { lengthM, riseM, atM }: { lengthM: number; riseM: number; atM?: number },
): World {
  const { strips = [] } = roadOf(world, road);
  const roadM = shapesOf(world, [road]).get(road)?.lengthM ?? 0;
  const [fromM, toM] = [-1, 1].map((way) => stored((atM ?? roadM / 2) + (way * lengthM) / 2));
  if (!(fromM >= 0 && toM <= roadM && toM > fromM)) {
    const cause = `Road ${quote(road)} is ${roadM.toFixed(1)} m long, and has no room for a jump from ${fromM} to ${toM} m.`;
    throw new InputError({ cause, cure: 'Move the jump, or make it shorter.' });
  }
  return setProperty(world, [{ kind: 'road', id: road }], 'strips', [
    ...strips,
    { kind: 'jump', fromM, toM, heightM: riseM },
  ]);
}
