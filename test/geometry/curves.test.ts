import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listOf } from '../../src/core/collections/group-by.ts';
import { biarc, cornerArc } from '../../src/core/geometry/curves/biarc.ts';
import { chordsAlong } from '../../src/core/geometry/curves/chords.ts';
import { connect } from '../../src/core/geometry/curves/connect.ts';
import { dubins } from '../../src/core/geometry/curves/dubins.ts';
import { fitPolyline } from '../../src/core/geometry/curves/fit-polyline.ts';
import { monotoneCurve } from '../../src/core/geometry/curves/monotone-curve.ts';
import { Path } from '../../src/core/geometry/curves/path.ts';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { DEG, distance, lerp, type Point, type Pose, shifted, wrapAngle } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';

const seeded = { seed: 1, numRuns: 1000 };
const metres = fc.integer({ min: -1500, max: 1500 }).map((dm) => dm / 10);
/** Whole multiples of 15° make the lined-up cases that break formulas. */
const pose = fc.record({ x: metres, z: metres, headingRad: fc.integer({ min: 0, max: 23 }).map((n) => n * 15 * DEG) });
const radius = fc.integer({ min: 4, max: 60 });

function expectToEndAt(path: Path, to: Pose) {
  expect(distance(path.end, to)).toBeLessThan(1e-4);
  expect(Math.abs(wrapAngle(path.end.headingRad - to.headingRad))).toBeLessThan(1e-6);
}

const kindOf = (path: Path) =>
  path.pieces.map(({ curvature }) => (curvature > 0 ? 'R' : curvature < 0 ? 'L' : 'S')).join('');
const gapTo = (path: Path, point: Point) => distance(path.at(path.nearest(point)), point);

describe('joining two poses', () => {
  it('meets both ends and keeps the radius', () => {
    const property = fc.property(pose, pose, radius, (from, to, radiusM) => {
      const { path } = connect(from, to, radiusM);
      expectToEndAt(path, to);
      expect(path.minRadiusM).toBeGreaterThanOrEqual(radiusM * 0.9999);
    });
    fc.assert(property, seeded);
  });

  it('finds no biarc within the radius that is shorter than the Dubins path', () => {
    const property = fc.property(pose, pose, radius, (from, to, radiusM) => {
      const shortest = dubins(from, to, radiusM);
      expectToEndAt(shortest, to);
      for (const other of [biarc(from, to), cornerArc(from, to)]) {
        if (!other) continue;
        expectToEndAt(other, to);
        if (other.minRadiusM >= radiusM) expect(shortest.lengthM).toBeLessThanOrEqual(other.lengthM + 1e-6);
      }
    });
    fc.assert(property, seeded);
  });

  it('uses all six kinds of Dubins path', () => {
    const origin = { x: 0, z: 0, headingRad: 0 };
    const kinds = new Set(fc.sample(pose, seeded).map((to) => kindOf(dubins(origin, to, 50))));
    expect([...kinds]).toEqual(expect.arrayContaining(['LSL', 'LSR', 'RSL', 'RSR', 'LRL', 'RLR']));
  });

  it('keeps a half circle, and falls back where the biarc is too tight or far too long', () => {
    const east = { x: 0, z: 0, headingRad: 90 * DEG };
    const halfCircle = connect(east, { x: 0, z: 44, headingRad: 270 * DEG }, 12);
    expect([halfCircle.fellBack, halfCircle.path.minRadiusM]).toEqual([false, expect.closeTo(22)]);
    expect(kindOf(connect(east, { x: 0, z: 13, headingRad: 270 * DEG }, 12).path)).toBe('LRL');
    const behind = connect(east, { x: -160, z: 30, headingRad: 90 * DEG }, 12);
    expect(behind.fellBack).toBe(true);
    expect(behind.path.lengthM).toBeLessThan(250);
  });
});

describe('a path', () => {
  const path = new Path({ x: 5, z: 5, headingRad: 1 }, [
    { lengthM: 20, curvature: 0 },
    { lengthM: 40, curvature: 1 / 15 },
    { lengthM: 30, curvature: -1 / 40 },
  ]);

  it('is the same when sliced, joined or reversed', () => {
    expectToEndAt(Path.join([path.slice(0, 33), path.slice(33, 90)]), path.end);
    expect(distance(path.reversed().at(25), path.at(65))).toBeLessThan(1e-9);
  });

  it('finds the nearest place, beyond its ends too', () => {
    for (const alongM of [-4, 3, 31, 75, 95]) {
      expect(path.nearest(shifted(path.at(alongM), 0, 3), -10, 100)).toBeCloseTo(alongM, 6);
    }
  });

  it('needs two stations on a line, and keeps chords within the tolerance', () => {
    expect(path.stations(0, 20, 0.01, 0, 1)).toEqual([0, 20]);
    const stationsM = path.stations(0, 90, 0.01, 0, 1);
    for (const [i, toM] of stationsM.slice(1).entries()) {
      const [a, b] = [path.at(stationsM[i]), path.at(toM)];
      expect(gapTo(path, { x: (a.x + b.x) / 2, z: (a.z + b.z) / 2 })).toBeLessThanOrEqual(0.01);
    }
  });
});

describe('fitting a traced line', () => {
  const corners = (points: number[][], minRadiusM: number) => points.map(([x, z]) => ({ x, z, minRadiusM }));

  it('keeps straights straight and passes near gentle corners', () => {
    const points = corners(
      [
        [0, 0],
        [100, 0],
        [200, 20],
        [300, 0],
      ],
      6,
    );
    const path = fitPolyline(points, 0.5);
    expect(kindOf(path)).toBe('SRSLS');
    for (const point of points) expect(gapTo(path, point)).toBeLessThan(0.51);
  });

  it('rounds a hairpin drawn as one point without cutting it short', () => {
    const points = corners(
      [
        [0, 0],
        [100, 4],
        [0, 8],
      ],
      6,
    );
    const path = fitPolyline(points, 0.5);
    expect(path.minRadiusM).toBeGreaterThan(5.99);
    expect(gapTo(path, points[1])).toBeLessThan(1);
  });

  it('keeps the radius and the ends of noisy lines with kinks and hairpins', () => {
    for (let seed = 0; seed < 300; seed++) {
      const random = new Random(seed);
      const poses: Pose[] = [{ x: 0, z: 0, headingRad: 0 }];
      for (let i = 0; i < 12; i++) {
        const headingRad = poses[i].headingRad + random.range(-1, 1) ** 3 * 150 * DEG;
        poses.push(shifted({ ...poses[i], headingRad }, 0.5 + 40 * random.next() ** 2, 0));
      }
      const path = fitPolyline(
        poses.map(({ x, z }) => ({ x, z, minRadiusM: 6 })),
        0.5,
      );
      expect(distance(path.end, poses[12]), `seed ${seed}`).toBeLessThan(1e-4);
      expect(path.minRadiusM, `seed ${seed}`).toBeGreaterThan(5.99);
      for (const point of poses) expect(gapTo(path, point), `seed ${seed}`).toBeLessThan(7);
    }
  });
});

it('a monotone curve passes through its keys and never overshoots', () => {
  const keys = [0, 1, 9, 9, 2].map((value, i) => ({ atM: i * i, value }));
  const curve = monotoneCurve(keys);
  for (const { atM, value } of keys) expect(curve(atM)).toBeCloseTo(value);
  const values = Array.from({ length: 200 }, (_, i) => curve(i / 10 - 2));
  expect([Math.min(...values), Math.max(...values)]).toEqual([0, 9]);
});

it('spans the joints of short arcs with chords, which keep within their tolerance and their turn', () => {
  const random = new Random(1);
  const bends = listOf(200, () => ({ lengthM: random.range(0.5, 9), curvature: random.range(-1, 1) ** 3 / 12 }));
  const path = new Path({ x: 0, z: 0, headingRad: 0 }, bends);
  const stationsM = chordsAlong(path, 0, path.lengthM, 0.02, 4, 7 * DEG);
  expect(stationsM.length).toBeLessThan(0.85 * path.stations(0, path.lengthM, 0.02, 4, 7 * DEG).length);
  for (let i = 1; i < stationsM.length; i++) {
    const poseAt = (t: number) => path.at(lerp(stationsM[i - 1], stationsM[i], t));
    expect(Math.abs(wrapAngle(poseAt(1).headingRad - poseAt(0).headingRad))).toBeLessThan(7.001 * DEG);
    for (const rightM of [-4, 0, 4]) {
      const [a, b] = [0, 1].map((t) => shifted(poseAt(t), 0, rightM));
      const straysM = listOf(20, (n) => distanceToSegment(a, b, shifted(poseAt(n / 20), 0, rightM)));
      expect(Math.max(...straysM)).toBeLessThan(0.0205);
    }
  }
});
