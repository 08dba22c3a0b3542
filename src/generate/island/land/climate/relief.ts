import { clamp, length2, lerp, ramp } from '../../../../core/geometry/vector.ts';
import { fractalNoise, gradientNoise } from '../../../../core/noise/point-noise.ts';
import { hashOf, Random } from '../../../../core/random/random.ts';
import { blurred, type FieldMap, fieldMap, quantile } from '../field-map.ts';
import type { RoughTerrain } from '../island.ts';
import { type IslandSettings, scalesOf } from '../settings.ts';
import { coastDistance } from './coast-distance.ts';

const SIDE = 129;
/** The share of the square that is land. */
const LAND_SHARE = 0.43;
/** How far the outline is warped, and where the open sea begins, in halves of the square's side. */
const WARP = 0.42;
const OPEN_SEA = { from: 0.74, to: 1.25 };
/** The width of a great valley, and how far the sea comes up it, in the units of the noise. */
const VALLEY_WIDTH = 0.4;
const FIRTH_DEPTH = 0.24;
/** The share of the land that the range and its foothills cover, with the least mountains and the most. */
const RANGE_SHARE = { least: 0.35, most: 0.85 };
const PEAK_M = { least: 50, most: 900 };
/** The range comes down to the sea over this distance. */
const RANGE_COAST_M = 520;

/** The height that the range adds, on an island of the drawn size. */
export function rangeHeightM({ mountains }: IslandSettings, range: number, inlandM: number): number {
  return lerp(PEAK_M.least, PEAK_M.most, mountains) * range * Math.sqrt(range) * ramp(inlandM, -90, RANGE_COAST_M);
}

/** 0 along the floors of the great valleys, and 1 between them. `u` and `v` run from -1 to 1 across the square. */
function uplandAt(seed: number, u: number, v: number): number {
  const bend = 0.2 * gradientNoise(3.7 * u + 0.3, 3.7 * v + 0.7, seed + 1);
  return ramp(length2(gradientNoise(1.5 * u + bend + 0.4, 1.5 * v - bend + 0.6, seed), 0.02), 0, VALLEY_WIDTH);
}

/** An oval that noise has bent and bitten into. Land is over zero. */
function outlineOf({ seed, sizeM }: IslandSettings, upland: FieldMap, axisX: number, axisZ: number): FieldMap {
  const [eastSeed, southSeed, baySeed] = ['east', 'south', 'bays'].map((name) => hashOf(seed, name));
  const shape = fieldMap(sizeM, SIDE, (x, z, at) => {
    const u = (2 * x) / sizeM;
    const v = (2 * z) / sizeM;
    const bentU = u + WARP * fractalNoise(1.4 * u, 1.4 * v, eastSeed, 2);
    const bentV = v + WARP * fractalNoise(1.4 * u, 1.4 * v, southSeed, 2);
    const radius = length2(0.88 * (bentU * axisX + bentV * axisZ), 1.12 * (bentV * axisX - bentU * axisZ));
    const bays = fractalNoise(2.1 * bentU, 2.1 * bentV, baySeed, 3, 0.6);
    const outward = (Math.max(Math.abs(u), Math.abs(v)) * 2 + length2(u, v)) / 3;
    const firth = FIRTH_DEPTH * (1 - upland.values[at]) * ramp(radius, 0.25, 0.6);
    return 1.15 * bays - firth - 0.9 * radius * radius - 2 * ramp(outward, OPEN_SEA.from, OPEN_SEA.to);
  });
  const shore = quantile(shape.values, 1 - LAND_SHARE);
  return { ...shape, values: shape.values.map((value) => value - shore) };
}

/** A winding spine along the island, off its middle, so that one side has room for plains and long rivers. */
function rangeOf(settings: IslandSettings, inlandM: FieldMap, axisX: number, axisZ: number, offset: number): FieldMap {
  const { seed, sizeM, mountains } = settings;
  const [bendSeed, massifSeed] = ['bends', 'massifs'].map((name) => hashOf(seed, name));
  const lift = fieldMap(sizeM, SIDE, (x, z) => {
    const along = (2 * (x * axisX + z * axisZ)) / sizeM;
    const across = (2 * (z * axisX - x * axisZ)) / sizeM - offset + 0.3 * gradientNoise(1.3 * along, 0.5, bendSeed);
    return 0.5 * fractalNoise(2.4 * along, 2.4 * across, massifSeed, 2) - length2(across, 0.08) - 0.25 * along * along;
  });
  const onLand = lift.values.filter((_, at) => inlandM.values[at] > 0);
  const foot = quantile(onLand, 1 - lerp(RANGE_SHARE.least, RANGE_SHARE.most, mountains));
  const crest = quantile(onLand, 0.995);
  return { ...lift, values: lift.values.map((value) => clamp((value - foot) / (crest - foot), 0, 1.1)) };
}

export function sketchRelief(settings: IslandSettings): RoughTerrain {
  const random = new Random(hashOf(settings.seed, 'relief'));
  const [east, south] = [random.range(-1, 1), random.range(-1, 1)];
  const [axisX, axisZ] = [east / length2(east, south), south / length2(east, south)];
  const valleySeed = hashOf(settings.seed, 'valleys');
  const halfM = settings.sizeM / 2;
  const upland = fieldMap(settings.sizeM, SIDE, (x, z) => uplandAt(valleySeed, x / halfM, z / halfM));
  const inlandM = blurred(coastDistance(outlineOf(settings, upland, axisX, axisZ)), 1, 1);
  const range = rangeOf(settings, inlandM, axisX, axisZ, random.range(0.16, 0.3));
  const { across, up } = scalesOf(settings);
  const y = fieldMap(settings.sizeM, SIDE, (_x, _z, at) =>
    Math.max(0, up * rangeHeightM(settings, range.values[at], inlandM.values[at] / across) - settings.seaLevelM),
  );
  return { inlandM, range, upland, y };
}
