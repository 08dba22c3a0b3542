import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { aheadOf, distance, type Pose, rightOf } from '../../../core/geometry/vector.ts';
import { searchRoute } from '../../routing/find-route.ts';
import type { RouteEnd } from '../../routing/types.ts';
import { type IslandGround, islandGround } from '../land/ground/island-ground.ts';
import type { NaturalIsland } from '../land/island.ts';
import type { RoadClass } from '../types.ts';
import { CLASS_LIMITS, type Limits } from './classes.ts';
import type { LaidNetwork, LaidRoad } from './network.ts';
import { CLEARANCE_M, LEAD_M, type RoadExit } from './ports.ts';

/** One try at a road. */
interface RoadAttempt {
  /** Where the road starts: at an exit from another road, or at a dead end. */
  from: RoadExit | RouteEnd;
  to: readonly (RoadExit | RouteEnd)[];
  roadClass: RoadClass;
  limits?: Limits;
  area?: Box;
  /** Where the road may run; anywhere when left out. */
  isInCorridor?(x: number, z: number): boolean;
  longestM?: number;
  /** How hard the pathfinder tries, from 1 to 3. */
  attempts?: number;
}

/** A road would rather keep this far from another, and from the water's edge. */
const ELBOW_ROOM_M = 32;
const VERGE_M = 4;
const BANK_ROOM_M = 14;
const LOWEST_SHORE_Y = 1.6;
/** A route uses only this share of the grade limit, since the builder's own heights need some slack. */
const GRADE_SHARE = 0.9;
const TUNNEL_COSTS: Record<RoadClass, number> = { highway: 12, road: 16, street: Infinity, path: Infinity };

const isPort = (end: RoadExit | RouteEnd): end is RoadExit => 'station' in end;

/** `way` is 1 where the road sets out, and -1 where it arrives. */
function routeEndOf(end: RoadExit | RouteEnd, way: 1 | -1): RouteEnd {
  if (!isPort(end)) return end;
  const { x, y, z, headingRad, grade, flawM } = end;
  return {
    x,
    y,
    z,
    headingRad: headingRad + (way < 0 ? Math.PI : 0),
    straightM: LEAD_M,
    grade: way * grade,
    extraCost: flawM,
  };
}

/** Lays real roads with the pathfinder, clear of those that are there. */
export class Engineer {
  readonly network: LaidNetwork;
  readonly ground: IslandGround;
  /** Land that is kept for something else. */
  readonly reserved: (Pose & { depthM: number; widthM: number })[] = [];

  constructor({ channels }: Pick<NaturalIsland, 'channels'>, network: LaidNetwork) {
    this.network = network;
    this.ground = islandGround(channels);
  }

  /** Keeps roads off a rectangle about a pose. */
  reserve({ x, z, headingRad }: Pose, depthM: number, widthM: number): void {
    this.reserved.push({ x, z, headingRad, depthM, widthM });
  }

  isReserved(x: number, z: number, marginM = 0): boolean {
    return this.reserved.some(
      (land) =>
        Math.abs(land.x - x) + Math.abs(land.z - z) < land.depthM + land.widthM + 3 * marginM &&
        Math.abs(aheadOf(land, { x, z })) < land.depthM / 2 + marginM &&
        Math.abs(rightOf(land, { x, z })) < land.widthM / 2 + marginM,
    );
  }

  /** Finds a road and adds it to the network, if one can be found. */
  lay({
    from,
    to,
    roadClass,
    limits = CLASS_LIMITS[roadClass],
    area,
    isInCorridor,
    longestM = Infinity,
    attempts = 1,
  }: RoadAttempt): LaidRoad | undefined {
    const { network, ground } = this;
    const goals = to.filter((goal) => distance(from, goal) > 2 * LEAD_M + limits.minRadiusM / 2);
    if (goals.length === 0) return undefined;
    const costAt = (x: number, z: number) => {
      if (isInCorridor?.(x, z) === false || this.isReserved(x, z, VERGE_M)) return Infinity;
      const roadM = network.distanceAt(x, z, ELBOW_ROOM_M);
      if (roadM < CLEARANCE_M) return Infinity;
      const isByWater = ground.riverDistanceAt(x, z) < BANK_ROOM_M || ground.heightAt(x, z) < LOWEST_SHORE_Y;
      return 2 * (1 - roadM / ELBOW_ROOM_M) + (isByWater ? 1.5 : 0);
    };
    const { route } = searchRoute(
      {
        from: routeEndOf(from, 1),
        to: goals.map((goal) => routeEndOf(goal, -1)),
        ground: { heightAt: ground.heightAt, waterAt: ground.waterAt },
        maxGrade: GRADE_SHARE * limits.maxGrade,
        minRadiusM: limits.minRadiusM,
        maxHeightDifferenceM: 45,
        earthworkCost: 1.5,
        tunnelCost: TUNNEL_COSTS[roadClass],
        costAt,
        area: area ?? boxOf([from, ...goals], 120),
      },
      attempts,
    );
    if (!route || route.path.lengthM > longestM) return undefined;
    const [start, end] = [from, goals[route.goal]].map((own) =>
      isPort(own) ? network.junctionAt(own.station) : undefined,
    );
    return network.add({ ...route, roadClass, maxGrade: limits.maxGrade }, start, end);
  }
}
