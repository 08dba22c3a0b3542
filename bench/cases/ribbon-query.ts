import { Random } from '../../src/core/random/random.ts';
import { RibbonSurface } from '../../src/query.ts';
import { buildRibbon, Spline } from '../../src/roads/ribbons/public.ts';
import { pointOn } from '../../src/roads/ribbons/sections.ts';
import { checkHeights, ourColumns, peerColumns } from '../inputs/column-queries.ts';
import { windingRoute } from '../inputs/winding-route.ts';
import { defineCase } from '../runner/case.ts';

const QUERIES = 100_000;
const spline = new Spline(windingRoute(), { closed: true });

function places(): Float64Array {
  const random = new Random(1);
  const all = new Float64Array(QUERIES * 3);
  for (let i = 0; i < QUERIES; i++) {
    const sample = spline.sampleAt(random.range(0, spline.lengthM));
    all.set(pointOn(sample, random.range(-0.49, 0.49) * sample.widthM, 0), i * 3);
  }
  return all;
}

export default defineCase<Float64Array>({
  title: 'Ground query at random places on a banked 10 km ribbon',
  peerName: 'three-mesh-bvh raycastFirst',
  unit: 'query',
  target: 5,
  ours: () => ourColumns(new RibbonSurface(spline), places()),
  // The peer gets the top alone, which is its best case.
  peer: () => peerColumns(buildRibbon(spline, { thicknessM: 0 }).colliders, places()),
  check: checkHeights,
});
