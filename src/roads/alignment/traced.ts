import type { Connection } from '../../core/geometry/curves/connect.ts';
import { aimEnd } from '../../core/geometry/curves/connect.ts';
import { fitPolyline, type SteeringPoint } from '../../core/geometry/curves/fit-polyline.ts';
import { fitSpirals } from '../../core/geometry/curves/fit-spirals.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { between, distancesAlong, polylineLength, turnAt } from '../../core/geometry/polyline.ts';
import { clamp, distance } from '../../core/geometry/vector.ts';
import { chainsOf } from '../chains.ts';
import {
  farEnd,
  guidePoints,
  isJoint,
  type NetworkEnd,
  type NetworkNode,
  type NetworkRoad,
  otherEndAt,
} from '../network.ts';
import { type Aims, settledAim, throughHeading } from './aims.ts';
import { isEased } from './eased.ts';
import { minRadiusM } from './radius.ts';
import { aimBoth } from './smooth.ts';

/** How near a bend passes to the corner that it rounds. */
const CUT_M = 0.5;
/** How far spirals may lie from those bends. */
const JITTER_M = 0.3;
const SEARCH_M = 30;
const SHORTEST_M = 0.005;

/**
 * Fits traced roads, and records their aims. A whole chain is fitted at once, so that a street corner at which the name
 * changes is rounded like any other. One that has no fit is left unplanned.
 */
export function planTraced(roads: readonly NetworkRoad[], aims: Aims, plans: Map<NetworkRoad, Connection>): void {
  const traced = new Set(roads);
  const passes = (node: NetworkNode) =>
    isJoint(node) && node.ends.every((end) => traced.has(end.road) && !aims.has(end));
  const bendAt = (end: NetworkEnd) => Math.abs(turnAt(guidePoints(otherEndAt(end))[1], end.node, guidePoints(end)[1]));
  for (const chain of chainsOf(roads, passes, bendAt)) {
    const [first, last] = [chain[0], farEnd(chain[chain.length - 1])];
    const isClosed = passes(first.node);
    if (isClosed) aims.set(first, throughHeading(last, first));
    const { corners, jointIndices } = cornersOf(chain);
    const radiusM = Math.max(minRadiusM(first.road), minRadiusM(last.road));
    const { scale } = first.road.profile;
    const speedMps = Math.max(0, ...chain.map(({ road }) => (isEased(road) ? road.speedMps : 0)));
    const loop = isClosed && speedMps > 0 ? easedLoop(corners, speedMps, scale) : undefined;
    const fitted = loop ?? fitPolyline(corners, CUT_M * scale);
    if (!fitted) continue;
    const eased = isClosed || speedMps === 0 ? fitted : fitSpirals(fitted, speedMps, JITTER_M * scale, false);
    const { path, fellBack } = loop
      ? { path: loop, fellBack: false }
      : aimBoth(eased, settledAim(aims, first), settledAim(aims, last), radiusM);
    const tracedM = distancesAlong(corners);
    let fromM = 0;
    for (const [i, entry] of chain.entries()) {
      const guessM = fromM + tracedM[jointIndices[i + 1]] - tracedM[jointIndices[i]];
      const latestM = path.lengthM - (chain.length - 1 - i) * SHORTEST_M;
      const within = (alongM: number) => clamp(alongM, fromM + SHORTEST_M, latestM);
      const jointM = path.nearest(farEnd(entry).node, within(guessM - SEARCH_M), within(guessM + SEARCH_M));
      const toM = i === chain.length - 1 ? path.lengthM : jointM;
      const own = path.slice(fromM, toM);
      plans.set(entry.road, { path: entry.atTo ? own.reversed() : own, fellBack });
      aims.set(entry, own.start.headingRad).set(farEnd(entry), own.end.headingRad + Math.PI);
      fromM = toM;
    }
  }
}

/**
 * A loop whose spirals run on across its seam. It is fitted from the middle of its longest line, so that its first corner
 * is rounded as the others are, and it starts as near to that corner as it comes.
 */
function easedLoop(corners: readonly SteeringPoint[], speedMps: number, scale: number): Path | undefined {
  const lineM = (i: number) => distance(corners[i - 1], corners[i]);
  const longest = corners.reduce((best, _, i) => (i > 0 && lineM(i) > lineM(best) ? i : best), 1);
  const middle = { ...corners[longest], ...between(corners[longest - 1], corners[longest], 0.5) };
  const fitted = fitPolyline(
    [middle, ...corners.slice(longest, -1), ...corners.slice(0, longest), middle],
    CUT_M * scale,
  );
  if (!fitted) return undefined;
  const closed = aimEnd(fitted, fitted.start.headingRad, middle.minRadiusM).path;
  const loop = fitSpirals(closed, speedMps, JITTER_M * scale, true);
  const share = polylineLength([middle, ...corners.slice(longest)]) / polylineLength(corners);
  const [guessM, reachM] = [share * loop.lengthM, SEARCH_M * scale + 0.01 * loop.lengthM];
  const seamM = loop.nearest(corners[0], Math.max(0, guessM - reachM), Math.min(loop.lengthM, guessM + reachM));
  return Path.join([loop.slice(seamM, loop.lengthM), loop.slice(0, seamM)]);
}

function cornersOf(chain: NetworkEnd[]): { corners: SteeringPoint[]; jointIndices: number[] } {
  const corners: SteeringPoint[] = [];
  const jointIndices = [0];
  const radiiM = chain.map((entry) => minRadiusM(entry.road));
  for (const [i, entry] of chain.entries()) {
    // A wide road's transition reaches into its narrower neighbours.
    const radiusM = Math.max(...radiiM.slice(Math.max(0, i - 1), i + 2));
    for (const { x, z } of guidePoints(entry).slice(i === 0 ? 0 : 1)) corners.push({ x, z, minRadiusM: radiusM });
    jointIndices.push(corners.length - 1);
  }
  return { corners, jointIndices };
}
