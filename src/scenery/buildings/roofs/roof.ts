import { areaOf, type Region } from '../../../core/geometry/polygons.ts';
import { rectangleRound } from '../../vicinity/rectangle.ts';
import type { Shell } from '../shell.ts';
import { layFlatRoof, PARAPET_M } from './flat.ts';
import { layHippedRoof, layRidgedRoof } from './pitched.ts';

/** One ridge suits a building that fills this much of its rectangle. Another needs a ridge for each wing. */
const RIDGED_FILL = 0.82;

export function layRoof(shell: Shell, region: Region, isShapeSet: boolean): void {
  const { roof } = shell.design;
  if (roof === 'flat') {
    layFlatRoof(shell, region);
    return;
  }
  const { halfLengthM, halfWidthM } = rectangleRound(region[0]);
  const isOblong = areaOf(region) > RIDGED_FILL * 4 * halfLengthM * halfWidthM;
  const wantsHips = roof === 'hipped' || (roof === 'gabled' && !isOblong && !isShapeSet);
  if (wantsHips && layHippedRoof(shell, region)) return;
  if (!wantsHips || isOblong) layRidgedRoof(shell, region, roof !== 'skillion');
  else layFlatRoof({ ...shell, roofHeightM: Math.min(shell.roofHeightM, PARAPET_M) }, region);
}
