import Flatbush from 'flatbush';
import { clamp, length2, lerp } from '../../../core/geometry/vector.ts';
import type { LanePaths } from '../../../roads/conflicts/lane-paths.ts';
import { noLanes } from './check-graph.ts';

/** The place on a lane that is nearest to a point. */
class Projection {
  lane = 0;
  distanceM = 0;
  /** From the point to the lane, in plan. */
  apartM = 0;
  y = 0;
}

/** Finds lanes by place. Cars never use it to find each other. */
export class Locator {
  readonly #paths: LanePaths;
  /** There is none without lanes. */
  readonly #index: Flatbush | undefined;
  readonly #lanes: number[] = [];
  readonly #corners: number[] = [];

  constructor(paths: LanePaths) {
    this.#paths = paths;
    const { first, x, z } = paths;
    if (paths.lengthM.length === 0) return;
    this.#index = new Flatbush(first[first.length - 1] - paths.lengthM.length);
    for (let lane = 0; lane < paths.lengthM.length; lane++) {
      for (let i = first[lane]; i < first[lane + 1] - 1; i++) {
        this.#index.add(
          Math.min(x[i], x[i + 1]),
          Math.min(z[i], z[i + 1]),
          Math.max(x[i], x[i + 1]),
          Math.max(z[i], z[i + 1]),
        );
        this.#lanes.push(lane);
        this.#corners.push(i);
      }
    }
    this.#index.finish();
  }

  /** For each lane that comes within `radiusM` in plan, its nearest place, in order of lane. With `y`, height counts too. */
  within(x: number, z: number, radiusM: number, y?: number): Projection[] {
    const nearest = new Map<number, Projection>();
    for (const segment of this.#index?.search(x - radiusM, z - radiusM, x + radiusM, z + radiusM) ?? []) {
      const found = projectOnSegment(this.#paths, this.#corners[segment], x, z, new Projection());
      found.lane = this.#lanes[segment];
      const best = nearest.get(found.lane);
      if (found.apartM <= radiusM && (!best || spaceBetween(found, y) < spaceBetween(best, y)))
        nearest.set(found.lane, found);
    }
    return [...nearest.values()].sort((a, b) => a.lane - b.lane);
  }

  nearest(x: number, z: number, y?: number): Projection {
    if (!this.#index) throw noLanes();
    const [segment] = this.#index.neighbors(x, z, 1);
    const guess = projectOnSegment(this.#paths, this.#corners[segment], x, z, new Projection());
    guess.lane = this.#lanes[segment];
    const better = (best: Projection, found: Projection) =>
      spaceBetween(found, y) < spaceBetween(best, y) ? found : best;
    return this.within(x, z, spaceBetween(guess, y), y).reduce(better, guess);
  }
}

export const spaceBetween = (found: Projection, y: number | undefined) =>
  y === undefined ? found.apartM : length2(found.apartM, found.y - y);

function projectOnSegment(paths: LanePaths, corner: number, x: number, z: number, out: Projection): Projection {
  const dx = paths.x[corner + 1] - paths.x[corner];
  const dz = paths.z[corner + 1] - paths.z[corner];
  const toX = x - paths.x[corner];
  const toZ = z - paths.z[corner];
  const t = clamp((toX * dx + toZ * dz) / (dx * dx + dz * dz || 1), 0, 1);
  out.distanceM = lerp(paths.alongM[corner], paths.alongM[corner + 1], t);
  out.apartM = length2(toX - t * dx, toZ - t * dz);
  out.y = lerp(paths.y[corner], paths.y[corner + 1], t);
  return out;
}

const candidate = new Projection();

/** The distance along `lane` that is nearest to a point, among those within `spanM` of a guess. */
export function distanceNear(
  paths: LanePaths,
  lane: number,
  x: number,
  z: number,
  guessM: number,
  spanM: number,
): number {
  let bestM = guessM;
  let bestApartM = Infinity;
  for (let i = paths.first[lane]; i < paths.first[lane + 1] - 1 && paths.alongM[i] <= guessM + spanM; i++) {
    if (paths.alongM[i + 1] < guessM - spanM || projectOnSegment(paths, i, x, z, candidate).apartM >= bestApartM)
      continue;
    bestM = candidate.distanceM;
    bestApartM = candidate.apartM;
  }
  return bestM;
}
