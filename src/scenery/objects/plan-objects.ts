// Takes the world's objects and rows, and gives them in plan, before there is anything for them to stand on.

import { lastAtOrBefore } from '../../core/collections/bisect.ts';
import { flattened, listOf } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import { stroke } from '../../core/geometry/polygons.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { closed, stepsAlong } from '../../core/geometry/segments.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { bearing, distance, pointsOf, shifted, turned } from '../../core/geometry/vector.ts';
import { hashOf } from '../../core/random/random.ts';
import { SAME_PLACE_M } from '../../roads/network.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { PropThing } from '../../world/built/mesh.ts';
import type { RowKind, WorldRow } from '../../world/document/schema/level.ts';
import type { World } from '../../world/document/schema/world.ts';
import { poseOnRibbon, posesIn, ribbonOf } from '../../world/markers/anchor.ts';
import type { Paving } from '../places/kinds.ts';
import type { BulkOf } from '../props/bulk.ts';
import { bulksIn, placedLoop } from '../props/bulk.ts';
import { modelsOf, variedCopy } from '../props/variety.ts';
import { direction, mitreOf } from '../vicinity/rectangle.ts';

/** One copy of a model. */
export interface PlannedObject extends Pose {
  model: string;
  scale: number;
  thing: PropThing;
  y?: number;
  /** The height of the road or the ribbon that it is anchored to. Of several levels, it stands on the nearest. */
  roadY?: number;
  /** Round all of it, and round the part that touches the ground. */
  outline: Loop;
  foot: Loop;
}

/** A corner of a row, and the step from there to its right side for each metre of its half width. */
export interface RowCorner extends Point {
  right: Point;
  alongM: number;
}

/** A length of a fence, a wall, a hedge or a barrier. */
export interface RowLength {
  id: string;
  look: Pick<WorldRow, 'heightM' | 'material' | 'solid' | 'keepsOffRoads'> & { kind: RowKind };
  corners: RowCorner[];
  /** Whether the row starts with it, and ends with it. */
  ends: [boolean, boolean];
}

export interface PlannedObjects {
  objects: PlannedObject[];
  lengths: RowLength[];
  pads: Record<string, Paving>;
  /** The land that lots, bays and plants keep off. */
  standing: Region[];
}

const CLEAR_M = 0.5;
const PAD_MARGIN_M = 1;
const STEP_M = 2.5;
const STEPS_A_LENGTH = 32;
const LEAST_SPACING_M = 0.5;

function copyOf(model: string, pose: Pose, scale: number, thing: PropThing, bulkOf: BulkOf): PlannedObject {
  const { plan, footPlan } = bulkOf(model);
  return {
    ...pose,
    model,
    scale,
    thing,
    outline: placedLoop(plan, pose, scale, CLEAR_M),
    foot: placedLoop(footPlan, pose, scale),
  };
}

function lineOfRow({ line, closed: isClosed }: WorldRow): Point[] {
  const points = isClosed ? closed(pointsOf(line)) : pointsOf(line);
  return points.filter((point, i) => i === 0 || distance(point, points[i - 1]) > SAME_PLACE_M);
}

/** Copies stand at even steps, and face to the right of the line. An open row has one at each end. */
function copiesAlong(id: string, row: WorldRow, bulkOf: BulkOf): PlannedObject[] {
  const { model = [], scale = 1, solid = true, data } = row;
  const points = lineOfRow(row);
  if (points.length < 2) return [];
  const alongM = distancesAlong(points);
  const lengthM = alongM[points.length - 1];
  const widestM = Math.max(
    ...modelsOf(row)
      .map((own) => bulkOf(own).plan)
      .map(({ minX, maxX }) => maxX - minX),
  );
  const steps = Math.max(1, Math.floor(lengthM / (row.everyM ?? Math.max(LEAST_SPACING_M, scale * widestM)) + 1e-6));
  return listOf(row.closed ? steps : steps + 1, (n) => {
    const atM = (n * lengthM) / steps;
    const i = lastAtOrBefore(alongM, atM, 0, points.length - 2);
    const onLine = shifted({ ...points[i], headingRad: bearing(points[i], points[i + 1]) }, atM - alongM[i], 0);
    const copy = variedCopy({ ...row, model }, hashOf(id, n));
    const pose = turned(shifted(onLine, copy.aheadM, copy.rightM), Math.PI / 2 + copy.turnRad);
    return copyOf(copy.model, pose, scale, { kind: 'object', id: `${id}-${n + 1}`, solid, data }, bulkOf);
  });
}

function lengthsAlong(id: string, row: WorldRow, kind: RowKind): RowLength[] {
  const points = lineOfRow(row);
  const steps = stepsAlong(points, STEP_M);
  const line = steps.length > 0 ? [...steps, points[points.length - 1]] : [];
  const alongM = distancesAlong(line);
  const corners = line.map((point, i): RowCorner => {
    const [before, after] = [
      line[i - 1] ?? (row.closed ? line.at(-2) : undefined),
      line[i + 1] ?? (row.closed ? line[1] : undefined),
    ];
    const [first, second] = [
      direction(before ?? point, before ? point : after),
      direction(after ? point : before, after ?? point),
    ];
    return { ...point, alongM: alongM[i], right: mitreOf(first, second) };
  });
  const look = {
    kind,
    heightM: row.heightM,
    material: row.material,
    solid: row.solid,
    keepsOffRoads: row.keepsOffRoads,
  };
  const count = Math.ceil(steps.length / STEPS_A_LENGTH);
  return listOf(count, (n) => ({
    id,
    look,
    corners: corners.slice(n * STEPS_A_LENGTH, (n + 1) * STEPS_A_LENGTH + 1),
    ends: [n === 0 && !row.closed, n === count - 1 && !row.closed],
  }));
}

const rowsIn = weaklyMemoized((context: BuildContext) =>
  weaklyMemoized((row: WorldRow) =>
    memoized((id: string) => {
      const objects = row.kind ? [] : copiesAlong(id, row, bulksIn(context));
      const lengths = row.kind ? lengthsAlong(id, row, row.kind) : [];
      const standing = [
        ...objects.map(({ outline }) => [outline]),
        ...lengths.map(({ corners }) => stroke([corners], CLEAR_M, 'flat')),
      ];
      return { objects, lengths, standing };
    }),
  ),
);

/** `roadYAt` gives the height of a road's axis where it comes nearest to a point. */
export function planObjects(
  world: World,
  context: BuildContext,
  roadYAt: (road: string, point: Point) => number | undefined,
): PlannedObjects {
  const entries = Object.entries(world.objects ?? {});
  const bulkOf = bulksIn(context);
  const poseFor = posesIn(
    world,
    entries.map(([, object]) => object),
  );
  const pads: PlannedObjects['pads'] = {};
  const objects = entries.map(([id, object]): PlannedObject => {
    const { model, scale = 1, solid = true, data, y, road } = object;
    const pose = poseFor(object);
    if (object.pad) {
      const outline = placedLoop(bulkOf(model).plan, pose, scale, PAD_MARGIN_M).map(({ x, z }): [number, number] => [
        x,
        z,
      ]);
      pads[`${id} pad`] = { kind: 'pad', outline, y };
    }
    const ribbon = ribbonOf(object, world.ribbons);
    const ribbonY = ribbon && ribbon.ground !== 'follow' ? poseOnRibbon(object, ribbon).y : undefined;
    const roadY = road === undefined ? ribbonY : roadYAt(road, pose);
    return { ...copyOf(model, pose, scale, { kind: 'object', id, solid, data }, bulkOf), y, roadY };
  });
  const rows = Object.entries(world.rows ?? {}).map(([id, row]) => rowsIn(context)(row)(id));
  return {
    objects: objects.concat(flattened(rows, (row) => row.objects)),
    lengths: flattened(rows, (row) => row.lengths),
    pads,
    standing: objects.map(({ outline }) => [outline]).concat(flattened(rows, (row) => row.standing)),
  };
}
