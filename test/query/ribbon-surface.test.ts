import fc from 'fast-check';
import { FrontSide, Ray, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { createSurfaceHit, RibbonSurface } from '../../src/query.ts';
import { buildRibbon, type RibbonOptions, Spline } from '../../src/roads/ribbons/public.ts';
import { pointOn } from '../../src/roads/ribbons/sections.ts';
import { circle, figureOfEight, hairpin, verticalLoop, wanderingPoints } from '../ribbon/shapes.ts';
import { bvhOf, heightsIn } from './peer.ts';

const TOLERANCE_M = 0.01;
const hit = createSurfaceHit();

/** Compares columns on and beside the ribbon with rays at its mesh. Returns the worst gap, along the normal. */
function compareWithMesh(spline: Spline, options: RibbonOptions, columns: number) {
  const surface = new RibbonSurface(spline, options);
  const bvh = bvhOf(buildRibbon(spline, { ...options, toleranceM: TOLERANCE_M }).colliders.slice(0, 1));
  const random = new Random(7);
  const result = { worstM: 0, hits: 0, disagreements: [] as number[][] };
  for (let i = 0; i < columns; i++) {
    const at = spline.sampleAt(random.range(0, spline.lengthM));
    const [x, y, z] = pointOn(at, random.range(-0.7, 0.7) * at.widthM, 0);
    const heights = heightsIn(bvh, x, z);
    const found = surface.sample(x, z, hit, y);
    const gapM = Math.min(...heights.map((height) => Math.abs(height - hit.y))) * hit.normalY;
    if (found && gapM < 10 * TOLERANCE_M) {
      result.hits++;
      result.worstM = Math.max(result.worstM, gapM);
    } else if (found ? hit.edgeM > 2 * TOLERANCE_M : heights.length > 0 && !nearSurface(surface, x, z)) {
      result.disagreements.push([x, z]);
    }
  }
  return result;
}

const nearSurface = (surface: RibbonSurface, x: number, z: number) =>
  [-1, 0, 1].some((i) => [-1, 0, 1].some((k) => surface.sample(x + i * TOLERANCE_M, z + k * TOLERANCE_M, hit)));

describe('RibbonSurface', () => {
  it('agrees with rays cast at the mesh, within the tolerance', () => {
    const bands = fc.constantFrom<RibbonOptions>({}, { edgeBandM: 2, liftM: 0.2 }, { lateralFromM: -1 });
    fc.assert(
      fc.property(wanderingPoints(25, 120, 1.2), bands, (points, band) => {
        const result = compareWithMesh(new Spline(points), { ...band, holes: [{ fromM: 20, toM: 26 }] }, 300);
        expect(result.disagreements).toEqual([]);
        expect(result.hits).toBeGreaterThan(15);
        expect(result.worstM).toBeLessThan(TOLERANCE_M);
      }),
      { numRuns: 30 },
    );
  });

  it.each([
    ['a climbing hairpin', new Spline(hairpin(6, 2), { widthM: 10 })],
    ['a hairpin tighter than it is wide', new Spline(hairpin(3), { widthM: 10 })],
    ['a figure of eight', new Spline(figureOfEight(), { closed: true })],
  ])('is right on %s', (_, spline) => {
    const { worstM, hits, disagreements } = compareWithMesh(spline, {}, 4000);
    expect(disagreements).toEqual([]);
    expect(hits).toBeGreaterThan(2500);
    expect(worstM).toBeLessThan(TOLERANCE_M);
  });

  it('gives back the distance and the offset of a point on the exact surface', () => {
    fc.assert(
      fc.property(wanderingPoints(40, 120, 0.8), fc.nat(1000), fc.nat(1000), (points, along, across) => {
        const spline = new Spline(points);
        const at = spline.sampleAt((spline.lengthM * along) / 1000);
        const lateralM = (across / 1000 - 0.5) * 0.99 * at.widthM;
        const [x, y, z] = pointOn(at, lateralM, 0);
        expect(new RibbonSurface(spline).sample(x, z, hit, y)).toBe(true);
        expect(hit.y).toBeCloseTo(y, 5);
        expect(hit.distanceM).toBeCloseTo(at.distanceM, 4);
        expect(hit.lateralM).toBeCloseTo(lateralM, 4);
        expect(hit.edgeM).toBeCloseTo(at.widthM / 2 - Math.abs(lateralM), 3);
      }),
      { numRuns: 25 },
    );
  });

  it('gives the normal of the twisted surface, not that of the centre line', () => {
    const surface = new RibbonSurface(new Spline([0, 20].map((x) => ({ x, z: 0, bankRad: x / 40 }))));
    const heightAt = (x: number) => (surface.sample(x, 3, hit) ? hit.y : Number.NaN);
    const slope = (heightAt(10.01) - heightAt(9.99)) / 0.02;
    expect(slope).toBeLessThan(-0.1);
    expect(-hit.normalX / hit.normalY).toBeCloseTo(slope, 3);
  });

  it('picks the level near the given height where the route crosses itself, or else the highest', () => {
    const surface = new RibbonSurface(new Spline(figureOfEight(), { closed: true }));
    const levels = [1, 7, undefined].map((nearY) => surface.sample(0, 0, hit, nearY) && Math.round(hit.y) + 0);
    expect(levels).toEqual([0, 8, 8]);
  });

  it('is open in a hole across the start of a circuit, and leaves the hit alone there', () => {
    const surface = new RibbonSurface(new Spline(circle(50), { closed: true }), { holes: [{ fromM: -3, toM: 3 }] });
    expect([-3.2, -2.8, 0, 2.8, 3.2].map((z) => surface.sample(50, z, hit))).toEqual([true, false, false, false, true]);
    const before = { ...hit };
    expect([surface.sample(0, 0, hit), surface.sample(Number.NaN, 0, hit)]).toEqual([false, false]);
    expect(hit).toEqual(before);
  });

  it('meets rays from any side where the mesh does, all round a loop', () => {
    const spline = new Spline(verticalLoop(12));
    const surface = new RibbonSurface(spline);
    const bvh = bvhOf(buildRibbon(spline, { toleranceM: 0.001 }).colliders);
    const random = new Random(3);
    for (let i = 0; i < 500; i++) {
      const at = spline.sampleAt(random.range(100, spline.lengthM - 100));
      const from = new Vector3(...pointOn(at, random.range(-3, 3), random.pick([2, -2])));
      const target = pointOn(spline.sampleAt(at.distanceM + random.range(-2, 2)), random.range(-3, 3), 0);
      const direction = new Vector3(...target).sub(from).normalize();
      const ray = { ...from, directionX: direction.x, directionY: direction.y, directionZ: direction.z, lengthM: 50 };
      expect(surface.cast(ray, hit)).toBe(true);
      const peerM = bvh.raycastFirst(new Ray(from, direction), FrontSide)?.distance ?? Number.NaN;
      expect(Math.abs(hit.rangeM - peerM)).toBeLessThan(0.05);
    }
  });
});
