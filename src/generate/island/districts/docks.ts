import { bearing, type Point, type Pose, shifted, TURN } from '../../../core/geometry/vector.ts';
import type { Landmark } from '../../../world/document/schema/settlement.ts';
import type { RouteEnd } from '../../routing/types.ts';
import type { IslandGround } from '../land/ground/island-ground.ts';
import type { Engineer } from '../roads/engineer.ts';
import { landmarkAt, laySpur, ROADSIDE_M } from './plots.ts';

const LOOKOUT = { radiiM: [40, 80, 130], headings: 24 };
const STEP_M = 2;
const FARTHEST_SHORE_M = 160;
/** A pier leaves the land at the height of its deck, and runs out to where a boat floats. */
const PIER = { deckY: 1.1, depthM: 1.6, berthsM: 26, longestM: 100, apartM: 32, backM: 24 };
const QUAY = { backM: 20, halfM: 45, lowestY: 1.8 };

const isSea = (ground: IslandGround, { x, z }: Point) => ground.waterAt(x, z) === 0;
const ahead = (pose: Pose, aheadM: number, rightM = 0): Pose => ({ ...pose, ...shifted(pose, aheadM, rightM) });

function seawardRad(ground: IslandGround, from: Point): number {
  const sum = { ...from };
  for (const radiusM of LOOKOUT.radiiM) {
    for (let n = 0; n < LOOKOUT.headings; n++) {
      const point = shifted({ ...from, headingRad: (TURN * n) / LOOKOUT.headings }, radiusM, 0);
      if (!isSea(ground, point)) continue;
      sum.x += (point.x - from.x) / radiusM ** 2;
      sum.z += (point.z - from.z) / radiusM ** 2;
    }
  }
  return bearing(from, sum);
}

/** The distance ahead to the first place that passes a test. It is infinite if there is none within `mostM`. */
function firstM(pose: Pose, mostM: number, test: (point: Point) => boolean): number {
  for (let aheadM = 0; aheadM <= mostM; aheadM += STEP_M) if (test(shifted(pose, aheadM, 0))) return aheadM;
  return Infinity;
}

/** The pier on the line through a pose that looks out to sea. */
function pierOn(engineer: Engineer, line: Pose): (Pose & { lengthM: number }) | undefined {
  const { ground, network } = engineer;
  const inland = ahead(line, -FARTHEST_SHORE_M / 3);
  const shoreM = firstM(inland, FARTHEST_SHORE_M, (point) => isSea(ground, point));
  if (shoreM === 0 || shoreM === Infinity) return undefined;
  const landward = { ...ahead(inland, shoreM), headingRad: line.headingRad + Math.PI };
  const beachM = Math.min(
    PIER.backM,
    firstM(landward, PIER.backM, ({ x, z }) => ground.heightAt(x, z) >= PIER.deckY),
  );
  const root = ahead(inland, shoreM - beachM);
  const lengthM = firstM(root, PIER.longestM, ({ x, z }) => ground.heightAt(x, z) < -PIER.depthM) + PIER.berthsM;
  const isInTheWay = ({ x, z }: Point) =>
    network.distanceAt(x, z, ROADSIDE_M + 2) < ROADSIDE_M + 2 || ground.riverDistanceAt(x, z) < 6;
  if (lengthM > PIER.longestM || firstM(root, lengthM, isInTheWay) < Infinity) return undefined;
  const isOpenWater = [-8, 0, 8].every((rightM) =>
    [-10, 0, 25].every((m) => isSea(ground, ahead(root, lengthM + m, rightM))),
  );
  return isOpenWater ? { ...root, lengthM } : undefined;
}

/** Where a street may end behind a pier. It arrives along the shore if there is room, and otherwise on any heading. */
function quayEnds(ground: IslandGround, pier: Pose): RouteEnd[] {
  const isFirm = ({ x, z }: Point) =>
    ground.heightAt(x, z) > 0.9 && ground.waterToCrossAt(x, z) === undefined && ground.riverDistanceAt(x, z) > 14;
  const endAt = ({ x, z }: Point) => ({ x, z, y: Math.max(QUAY.lowestY, ground.heightAt(x, z)) });
  const alongShore = [-1, 1].flatMap((side) => {
    const [first, last] = [-side, side].map((own) => ahead(pier, -QUAY.backM - 4, own * QUAY.halfM));
    const run = { ...first, headingRad: bearing(first, last) };
    const end = endAt(last);
    const isUnfit = (point: Point) => !isFirm(point) || Math.abs(endAt(point).y - end.y) > 2.5;
    if (firstM(run, 2 * QUAY.halfM + 12, isUnfit) < Infinity) return [];
    return { ...end, headingRad: run.headingRad, straightM: 1.5 * QUAY.halfM };
  });
  const behind = ahead(pier, -QUAY.backM - 4);
  return [...alongShore, ...(isFirm(behind) ? [{ ...endAt(behind), extraCost: 300 }] : [])];
}

/** Piers on the shore by a place, and a street to them. There are none where the water or the land does not suit. */
export function layDocks(engineer: Engineer, place: Point, mostPiers: number): Landmark[] {
  const { ground, network } = engineer;
  const line = { ...place, headingRad: seawardRad(ground, place) };
  const first = pierOn(engineer, line);
  if (!first) return [];
  const piers = [0, 1, -1, 2, -2]
    .flatMap((n) => pierOn(engineer, ahead(line, 0, n * PIER.apartM)) ?? [])
    .slice(0, mostPiers);
  const reservedBefore = engineer.reserved.length;
  for (const pier of piers) engineer.reserve(ahead(pier, pier.lengthM / 2 - 2), pier.lengthM + 4, 14);
  const isServed = network.nearest(first, 2.5 * QUAY.backM) ?? laySpur(engineer, first, quayEnds(ground, first));
  if (isServed) return piers.map((pier) => landmarkAt('pier', pier, pier.lengthM));
  engineer.reserved.length = reservedBefore;
  return [];
}
