import { ramp } from '../../core/geometry/vector.ts';
import { gradientNoise } from '../../core/noise/point-noise.ts';
import { linearColor, type Rgb } from '../../world/built/color.ts';
import type { GroundCover } from '../../world/document/schema/land-use.ts';
import type { Climate } from '../../world/document/schema/streets.ts';
import type { GroundColors } from '../../world/document/schema/terrain.ts';
import { CLIMATE_LOOKS } from '../materials/climates.ts';
import { averageColor } from '../materials/resolve-material.ts';
import type { GroundPainter, GroundSample } from './mesher/land.ts';

const DRY_GRASS = linearColor('#7f8747');
const SCRUB = linearColor('#48592f');
const YARD = linearColor('#8d8a7f');
const SNOW = linearColor('#e8ebee');
const BED = linearColor('#6d6850');
const COVERS: Partial<Record<GroundCover, Rgb>> = {
  park: linearColor('#587f38'),
  grass: linearColor('#68853d'),
  forest: linearColor('#435a2d'),
  scrub: linearColor('#6b7243'),
  farmland: linearColor('#9a9150'),
  wheat: linearColor('#b09a4e'),
  maize: linearColor('#66703a'),
  greens: linearColor('#66593c'),
  vines: linearColor('#857550'),
  orchard: linearColor('#6c8c40'),
  hay: linearColor('#9ea258'),
  ploughed: linearColor('#6e563e'),
};
const BARE_COVERS: Partial<Record<GroundCover, string>> = { sand: 'sand', paved: 'paving' };

/** The upward part of the normal where grass starts to give way to earth, earth to rock, and where all is rock. */
const EARTH_NORMAL_Y = 0.82;
const ROCK_NORMAL_Y = 0.73;
const BARE_NORMAL_Y = 0.65;
/** Earth shows through the grass rather than replacing it. */
const EARTH_SHARE = 0.7;
/** Grass on a slope is drier and darker than on the level, which lets the eye read a hill in flat light. */
const LEVEL_NORMAL_Y = 0.995;
const SLOPE_DRYNESS = 0.45;
const SLOPE_SHADE = 0.22;

const PATCH_M = 110;
const MOTTLE_M = 23;
const MOTTLE = 0.08;
const DRY_SHARE = 0.3;
const SLOPE_JITTER = 0.05;
const HEIGHT_JITTER_M = 30;
const UPLAND_Y = 2000;
const UPLAND_BAND_M = 900;
const SNOW_BAND_M = 40;
const BEACH_M = 1.2;
const BUILT_UP = { from: 0.17, full: 0.3 };
/** Wild slopes have wide stretches of darker scrub. */
const SCRUB_M = 260;
const SCRUB_SHARE = 0.75;

export function blend(out: Float32Array, color: ArrayLike<number>, share: number): void {
  for (let channel = 0; channel < 3; channel++) out[channel] += (color[channel] - out[channel]) * share;
}

/** The colours of a landscape that has a climate of its own. The shares run from 0 to 1. */
export interface LocalColors {
  /** What grows where nothing is planted. */
  paintGrowth: GroundPainter;
  /** What shows through the grass of steep slopes. */
  earth?: Rgb;
  rock?: Rgb;
  paintSand?: GroundPainter;
  sandAt(sample: GroundSample): number;
  snowAt(sample: GroundSample): number;
}

export interface Surroundings {
  local?: LocalColors;
  climate?: Climate;
  /** The level of open water, whose shores are sandy. */
  beachY?: number;
  /** The share of the land that buildings stand on. Between close buildings there are yards, not lawns. */
  builtUpAt?(x: number, z: number): number;
}

/** Colours ground by its cover, slope and height. */
export function groundPainter(
  colors: GroundColors = {},
  { beachY, builtUpAt, local, climate = 'temperate' }: Surroundings = {},
): GroundPainter {
  const own = (hex: string | undefined, otherwise: Rgb) => (hex ? linearColor(hex) : otherwise);
  const look = CLIMATE_LOOKS[climate];
  const grass = own(colors.grass ?? look?.grass, averageColor('grass'));
  const dry = own(colors.grass ?? look?.dry, DRY_GRASS);
  const scrub = own(look?.scrub, SCRUB);
  const upland = own(colors.upland, linearColor('#85835a'));
  const earth = own(colors.earth ?? look?.earth, local?.earth ?? linearColor('#70683f'));
  const rock = own(colors.rock, local?.rock ?? averageColor('rock'));
  const sand = averageColor('sand');
  const localSand = Float32Array.from(sand);
  const { uplandY = UPLAND_Y, snowY } = colors;
  const uplandBandM = colors.uplandY === undefined ? UPLAND_BAND_M : Math.max(SNOW_BAND_M, Math.abs(uplandY) / 2);

  return (sample, out) => {
    const { x, y, z, normalY, cover, waterY } = sample;
    const bare = cover && BARE_COVERS[cover];
    if (cover === 'sand' && local?.paintSand) return local.paintSand(sample, out);
    if (bare) return out.set(averageColor(bare));
    const patch = gradientNoise(x / PATCH_M, z / PATCH_M, 1);
    const mottle = gradientNoise(x / MOTTLE_M, z / MOTTLE_M, 2);
    const planted = cover === 'scrub' && look ? scrub : cover && COVERS[cover];
    out.set(planted ?? grass);
    if (!planted) {
      if (!colors.grass) local?.paintGrowth(sample, out);
      blend(out, dry, DRY_SHARE * ramp(patch + mottle / 3, -0.3, 0.8));
      blend(out, upland, ramp(y + patch * HEIGHT_JITTER_M, uplandY - uplandBandM, uplandY));
    }
    const tilt = Math.sqrt(ramp(normalY, LEVEL_NORMAL_Y, EARTH_NORMAL_Y));
    blend(out, dry, SLOPE_DRYNESS * tilt);
    const scrubby = ramp(gradientNoise(x / SCRUB_M, z / SCRUB_M, 3) + patch / 2 + mottle / 4, -0.1, 0.35);
    if (!planted && !colors.grass) blend(out, scrub, SCRUB_SHARE * tilt * scrubby);
    for (let channel = 0; channel < 3; channel++) out[channel] *= 1 - SLOPE_SHADE * tilt;
    if (!planted && builtUpAt) blend(out, YARD, ramp(builtUpAt(x, z), BUILT_UP.from, BUILT_UP.full));
    if (beachY !== undefined) blend(out, sand, ramp(y + mottle / 2, beachY + BEACH_M, beachY + BEACH_M / 3));
    const sandy = local?.sandAt(sample);
    if (sandy) {
      local?.paintSand?.(sample, localSand);
      blend(out, localSand, sandy);
    }
    const levelness = normalY + mottle * SLOPE_JITTER;
    blend(out, earth, EARTH_SHARE * ramp(levelness, EARTH_NORMAL_Y, ROCK_NORMAL_Y));
    blend(out, rock, cover === 'rock' ? 1 : ramp(levelness, ROCK_NORMAL_Y, BARE_NORMAL_Y));
    const cold =
      snowY === undefined
        ? local?.snowAt(sample)
        : ramp(y + (patch * SNOW_BAND_M) / 2, snowY - SNOW_BAND_M / 2, snowY + SNOW_BAND_M / 2);
    if (cold) blend(out, SNOW, cold * ramp(levelness, BARE_NORMAL_Y, EARTH_NORMAL_Y));
    if (waterY !== undefined) blend(out, BED, ramp(y, waterY, waterY - BEACH_M));
    for (let channel = 0; channel < 3; channel++) out[channel] *= 1 + MOTTLE * mottle;
  };
}
