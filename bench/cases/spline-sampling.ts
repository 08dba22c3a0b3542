import assert from 'node:assert/strict';
import { CatmullRomCurve3, Vector3 } from 'three';
import { Spline } from '../../src/roads/ribbons/spline.ts';
import { createSplineSample } from '../../src/roads/ribbons/spline-sample.ts';
import { windingRoute } from '../inputs/winding-route.ts';
import { defineCase } from '../runner/case.ts';

const SAMPLES = 300_000;
const KEPT = 1000;
/** Steps by the golden ratio, so that no sample gains from the one before. */
const shareOf = (i: number) => (i * 0.618033988749895) % 1;

export default defineCase<Float64Array>({
  title: 'Position and tangent by arc length, on a 10 km spline',
  peerName: 'three.js getPointAt and getTangentAt',
  unit: 'sample',
  target: 3,
  ours() {
    const spline = new Spline(windingRoute(), { closed: true });
    const sample = createSplineSample();
    const proof = new Float64Array(KEPT * 2);
    return () => {
      for (let i = 0; i < SAMPLES; i++) {
        spline.sampleAt(shareOf(i) * spline.lengthM, sample);
        proof[(i % KEPT) * 2] = sample.x;
        proof[(i % KEPT) * 2 + 1] = sample.tangentZ;
      }
      return { units: SAMPLES, proof };
    };
  },
  peer() {
    const points = windingRoute().map(({ x, y, z }) => new Vector3(x, y, z));
    const curve = new CatmullRomCurve3(points, true, 'centripetal');
    // At its default of 200 divisions the peer is metres out on a curve this long.
    curve.arcLengthDivisions = 2000;
    const vector = new Vector3();
    const proof = new Float64Array(KEPT * 2);
    return () => {
      for (let i = 0; i < SAMPLES; i++) {
        proof[(i % KEPT) * 2] = curve.getPointAt(shareOf(i), vector).x;
        proof[(i % KEPT) * 2 + 1] = curve.getTangentAt(shareOf(i), vector).z;
      }
      return { units: SAMPLES, proof };
    };
  },
  check(ours, peer) {
    assert(ours.some((value) => value > 1000));
    for (let i = 0; i < ours.length; i += 2) {
      assert(Math.abs(ours[i] - peer[i]) < 2, `Positions differ: ${ours[i]} and ${peer[i]}.`);
      assert(Math.abs(ours[i + 1] - peer[i + 1]) < 0.05, `Tangents differ: ${ours[i + 1]} and ${peer[i + 1]}.`);
    }
  },
});
