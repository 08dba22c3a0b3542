// Takes the planned objects and rows, and stands them on the finished roads, places and ground. A square of the plan is one job.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { once, weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, boxOfBoxes, boxOfPositions, EVERYWHERE, owns } from '../../core/geometry/loops.ts';
import { between, runsOf } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Settings, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { MeshPart, Surface, Triangles } from '../../world/built/mesh.ts';
import type { PlacedProp } from '../props/place-props.ts';
import type { GroundTile } from '../terrain/ground-tiles.ts';
import { groundOn, topOf } from '../terrain/ground-tiles.ts';
import type { PlannedObject, PlannedObjects, RowLength } from './plan-objects.ts';
import { sweepRow } from './sweep-rows.ts';

interface ObjectsOrder extends Pick<PlannedObjects, 'objects' | 'lengths'> {
  /** The roads, roadsides, places and ribbons there. */
  floors: Triangles[];
  tiles: GroundTile[];
}

export interface BuiltObjects {
  parts: MeshPart[];
  props: PlacedProp[];
}

const SQUARE_M = 128;
const GAP_SHARES = [0, 0.25, 0.5, 0.75, 1];
/** A row passes under a deck that lies this high over the ground. */
const UNDER_DECK_M = 5;
const STOOD_ON: readonly Surface[] = ['road', 'curb', 'sidewalk', 'ground'];

function standObjects({ objects, lengths, floors, tiles }: ObjectsOrder, { terrain }: Settings): BuiltObjects {
  const ground = groundOn(tiles);
  const baseY = terrain?.kind === 'banks' ? (terrain.groundY ?? 0) : 0;
  /** The ground or the water, and else the highest floor. With `nearY`, whichever lies nearest to that. */
  function heightAt({ x, z }: Point, nearY?: number): number {
    const landY = ground.heightAt(x, z);
    const groundY = landY === undefined ? undefined : Math.max(landY, ground.waterAt(x, z) ?? -Infinity);
    if (groundY !== undefined && nearY === undefined) return groundY;
    const heights = [groundY ?? [], ...floors.map((floor) => topOf(floor, x, z) ?? [])].flat();
    return heights.sort((a, b) => rankOf(a, nearY) - rankOf(b, nearY))[0] ?? nearY ?? baseY;
  }
  const rankOf = (y: number, nearY: number | undefined) => (nearY === undefined ? -y : Math.abs(y - nearY));
  /** On a slope it stands as low as its lowest corner, so that none hangs in the air. */
  function seatOf(object: PlannedObject): number {
    const y = heightAt(object, object.roadY);
    if (y !== ground.heightAt(object.x, object.z)) return y;
    return Math.min(y, ...object.foot.map(({ x, z }) => ground.heightAt(x, z) ?? y));
  }
  /** Whether a road, a way or a place lies where a step of a row would stand, or low over it. */
  const meetsFloor = (a: Point, b: Point) =>
    GAP_SHARES.some((share) => {
      const { x, z } = between(a, b, share);
      const landY = ground.heightAt(x, z);
      const isMet = (y = Number.NaN) =>
        landY === undefined ? y < Infinity : y > landY - 1 && y < landY + UNDER_DECK_M;
      return floors.some((floor) => isMet(topOf(floor, x, z)));
    });
  const kept = lengths.flatMap((length) =>
    length.look.keepsOffRoads
      ? runsOf(length.corners, (a, b) => !meetsFloor(a, b)).map(
          (corners): RowLength => ({ ...length, corners, ends: [true, true] }),
        )
      : length,
  );
  const rows = kept.map((length) =>
    sweepRow(
      length,
      length.corners.map((corner) => heightAt(corner)),
    ),
  );
  const props = objects.map((object): PlacedProp => {
    const { model, x, y = seatOf(object), z, headingRad, scale, thing } = object;
    return { model, instance: { at: [x, y, z], headingRad, scale, thing } };
  });
  return { parts: rows.flatMap(({ parts }) => parts), props: [...props, ...rows.flatMap(({ posts }) => posts)] };
}

export const OBJECTS_STAGE: Stage<ObjectsOrder, BuiltObjects> = {
  name: 'objects',
  make: (orders, { settings }) => orders.map((order) => standObjects(order, settings)),
};

const floorOf = weaklyMemoized(({ positions, indices }: MeshPart) => ({
  positions,
  indices,
  box: boxOfPositions(positions),
}));

/** Those that start in `wanted`. `parts` are what they may stand on, beside the terrain. */
export function* objectSteps(
  { objects, lengths }: PlannedObjects,
  parts: readonly (readonly MeshPart[])[],
  terrain: { tilesIn(box: Box): GroundTile[] },
  wanted = EVERYWHERE,
): Steps<BuiltObjects> {
  const things = [
    ...objects.map((object) => ({ object, at: object, box: boxOf([object, ...object.foot]) })),
    ...lengths.map((length) => ({ length, at: length.corners[0], box: boxOf(length.corners) })),
  ].filter(({ at }) => owns(wanted, at));
  const floors = once(
    () =>
      new BoxIndex(
        parts
          .flat()
          .filter(({ surface }) => STOOD_ON.includes(surface))
          .map(floorOf),
        ({ box }) => box,
      ),
  );
  const squares = groupBy(things, ({ at }) => `${Math.floor(at.x / SQUARE_M)},${Math.floor(at.z / SQUARE_M)}`);
  const jobs = Array.from(squares, ([id, own]) => {
    const box = boxOfBoxes(own.map((thing) => thing.box));
    const input: ObjectsOrder = {
      objects: own.flatMap((thing) => ('object' in thing ? thing.object : [])),
      lengths: own.flatMap((thing) => ('length' in thing ? thing.length : [])),
      floors: [...new Set(own.flatMap((thing) => floors().within(thing.box)))],
      tiles: terrain.tilesIn(box),
    };
    return { id, box, input };
  });
  const built = yield* outputsOf(OBJECTS_STAGE, jobs);
  return { parts: flattened(built, (own) => own.parts), props: flattened(built, (own) => own.props) };
}
