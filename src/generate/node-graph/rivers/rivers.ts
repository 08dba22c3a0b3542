/**
 * Takes the wide lie of the land. Gives rivers that run down it into lakes, their level, and ground that holds them.
 *
 * 1. `drainage.ts` sends the water of each point of a lattice to its lowest neighbour.
 * 2. `waters.ts` draws a meandering reach along each flow, and a lake at each sink.
 * 3. Each sample blends the levels of the waters near it by inverse distance (Shepard's method). The same weights give a
 *    smooth minimum of the distances to their shores, so the ground has no crease between two valleys.
 * 4. The ground is that level, plus a bed or a bank that depends on the distance. So it is under the water on one side
 *    of a shore, and above it everywhere on the other.
 */
import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, inBox } from '../../../core/geometry/loops.ts';
import { lerp, smoothstep } from '../../../core/geometry/vector.ts';
import { defineNode, setting } from '../define-node.ts';
import { boxOfGrid, fillGrid, type Grid } from '../grid.ts';
import { figure } from '../limits.ts';
import { Drainage } from './drainage.ts';
import { type WaterBody, watersAt } from './waters.ts';

/** As shares of the spacing: the farthest that a water lies from its point, and the farthest that it shapes the land. */
const WATER_REACH = 1.7;
const VALLEY_REACH = 0.6;
/** Up to this share of a valley's reach, its floor is as level as the water. */
const FLOOR_SHARE = 0.08;
/** Where two waters meet, their shores are rounded over about this distance. */
const ROUNDING_M = 16;
/** Each rises, or sinks, by half its height within `halfM` of the shore. */
const BANK = { heightM: 3.6, halfM: 6 };
const BED = { heightM: 5, halfM: 9 };
const MOST_POINTS = 40_000;
const WATER_BYTES = 1500;

/** Falls with the fourth power of the distance from a shore, and goes on rising smoothly out over the water. */
function weightOf(fromShoreM: number): number {
  const nearness = fromShoreM > 0 ? ROUNDING_M / (ROUNDING_M + fromShoreM) : 1 - fromShoreM / ROUNDING_M;
  return nearness * nearness * nearness * nearness;
}

function fromShoreOf(weight: number): number {
  const nearness = Math.sqrt(Math.sqrt(weight));
  return ROUNDING_M * (nearness < 1 ? 1 / nearness - 1 : 1 - nearness);
}

function overWaterM(fromShoreM: number): number {
  const { heightM, halfM } = fromShoreM > 0 ? BANK : BED;
  return (heightM * fromShoreM) / (halfM + Math.abs(fromShoreM));
}

export const rivers = defineNode({
  type: 'rivers',
  summary: 'Rivers that run down the ground into lakes, and the ground with their valleys cut into it.',
  inputs: { ground: 'height' },
  outputs: { height: 'height', level: 'height', shore: 'height', floodplain: 'height', splines: 'splines' },
  settings: {
    spacingM: setting.number(1200, 800, 20_000).describe('The length of a reach, and about how far apart rivers lie.'),
    widthM: setting.number(28, 20, 40).describe('Of a grown river. At its spring it is less than half as wide.'),
    meander: setting.number(1, 0, 1).describe('How much a river winds within its valley.'),
    lakeShare: setting.number(0.2, 0, 1).describe('Of the reaches that begin in a lake.'),
  },
  create({ ground }, settings, context) {
    const { spacingM } = settings;
    const drainage = new Drainage(ground, spacingM, context);
    const valleyM = VALLEY_REACH * spacingM;
    const leastWeight = weightOf(valleyM);

    function watersNear(box: Box, withinM: number): WaterBody[] {
      const wide = grown(box, withinM + WATER_REACH * spacingM);
      if (((wide.maxX - wide.minX) * (wide.maxZ - wide.minZ)) / spacingM ** 2 > MOST_POINTS) {
        const cause = `It was asked for more than ${figure(MOST_POINTS)} reaches.`;
        context.refuse(cause, 'Ask for a smaller area, or widen "spacingM".');
      }
      return drainage
        .pointsIn(wide)
        .flatMap((point) =>
          context.memo(
            `waters ${point.column} ${point.row}`,
            () => watersAt(drainage, point, settings),
            () => WATER_BYTES,
          ),
        )
        .filter((water) => boxesMeet(grown(water.box, withinM), box));
    }

    function survey(grid: Grid): Record<'level' | 'shore' | 'floodplain', Float32Array> {
      const waters = watersNear(boxOfGrid(grid), valleyM);
      const valleys = waters.map(({ box }) => grown(box, valleyM));
      const level = ground.sample(grid);
      const floodplain = new Float32Array(level.length).fill(valleyM);
      const shore = fillGrid(grid, (x, z, index) => {
        const place = { x, z };
        let weights = 0;
        let plainWeights = 0;
        let sumY = 0;
        for (let i = 0; i < waters.length; i++) {
          const fromPlainM = inBox(valleys[i], place) ? waters[i].fromFloodplainAt(x, z) : valleyM;
          if (fromPlainM >= valleyM) continue;
          plainWeights += weightOf(fromPlainM) - leastWeight;
          const weight = Math.max(0, weightOf(waters[i].fromShoreAt(x, z)) - leastWeight);
          weights += weight;
          sumY += weight * waters[i].levelAt(x, z);
        }
        if (plainWeights > 0) floodplain[index] = fromShoreOf(plainWeights + leastWeight);
        if (weights === 0) return valleyM;
        const fromShoreM = fromShoreOf(weights + leastWeight);
        const waterY = sumY / weights;
        // Ground that is lower than the water is filled for half the valley's reach, so that no river runs on a ridge.
        const floorShare = level[index] < waterY ? 0.5 : FLOOR_SHARE;
        level[index] = lerp(waterY, level[index], smoothstep((fromShoreM / valleyM - floorShare) / (1 - floorShare)));
        return fromShoreM;
      });
      return { level, shore, floodplain };
    }

    const surveyed = (grid: Grid) =>
      context.memo(
        `${grid.cellM} ${grid.column} ${grid.row} ${grid.columns} ${grid.rows}`,
        () => survey(grid),
        ({ level }) => 3 * level.byteLength,
      );
    return {
      height(grid) {
        const { level, shore } = surveyed(grid);
        return level.map((y, i) => y + overWaterM(shore[i]));
      },
      level: (grid) => surveyed(grid).level.slice(),
      shore: (grid) => surveyed(grid).shore.slice(),
      floodplain: (grid) => surveyed(grid).floodplain.slice(),
      splines: { within: (box) => watersNear(box, 0).flatMap((water) => water.toSpline?.(context.id) ?? []) },
    };
  },
});
