import { formatPath } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { km } from '../../world/document/rules/sizes.ts';
import type { Plans } from './plan-roads.ts';

const { squareM, roadM: MOST_ROAD_M } = LIMITS.crowding;
/** More than the squares along a side of the largest world, so that a column and a row make one number. */
const ROW = 2 ** 22;

function refuse(id: string, cause: string, cure: string): never {
  throw new InputError({ place: formatPath(['roads', id]), cause, cure });
}

/** The limits that only the plans show, since a wide radius or scaled arcs can make a road far longer than it looks. */
export function refuseOversized(plans: Plans): void {
  let networkM = 0;
  for (const [{ id }, { path }] of plans) {
    networkM += path.lengthM;
    // The file's own limits are on straight lines between points, which a road's bends may well exceed a little.
    if (path.lengthM <= 2 * LIMITS.roadLengthM && networkM <= 2 * LIMITS.networkLengthM) continue;
    const limits = `${km(LIMITS.roadLengthM)} for a road and ${km(LIMITS.networkLengthM)} for all`;
    const cause = `Its bends make this road ${km(path.lengthM)} long. The limits are ${limits}.`;
    refuse(id, cause, 'Remove its "arcs", or lower its "minRadiusM".');
  }
  const roadIn = new Map<number, number>();
  for (const [{ id }, { path }] of plans) {
    const steps = Math.ceil(path.lengthM / squareM);
    for (let step = 0; step < steps; step++) {
      const { x, z } = path.at(((step + 0.5) / steps) * path.lengthM);
      const square = Math.floor(x / squareM) + Math.floor(z / squareM) * ROW;
      const lengthM = (roadIn.get(square) ?? 0) + path.lengthM / steps;
      roadIn.set(square, lengthM);
      if (lengthM <= MOST_ROAD_M) continue;
      const limit = `the limit of ${MOST_ROAD_M} m of road in a square of ${squareM} m`;
      const cause = `Roads are piled up at x ${Math.round(x)}, z ${Math.round(z)}, beyond ${limit}.`;
      refuse(id, cause, 'Remove the copies, or check that coordinates are in metres.');
    }
  }
}
