import { FrontSide, Ray, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import {
  BoxSurface,
  CompositeSurface,
  castRay,
  colliderSurface,
  createSurfaceHit,
  createSurfaceRay,
  type GroundSurface,
  heightSurface,
} from '../../src/query.ts';
import { bvhOf, heightsIn } from './peer.ts';

const hit = createSurfaceHit();
const heightOf = (surface: GroundSurface, x: number, z: number, nearY?: number) =>
  surface.sample(x, z, hit, nearY) ? hit.y : undefined;
const eastFrom = (x: number, y: number) => ({ ...createSurfaceRay(), x, y, directionX: 1, directionY: 0 });
const close = (values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 3)]));

describe('BoxSurface', () => {
  const box = new BoxSurface({ x: 10, y: 1, z: 0, widthM: 2, heightM: 2, lengthM: 8, headingRad: Math.PI / 2 });

  it('answers on its top, turned by its heading', () => {
    expect([heightOf(box, 10, 2), heightOf(box, 13, 0.25)]).toEqual([undefined, 2]);
    expect(hit).toMatchObject(close({ distanceM: 7, lateralM: 0.25, edgeM: 0.75, normalY: 1 }));
  });

  it('stops a ray at its side, but not one that passes over or falls short', () => {
    expect(box.cast(eastFrom(0, 1), hit)).toBe(true);
    expect(hit).toMatchObject(close({ rangeM: 6, x: 6, normalX: -1 }));
    expect([box.cast(eastFrom(0, 2.1), hit), box.cast({ ...eastFrom(0, 1), lengthM: 5 }, hit)]).toEqual([false, false]);
  });
});

describe('heightSurface', () => {
  const stack = heightSurface([() => 0, (x) => (Math.abs(x) < 5 ? 3 : undefined)]);

  it('gives the height, the normal and the grip', () => {
    expect(
      heightOf(
        heightSurface((x) => x * 0.75, { material: 'grass' }),
        4,
        9,
      ),
    ).toBe(3);
    expect(hit).toMatchObject(close({ normalX: -0.6, normalY: 0.8, normalZ: 0, grip: 0.55 }));
  });

  it('picks from a stack by height', () => {
    expect([heightOf(stack, 0, 0, 1), heightOf(stack, 0, 0, 2), heightOf(stack, 0, 0), heightOf(stack, 6, 0)]).toEqual([
      0, 3, 3, 0,
    ]);
  });

  it('lets a ray pass under a deck, and find the floor there', () => {
    expect(castRay(stack, { ...eastFrom(-10, 2.5), lengthM: 20 }, hit)).toBe(false);
    expect(castRay(stack, { ...createSurfaceRay(), y: 2.5 }, hit) && hit.y).toBeCloseTo(0);
    expect(castRay(stack, { ...createSurfaceRay(), y: 9 }, hit) && hit.y).toBeCloseTo(3);
  });

  it('makes a wall of a cliff', () => {
    const cliff = heightSurface((x, z) => (x + z > 7 ? 4 : 0));
    expect(castRay(cliff, eastFrom(0, 1), hit)).toBe(true);
    expect(hit.rangeM).toBeCloseTo(7, 3);
    expect(Math.atan2(-hit.normalZ, -hit.normalX)).toBeCloseTo(Math.PI / 4, 0);
  });
});

describe('colliderSurface', () => {
  const random = new Random(11);
  // Triangles from centimetres to a hundred metres across, crowded in one place, to reach both levels of the grid.
  const positions = Float32Array.from(
    Array.from({ length: 3000 }, (_, i) => {
      const sizeM = i % 50 === 0 ? 100 : random.range(0.05, 4);
      const centre = [0, 1, 2].map((axis) => random.range(-1, 1) ** 3 * (axis === 1 ? 10 : 200));
      return [0, 1, 2].flatMap(() => centre.map((value) => value + random.range(-sizeM, sizeM)));
    }).flat(),
  );
  const colliders = [{ positions, indices: Array.from({ length: 9000 }, (_, i) => i) }];
  const surface = colliderSurface(colliders);
  const bvh = bvhOf(colliders);
  const place = () => random.range(-1, 1) ** 3 * 320;

  it('agrees with three-mesh-bvh in columns', () => {
    for (let i = 0; i < 2000; i++) {
      const [x, z, nearY] = [place(), place(), random.range(-10, 10)];
      const [nearest] = heightsIn(bvh, x, z).sort((a, b) => Math.abs(a - nearY) - Math.abs(b - nearY));
      expect(heightOf(surface, x, z, nearY)).toEqual(nearest === undefined ? undefined : expect.closeTo(nearest, 5));
    }
  });

  it('agrees with it along rays, endless and along an axis too', () => {
    for (let i = 0; i < 2000; i++) {
      const from = new Vector3(place(), random.range(-10, 10), place());
      const part = (axis: number) => (i % 7 === axis || i % 5 === axis + 1 ? 0 : random.range(-1, 1));
      const to = new Vector3(part(0), part(1), part(2)).normalize();
      const lengthM = i % 2 ? Number.POSITIVE_INFINITY : random.range(0.1, 30);
      const peer = bvh.raycastFirst(new Ray(from, to), FrontSide, 0, lengthM);
      const found = surface.cast({ ...from, directionX: to.x, directionY: to.y, directionZ: to.z, lengthM }, hit);
      expect(found ? hit.rangeM : undefined).toEqual(peer ? expect.closeTo(peer.distance, 5) : undefined);
    }
  });

  it('finds nothing in an empty set, and refuses a corner that is missing', () => {
    expect([heightOf(colliderSurface([]), 0, 0), colliderSurface([]).cast(eastFrom(0, 0), hit)]).toEqual([
      undefined,
      false,
    ]);
    expect(() => colliderSurface([{ positions: [0, 0, 0], indices: [0, 0, 1] }])).toThrow('colliders[0]');
  });
});

describe('CompositeSurface', () => {
  const box = new BoxSurface({ x: 0, y: 2, z: 0, widthM: 4, heightM: 2, lengthM: 4, material: 'ice' });
  const own: GroundSurface = {
    sample(_x, _z, found) {
      found.y = 0;
      return true;
    },
  };
  const both = new CompositeSurface([box, own]);

  it('keeps the best answer, with all that belongs to it', () => {
    expect([heightOf(both, 0, 0), hit.material]).toEqual([3, 'ice']);
    expect([heightOf(both, 0, 0, 1), hit.grip, hit.normalY]).toEqual([0, 1, 1]);
    expect(heightOf(new CompositeSurface(), 0, 0)).toBeUndefined();
  });

  it('keeps the nearest along a ray', () => {
    expect(both.cast({ ...createSurfaceRay(), y: 10 }, hit) && hit.y).toBe(3);
    expect(both.cast({ ...createSurfaceRay(), y: 0.5 }, hit) && hit.y).toBeCloseTo(0);
  });
});
