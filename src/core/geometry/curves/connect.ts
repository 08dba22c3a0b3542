import { distance, type Pose, reversed, wrapAngle } from '../vector.ts';
import { biarc } from './biarc.ts';
import { dubins } from './dubins.ts';
import { Path } from './path.ts';

/** The most that a biarc may be longer than its chord. A half circle, at 1.57 times, is still a fair road. */
const MAX_DETOUR = 1.8;
const ROUNDING = 1e-6;

export interface Connection {
  path: Path;
  /** True if the biarc turned too tightly or ran far too long, so that a Dubins path was used. */
  fellBack: boolean;
}

export const keepsRadius = (path: Pick<Path, 'minRadiusM'>, radiusM: number) =>
  path.minRadiusM >= radiusM * (1 - ROUNDING);

/** A biarc where that serves, or else the shortest Dubins path. */
export function connect(from: Pose, to: Pose, minRadiusM: number): Connection {
  const smooth = biarc(from, to);
  const isFit = smooth && keepsRadius(smooth, minRadiusM);
  if (isFit && smooth.lengthM <= MAX_DETOUR * distance(from, to)) return { path: smooth, fellBack: false };
  const shortest = dubins(from, to, minRadiusM);
  if (isFit && smooth.lengthM <= MAX_DETOUR * shortest.lengthM) return { path: smooth, fellBack: false };
  return { path: shortest, fellBack: true };
}

/** The path with as little as need be of its start replaced, so that it sets out on `headingRad`. */
export function aimStart(path: Path, headingRad: number, minRadiusM: number): Connection {
  if (Math.abs(wrapAngle(headingRad - path.start.headingRad)) < 1e-9) return { path, fellBack: false };
  const from = { ...path.start, headingRad };
  const rejoin = (lead: Path, atM: number) => Path.join([lead, path.slice(atM, path.lengthM)]);
  const farthestM = Math.min(path.lengthM, 8 * minRadiusM);
  for (let atM = minRadiusM; atM < farthestM; atM *= 1.25) {
    const lead = connect(from, path.at(atM), minRadiusM);
    if (!lead.fellBack) return { path: rejoin(lead.path, atM), fellBack: false };
  }
  const lead = connect(from, path.at(farthestM), minRadiusM);
  return { path: rejoin(lead.path, farthestM), fellBack: lead.fellBack };
}

/** Like `aimStart`, but it replaces the end, so that the path arrives on `headingRad`. */
export function aimEnd(path: Path, headingRad: number, minRadiusM: number): Connection {
  const aimed = aimStart(path.reversed(), reversed({ ...path.end, headingRad }).headingRad, minRadiusM);
  return { path: aimed.path.reversed(), fellBack: aimed.fellBack };
}
