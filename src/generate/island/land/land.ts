import { lerp, ramp } from '../../../core/geometry/vector.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { fractalNoise, gradientNoise } from '../../../core/noise/point-noise.ts';
import { hashOf } from '../../../core/random/random.ts';
import { byCell } from './cells/rasterize.ts';
import { cellsWhere } from './cells/walks.ts';
import { rangeHeightM } from './climate/relief.ts';
import { mapValueAt } from './field-map.ts';
import type { Cells, IslandLand, NaturalIsland } from './island.ts';
import { DRAWN_SIZE_M, scalesOf } from './settings.ts';

// Lengths here are those of an island of the drawn size.
const COVES = { sizeM: 330, reachM: 190, outM: 420 };
const SEA = { depthM: 36, shelfM: 520, nearSlope: 0.045 };
const PLAIN = { slope: 0.034, beachM: 2.2, beachWidthM: 45 };
const HILLS = { sizeM: 620, heightM: 26 };
/** The floor of a great valley has this share of the height of the plain, and of the range. */
const VALLEY_FLOOR = { plain: 0.3, range: 0.72 };
const CLIFFS = { sizeM: 900, heightM: 30, widthM: 42, backM: 600 };
const RIDGES = { sizeM: 820, octaves: 3, share: 0.55 };
/** Land that the sea does not reach lies at least this high. */
const LOWEST_LAND_Y = 0.3;
const LEAST_LAND_SHARE = 0.02;

/**
 * Ridged multifractal noise, from 0 to 1. Each octave is strong only on the crests of the last, so spurs branch from
 * ridges.
 */
function ridges(x: number, z: number, seed: number): number {
  let sum = 0;
  let strength = 0.6;
  for (let octave = 0, scale = 1 / RIDGES.sizeM; octave < RIDGES.octaves; octave++, scale *= 2.1) {
    const crest = 1 - Math.abs(gradientNoise(x * scale + 7.3, z * scale + 3.1, seed + octave));
    sum += strength * crest * crest;
    strength *= 0.5 * crest;
  }
  return sum;
}

/** The land of these heights by cell. The sea is what the square's border reaches under 0; other hollows are raised. */
export function landOfHeights(cells: Cells, heights: ArrayLike<number>): IslandLand {
  const { firstEdge, neighbour, count } = cells;
  const y = new Float32Array(heights);
  if (y.length !== count || y.includes(Number.NaN) || y.includes(Infinity) || y.includes(-Infinity)) {
    const cause = y.length === count ? 'A height is not a finite number.' : `There are ${y.length} heights.`;
    throw new InputError({ place: 'land', cause, cure: `Give a height in metres for each of the ${count} cells.` });
  }
  const isSea = cells.onBorder.slice();
  const border = cellsWhere(cells, (cell) => isSea[cell]);
  const waiting = new Uint32Array(count);
  waiting.set(border);
  for (let left = border.length; left > 0; ) {
    const cell = waiting[--left];
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const next = neighbour[edge];
      if (isSea[next] || y[next] >= 0) continue;
      isSea[next] = 1;
      waiting[left++] = next;
    }
  }
  for (let cell = 0; cell < count; cell++) {
    y[cell] = isSea[cell] ? Math.min(y[cell], -LOWEST_LAND_Y) : Math.max(y[cell], LOWEST_LAND_Y);
  }
  return { y, isSea };
}

export function makeLand({
  settings,
  climate,
  cells,
}: Pick<NaturalIsland, 'settings' | 'climate' | 'cells'>): IslandLand {
  const { across, up } = scalesOf(settings);
  const [coveSeed, hillSeed, cliffSeed, ridgeSeed] = ['coves', 'hills', 'cliffs', 'ridges'].map((name) =>
    hashOf(settings.seed, name),
  );

  function drawnY(cell: number): number {
    const x = cells.x[cell] / across;
    const z = cells.z[cell] / across;
    const roughlyInlandM = mapValueAt(climate.relief.inlandM, cells.x[cell], cells.z[cell]) / across;
    if (roughlyInlandM < -Math.max(SEA.shelfM, COVES.outM)) return -SEA.depthM;
    const range = mapValueAt(climate.relief.range, cells.x[cell], cells.z[cell]);
    const ragged = ramp(Math.abs(roughlyInlandM), COVES.outM, 80) * (0.75 + range);
    const coves = ragged > 0 ? ragged * fractalNoise(x / COVES.sizeM, z / COVES.sizeM, coveSeed, 3) : 0;
    const inlandM = roughlyInlandM + COVES.reachM * coves;
    if (inlandM < 0) {
      return Math.max(
        -SEA.depthM,
        SEA.nearSlope * inlandM * (1 + 2 * range) - SEA.depthM * ramp(-inlandM, 0, SEA.shelfM),
      );
    }
    const hills = fractalNoise(x / HILLS.sizeM, z / HILLS.sizeM, hillSeed, 3, 0.42);
    const upland = mapValueAt(climate.relief.upland, cells.x[cell], cells.z[cell]);
    const rocky = ramp(gradientNoise(x / CLIFFS.sizeM, z / CLIFFS.sizeM, cliffSeed) + range, 0.25, 0.6) * upland;
    const cliffM = CLIFFS.heightM * rocky * ramp(inlandM, 0, CLIFFS.widthM) * ramp(inlandM, 2 * CLIFFS.backM, 0);
    const plainM = PLAIN.slope * inlandM + HILLS.heightM * (0.45 + hills) * ramp(inlandM, 0, 380);
    const ridged = range > 0 ? lerp(1, ridges(x + 160 * hills, z - 160 * hills, ridgeSeed), RIDGES.share) : 0;
    const rangeM = rangeHeightM(settings, range, inlandM) * ridged * ramp(inlandM, 0, CLIFFS.widthM);
    const beachM = PLAIN.beachM * ramp(inlandM, -PLAIN.beachWidthM / 2, PLAIN.beachWidthM);
    return (
      beachM + cliffM + plainM * lerp(VALLEY_FLOOR.plain, 1, upland) + rangeM * lerp(VALLEY_FLOOR.range, 1, upland)
    );
  }

  // However far the sea falls, the square's sides stay deep.
  const deepAtBorder = (cell: number) =>
    ramp(Math.max(Math.abs(cells.x[cell]), Math.abs(cells.z[cell])) / across, 0.455 * DRAWN_SIZE_M, DRAWN_SIZE_M / 2);
  const heights = byCell(cells, (cell) =>
    lerp(Math.max(up * drawnY(cell) - settings.seaLevelM, -SEA.depthM), -SEA.depthM, deepAtBorder(cell)),
  );
  const land = landOfHeights(cells, heights);
  const leastCells = Math.ceil(LEAST_LAND_SHARE * cells.count);
  if (cellsWhere(cells, (cell) => !land.isSea[cell]).length >= leastCells) return land;
  const ys = byCell(cells, (cell) => up * drawnY(cell)).sort();
  const limitM = Math.floor(ys[cells.count - leastCells - 1]) - 1;
  throw new InputError({
    place: 'seaLevelM',
    cause: `A sea ${settings.seaLevelM} m higher drowns this island; its limit is ${limitM} m.`,
    cure: `Make it at most ${limitM}, or raise "mountains".`,
  });
}
