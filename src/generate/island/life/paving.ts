import { offset, type Region, union } from '../../../core/geometry/polygons.ts';
import { DEG, shifted } from '../../../core/geometry/vector.ts';
import { MARKET_SIDE_M } from '../../../scenery/blocks/landmarks/market.ts';
import { LaidNetwork } from '../roads/network.ts';
import { rectangleAt } from '../shapes.ts';
import type { Districts } from '../types.ts';

/** A square reaches under the sidewalk before it. */
const SQUARE_OVERLAP_M = 3;
const QUAY = { widthM: 30, deepestM: 46, shallowestM: 12, stepM: 2, reachM: 5, easedM: 8 };

/** Market squares, and the quays between piers and the street behind them. */
export function pavingOf({ landmarks, network }: Districts): Region {
  const roads = new LaidNetwork(network);
  const paved = Object.values(landmarks).flatMap(({ kind, x, z, headingDeg = 0 }) => {
    const pose = { x, z, headingRad: headingDeg * DEG };
    if (kind === 'market') return [rectangleAt(pose, MARKET_SIDE_M + 2 * SQUARE_OVERLAP_M, MARKET_SIDE_M)];
    if (kind !== 'pier') return [];
    let depthM = QUAY.shallowestM;
    while (depthM < QUAY.deepestM && !roads.nearest(shifted(pose, -depthM, 0), QUAY.reachM)) depthM += QUAY.stepM;
    depthM = depthM < QUAY.deepestM ? depthM + QUAY.reachM : 2 * QUAY.shallowestM;
    return [rectangleAt({ ...pose, ...shifted(pose, 1 - depthM / 2, 0) }, depthM, QUAY.widthM)];
  });
  return offset(offset(union(paved), QUAY.easedM, 'sharp'), -QUAY.easedM, 'sharp');
}
