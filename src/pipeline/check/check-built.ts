// Takes a built world, and gives the places that cannot be driven.
//   1. Long lanes and large parts are cut into pieces, and each piece of lane goes to the tile that holds its middle.
//   2. A job for each tile picks out the scenery that reaches over or under its lanes (`obstacles.ts`).
//   3. A second job drives a test car along the tile's lanes and joints, on the roads and those obstacles, and compares
//      the strips that the lanes sweep (`check-tile.ts`).
//   4. Lanes without a successor are compared with the world's open ends (`lane-ends.ts`).
//   5. The faults of one place are told as one error, with a cure.

import { groupBy } from '../../core/collections/group-by.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes, EVERYWHERE } from '../../core/geometry/loops.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { contextOf, outputsOf, runSteps, type Steps } from '../../world/built/jobs.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { CHECK_MARGIN_M, CHECK_STAGE, type CheckTile, type TileFaults } from './check-tile.ts';
import { describeFaults } from './describe-faults.ts';
import { type Fault, FaultLog } from './fault.ts';
import { groupByPlace } from './group-faults.ts';
import { findEndsWithoutExit } from './lane-ends.ts';
import { isPlace, type LaneStretch, stretchesOf } from './lane-stretches.ts';
import { OBSTACLE_STAGE } from './obstacles.ts';
import { type BoxFinder, type CheckedPart, dealProps, type Solid, solidsOf } from './solids.ts';

export type Checked = Pick<BuiltWorld, 'world' | 'lanes' | 'junctions' | 'props'> & { parts: readonly CheckedPart[] };

const TILE_M = 128;

const cellOf = (coordinateM: number) => Math.floor(coordinateM / TILE_M);
/** No world has 2¹⁹ columns to either side of its origin. */
const keyOf = (column: number, row: number) => column + row * 2 ** 20;
const tileOf = ({ box }: LaneStretch) => keyOf(cellOf((box.minX + box.maxX) / 2), cellOf((box.minZ + box.maxZ) / 2));

/** A uniform grid over the boxes. A look-up costs a few comparisons, which counts when every prop makes one. */
export function finderOf(boxes: readonly Box[]): BoxFinder {
  const cells = new Map<number, number[]>();
  for (const [index, { minX, minZ, maxX, maxZ }] of boxes.entries()) {
    for (let column = cellOf(minX); column <= cellOf(maxX); column++) {
      for (let row = cellOf(minZ); row <= cellOf(maxZ); row++) {
        cells.get(keyOf(column, row))?.push(index) ?? cells.set(keyOf(column, row), [index]);
      }
    }
  }
  const lastAsked = new Uint32Array(boxes.length);
  let asked = 0;
  return (box, visit) => {
    const west = cellOf(box.minX);
    const east = cellOf(box.maxX);
    const north = cellOf(box.minZ);
    const south = cellOf(box.maxZ);
    if ((east - west + 1) * (south - north + 1) > cells.size) {
      for (const [index, other] of boxes.entries()) if (boxesMeet(box, other)) visit(index);
      return;
    }
    asked++;
    for (let column = west; column <= east; column++) {
      for (let row = north; row <= south; row++) {
        for (const index of cells.get(keyOf(column, row)) ?? []) {
          if (lastAsked[index] !== asked && boxesMeet(box, boxes[index])) visit(index);
          lastAsked[index] = asked;
        }
      }
    }
  };
}

function* tileSteps(
  stretches: readonly LaneStretch[],
  { parts, props }: Checked,
  log: FaultLog,
  only: Box,
): Steps<TileFaults[]> {
  const isDriven = ({ box }: LaneStretch) => boxesMeet(box, only);
  const byTile = [...groupBy(stretches.filter(isDriven), tileOf)];
  const boxes = byTile.map(([, own]) => grown(boxOfBoxes(own.map(({ box }) => box)), CHECK_MARGIN_M));
  const find = finderOf(boxes);
  const tiles = boxes.map((box): CheckTile => ({ box, stretches: [], own: [], solids: [], props: [] }));
  for (const stretch of stretches) {
    const home = tileOf(stretch);
    find(stretch.box, (index) => {
      const number = tiles[index].stretches.push(stretch) - 1;
      if (byTile[index][0] === home && isDriven(stretch)) tiles[index].own.push(number);
    });
  }
  const scenery = boxes.map((): Solid[] => []);
  for (const solid of solidsOf(parts, log)) {
    const isScenery = solid.source.owner.kind === 'terrain' || solid.source.owner.kind === 'building';
    find(solid.box, (index) => (isScenery ? scenery[index] : tiles[index].solids).push(solid));
  }
  const copies = dealProps(props, tiles.length, find, log);
  const jobsOf = <Input>(inputOf: (tile: CheckTile, index: number) => Input) =>
    tiles.map((tile, index) => ({ id: `${byTile[index][0]}`, box: tile.box, input: inputOf(tile, index) }));
  const obstacles = yield* outputsOf(
    OBSTACLE_STAGE,
    jobsOf(({ box, stretches, own }, i) => ({ box, stretches, own, solids: scenery[i], props: copies[i] })),
  );
  return yield* outputsOf(
    CHECK_STAGE,
    jobsOf((tile, i) => ({ ...tile, solids: tile.solids.concat(obstacles[i].solids), props: obstacles[i].props })),
  );
}

/** Puts each kind of the tiles' faults in the order of the lanes, and measures the gaps, whose far side may lie anywhere. */
function inLaneOrder(found: readonly TileFaults[], lanes: readonly Lane[]): Fault[][] {
  const kinds = [0, 1, 2].map((kind) => found.flatMap((tile) => tile[kind]));
  if (kinds.every((faults) => faults.length === 0)) return kinds;
  const named = new Set(kinds.flat().flatMap(({ lane, successor }) => [lane?.id, successor]));
  const places = new Map<string | undefined, { lane: Lane; order: number }>();
  for (const lane of lanes) {
    for (const { id } of stretchesOf(lane)) if (named.has(id)) places.set(id, { lane, order: places.size });
  }
  const orderOf = ({ lane }: Fault) => places.get(lane?.id)?.order ?? 0;
  const completed = (fault: Fault): Fault => {
    const lane = places.get(fault.lane?.id)?.lane;
    if (fault.kind !== 'gap') return { ...fault, lane };
    const start = places.get(fault.successor)?.lane.points[0];
    return { ...fault, lane, amount: start ? Math.hypot(...start.map((v, axis) => v - fault.at[axis])) : Infinity };
  };
  return kinds.map((faults) => faults.sort((a, b) => orderOf(a) - orderOf(b)).map(completed));
}

/** Every fault, before those of one place are told as one. With `only`, just the lanes that meet it are driven. */
export function* checkSteps(built: Checked, only = EVERYWHERE): Steps<Fault[]> {
  const [broken, ends] = [new FaultLog(), new FaultLog()];
  const stretches: LaneStretch[] = [];
  const lanes = built.lanes.filter((lane) => {
    const own = stretchesOf(lane);
    for (const stretch of own) stretches.push(stretch);
    if (own.length === 0)
      broken.faults.push({ kind: 'non-finite', at: lane.points.find(isPlace) ?? [0, 0, 0], lane, sources: [] });
    return own.length > 0;
  });
  const found = yield* tileSteps(stretches, built, broken, only);
  const [onLanes, atJoints, meetings] = inLaneOrder(found, lanes);
  for (const fault of atJoints) fault.isAtJoint = true;
  findEndsWithoutExit(built.world, lanes, built.junctions, ends);
  return [broken.faults, onLanes, atJoints, ends.faults, meetings].flat();
}

export const findFaults = (built: Checked) => runSteps(checkSteps(built), contextOf(built.world));

/** One error for each place that has faults. Two roads that `known` says cross without a junction get no second one. */
export function errorsOf(faults: readonly Fault[], known: readonly Diagnostic[] = []): Diagnostic[] {
  const crossings = known.filter(({ code, severity }) => code === 'crossing-without-junction' && severity === 'error');
  const isTold = ({ kind, lane, sources }: Fault) =>
    kind === 'lanes-meet' &&
    crossings.some(({ ids }) => ids.includes(lane?.road ?? '') && ids.includes(sources[0].owner.id));
  return groupByPlace(faults.filter((fault) => !isTold(fault))).map(describeFaults);
}

/** Drives every lane and every joint of a built world on its own triangles. Gives one error for each place that fails. */
export const checkBuilt = (built: Checked) => errorsOf(findFaults(built));
