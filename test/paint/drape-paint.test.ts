import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { DRAPE_TOLERANCE_M } from '../../src/roads/paint/drape-merge.ts';
import { drapePaint, PAINT_LIFT_M } from '../../src/roads/paint/drape-paint.ts';
import type { Marking, MeshPart } from '../../src/world/built/mesh.ts';
import { paintedRoad, type RoadShape } from '../three/painted-road.ts';

function trianglesOf({ positions, indices }: MeshPart): Triangle[] {
  const corner = (i: number) => new Vector3().fromArray(positions, indices[i] * 3);
  return Array.from(
    { length: indices.length / 3 },
    (_, i) => new Triangle(corner(i * 3), corner(i * 3 + 1), corner(i * 3 + 2)),
  );
}

function withMarkings(shape: RoadShape, ...outlines: number[][]): MeshPart {
  const road = paintedRoad(shape);
  const markings = outlines.map((corners): Marking => ({ kind: 'test', color: 'white', corners }));
  return { ...road, paint: road.paint && { ...road.paint, markings } };
}

const areaOf = (parts: MeshPart[]) => parts.flatMap(trianglesOf).reduce((sum, triangle) => sum + triangle.getArea(), 0);

/** How far `point` lies above the road. */
function heightOver(road: Triangle[], point: Vector3): number {
  const down = new Ray(point.clone().setY(point.y + 1), new Vector3(0, -1, 0));
  const hits = road.map(({ a, b, c }) => down.intersectTriangle(a, b, c, true, new Vector3()));
  return point.y - (hits.find(Boolean)?.y ?? Number.NaN);
}

it('gives one part for each colour, which is no collider', () => {
  expect(
    drapePaint([paintedRoad()]).map(({ material, surface, solid, owner }) => [material, surface, solid, owner.id]),
  ).toEqual([
    ['paint-red', 'paint', false, 'road'],
    ['paint-yellow', 'paint', false, 'road'],
    ['paint-white', 'paint', false, 'road'],
  ]);
});

it('lies just above any bent and climbing road, and faces up', () => {
  const shapes = fc.record({
    radiusM: fc.integer({ min: 12, max: 2000 }),
    grade: fc.integer({ min: -12, max: 12 }).map((percent) => percent / 100),
    stepM: fc.constantFrom(1, 2, 3, 5),
    x: fc.constantFrom(0, 5e6),
    lengthM: fc.constant(30),
  });
  fc.assert(
    fc.property(shapes, (shape) => {
      const road = paintedRoad(shape);
      const surface = trianglesOf(road);
      for (const part of drapePaint([road])) {
        const liftM = PAINT_LIFT_M[part.material.replace('paint-', '') as Marking['color']];
        const triangles = trianglesOf(part);
        const errorsM = triangles.map((t) => Math.abs(heightOver(surface, t.getMidpoint(new Vector3())) - liftM));
        expect(Math.max(...errorsM)).toBeLessThan(DRAPE_TOLERANCE_M);
        expect(Math.min(...triangles.map((t) => t.getNormal(new Vector3()).y))).toBeGreaterThan(0.9);
      }
    }),
    { numRuns: 20 },
  );
});

it('covers the area of the marking, in either winding', () => {
  const bar = [-3, 20, -3, 21, 3, 25, 3, 24];
  const reversed = [3, 24, 3, 25, -3, 21, -3, 20];
  for (const corners of [bar, reversed]) expect(areaOf(drapePaint([withMarkings({}, corners)]))).toBeCloseTo(6, 2);
  expect(areaOf(drapePaint([withMarkings({}, [0, 5, 2, 5, 1, 9])]))).toBeCloseTo(4, 2);
});

it('cuts off what lies beyond the road, and skips a marking with no area', () => {
  expect(areaOf(drapePaint([withMarkings({}, [3, -5, 9, -5, 9, 2, 3, 2])]))).toBeCloseTo(2, 2);
  expect(drapePaint([withMarkings({}, [4, 0, 5, 0, 5, 9, 4, 9], [1, 1, 1, 1, 1, 1], [0, 0, 1, 1, 2, 2])])).toEqual([]);
});

it('spends two triangles on a straight line, even on the crown, and two for each section of a bend', () => {
  const count = (shape: RoadShape, corners: number[]) =>
    drapePaint([withMarkings(shape, corners)])[0].indices.length / 3;
  const edgeLine = [3.5, 0, 3.65, 0, 3.65, 60, 3.5, 60];
  expect(count({ stepM: 6, grade: 0.05 }, edgeLine)).toBe(2);
  expect(count({ stepM: 6 }, [-0.06, 4, 0.06, 4, 0.06, 7, -0.06, 7])).toBe(2);
  expect(count({ stepM: 3, radiusM: 60 }, edgeLine)).toBe(40);
});
