// The fewest points that give a road's heights, bank and widths to a tolerance, by the same curves as the builder draws through them.

import { listOf } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { sharpestOf } from '../../core/geometry/curves/spiral.ts';
import { simplify } from '../../core/geometry/polyline.ts';
import { clamp, DEG, distance, lerp, toDecimals } from '../../core/geometry/vector.ts';
import { heightBetween } from '../../roads/heights/surveyed.ts';
import { riseCurve } from '../../roads/junctions/given-junctions.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { MAX_BANK_DEG } from '../../world/document/limits.ts';
import { PRESETS } from '../../world/document/presets.ts';
import type { Road, Via } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import type { RoadBands } from './profiles.ts';
import type { Station } from './stations.ts';
import type { StrandPose } from './strands.ts';
import type { Street } from './streets.ts';

const TOLERANCE = { heightM: 0.01, bankDeg: 0.05, widthM: 0.02 };
/** If an edit sets a road free, it sweeps through its via points. So those mark its bends, and the ends of its straights. */
const MOST_TURN_RAD = 25 * DEG;
const LONG_STRAIGHT_M = 25;

/** The rise over run at a station, from the parabola through it and its neighbours. */
function gradeAt(stations: readonly Station[], station: number): number {
  const first = clamp(station - 1, 0, Math.max(0, stations.length - 3));
  const [a, b, c] = stations.slice(first, first + 3);
  const slope = (from: Station, to: Station) => (to.y - from.y) / (to.atM - from.atM);
  const bend = c ? (slope(b, c) - slope(a, b)) / (c.atM - a.atM) : 0;
  return clamp(slope(a, b) + bend * (2 * stations[station].atM - a.atM - b.atM), -2, 2);
}

/** The indices of the rows to keep, so that a monotone curve through each column of those stays near to all. */
function keysOf(
  placesM: readonly number[],
  rows: readonly number[][],
  tolerance: number,
  forced: readonly number[],
): number[] {
  let keys = [...new Set([0, ...forced, rows.length - 1])].sort((a, b) => a - b);
  for (;;) {
    const curves = rows[0].map((_, column) =>
      monotoneCurve(keys.map((i) => ({ atM: placesM[i], value: rows[i][column] }))),
    );
    const missOf = (i: number) =>
      curves.reduce((sum, curve, column) => sum + Math.abs(curve(placesM[i]) - rows[i][column]), 0);
    const added = keys.slice(1).flatMap((end, k) => {
      let worst = { index: -1, miss: tolerance };
      for (let index = keys[k] + 1; index < end; index++)
        if (missOf(index) > worst.miss) worst = { index, miss: missOf(index) };
      return worst.index < 0 ? [] : worst.index;
    });
    if (added.length === 0) return keys;
    keys = [...keys, ...added].sort((a, b) => a - b);
  }
}

/** The keys that give the shape of the road between two stations of a street, but for its plan. */
export function shapeKeysOf(
  street: Street,
  first: number,
  last: number,
  bands: RoadBands,
): Pick<Road, 'via' | 'section' | 'bankDeg' | 'maxGrade'> {
  const stations = street.stations.slice(first, last + 1);
  const placesM = stations.map(({ atM }) => atM);
  const vias = new Map<number, Omit<Via, 'x' | 'z'>>();
  const add = (i: number, keys: Omit<Via, 'x' | 'z'>) => vias.set(i, { ...vias.get(i), ...keys });

  const points = stations.map(({ atM, y }, index) => ({
    index,
    atM,
    y: toDecimals(y, 3),
    grade: toDecimals(gradeAt(street.stations, first + index), 5),
  }));
  const kept = simplify(points, TOLERANCE.heightM, (a, b, point) => Math.abs(heightBetween(a, b, point.atM) - point.y));
  for (const { index, y, grade } of kept) add(index, { y, grade });
  const steepest = points.reduce((most, { grade }) => Math.max(most, Math.abs(grade)), 0);

  const banks = stations.map(({ bankRad }) => [toCm(clamp(bankRad / DEG, -MAX_BANK_DEG, MAX_BANK_DEG))]);
  const hasOneBank = banks.every(([bankDeg]) => bankDeg === banks[0][0]);
  if (!hasOneBank) for (const i of keysOf(placesM, banks, TOLERANCE.bankDeg, [])) add(i, { bankDeg: banks[i][0] });

  const rows = stations.map((_, i) => bands.valuesAt(first + i));
  const hasOneSection = rows.every((row) => isSame(row, rows[0]));
  if (!hasOneSection) {
    // Each strip must come and go at its own station.
    const isEdge = (i: number) =>
      rows[i].some((value, k) => k > 0 && value === 0 && (rows[i - 1]?.[k] > 0 || rows[i + 1]?.[k] > 0));
    const forced = [...rows.keys()].filter((i) => isEdge(i) || street.tapers.some((ends) => ends.includes(first + i)));
    for (const i of keysOf(placesM, rows, TOLERANCE.widthM, forced)) add(i, { section: bands.sectionOf(rows[i]) });
  }

  const { pieces, startsM } = street.path;
  const straights = pieces.flatMap((piece, k) =>
    sharpestOf(piece) === 0 && piece.lengthM > LONG_STRAIGHT_M ? [startsM[k], startsM[k] + piece.lengthM] : [],
  );
  for (const atM of straights.filter(
    (own) => own > placesM[0] + LONG_STRAIGHT_M / 4 && own < placesM[placesM.length - 1] - LONG_STRAIGHT_M / 4,
  ))
    add(
      placesM.findIndex((own) => own > atM - 0.5),
      {},
    );
  for (let i = 1, turnRad = 0; i < stations.length; i++) {
    turnRad += Math.abs(stations[i].headingRad - stations[i - 1].headingRad);
    if (turnRad > MOST_TURN_RAD) add(i, {});
    if (vias.has(i)) turnRad = 0;
  }
  const section = hasOneSection ? bands.evenSection(rows[0]) : undefined;
  return {
    ...(section && { section }),
    ...(hasOneBank && banks[0][0] !== 0 && { bankDeg: banks[0][0] }),
    ...(steepest > PRESETS.plain.maxGrade - GRADE_MARGIN && { maxGrade: Math.min(1, toCm(steepest + GRADE_MARGIN)) }),
    via: [...vias]
      .sort(([a], [b]) => a - b)
      .map(([i, keys]) => ({ x: toDecimals(stations[i].x, 3), z: toDecimals(stations[i].z, 3), ...keys })),
  };
}

/** The builder's vertical curves may be a little steeper than the file's. */
const GRADE_MARGIN = 0.02;

/** A link's `risesM`: the fewest even steps that give the heights of the file's line. */
export function risesOf(path: Path, poses: readonly StrandPose[]): number[] {
  const [startY, endY] = [poses[0].y, poses[poses.length - 1].y];
  let reachedM = 0;
  const rises = poses.map((pose, i) => {
    reachedM = path.nearest(
      pose,
      reachedM,
      Math.min(path.lengthM, reachedM + 3 * distance(pose, poses[Math.max(0, i - 1)]) + 0.5),
    );
    return { fromM: reachedM / path.lengthM, riseM: pose.y - lerp(startY, endY, reachedM / path.lengthM), i };
  });
  const riseAt = (share: number) => {
    const from = covering(rises, share);
    const to = rises[from.i + 1] ?? from;
    return lerp(from.riseM, to.riseM, (share - from.fromM) / (to.fromM - from.fromM || 1));
  };
  for (let count = 1; ; count = 2 * count + 1) {
    const risesM = listOf(count, (i) => toCm(riseAt((i + 1) / (count + 1))));
    const curve = riseCurve(risesM);
    if (
      path.lengthM < 3 * count ||
      count > 500 ||
      rises.every(({ fromM, riseM }) => Math.abs(curve(fromM) - riseM) < 1.5 * TOLERANCE.heightM)
    )
      return risesM;
  }
}
