import fc from 'fast-check';
import { incircle, orient2d } from 'robust-predicates';
import { describe, expect, it } from 'vitest';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { type Triangulation, triangulate } from '../../src/core/geometry/triangulate.ts';

const RUNS = { seed: 6, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) };
const loop = (from: number, count: number) =>
  Array.from({ length: count }, (_, i) => [from + i, from + ((i + 1) % count)]).flat();
const at = (p: ArrayLike<number>, i: number): [number, number] => [p[2 * i], p[2 * i + 1]];
const area = (p: ArrayLike<number>, a: number, b: number, c: number) =>
  orient2d(...at(p, a), ...at(p, b), ...at(p, c)) / 2;
const corners = (mesh: Triangulation) =>
  Array.from(mesh.winding, (_, t) => [...mesh.triangles.subarray(3 * t, 3 * t + 3)]);

function windingAt(p: ArrayLike<number>, edges: number[], x: number, z: number) {
  let sum = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const [a, b] = [at(p, edges[i]), at(p, edges[i + 1])];
    if (a[1] <= z === b[1] <= z) continue;
    const side = orient2d(...a, ...b, x, z);
    if (b[1] < a[1] && side > 0) sum++;
    if (b[1] > a[1] && side < 0) sum--;
  }
  return sum;
}

function expectSound(points: number[], edges: number[]) {
  const mesh = triangulate(points, edges);
  const p = mesh.points;
  expect([...p.subarray(0, points.length)]).toEqual(points);
  const faults: string[] = [];
  const pointAt = (index: number) => ({ x: p[2 * index], z: p[2 * index + 1] });
  for (let added = points.length / 2; added < p.length / 2; added++) {
    const isOn = (a: number, i: number) =>
      i % 2 === 0 && distanceToSegment(pointAt(a), pointAt(edges[i + 1]), pointAt(added)) <= 1e-3;
    if (!edges.some(isOn)) faults.push(`added point ${added} lies on no edge`);
  }
  let covered = 0;
  const used = new Set();
  corners(mesh).forEach(([a, b, c], t) => {
    const size = area(p, a, b, c);
    if (size <= 0) faults.push(`triangle ${t} faces down`);
    for (const key of [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]) {
      if (used.has(key)) faults.push(`edge ${key} is used twice`);
      used.add(key);
    }
    covered += size * mesh.winding[t];
    const [x, z] = [0, 1].map((axis) => (p[2 * a + axis] + p[2 * b + axis] + p[2 * c + axis]) / 3);
    if (size > 0.05 && windingAt(p, edges, x, z) !== mesh.winding[t]) faults.push(`triangle ${t} has a wrong winding`);
  });
  let enclosed = 0;
  for (let i = 0; i < edges.length; i += 2) enclosed += area(p, 0, edges[i], edges[i + 1]);
  expect(faults).toEqual([]);
  expect(Math.abs(covered - enclosed)).toBeLessThan(0.02);
}

describe('triangulate', () => {
  it('counts +1 inside a counter-clockwise loop and 0 in its hole, with normals up', () => {
    const mesh = triangulate([0, 0, 9, 0, 9, -9, 0, -9, 3, -3, 3, -6, 6, -6, 6, -3], [...loop(0, 4), ...loop(4, 4)]);
    expect([...mesh.winding].sort()).toEqual([0, 0, 1, 1, 1, 1, 1, 1, 1, 1]);
    for (const triangle of corners(mesh)) {
      const [a, b, c] = triangle.map((i) => at(mesh.points, i));
      expect((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])).toBeGreaterThan(0);
    }
  });

  it('holds break lines without counting them, and adds a point where they cross', () => {
    const mesh = triangulate([0, 0, 8, 0, 8, -2, 0, -2], loop(0, 4), [0, 2, 1, 3]);
    expect([...mesh.winding]).toEqual([1, 1, 1, 1]);
    expect([...mesh.points.subarray(8)]).toEqual([4, -1]);
  });

  it('merges duplicates onto the first and leaves out what is not finite', () => {
    const mesh = triangulate([0, 0, 1, 0, 1, 1e-9, Number.NaN, 0, 0, -1], [0, 2, 2, 4, 4, 0, 3, 0]);
    expect([...mesh.triangles].sort()).toEqual([0, 1, 4]);
    expect([...mesh.winding]).toEqual([1]);
  });

  it('gives no triangles for no points, one point or a line', () => {
    const line = Array.from({ length: 30 }, (_, i) => [i * 0.1, i * 0.7]).flat();
    for (const points of [[], [1, 2], line]) expect(triangulate(points, []).triangles).toHaveLength(0);
  });

  it('is Delaunay where nothing constrains it', () => {
    const coordinate = fc.integer({ min: 0, max: 1000 });
    fc.assert(
      fc.property(fc.array(fc.tuple(coordinate, coordinate), { maxLength: 30, size: 'max' }), (points) => {
        for (const [a, b, c] of corners(triangulate(points.flat(), []))) {
          expect(points.every((d) => incircle(...points[a], ...points[b], ...points[c], ...d) >= 0)).toBe(true);
        }
      }),
      RUNS,
    );
  });

  it('resolves tangled loops on a turned, shaken and distant grid', () => {
    const cell = fc.integer({ min: 0, max: 6 });
    const shake = fc.constantFrom(0, 0, 0, 1e-12, -1e-9, 2e-7, -3e-7, 1.1e-6, -2e-6, 1e-5, 0.37);
    const ring = fc.array(fc.tuple(cell, cell, shake, shake), { minLength: 3, maxLength: 12 });
    const rings = fc.array(ring, { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(rings, fc.constantFrom(0, 0.3, 1), fc.constantFrom(0, 6.4e6), (loops, angle, far) => {
        const points = [];
        const edges = [];
        for (const each of loops) {
          edges.push(...loop(points.length / 2, each.length));
          for (const [u, v, du, dv] of each) {
            const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
            points.push(far + u * cos - v * sin + du, u * sin + v * cos + dv - far);
          }
        }
        expectSound(points, edges);
      }),
      RUNS,
    );
  });

  it('cuts long edges through a large turned grid', () => {
    const points = [];
    for (let i = 0; i < 3600; i++) {
      const [u, v] = [i % 60, Math.floor(i / 60)];
      points.push(0.8 * u - 0.6 * v + 4e6, 0.6 * u + 0.8 * v);
    }
    expectSound(points, [0, 3599, 3599, 70, 70, 3541, 3541, 59, 59, 0]);
  });
});
