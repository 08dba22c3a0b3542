import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { TURN } from '../../src/core/geometry/vector.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { Spline } from '../../src/roads/ribbons/spline.ts';
import type { SplineSample } from '../../src/roads/ribbons/spline-sample.ts';
import { around, between, circle, figureOfEight, verticalLoop, wanderingPoints } from './shapes.ts';

const runs = { seed: 5, numRuns: 60 };
type Place = { x: number; y?: number; z: number };
const gapM = (a: Place, b: Place) => Math.hypot(a.x - b.x, (a.y ?? 0) - (b.y ?? 0), a.z - b.z);
const frameChange = (a: SplineSample, b: SplineSample) =>
  Math.hypot(a.rightX - b.rightX, a.rightY - b.rightY, a.rightZ - b.rightZ, a.normalY - b.normalY);
const walk = (spline: Spline, count: number) =>
  Array.from({ length: count + 1 }, (_, i) => spline.sampleAt((spline.lengthM * i) / count));
const worstStep = (samples: SplineSample[], measure: (a: SplineSample, b: SplineSample) => number) =>
  Math.max(...samples.slice(1).map((sample, i) => measure(samples[i], sample)));

describe('Spline', () => {
  it('spaces samples evenly within 0.1%, however unevenly its points lie', () => {
    const stepM = 0.001;
    fc.assert(
      fc.property(wanderingPoints(0.5, 300, 2), (points) => {
        const spline = new Spline(points);
        const errors = walk(spline, 300).map(({ distanceM }) => {
          const fromM = Math.min(distanceM, spline.lengthM - stepM);
          return Math.abs(gapM(spline.sampleAt(fromM), spline.sampleAt(fromM + stepM)) / stepM - 1);
        });
        expect(Math.max(...errors)).toBeLessThan(0.001);
      }),
      runs,
    );
  });

  it('passes through each point with its bank and width, and keeps within their range', () => {
    fc.assert(
      fc.property(wanderingPoints(2, 200, 1.5), (points) => {
        const spline = new Spline(points);
        points.forEach((point, i) => {
          const sample = spline.sampleAt(spline.pointsM[i]);
          expect(gapM(sample, point)).toBeLessThan(1e-6);
          expect(sample.bankRad).toBeCloseTo(point.bankRad ?? 0, 6);
          expect(sample.widthM).toBeCloseTo(point.widthM ?? 0, 6);
        });
        expect(walk(spline, 200).every(({ widthM }) => widthM > 4 - 1e-5 && widthM < 12 + 1e-5)).toBe(true);
      }),
      runs,
    );
  });

  it('changes bank and width without a crease at a point', () => {
    const spline = new Spline([0, 10, 70].map((x, i) => ({ x, z: 0, bankRad: i * 0.2, widthM: 4 + i * 3 })));
    const [before, at, after] = [9.999, 10, 10.001].map((m) => spline.sampleAt(m));
    expect((after.widthM - at.widthM) / (at.widthM - before.widthM)).toBeCloseTo(1, 2);
    expect((after.bankRad - at.bankRad) / (at.bankRad - before.bankRad)).toBeCloseTo(1, 2);
  });

  it('does not overshoot or double back between uneven points on a line', () => {
    const spline = new Spline([0, 100, 100.1, 101, 500].map((x) => ({ x, z: 0 })));
    expect(spline.lengthM).toBeCloseTo(500, 6);
    expect(walk(spline, 5000).every(({ tangentX }) => tangentX > 0.999)).toBe(true);
  });

  it('raises the left edge for a positive bank', () => {
    const sample = new Spline([0, -50].map((z) => ({ x: 0, z, bankRad: 0.3 }))).sampleAt(20);
    expect(sample.rightX).toBeCloseTo(Math.cos(0.3));
    expect(sample.rightY).toBeCloseTo(-Math.sin(0.3));
    expect(sample.normalX).toBeCloseTo(Math.sin(0.3));
  });

  it('carries its frame through a loop and up a vertical climb', () => {
    const loop = walk(new Spline(verticalLoop(12)), 3000);
    expect(worstStep(loop, frameChange)).toBeLessThan(0.02);
    expect(Math.min(...loop.map(({ normalY }) => normalY))).toBeLessThan(-0.95);
    expect(loop[3000].normalY).toBeCloseTo(1, 4);
    const climb = new Spline([{ x: -30, z: 0 }, ...[10, 30, 50, 70].map((y) => ({ x: 0, y, z: 0 }))]);
    expect(worstStep(walk(climb, 1000), frameChange)).toBeLessThan(0.02);
  });

  it('stays level up a spiral ramp', () => {
    const spiral = around(48, (a) => ({ x: 20 * Math.cos(4 * a), y: 5 * a, z: 20 * Math.sin(4 * a) }));
    expect(Math.max(...walk(new Spline(spiral), 500).map(({ rightY }) => Math.abs(rightY)))).toBeLessThan(1e-3);
  });

  it('closes without a twist, even when tied in a knot, and wraps distances', () => {
    const knot = around(30, (a) => ({
      x: 20 * (Math.sin(a) + 2 * Math.sin(2 * a)),
      y: 20 * (Math.cos(a) - 2 * Math.cos(2 * a)),
      z: 20 * Math.sin(3 * a),
    }));
    for (const points of [knot, figureOfEight()]) {
      const spline = new Spline(points, { closed: true });
      expect(frameChange(spline.sampleAt(-1e-4), spline.sampleAt(1e-4))).toBeLessThan(1e-4);
      expect(worstStep(walk(spline, 6000), frameChange)).toBeLessThan(0.03);
      expect(gapM(spline.sampleAt(7 - spline.lengthM), spline.sampleAt(7 + 2 * spline.lengthM))).toBeLessThan(1e-9);
    }
  });

  it('gives the same answer whatever was asked before', () => {
    const spline = new Spline(verticalLoop(12));
    const forward = walk(spline, 50);
    const fresh = new Spline(verticalLoop(12));
    expect(forward.toReversed().map(({ distanceM }) => fresh.sampleAt(distanceM))).toEqual(forward.toReversed());
  });

  it('measures the length and the curvature of a circle', () => {
    const spline = new Spline(circle(50), { closed: true });
    expect(spline.lengthM / (TURN * 50)).toBeCloseTo(1, 4);
    expect(spline.curvatureAt(33) * 50).toBeCloseTo(1, 1);
    expect(spline.sampleAt(33).turnRadPerM * 50).toBeCloseTo(1, 1);
  });

  it('finds a point no farther than any that a dense search finds', () => {
    const place = fc.record({ x: between(-150, 150), y: between(-20, 20), z: between(-200, 100) });
    fc.assert(
      fc.property(wanderingPoints(5, 100, 2.5), place, (points, at) => {
        const spline = new Spline(points);
        const denseM = Math.min(...walk(spline, 1500).map((sample) => gapM(sample, at)));
        expect(gapM(spline.nearest(at.x, at.y, at.z), at)).toBeLessThan(denseM + 1e-6);
      }),
      runs,
    );
  });

  it('skips repeated points, and refuses what cannot be a curve', () => {
    const line = (...xs: number[]) => new Spline(xs.map((x) => ({ x, z: 0 })));
    expect(line(0, 0, 10, 10).lengthM).toBeCloseTo(10);
    expect(() => line(3, 3)).toThrow(InputError);
    expect(() => line(0, Number.NaN)).toThrow('points[1].x');
    expect(() => line(0, 10, 5)).toThrow('turns straight back');
  });
});
