import { between } from '../../geometry/polyline.ts';
import { aheadOf, clamp, DEG, distance, rightOf } from '../../geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../model/footprint.ts';
import { gapBetween } from '../junction/corners.ts';
import { type Arm, alongArm, type Reach } from '../run.ts';
import { middleOf } from '../surface/tiles.ts';
import type { HeightSystem } from './height-system.ts';
import { sumOf, type Terms } from './relief.ts';

/** Two short lengths of road that lie side by side, or one over the other. */
type Pair = readonly [Reach, Reach];

/** A junction is one sloped plane this far from its node. Beyond, overlapping roads are tied to each other. */
export const PLANE_REACH_M = 13;
/** From the surface of one road to that of the road above it, with a margin for crown and sidewalks. */
export const CLEARANCE_M = HEADROOM_M + SLAB_M + 0.3;
export const UNKNOWNS_PER_PLANE = 3;

const GORE_RAD = 60 * DEG;
const NODE_WEIGHT = 50;
const MOUTH_WEIGHT = 0.05;
const SLOPE_WEIGHT = 2;
const JOINED_WEIGHT = 0.4;
const CLEARANCE_WEIGHT = 2;

/** Ties the arms of a node to one plane. */
export function addPlaneRows(system: HeightSystem, arms: readonly Arm[]): void {
  const [height, perEast, perSouth] = [system.unknown(), system.unknown(), system.unknown()];
  const slopeToward = (headingRad: number) => sumOf([perEast, Math.sin(headingRad)], [perSouth, -Math.cos(headingRad)]);
  const tie = (a: Terms, b: Terms, weight: number) => system.wish(sumOf([a, 1], [b, -1]), 0, weight);
  for (const arm of arms) {
    const relief = system.of(arm.run);
    const reachM = arms.length === 1 ? arm.cornerM : Math.min(arm.cornerM, PLANE_REACH_M);
    for (const outM of [0, reachM]) {
      const alongM = alongArm(arm, outM);
      const { x, z, headingRad } = arm.run.path.at(alongM);
      const onPlane = sumOf([height, 1], [perEast, x - arm.site.x], [perSouth, z - arm.site.z]);
      tie(relief.heightTerms(alongM), onPlane, outM === 0 ? NODE_WEIGHT : MOUTH_WEIGHT);
      tie(relief.crossSlopeTerms(alongM), slopeToward(headingRad + Math.PI / 2), SLOPE_WEIGHT);
      if (outM === 0) tie(relief.gradeTerms(alongM), slopeToward(headingRad), SLOPE_WEIGHT);
    }
  }
}

/** Arms at a sharp angle share a surface far from their node, and up to the nose between them, though they do not overlap. */
export function addGoreRows(system: HeightSystem, arms: readonly Arm[]): void {
  for (const [i, a] of arms.entries()) {
    const b = arms[(i + 1) % arms.length];
    const noseM = Math.min(a.cornerM, b.cornerM);
    if (a === b || noseM < PLANE_REACH_M || gapBetween(a, b) > GORE_RAD) continue;
    const at = (arm: Arm, outM: number): Reach => ({
      run: arm.run,
      fromM: alongArm(arm, outM),
      toM: alongArm(arm, outM),
    });
    addJoinedRows(
      system,
      [0.6, 0.8, 1].map((share) => [at(a, share * noseM), at(b, share * noseM)]),
    );
  }
}

/** The height of each of two overlapping roads at a point between their axes. */
function heightsBetween(system: HeightSystem, [a, b]: Pair): [Terms, Terms] {
  const point = between(a.run.path.at(middleOf(a)), b.run.path.at(middleOf(b)), 0.5);
  const heightOf = (tile: Reach) => {
    const pose = tile.run.path.at(middleOf(tile));
    const alongM = middleOf(tile) + aheadOf(pose, point);
    const withinM = clamp(alongM, 0, tile.run.lengthM);
    const relief = system.of(tile.run);
    const height = relief.heightTerms(withinM, rightOf(pose, point));
    return withinM === alongM ? height : sumOf([height, 1], [relief.gradeTerms(withinM), alongM - withinM]);
  };
  return [heightOf(a), heightOf(b)];
}

/** Makes two roads that share a surface agree in height and slope. */
export function addJoinedRows(system: HeightSystem, pairs: readonly Pair[]): void {
  for (const pair of nearestPairs(pairs)) {
    const [heightA, heightB] = heightsBetween(system, pair);
    system.wish(sumOf([heightA, 1], [heightB, -1]), 0, JOINED_WEIGHT);
    for (const [own, other] of [pair, pair.toReversed()]) {
      const turnRad = own.run.path.at(middleOf(own)).headingRad - other.run.path.at(middleOf(other)).headingRad;
      const relief = system.of(other.run);
      const mismatch = sumOf(
        [system.of(own.run).crossSlopeTerms(middleOf(own)), 1],
        [relief.crossSlopeTerms(middleOf(other)), -Math.cos(turnRad)],
        [relief.gradeTerms(middleOf(other)), Math.sin(turnRad)],
      );
      system.wish(mismatch, 0, SLOPE_WEIGHT / 4);
    }
  }
}

/** Keeps the first tile of each pair clear above the second, edge by edge, so that neither gains by tilting. */
export function addClearanceRows(system: HeightSystem, pairs: readonly Pair[]): void {
  const edgesOf = (tile: Reach) =>
    [-1, 1].map((side) =>
      system.of(tile.run).heightTerms(middleOf(tile), side * 0.6 * tile.run.halfWidthAt(middleOf(tile))),
    );
  for (const [upper, lower] of pairs) {
    for (const top of edgesOf(upper)) {
      for (const bottom of edgesOf(lower))
        system.bound(sumOf([top, 1], [bottom, -1]), CLEARANCE_M, Infinity, CLEARANCE_WEIGHT);
    }
  }
}

/** Of the pairs that a tile is first in, only the one whose other tile lies nearest. */
function nearestPairs(pairs: readonly Pair[]): Pair[] {
  const apartM = ([a, b]: Pair) => distance(a.run.path.at(middleOf(a)), b.run.path.at(middleOf(b)));
  const nearest = new Map<Reach, Pair>();
  for (const pair of pairs) {
    const rival = nearest.get(pair[0]);
    if (!rival || apartM(pair) < apartM(rival)) nearest.set(pair[0], pair);
  }
  return [...nearest.values()];
}
