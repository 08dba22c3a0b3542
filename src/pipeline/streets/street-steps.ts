// The life of the streets, which is fitted to the finished triangles of all else. A square of the plan is one job.
// 1. Parked cars, furniture, flush rails and stripes (`stand-things.ts`).
// 2. The lines that doors and loose ends are joined to (`link-walks.ts`).
// 3. The walks themselves (`seat-walks.ts`), which `join-walks.ts` then makes one graph of.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { once, weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxOf, boxOfBoxes, EVERYWHERE, middleOf, owns } from '../../core/geometry/loops.ts';
import { type Point, planOf } from '../../core/geometry/vector.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { batchProps, type PlacedProp } from '../../scenery/props/place-props.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { type AnyStage, outputsOf, type Steps } from '../../world/built/jobs.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import type { WalkLine } from '../../world/built/walks.ts';
import { finderOf } from '../check/check-built.ts';
import { FaultLog } from '../check/fault.ts';
import { dealProps, type Solid, solidsOf } from '../check/solids.ts';
import { boxOfLine, type Door, LINK_REACH_M, LINKS_STAGE } from './link-walks.ts';
import type { Scenery } from './near-triangles.ts';
import { type SeatedSquare, WALKS_STAGE } from './seat-walks.ts';
import { furnitureAlong, PARKED_SHARE, type StreetThings, THINGS_STAGE, wantedOf } from './stand-things.ts';
import { type Asked, railsInLanes } from './way-lines.ts';

export interface StreetsInput
  extends Pick<BuiltWorld, 'world' | 'files' | 'lanes' | 'parts' | 'props' | 'buildings' | 'parking'> {
  /** Those beside the roads. */
  lines: readonly WalkLine[];
  ways: readonly Asked[];
}

export interface BuiltStreets extends Pick<StreetThings, 'parts' | 'props'> {
  squares: (SeatedSquare & { id: string })[];
  taken: string[];
}

export const STREET_STAGES: AnyStage[] = [THINGS_STAGE, LINKS_STAGE, WALKS_STAGE];

const SQUARE_M = 128;
/** Furniture steps aside by less than this. */
const THING_REACH_M = 12;
/** How far round a box `streetSteps` needs its input. A link may reach farther, and is then not made in a split build. */
export const STREET_MARGIN_M = SQUARE_M;

const nameOf = ({ x, z }: Point) => `${Math.floor(x / SQUARE_M) + 0},${Math.floor(z / SQUARE_M) + 0}`;
function squareCalled(name: string): Box {
  const [minX, minZ] = name.split(',').map((count) => Number(count) * SQUARE_M);
  return { minX, minZ, maxX: minX + SQUARE_M, maxZ: minZ + SQUARE_M };
}

const factsOf = weaklyMemoized((line: WalkLine) => ({
  square: nameOf(planOf(line.points[0])),
  box: boxOfLine(line),
  furniture: furnitureAlong(line),
}));
const doorOf = weaklyMemoized(({ id, door, headingRad }: Door): Door => ({ id, door, headingRad }));

/** What lies in each of some boxes. The check reports what is not made of numbers. */
function sceneryIn(boxes: readonly Box[], parts: readonly MeshPart[], props: readonly PropBatch[]): Scenery[] {
  if (boxes.length === 0) return [];
  const [find, unread, solids] = [finderOf(boxes), new FaultLog(), boxes.map((): Solid[] => [])];
  for (const solid of solidsOf(parts, unread)) find(solid.box, (index) => solids[index].push(solid));
  const copies = dealProps(props, boxes.length, find, unread, { loose: true });
  return boxes.map((box, i) => ({ box, solids: solids[i], props: copies[i] }));
}

/** With `wanted`, it gives what a whole build has in the squares whose middles lie there. */
export function* streetSteps(input: StreetsInput, wanted = EVERYWHERE): Steps<BuiltStreets> {
  const { world, files, lanes, parts, props } = input;
  const { walks = true, furniture = true, rails = true, parkedShare = PARKED_SHARE } = world.streets ?? {};
  const lines = input.lines.concat(flattened(input.ways, (own) => own.lines));
  const linesIn = once(() => new BoxIndex(lines, (line) => factsOf(line).box));
  const lanesIn = once(() => new BoxIndex(lanes, boxOfLine));
  const inlays = [...flattened(input.ways, (own) => own.inlays), ...railsInLanes(world, lanes)];
  const mapped = (world.furniture ?? []).map(wantedOf);
  const things = {
    bays: groupBy(parkedShare > 0 ? input.parking : [], ({ at }) => nameOf(planOf(at))),
    furniture: groupBy(furniture ? mapped.concat(flattened(lines, (line) => factsOf(line).furniture)) : [], nameOf),
    inlays: groupBy(
      inlays.filter(({ kind }) => rails || kind === 'zebra'),
      ({ points }) => nameOf(planOf(points[0])),
    ),
  };
  const isWanted = (name: string, box = wanted) => owns(box, middleOf(squareCalled(name)));
  const names = [...new Set(Object.values(things).flatMap((own) => [...own.keys()]))].sort();
  const orders = names
    .filter((name) => isWanted(name, grown(wanted, STREET_MARGIN_M)))
    .map((id) => {
      const own = {
        bays: things.bays.get(id) ?? [],
        furniture: things.furniture.get(id) ?? [],
        inlays: things.inlays.get(id) ?? [],
      };
      const places = boxOf([...own.bays.map(({ at }) => planOf(at)), ...own.furniture]);
      return { id, own, box: grown(boxOfBoxes([places, ...own.inlays.map(boxOfLine)]), THING_REACH_M) };
    });
  const standing = sceneryIn(
    orders.map(({ box }) => box),
    parts,
    props,
  );
  const stood = yield* outputsOf(
    THINGS_STAGE,
    orders.map(({ id, own, box }, i) => {
      const needsLanes = own.bays.length > 0 || own.inlays.some(({ kind }) => kind === 'level-crossing');
      const near = {
        lines: own.furniture.some(({ mayMove }) => mayMove) ? linesIn().within(box) : [],
        lanes: needsLanes ? lanesIn().within(box) : [],
      };
      return { id, box, input: { ...own, ...near, ...standing[i] } };
    }),
  );
  const ownThings = stood.filter((_, i) => isWanted(orders[i].id));
  const built = {
    parts: flattened(ownThings, (own) => own.parts),
    props: flattened(ownThings, (own) => own.props),
    taken: flattened(ownThings, (own) => own.taken),
  };
  if (!walks) return { ...built, squares: [] };

  const doors = groupBy(input.buildings.map(doorOf), ({ door }) => nameOf(planOf(door)));
  const squares = [...new Set([...lines.map((line) => factsOf(line).square), ...doors.keys()])]
    .filter((name) => isWanted(name))
    .sort();
  const isMadeUp = world.blocks !== undefined || world.settlements !== undefined;
  const linked = yield* outputsOf(
    LINKS_STAGE,
    squares.map((id) => {
      const square = squareCalled(id);
      const near = linesIn().within(grown(square, isMadeUp ? LINK_REACH_M : LINK_REACH_M / 3));
      return { id, box: square, input: { square, lines: near, doors: doors.get(id)?.sort(byId) ?? [], isMadeUp } };
    }),
  );
  const jobs = squares
    .map((id, i) => ({ id, links: linked[i] }))
    .filter(({ links }) => links.own.length + links.links.length > 0);
  const around = sceneryIn(
    jobs.map(({ links }) => links.box),
    parts.concat(flattened(stood, (own) => own.parts)),
    props.concat(
      batchProps(
        flattened(stood, (own): PlacedProp[] => own.props),
        world,
        files,
      ),
    ),
  );
  const seated = yield* outputsOf(
    WALKS_STAGE,
    jobs.map(({ id, links }, i) => ({ id, box: squareCalled(id), input: { ...links, ...around[i], isMadeUp } })),
  );
  return { ...built, squares: seated.map((own, i) => ({ id: jobs[i].id, ...own })) };
}

/** The bays, with a mark on each that has a car or anything else in it. */
export function withTaken(parking: readonly ParkingBay[], taken: readonly string[]): ParkingBay[] {
  const ids = new Set(taken);
  return parking.map((bay) => (ids.has(bay.id) ? { ...bay, isTaken: true } : bay));
}
