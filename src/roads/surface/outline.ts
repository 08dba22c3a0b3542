import { type Loop, type Region, signedArea, union } from '../../core/geometry/polygons.ts';
import { distanceToSegment, polylineLength, simplify } from '../../core/geometry/polyline.ts';
import { roundCorners } from '../../core/geometry/round-corners.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { cornerRadiusM, squareRadiusM } from '../junctions/corners.ts';
import { neckRadiusM } from '../junctions/cul-de-sac.ts';
import { rampLinks, slipForkOf } from '../junctions/forks.ts';
import { STUB_M } from '../junctions/given-junctions.ts';
import { overlapM } from '../plan/ranges.ts';
import type { Arm, Reach, Run } from '../run.ts';
import { alongArm, armReach } from '../run.ts';
import { edgePoint, nodeFootprints, reachFootprint } from './footprints.ts';
import { linkFootprints } from './link-footprints.ts';
import { MESH_TURN_RAD } from './stations.ts';

/** A cross-section at which a road leaves a shared surface, or ends in it. */
export interface Mouth<OfRun = Run> {
  run: OfRun;
  alongM: number;
  /** Whether the road leaves in the direction of its run. */
  isForward: boolean;
  /** In the order of the outline. */
  corners: [Point, Point];
}

export interface Outline {
  /** The corners of intact mouths are in it, as the very same objects. */
  region: Region;
  mouths: Mouth[];
  /** Mouths that something overlaps. */
  buried: Mouth[];
}

/** Islands smaller or thinner than this are paved over. */
const SMALLEST_ISLAND_M2 = 3;
const THINNEST_ISLAND_M = 0.7;
/** The same for the gaps between stored paths: in a junction, and inside a turning loop. */
const THINNEST_GAP_M = { junction: 1.6, loop: 9 };
const SNAP_M = 0.001;
const NOISE_M = 0.004;
const SHORTEST_EDGE_M = 0.03;
/** For corners where roads only touch, far from any node. */
const LOOSE_RADIUS_M = 3;
const NODE_REACH_M = 60;

/** The edge of a shared surface: the union of its roads and `extras`, with every inside corner rounded. */
export function outlineOf(reaches: readonly Reach[], nodes: readonly Arm[][], extras: Region): Outline {
  const all = reaches.flatMap(mouthsOf);
  const corners = new Set(all.flatMap((mouth) => mouth.corners));
  const listed = [...corners];
  const exact = (point: Point) => {
    for (let i = 0; i < listed.length; i++) {
      if (Math.abs(listed[i].x - point.x) + Math.abs(listed[i].z - point.z) < SNAP_M) return listed[i];
    }
    return point;
  };
  const isFixed = (point: Point) => corners.has(point);
  const gapsM = nodes.flatMap((arms) => (arms[0].links ? THINNEST_GAP_M[arms.length > 1 ? 'junction' : 'loop'] : []));
  const thinnestM = gapsM.length > 0 ? Math.min(...gapsM) : THINNEST_ISLAND_M;
  const tidy = (region: Region) =>
    region.map((loop) => denoised(loop.map(exact), isFixed)).filter((loop) => isWorthKeeping(loop, thinnestM));
  const radiusM = (corner: Point, gapRad: number) => wishedRadiusM(nodes, corner, gapRad);
  const rounded = (region: Region) =>
    tidy(union(region)).map((loop) => roundCorners(loop, { radiusM, isFixed, maxStepRad: MESH_TURN_RAD }));

  // A ramp with a slip lane is paved along its lanes, and not along its axis to the node.
  const ramps = nodes.map((arms) => {
    const fork = arms.some(({ run }) => run.isInner) ? undefined : slipForkOf(arms);
    return { arm: fork?.ramp, links: fork ? rampLinks(fork) : [] };
  });
  const paved = (reach: Reach) => {
    const own = { ...reach };
    for (const { arm, links } of ramps) {
      if (arm?.run === reach.run && links.length > 0 && overlapM(reach, armReach(arm, arm.setbackM)) > 0)
        own[arm.atEnd ? 'toM' : 'fromM'] = alongArm(arm, arm.setbackM - STUB_M);
    }
    return own;
  };
  const atNodes = nodes.flatMap((arms, i) =>
    ramps[i].links.length > 0 ? linkFootprints(ramps[i].links) : nodeFootprints(arms),
  );
  const own = rounded([...reaches.map(paved).map(reachFootprint), ...atNodes]);
  // In a narrow gap, a fillet can reach over to the other side.
  const region = tidy(union(extras.length > 0 ? rounded([...own, ...extras]) : own));
  const following = new Map<Point, Point>();
  for (const loop of region) {
    for (let i = 0; i < loop.length; i++) if (isFixed(loop[i])) following.set(loop[i], loop[(i + 1) % loop.length]);
  }
  const isIntact = (mouth: Mouth) => following.get(mouth.corners[0]) === mouth.corners[1];
  return { region, mouths: all.filter(isIntact), buried: all.filter((mouth) => !isIntact(mouth)) };
}

function mouthsOf(reach: Reach): Mouth[] {
  const { run } = reach;
  return [false, true].flatMap((isForward) => {
    const alongM = isForward ? reach.toM : reach.fromM;
    const { node, links } = run.arms[isForward ? 1 : 0];
    if ((isForward ? alongM >= run.lengthM : alongM <= 0) && (node.degree > 1 || links)) return [];
    const side = isForward ? 1 : -1;
    return [{ run, alongM, isForward, corners: [edgePoint(reach, alongM, side), edgePoint(reach, alongM, -side)] }];
  });
}

function wishedRadiusM(nodes: readonly Arm[][], corner: Point, gapRad: number): number {
  const awayM = (arms: Arm[]) => distance(arms[0].node, corner);
  const [nearest] = nodes.filter((arms) => awayM(arms) < NODE_REACH_M).sort((a, b) => awayM(a) - awayM(b));
  if (nearest?.length === 1) return neckRadiusM(nearest[0]);
  return cornerRadiusM(nearest ? squareRadiusM(nearest) : LOOSE_RADIUS_M, gapRad);
}

/** Without the specks and hairlines that a union leaves. */
function denoised(loop: Loop, isFixed: (point: Point) => boolean): Loop {
  const start = Math.max(0, loop.findIndex(isFixed));
  const closed = loop.slice(start).concat(loop.slice(0, start + 1));
  // Fixed corners stay, so each length between two of them is simplified alone.
  const straightened = [closed[0]];
  for (let first = 0, last = 1; last < closed.length; last++) {
    if (last + 1 < closed.length && !isFixed(closed[last])) continue;
    const own = simplify(closed.slice(first, last + 1), NOISE_M, distanceToSegment);
    for (let i = 1; i < own.length; i++) straightened.push(own[i]);
    first = last;
  }
  const kept = [straightened[0]];
  for (const point of straightened.slice(1)) {
    const last = kept[kept.length - 1];
    if (distance(last, point) >= SHORTEST_EDGE_M) kept.push(point);
    else if (isFixed(point) || point === closed[0]) kept.splice(isFixed(last) ? kept.length : -1, 1, point);
  }
  return kept.slice(0, -1);
}

function isWorthKeeping(loop: Loop, thinnestM: number): boolean {
  const areaM2 = signedArea(loop);
  if (areaM2 >= 0) return areaM2 > 0.01;
  const perimeterM = polylineLength([...loop, loop[0]]);
  return -areaM2 > SMALLEST_ISLAND_M2 && (-2 * areaM2) / perimeterM > thinnestM;
}
