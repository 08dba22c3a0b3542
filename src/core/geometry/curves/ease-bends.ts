// Leads into each bend of a path by a spiral, so that a driver turns the wheel at an even rate.
// 1. Each jump of curvature becomes an even ramp about the same place. That keeps every heading beyond the ramp.
// 2. The ramps move what follows them sideways a little. So each piece is scaled, by least squares, until the path meets its ends again.

import { LeastSquares } from '../least-squares.ts';
import { distance } from '../vector.ts';
import { Path } from './path.ts';
import type { Bend } from './spiral.ts';
import { endCurvatureOf, scaledBend } from './spiral.ts';

/** The time that a driver takes over a spiral. */
const TRANSITION_S = 2.5;
/** A spiral of length L shifts a bend of radius R inward by L² / 24R. It is cut short where that would be more than this. */
const MOST_SHIFT_M = 0.4;
const SHORTEST_PIECE_M = 0.01;
/** Against the square of each piece's change of scale, times its length. */
const WEIGHT = { joined: 1e7, near: 0.002, evenBend: 300 };

/** A jump of curvature, and half the length that it is spread over. */
interface Ramp {
  atM: number;
  change: number;
  halfM: number;
}

/** It keeps the poses at its ends. A closed path may move there too, and stays closed. */
export function withEasedBends(path: Path, speedMps: number, { isClosed = false } = {}): Path {
  const ramps = rampsOf(path, (speedMps * TRANSITION_S) / 2, isClosed);
  if (ramps.length === 0) return path;
  const knotsM = [0];
  for (const atM of ramps.flatMap(({ atM, halfM }) => [atM - halfM, atM + halfM]).sort((a, b) => a - b))
    if (atM > knotsM[knotsM.length - 1] + SHORTEST_PIECE_M && atM < path.lengthM - SHORTEST_PIECE_M) knotsM.push(atM);
  knotsM.push(path.lengthM);
  // Ramps begin and end in the same order, so those in force at a place lie together.
  let first = 0;
  const eased = knotsM.map((atM) => {
    while (ramps[first] && ramps[first].atM + ramps[first].halfM <= atM) first++;
    let [curvature, headingRad] = [path.curvatureAt(Math.min(atM, path.lengthM - 1e-9)), path.at(atM).headingRad];
    for (let i = first; ramps[i] && ramps[i].atM - ramps[i].halfM < atM; i++) {
      const { change, halfM } = ramps[i];
      const leftM = halfM - Math.abs(atM - ramps[i].atM);
      curvature += ((ramps[i].atM <= Math.min(atM, path.lengthM - 1e-9) ? -1 : 1) * change * leftM) / (2 * halfM);
      headingRad += (change * leftM * leftM) / (4 * halfM);
    }
    return { curvature, headingRad };
  });
  const bends = eased.slice(1).map((to, i): Bend => {
    const lengthM = knotsM[i + 1] - knotsM[i];
    const change = to.curvature - eased[i].curvature;
    if (Math.abs(change) < 1e-10) return { lengthM, curvature: Math.abs(to.curvature) < 1e-10 ? 0 : to.curvature };
    return {
      lengthM,
      curvature: (to.headingRad - eased[i].headingRad) / lengthM - change / 2,
      sharpness: change / lengthM,
    };
  });
  return scaledToMeet(new Path({ ...path.start, headingRad: eased[0].headingRad }, bends), path, isClosed);
}

function rampsOf({ pieces, startsM, lengthM }: Path, longestHalfM: number, isClosed: boolean): Ramp[] {
  const own = pieces.flatMap(({ curvature }, i): Ramp[] => {
    const before = endCurvatureOf(pieces[(i + pieces.length - 1) % pieces.length]);
    const change = curvature - before;
    if ((i === 0 && !isClosed) || Math.abs(change) < 1e-9) return [];
    const sharpest = Math.max(Math.abs(curvature), Math.abs(before), Math.abs(change));
    const roomM = isClosed ? lengthM / 4 : Math.min(startsM[i], lengthM - startsM[i]);
    return [
      { atM: startsM[i], change, halfM: Math.min(longestHalfM, Math.sqrt((6 * MOST_SHIFT_M) / sharpest), roomM) },
    ];
  });
  const ramps = (isClosed ? [-1, 0, 1] : [0]).flatMap((lap) =>
    own.map((ramp) => ({ ...ramp, atM: ramp.atM + lap * lengthM })),
  );
  // No ramp reaches past both ends of another, or the curvature would overshoot.
  for (const inOrder of [ramps, ramps.toReversed()]) {
    for (let i = 1; i < inOrder.length; i++)
      inOrder[i].halfM = Math.min(
        inOrder[i].halfM,
        inOrder[i - 1].halfM + Math.abs(inOrder[i].atM - inOrder[i - 1].atM),
      );
  }
  return ramps;
}

/** The unknowns are each piece's change of scale, and how far each joint lies from the plain path's, to the east and the south. */
function scaledToMeet(eased: Path, plain: Path, isClosed: boolean): Path {
  const { pieces, startsM } = eased;
  const count = pieces.length;
  const system = new LeastSquares(3 * count);
  const driftOf = (i: number, axis: 'x' | 'z') =>
    i < count ? pieces[i][axis] - plain.at(startsM[i])[axis] : eased.end[axis] - plain.end[axis];
  for (const [i, piece] of pieces.entries()) {
    const next = (i + 1) % count;
    system.add([3 * i], [1], 0, piece.lengthM + 1);
    if (endCurvatureOf(piece) !== 0 && (next > 0 || isClosed))
      system.add([3 * i, 3 * next], [1, -1], 0, WEIGHT.evenBend);
    for (const [k, axis] of (['x', 'z'] as const).entries()) {
      const chordM = (pieces[i + 1] ?? eased.end)[axis] - piece[axis];
      system.add(
        [3 * next + k + 1, 3 * i + k + 1, 3 * i],
        [1, -1, -chordM],
        driftOf(i + 1, axis) - driftOf(i, axis),
        WEIGHT.joined,
      );
      system.add(
        [3 * i + k + 1],
        [1],
        0,
        i === 0 && !isClosed ? WEIGHT.joined : WEIGHT.near * Math.min(piece.lengthM, 20),
      );
    }
  }
  const solved = system.solve();
  const start = isClosed ? { ...eased.start, x: plain.start.x + solved[1], z: plain.start.z + solved[2] } : eased.start;
  const scaled = new Path(
    start,
    pieces.map((piece, i) => scaledBend(piece, 1 + solved[3 * i])),
  );
  const isMet =
    distance(scaled.end, isClosed ? start : plain.end) < 0.002 &&
    pieces.every((_, i) => Math.abs(solved[3 * i]) < 0.25);
  return isMet ? scaled : plain;
}
