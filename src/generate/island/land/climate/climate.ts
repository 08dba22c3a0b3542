import { DEG } from '../../../../core/geometry/vector.ts';
import { gradientNoise } from '../../../../core/noise/point-noise.ts';
import { hashOf } from '../../../../core/random/random.ts';
import { blurred, type FieldMap, fieldMap, mapValueAt } from '../field-map.ts';
import type { Climate, NaturalIsland, RoughTerrain } from '../island.ts';
import { type IslandSettings, scalesOf } from '../settings.ts';
import { sketchRelief } from './relief.ts';

/** An island of a few kilometres stands for a far larger one, so its air cools four times as fast as real air. */
const COOLING_C_PER_M = 0.026;
const NORTH_TO_SOUTH_C = 4;
const PATCHY_C = 0.8;

/** The air is followed upwind in steps of this length, on an island of the drawn size. */
const UPWIND = { stepM: 170, steps: 10 };
/** Behind a ridge the dry air comes down at this slope. */
const SHADOW_SLOPE = 0.07;
/** Air that has climbed this much gives twice the rain; ground this deep in a ridge's shadow gets half. */
const DOUBLING_CLIMB_M = 170;
const HALVING_SHADOW_M = 130;
/** About how the lowlands rise from the coast, which tells what a risen sea leaves of them. */
const LOWLAND_SLOPE = 0.06;

/** Rounds a result, since engines may differ in the last bits of a sine. */
const rounded = (value: number) => Math.round(value * 1e6) / 1e6;

function rainOf(settings: IslandSettings, { y, inlandM }: RoughTerrain): FieldMap {
  const { across, up } = scalesOf(settings);
  const stepX = rounded(Math.sin(settings.windDeg * DEG)) * UPWIND.stepM * across;
  const stepZ = -rounded(Math.cos(settings.windDeg * DEG)) * UPWIND.stepM * across;
  const seed = hashOf(settings.seed, 'rain');
  const shares = fieldMap(y.sizeM, y.side, (x, z, at) => {
    const hereY = y.values[at];
    let shadowM = 0;
    for (let step = 1; step <= UPWIND.steps; step++) {
      const overM = (mapValueAt(y, x + step * stepX, z + step * stepZ) - hereY) / up;
      shadowM = Math.max(shadowM, overM - SHADOW_SLOPE * UPWIND.stepM * step);
    }
    const climbM = (mapValueAt(y, x - 2 * stepX, z - 2 * stepZ) - mapValueAt(y, x + stepX, z + stepZ)) / up;
    const lifted = 1 + (Math.max(0, climbM) + hereY / up / 3) / DOUBLING_CLIMB_M;
    const patchy = 1 + 0.2 * gradientNoise((4 * x) / y.sizeM, (4 * z) / y.sizeM, seed);
    return (lifted * patchy) / (1 + shadowM / HALVING_SHADOW_M);
  });
  const rain = blurred(shares, 3);
  const isDry = (at: number) =>
    y.values[at] > 0 || (LOWLAND_SLOPE * up * inlandM.values[at]) / across > settings.seaLevelM;
  const onLand = rain.values.filter((_, at) => inlandM.values[at] > 0 && isDry(at));
  const mean = onLand.reduce((sum, share) => sum + share, 0) / onLand.length || 1;
  return { ...rain, values: rain.values.map((share) => (share * settings.rainMm) / mean) };
}

export function makeClimate({ settings }: Pick<NaturalIsland, 'settings'>): Climate {
  const { sizeM } = settings;
  const relief = sketchRelief(settings);
  const seed = hashOf(settings.seed, 'warmth');
  const temperatureC = fieldMap(sizeM, relief.y.side, (x, z) => {
    const patchyC = PATCHY_C * gradientNoise((5 * x) / sizeM, (5 * z) / sizeM, seed);
    return settings.temperatureC + (NORTH_TO_SOUTH_C * z) / sizeM + patchyC;
  });
  return { relief, temperatureC, rainMm: rainOf(settings, relief) };
}

/** The year's mean temperature at a place and a height. */
export const temperatureAt = (climate: Climate, x: number, y: number, z: number) =>
  mapValueAt(climate.temperatureC, x, z) - COOLING_C_PER_M * Math.max(0, y);
