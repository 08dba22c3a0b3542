// Takes a path that follows traced points, with all their jitter, and gives spirals whose curvature changes smoothly.
// 1. Points at even steps along the path are moved sideways by fairing, until the curvature changes as little as it can.
// 2. The graph of their curvature is simplified by Douglas-Peucker. Each straight piece of that graph is a spiral.

import { listOf } from '../../collections/group-by.ts';
import { simplify, turnAt } from '../polyline.ts';
import { bearing, clamp, distance, lerp, type Point, type Pose, shifted } from '../vector.ts';
import { fairingMoves } from './fairing.ts';
import { Path } from './path.ts';
import { type Bend, spiralBetween } from './spiral.ts';

/** Wobbles that a car would pass in a few times this long are taken for noise. */
const REACH_S = 0.6;
/** The samples lie this close, so that they show every bend. */
const STEPS = { inReach: 3, inRadius: 4, shortestM: 0.2, least: 8 };
/** A spiral may miss the faired curvature by this much and this share of it, and the faired line by about this far. */
const MISS = { curvature: 2e-5, share: 0.01, asideM: 0.01 };

interface Sample extends Pose {
  index: number;
  curvature: number;
}

/** It stays within about `toleranceM` of the path, and bends no more tightly. An open one keeps the places of its ends, but not their headings. */
export function fitSpirals(path: Path, speedMps: number, toleranceM: number, isClosed: boolean): Path {
  const reachM = REACH_S * speedMps;
  const wishedM = Math.min(reachM / STEPS.inReach, path.minRadiusM / STEPS.inRadius);
  if (path.minRadiusM === Infinity || path.lengthM < STEPS.least * STEPS.shortestM) return path;
  const steps = clamp(Math.ceil(path.lengthM / wishedM), STEPS.least, Math.floor(path.lengthM / STEPS.shortestM));
  const stepM = path.lengthM / steps;
  const plain = listOf(steps + (isClosed ? 0 : 1), (i) => path.at(i * stepM));
  const asidesM = fairingMoves(
    turnsOf(plain, isClosed).map((turnRad) => turnRad * stepM),
    { stepM, reachM, tolerance: toleranceM, isClosed, holdsEnds: true, mostSecond: stepM ** 2 / path.minRadiusM },
  );
  const isEnd = (i: number) => !isClosed && (i === 0 || i === steps);
  const points = plain.map((pose, i) => (isEnd(i) ? pose : shifted(pose, 0, asidesM[i])));

  const knots = simplify(samplesOf(points, isClosed), 1, (a, b, { index, curvature }) => {
    const miss = Math.abs(curvature - lerp(a.curvature, b.curvature, (index - a.index) / (b.index - a.index)));
    // A spiral that is bent to meet both its ends strays by about a fiftieth of the miss times the square of its length.
    const asideM = (miss * ((b.index - a.index) * stepM) ** 2) / 50;
    const isTooRound = Math.abs(curvature) * (b.index - a.index) * stepM > Math.PI / 2;
    const round = isTooRound ? 1 + Math.min(index - a.index, b.index - index) / steps : 0;
    return Math.max(miss / (MISS.curvature + MISS.share * Math.abs(curvature)), asideM / MISS.asideM, round);
  });
  const bends = knots.slice(1).map((to, i) => spiralBetween(knots[i], to));
  return bends.every((bend): bend is Bend => bend !== undefined) ? new Path(knots[0], bends) : path;
}

/** The turn at each point. At the ends of an open line it goes on changing as it did. */
function turnsOf(points: readonly Point[], isClosed: boolean): number[] {
  const count = points.length;
  const turnsRad = points.map((point, i) => turnAt(points[(i + count - 1) % count], point, points[(i + 1) % count]));
  if (isClosed) return turnsRad;
  turnsRad[0] = 2 * turnsRad[1] - turnsRad[2];
  turnsRad[count - 1] = 2 * turnsRad[count - 2] - turnsRad[count - 3];
  return turnsRad;
}

/** The heading and the curvature of a smooth curve through points. A closed one ends with its first again. */
function samplesOf(points: readonly Point[], isClosed: boolean): Sample[] {
  const count = points.length;
  const turnsRad = turnsOf(points, isClosed);
  const at = (i: number) => (isClosed ? (i + count) % count : clamp(i, 0, count - 1));
  return listOf(count + (isClosed ? 1 : 0), (index) => {
    const [before, here, after] = [at(index - 1), at(index), at(index + 1)];
    const [behindM, aheadM] = [distance(points[before], points[here]), distance(points[here], points[after])];
    const [turnRad, isEnd] = [turnsRad[here], before === here || here === after];
    const onArcRad =
      before === here
        ? bearing(points[here], points[after]) - turnRad / 2
        : bearing(points[before], points[here]) + turnRad * (isEnd ? 0.5 : behindM / (behindM + aheadM));
    // On a spiral, the mean of the two chords is ahead of the heading by a sixth of the change of turn.
    const headingRad = onArcRad - (turnsRad[after] - turnsRad[before]) / (isEnd ? 6 : 12);
    const curvature = (turnRad * (isEnd ? 1 : 2)) / (behindM + aheadM);
    return { x: points[here].x, z: points[here].z, headingRad, curvature, index };
  });
}
