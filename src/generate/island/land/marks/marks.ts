import { clamp, length2, ramp } from '../../../../core/geometry/vector.ts';
import { fractalNoise } from '../../../../core/noise/point-noise.ts';
import { hashOf } from '../../../../core/random/random.ts';
import { byCell, cellsOfMap, mapOfCells } from '../cells/rasterize.ts';
import { cellsWhere, neighboursOf, walkCells } from '../cells/walks.ts';
import { temperatureAt } from '../climate/climate.ts';
import { blurred } from '../field-map.ts';
import type { Cells, Marks, NaturalIsland } from '../island.ts';
import { scalesOf } from '../settings.ts';
import { shelterOf } from './shelter.ts';

const MEAN_STEP_M = 20;
const TOWN_REACH_M = 130;
const WALK_M = 320;
const CLIFF_SLOPE = 0.75;
/** On the coast a lesser slope makes a cliff. */
const SEA_CLIFF_SLOPE = 0.4;
/** A mountain is this high on an island of the drawn size, among slopes this steep. */
const MOUNTAIN = { y: 90, slope: 0.24 };
const GENTLE_SLOPE = { full: 0.06, none: 0.14 };
/** No settlement stands on ground that is steeper or lower. */
const SETTLED = { mostSlope: 0.14, leastY: 1.5 };

/** By cell: the mean of the values within about `radiusM`. */
function meanRound(cells: Cells, values: ArrayLike<number>, radiusM: number): Float32Array {
  const map = mapOfCells(cells, values, Math.ceil(cells.sizeM / MEAN_STEP_M) + 1);
  return cellsOfMap(cells, blurred(map, Math.max(1, Math.round((0.6 * radiusM) / MEAN_STEP_M))));
}

/** The slope of the plane that best fits each cell's neighbours. */
function slopesOf(cells: Cells, y: Float32Array): Float32Array {
  const { firstEdge, neighbour, x, z } = cells;
  return byCell(cells, (cell) => {
    let [xx, xz, zz, xy, zy] = [0, 0, 0, 0, 0];
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const dx = x[neighbour[edge]] - x[cell];
      const dz = z[neighbour[edge]] - z[cell];
      const dy = y[neighbour[edge]] - y[cell];
      xx += dx * dx;
      xz += dx * dz;
      zz += dz * dz;
      xy += dx * dy;
      zy += dz * dy;
    }
    return length2(xy * zz - zy * xz, zy * xx - xy * xz) / (xx * zz - xz * xz);
  });
}

export function makeMarks(island: Pick<NaturalIsland, 'settings' | 'climate' | 'cells' | 'land' | 'rivers'>): Marks {
  const { settings, climate, cells, land, rivers } = island;
  const { isSea } = land;
  const y = rivers.surfaceY;
  const isDry = isSea.map((atSea, cell) => Number(!atSea && rivers.lake[cell] < 0));
  const onLand = (valueFor: (cell: number) => number) => byCell(cells, (cell) => (isDry[cell] ? valueFor(cell) : 0));
  const flagged = (holds: (cell: number) => boolean) => isDry.map((dry, cell) => Number(dry && holds(cell)));
  const distancesFrom = (holds: (cell: number) => unknown) =>
    Float32Array.from(walkCells(cells, cellsWhere(cells, holds)).cost);
  const patches = (name: string, sizeM: number) => {
    const seed = hashOf(settings.seed, name);
    return (cell: number) => fractalNoise(cells.x[cell] / sizeM, cells.z[cell] / sizeM, seed, 3);
  };

  const coast = flagged((cell) => neighboursOf(cells, cell).some((next) => isSea[next]));
  const seaDistanceM = distancesFrom((cell) => isSea[cell]);
  const freshWaterDistanceM = distancesFrom((cell) => rivers.isRiver[cell] || rivers.lake[cell] >= 0);
  const slope = slopesOf(cells, y);
  const rainMm = meanRound(cells, cellsOfMap(cells, climate.rainMm), cells.spacingM);
  const temperatureC = byCell(cells, (cell) => temperatureAt(climate, cells.x[cell], y[cell], cells.z[cell]));
  const shelter = shelterOf(island);
  const coastalAccess = onLand((cell) => ramp(seaDistanceM[cell], 600, 30) * ramp(y[cell], 35, 4));
  const gentle = onLand((cell) => ramp(slope[cell], GENTLE_SLOPE.none, GENTLE_SLOPE.full));
  const room = meanRound(
    cells,
    onLand((cell) => gentle[cell] * ramp(freshWaterDistanceM[cell], 0, 40)),
    TOWN_REACH_M,
  );
  const slopeRound = meanRound(cells, slope, TOWN_REACH_M);
  const mountainY = MOUNTAIN.y * scalesOf(settings).up;
  const mountain = flagged((cell) => y[cell] > mountainY && slopeRound[cell] > MOUNTAIN.slope);
  const cliff = flagged((cell) => slope[cell] > (seaDistanceM[cell] < 60 ? SEA_CLIFF_SLOPE : CLIFF_SLOPE));

  const yRound = meanRound(cells, y, TOWN_REACH_M);
  const barred = byCell(cells, (cell) => Number(!isDry[cell] || rivers.isRiver[cell] || cliff[cell]));
  const barredRound = meanRound(cells, barred, TOWN_REACH_M);
  const defensibility = onLand((cell) => {
    const [commanding, moated] = [ramp(y[cell] - yRound[cell], -2, 10), ramp(barredRound[cell], 0, 0.6)];
    return 1 - (1 - 0.85 * commanding) * (1 - 0.7 * moated);
  });

  const [woods, veins] = [patches('woods', 520), patches('veins', 380)];
  const watered = (cell: number) => rainMm[cell] + 450 * ramp(freshWaterDistanceM[cell], 160, 0);
  const soil = onLand(
    (cell) =>
      ramp(slope[cell], 0.2, 0.05) *
      ramp(watered(cell), 150, 850) *
      ramp(temperatureC[cell], 2, 9) *
      ramp(y[cell], 1, 3.5),
  );
  const timber = onLand((cell) => {
    const grows = ramp(watered(cell), 250, 900) * ramp(temperatureC[cell], 4.5, 7.5) * ramp(slope[cell], 0.95, 0.65);
    const uncleared = 0.36 + 0.3 * (1 - gentle[cell]) + 1.1 * woods(cell);
    return clamp(grows * uncleared * ramp(seaDistanceM[cell], 15, 110), 0, 1);
  });
  const ore = onLand((cell) => ramp(slopeRound[cell], 0.1, 0.45) * ramp(veins(cell), -0.1, 0.3));
  const fish = byCell(cells, (cell) =>
    isDry[cell] ? 0.5 * rivers.isRiver[cell] : ramp(rivers.y[cell] - y[cell], -30, -6),
  );
  const yields = [soil, timber, ore, fish].map((values) => meanRound(cells, values, WALK_M));
  // Some of each is worth more than much of one.
  const resources = onLand((cell) =>
    Math.min(1, yields.reduce((sum, of) => sum + Math.sqrt(Math.max(0, of[cell])), 0) / 2.4),
  );

  const suitability = onLand((cell) => {
    if (rivers.isRiver[cell] || slope[cell] > SETTLED.mostSlope || y[cell] < SETTLED.leastY) return 0;
    const water = Math.max(ramp(freshWaterDistanceM[cell], 500, 120), coastalAccess[cell]);
    return ramp(room[cell], 0.2, 0.9) * (0.25 + 0.4 * resources[cell] + 0.25 * water + 0.1 * defensibility[cell]);
  });
  return {
    ...{ coast, coastalAccess, seaDistanceM, freshWaterDistanceM, rainMm, temperatureC, slope, room, cliff, mountain },
    ...{ defensibility, shelter, soil, timber, ore, fish, resources, suitability },
  };
}
