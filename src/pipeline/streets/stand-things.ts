// Stands the parked cars and the furniture of one square where they have room, and lays its rails and stripes.

import { listOf } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { nearestSegment } from '../../core/geometry/polyline.ts';
import {
  bearing,
  DEG,
  distance,
  type Point,
  type Pose,
  planOf,
  rightOf,
  shifted,
  turned,
} from '../../core/geometry/vector.ts';
import { hashOf, unitOf } from '../../core/random/random.ts';
import { styleNameOf } from '../../roads/paint/style.ts';
import { drawBoards } from '../../scenery/props/boards/draw-boards.ts';
import { bulksIn, placedLoop } from '../../scenery/props/bulk.ts';
import { PARKED_CAR_MODELS } from '../../scenery/props/cars/parked-cars.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import type { BuildContext, Stage } from '../../world/built/jobs.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { MeshPart, PropInstance } from '../../world/built/mesh.ts';
import { nearestOnLine, planDistance } from '../../world/built/walk-pieces.ts';
import type { WalkLine } from '../../world/built/walks.ts';
import type { Furniture } from '../../world/document/schema/streets.ts';
import { ringsOut } from './find-way.ts';
import { Floors } from './floors.ts';
import { layInlay, warningsAt } from './lay-inlays.ts';
import { boxOfLine } from './link-walks.ts';
import type { Scenery } from './near-triangles.ts';
import type { Inlay } from './way-lines.ts';

/** A piece of furniture that is wanted near a place. */
export interface Wanted extends Point {
  model: string;
  /** It takes the highest floor where this is not known. */
  y?: number;
  headingRad?: number;
  /** Whether it may step aside. */
  mayMove: boolean;
}

export interface ThingsOrder extends Scenery {
  bays: ParkingBay[];
  furniture: Wanted[];
  inlays: Inlay[];
  /** The lines that furniture may face, and the lanes that all must keep out of. */
  lines: WalkLine[];
  lanes: Lane[];
}

export interface StreetThings {
  parts: MeshPart[];
  props: PlacedProp[];
  /** The ids of the bays that have a car. */
  taken: string[];
}

export const PARKED_SHARE = 0.55;
const CARS = Object.keys(PARKED_CAR_MODELS);
const CAR = { halfWidthM: 0.9, heightM: 1.8, halfLengthM: 2.3, axleM: 1.35 };
/** From the middle of a lane to a parked car. */
const LANE_CLEAR_M = 1.2;
const ASIDE = ringsOut([0.4, 0.8, 1.3, 2, 2.8, 3.8, 5, 6.5], 12);
/** Furniture keeps this far from a carriageway, and stands on a floor that is this even. */
const FOOT = { marginM: 0.15, evenM: 0.25 };
const HEIGHTS_M: Record<string, number> = { lamp: 8 };
const USUAL_HEIGHT_M = 3;
/** A mapped lamp that stands this near one of the street's own is that one. */
const SAME_LAMP_M = 9;
/** The share of the pieces of wide sidewalk that get a bench, and a bin. */
const BY_RULE = { leastWidthM: 2.3, leastLengthM: 15, bench: 0.1, bin: 0.16 };

const isParkedIn = ({ id }: ParkingBay, share: number) => unitOf(hashOf(id, 'parked')) < share;

/** A bench at the back of a wide sidewalk, or a bin at its curb. */
export function furnitureAlong({ id, kind, widthM, points, isOffGround }: WalkLine): Wanted[] {
  const isRoomy =
    widthM >= BY_RULE.leastWidthM && planDistance(points[0], points[points.length - 1]) > BY_RULE.leastLengthM;
  const draw = kind === 'sidewalk' && isRoomy && !isOffGround ? unitOf(hashOf(id, 'furniture')) : 1;
  if (draw > BY_RULE.bench + BY_RULE.bin) return [];
  const [at, next] = points.slice((points.length - 1) >> 1);
  const isBench = draw < BY_RULE.bench;
  const pose = shifted(
    { ...planOf(at), headingRad: bearing(planOf(at), planOf(next)) },
    0,
    isBench ? 0.4 * widthM - 0.45 : 0.5 - 0.6 * widthM,
  );
  return [{ model: isBench ? 'bench' : 'bin', ...turned(pose, -Math.PI / 2), y: at[1], mayMove: false }];
}

export const wantedOf = ({ model, x, z, headingDeg }: Furniture): Wanted => ({
  model,
  x,
  z,
  mayMove: true,
  ...(headingDeg !== undefined && { headingRad: headingDeg * DEG }),
});

/** Where two roads share a surface, a bay of one may lie in a lane of the other. */
function isInLane(pose: Pose, y: number, lanes: BoxIndex<Lane>): boolean {
  const outline = [-1, 0, 1].flatMap((ahead) =>
    [-1, 1].map((side) => shifted(pose, ahead * CAR.halfLengthM, side * CAR.halfWidthM)),
  );
  return lanes.near(pose.x, pose.z, CAR.halfLengthM + 2 * LANE_CLEAR_M).some(({ points }) =>
    outline.some((corner) => {
      const { at } = nearestOnLine(points, [corner.x, y, corner.z]);
      return distance(corner, planOf(at)) < LANE_CLEAR_M && Math.abs(at[1] - y) < HEADROOM_M;
    }),
  );
}

function parkedIn(floors: Floors, lanes: BoxIndex<Lane>, { id, at, headingRad }: ParkingBay): PlacedProp | undefined {
  const pose = { ...planOf(at), headingRad };
  const [backY, frontY] = [-1, 1].map((end) => floors.near(shifted(pose, end * CAR.axleM, 0), at[1], 0.6)?.y);
  if (backY === undefined || frontY === undefined) return undefined;
  const [grade, y] = [(frontY - backY) / (2 * CAR.axleM), (frontY + backY) / 2];
  const [tail, nose] = [-1, 1].map((end) => shifted(pose, end * CAR.halfLengthM, 0));
  const heights = listOf(9, (i) => y + grade * CAR.halfLengthM * (i / 4 - 1));
  if (!floors.isClear(tail, nose, heights, CAR) || isInLane(pose, y, lanes)) return undefined;
  const instance = {
    at: [at[0], y, at[2]],
    headingRad,
    scale: 1,
    ...(Math.abs(grade) > 0.002 && { pitchRad: Math.atan(grade) }),
  } satisfies PropInstance;
  return { model: CARS[hashOf(id, 'car') % CARS.length], instance };
}

/** Toward the carriageway of the nearest street, or toward the nearest footway. */
function facing(point: Point, lines: readonly WalkLine[]): number {
  const awayM = ({ points }: WalkLine) => distance(point, planOf(nearestOnLine(points, [point.x, 0, point.z]).at));
  const nearest = lines
    .filter(({ kind }) => kind !== 'crossing')
    .map((line) => ({ line, awayM: awayM(line) }))
    .sort((a, b) => a.awayM - b.awayM)[0]?.line;
  if (!nearest) return 0;
  const line = nearest.points.map(planOf);
  const i = nearestSegment(line, point);
  const along = { ...line[i], headingRad: bearing(line[i], line[i + 1]) };
  const isOnLeft = nearest.id.startsWith('way ') && rightOf(along, point) < 0;
  return along.headingRad + ((isOnLeft ? 1 : -1) * Math.PI) / 2;
}

function standThings(order: ThingsOrder, context: BuildContext): StreetThings {
  const { settings } = context;
  const [floors, lanes] = [new Floors(order), new BoxIndex(order.lanes, boxOfLine)];
  const isWanted = (bay: ParkingBay) => isParkedIn(bay, settings.streets?.parkedShare ?? PARKED_SHARE);
  const bays = order.bays.map((bay) => ({ bay, prop: parkedIn(floors, lanes, bay) }));
  const cars = bays.flatMap(({ bay, prop }) => (prop && isWanted(bay) ? { prop } : []));
  const taken = cars.map(({ prop }) => ({ ...planOf(prop.instance.at), radiusM: CAR.halfLengthM }));

  function stand(wanted: Wanted, { minX, minZ, maxX, maxZ }: Box): PropInstance | undefined {
    const headingRad = wanted.headingRad ?? facing(wanted, order.lines);
    const radiusM = Math.max(-minX, maxX);
    for (const aside of wanted.mayMove ? ASIDE : ASIDE.slice(0, 1)) {
      const pose: Pose = { x: wanted.x + aside.x, z: wanted.z + aside.z, headingRad };
      const floor = wanted.y === undefined ? floors.at(pose)[0] : floors.near(pose, wanted.y, 1);
      if (!floor || floor.isRoad || taken.some((other) => distance(other, pose) < other.radiusM + radiusM)) continue;
      const corners = placedLoop({ minX, minZ, maxX, maxZ }, pose, 1, FOOT.marginM);
      if (!corners.every((corner) => floors.near(corner, floor.y, FOOT.evenM)?.isRoad === false)) continue;
      const [left, right] = [minX, maxX].map((rightM) =>
        shifted(pose, -(minZ + maxZ) / 2, rightM + Math.sign(rightM) * FOOT.marginM),
      );
      const body = {
        halfWidthM: (maxZ - minZ) / 2 + FOOT.marginM / 3,
        heightM: HEIGHTS_M[wanted.model] ?? USUAL_HEIGHT_M,
      };
      if (!floors.isClear(left, right, [floor.y, floor.y], body)) continue;
      taken.push({ ...pose, radiusM });
      return { at: [pose.x, floor.y, pose.z], headingRad, scale: 1 };
    }
    return undefined;
  }

  const crossings =
    settings.streets?.signs === false ? [] : order.inlays.filter(({ kind }) => kind === 'level-crossing');
  const warned: Pose[] = [];
  const warnings = crossings.flatMap((inlay) =>
    warningsAt(inlay, order.lanes, settings.driveOn ?? 'right').flatMap((pose) => {
      // Several tracks share one sign.
      if (warned.some((other) => distance(other, pose) < 15 && Math.cos(other.headingRad - pose.headingRad) > 0))
        return [];
      warned.push(pose);
      const instance = stand(
        { ...pose, model: '', mayMove: true },
        boxOf(
          [
            { x: -0.5, z: 0 },
            { x: 0.5, z: 0 },
          ],
          0.05,
        ),
      );
      return instance
        ? { board: { kind: 'level-crossing', road: inlay.id, style: styleNameOf(settings) } as const, instance }
        : [];
    }),
  );
  const furniture = order.furniture.flatMap((wanted) => {
    const { model } = wanted;
    if (model === 'lamp' && floors.hasProp(model, wanted, SAME_LAMP_M)) return [];
    const { plan, footPlan } = bulksIn(context)(model);
    const instance = stand(wanted, model === 'lamp' ? footPlan : plan);
    return instance ? { model, instance } : [];
  });
  return {
    parts: [...order.inlays.flatMap((inlay) => layInlay(floors, inlay)), ...drawBoards(warnings).parts],
    props: [...cars.map(({ prop }) => prop), ...furniture],
    taken: bays.filter(({ bay, prop }) => !prop || isWanted(bay)).map(({ bay }) => bay.id),
  };
}

export const THINGS_STAGE: Stage<ThingsOrder, StreetThings> = {
  name: 'things in the street',
  make: (orders, context) => orders.map((order) => standThings(order, context)),
};
