// The line of least curvature between two borders, as an offset to the right at each point of a track.
// It minimises the integral of (curvature² + 1 / R²) along the line, where R is the radius that a car takes flat out. The
// second term is the line's length, which is all that counts in a bend wider than that.
// Each round is a Gauss-Newton step. A logarithmic barrier keeps the line inside the borders, and fades from round to round.

import { listOf } from '../../core/collections/group-by.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { turnAt } from '../../core/geometry/polyline.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import type { Track } from './track.ts';

/** The barrier's weight, for each metre of a track at full size. */
const BARRIER = { first: 1e-4, last: 2e-9, rounds: 32 };
/** A step goes at most this share of the way to a border. */
const TO_BORDER = 0.8;
const NUDGE_M = 1e-4;
/** Borders lie at least this far apart. */
const LEAST_ROOM_M = 0.002;

export function leastCurvature(
  track: Track,
  lowsM: readonly number[],
  givenHighsM: readonly number[],
  flatOutRadiusM: number,
): number[] {
  const { points, closed } = track.circuit;
  const count = points.length;
  const highsM = givenHighsM.map((highM, i) => Math.max(highM, lowsM[i] + LEAST_ROOM_M));
  const offsetsM = lowsM.map((lowM, i) => (lowM + highsM[i]) / 2);
  const placeOf = (i: number, nudgeM = 0): Point => ({
    x: points[i][0] + (offsetsM[i] + nudgeM) * track.rightsX[i],
    z: points[i][2] + (offsetsM[i] + nudgeM) * track.rightsZ[i],
  });
  // Its square is the integral of curvature² about the middle point.
  const bendOf = (a: Point, b: Point, c: Point) => turnAt(a, b, c) / Math.sqrt((distance(a, b) + distance(b, c)) / 2);

  for (let round = 0; round < BARRIER.rounds; round++) {
    const barrier =
      track.stepM * BARRIER.first * (BARRIER.last / BARRIER.first) ** Math.min(1, round / (BARRIER.rounds - 6));
    const [places, nudged] = [0, NUDGE_M].map((nudgeM) => listOf(count, (i) => placeOf(i, nudgeM)));
    const system = new LeastSquares(count);
    for (let i = 0; i < count; i++) {
      const [before, after] = [track.indexOf(i - 1), track.indexOf(i + 1)];
      const [a, b, c] = [places[before], places[i], places[after]];
      if (closed || (i > 0 && i < count - 1)) {
        const bend = bendOf(a, b, c);
        const moved = [bendOf(nudged[before], b, c), bendOf(a, nudged[i], c), bendOf(a, b, nudged[after])];
        system.add(
          [before, i, after],
          moved.map((own) => (own - bend) / NUDGE_M),
          -bend,
          1,
        );
      }
      if (after !== i) {
        // Half the square of a step, over its present length, grows as its length does.
        const weight = 1 / (2 * distance(b, c) * flatOutRadiusM ** 2);
        system.add([i, after], [-track.rightsX[i], track.rightsX[after]], b.x - c.x, weight);
        system.add([i, after], [-track.rightsZ[i], track.rightsZ[after]], b.z - c.z, weight);
      }
      const [belowM, aboveM] = [offsetsM[i] - lowsM[i], highsM[i] - offsetsM[i]];
      const stiffness = 1 / belowM ** 2 + 1 / aboveM ** 2;
      system.add([i], [1], (1 / belowM - 1 / aboveM) / stiffness, barrier * stiffness);
    }
    const stepsM = system.solve();
    const share = offsetsM.reduce((most, offsetM, i) => {
      const roomM = stepsM[i] < 0 ? offsetM - lowsM[i] : highsM[i] - offsetM;
      return Math.min(most, (TO_BORDER * roomM) / Math.abs(stepsM[i]));
    }, 1);
    for (let i = 0; i < count; i++) offsetsM[i] += share * stepsM[i];
  }
  return offsetsM;
}
