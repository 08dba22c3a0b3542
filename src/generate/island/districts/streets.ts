import type { Path } from '../../../core/geometry/curves/path.ts';
import { DEG, evenSteps, lerp, type Point, type Pose, shifted, wrapAngle } from '../../../core/geometry/vector.ts';
import { gradientNoise } from '../../../core/noise/point-noise.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import type { DistrictKind } from '../../../world/document/schema/settlement.ts';
import { routeHeightAt } from '../../routing/alignment.ts';
import { growStreets } from '../../streets/grow.ts';
import { armRad, type PlannedStreet, type StreetNode, StreetPlan } from '../../streets/street-plan.ts';
import { tidyStreets } from '../../streets/tidy.ts';
import { CLASS_LIMITS } from '../roads/classes.ts';
import type { Engineer } from '../roads/engineer.ts';
import type { LaidJunction, LaidNetwork, RoadStation } from '../roads/network.ts';
import { liesWell } from '../roads/ports.ts';
import type { Settlement } from '../types.ts';
import { ROADSIDE_M } from './plots.ts';
import type { DistrictZoning } from './zoning.ts';

const SPACINGS_M: Partial<Record<DistrictKind, number>> = { centre: 58, market: 58, docks: 76, homes: 74 };
const STEEPEST = { along: 0.1, across: 0.22, overM: 8 };
const BANK_M = 13;
const LOWEST_Y = 1.7;
/** A street meets a road only where that lies this near the ground. */
const MOST_STEP_M = 1.8;
const MEETING_M = 14;
const LONGEST_DEAD_END_M = 110;
const PRUNED = 0.6;
const HEIGHT_STEP_M = 10;
const BEND = { sizeM: 260, curvature: 1 / 130 };

const isNew = ({ line }: PlannedStreet) => line.kind === 'street';
const isFixed = (street: PlannedStreet) => !isNew(street);

function takesStreets({ ground }: Engineer, station: RoadStation): boolean {
  const stepM = routeHeightAt(station.way, station.alongM) - ground.heightAt(station.x, station.z);
  return liesWell(station) && Math.abs(stepM) < MOST_STEP_M;
}

function suitsStreet(engineer: Engineer, pose: Pose): boolean {
  const { ground, network } = engineer;
  const { overM } = STEEPEST;
  const [front, back, right, left] = [
    [overM, 0],
    [-overM, 0],
    [0, overM],
    [0, -overM],
  ].map(([aheadM, rightM]) => {
    const { x, z } = shifted(pose, aheadM, rightM);
    const y = ground.heightAt(x, z);
    return y < LOWEST_Y || ground.waterAt(x, z) !== undefined || ground.riverDistanceAt(x, z) < BANK_M ? Number.NaN : y;
  });
  const isGentle =
    Math.abs(front - back) < 2 * overM * STEEPEST.along && Math.abs(right - left) < 2 * overM * STEEPEST.across;
  if (!isGentle || engineer.isReserved(pose.x, pose.z, ROADSIDE_M)) return false;
  const road = network.nearest(pose, MEETING_M);
  return !road || takesStreets(engineer, road);
}

function planOf(network: LaidNetwork): StreetPlan {
  const plan = new StreetPlan();
  const { nodes, roads } = network.finish();
  const corners = nodes.map(({ x, z }): StreetNode => ({ x, z, streets: [] }));
  for (const { path, from, to } of roads) plan.add(path, { kind: 'road' }, corners[from], corners[to]);
  return plan;
}

/** The place on the network of a corner that lies on a road. */
function stationOf(network: LaidNetwork, corner: Point): RoadStation {
  const { way, alongM } = network.nearest(corner, MEETING_M) as RoadStation;
  const fromM = Math.max(0, alongM - MEETING_M);
  const exactM = fromM + way.path.slice(fromM, Math.min(way.path.lengthM, alongM + MEETING_M)).nearest(corner);
  return { x: corner.x, z: corner.z, way, alongM: exactM };
}

/** Tests whether a new street at a corner would make a kink, or a junction on an unfit stretch of road. */
function misfitAt(engineer: Engineer, corner: StreetNode): PlannedStreet | undefined {
  const { streets } = corner;
  const [shortest] = streets.filter(isNew).sort((a, b) => a.path.lengthM - b.path.lengthM);
  if (!shortest) return undefined;
  const isKink =
    streets.length === 2 && Math.abs(wrapAngle(armRad(corner, streets[0]) - armRad(corner, streets[1]))) < 179 * DEG;
  return isKink || (!streets.every(isNew) && !takesStreets(engineer, stationOf(engineer.network, corner)))
    ? shortest
    : undefined;
}

function tidy(engineer: Engineer, plan: StreetPlan, random: Random): void {
  // Where dead ends go, the streets at the edge of town become loops and crescents.
  const keptM = ({ from, to }: PlannedStreet) =>
    [from, to].every(({ streets }) => streets.length !== 3) && random.chance(PRUNED) ? 0 : Infinity;
  tidyStreets(plan, { keptM, isFixed });
  for (let count = Infinity; plan.streets.length < count; ) {
    count = plan.streets.length;
    tidyStreets(plan, { keptM: () => LONGEST_DEAD_END_M, isFixed });
    for (const corner of plan.corners) {
      const misfit = misfitAt(engineer, corner);
      if (misfit) plan.remove(misfit);
    }
  }
}

/** The heights of the ground along a street, tilted so that they meet its two ends. */
function heightsAlong({ ground }: Engineer, path: Path, from: LaidJunction, to: LaidJunction): number[] {
  const steps = Math.ceil(path.lengthM / HEIGHT_STEP_M);
  const heights = evenSteps(path.lengthM, steps).map((atM) => {
    const { x, z } = path.at(atM);
    return ground.dryHeightAt(x, z);
  });
  return heights.map((y, step) => y + lerp(from.y - heights[0], to.y - heights[steps], step / steps));
}

/** Adds the new streets that the roads lead to. */
function addToNetwork(engineer: Engineer, plan: StreetPlan): void {
  const { network, ground } = engineer;
  const onRoads = plan.corners.filter(({ streets }) => streets.some(isNew) && !streets.every(isNew));
  const junctions = new Map(onRoads.map((corner) => [corner, network.junctionAt(stationOf(network, corner))]));
  const added = new Set<PlannedStreet>();
  for (const { streets } of junctions.keys()) {
    for (const street of streets.filter((own) => isNew(own) && !added.has(own))) {
      added.add(street);
      const [from, to] = [street.from, street.to].map((corner) => {
        const { x, z } = corner;
        if (!junctions.has(corner)) junctions.set(corner, { x, y: ground.dryHeightAt(x, z), z, armsRad: [] });
        return junctions.get(corner) as LaidJunction;
      });
      const { path } = street;
      const heightsM = heightsAlong(engineer, path, from, to);
      network.add(
        { path, heightsM, structures: [], roadClass: 'street', maxGrade: CLASS_LIMITS.street.maxGrade },
        from,
        to,
      );
    }
  }
}

/** Grows streets from the roads through the districts that have houses, where the ground is gentle and dry. */
export function layStreets(
  engineer: Engineer,
  zoning: DistrictZoning,
  places: readonly Settlement[],
  seed: number,
): void {
  const plan = planOf(engineer.network);
  places.forEach((centre, index) => {
    const spacingAt = (point: Point) => {
      const district = zoning.at(point);
      return district?.settlement === index ? SPACINGS_M[district.kind] : undefined;
    };
    growStreets(plan, {
      random: new Random(hashOf('streets', seed, index)),
      kind: 'street',
      centre,
      minRadiusM: 30,
      isOpen: (pose) => spacingAt(pose) !== undefined && suitsStreet(engineer, pose),
      spacingM: (pose) => spacingAt(pose) ?? 74,
      bendAt: ({ x, z }) => BEND.curvature * gradientNoise(x / BEND.sizeM, z / BEND.sizeM, seed),
    });
  });
  tidy(engineer, plan, new Random(hashOf('dead ends', seed)));
  addToNetwork(engineer, plan);
}
