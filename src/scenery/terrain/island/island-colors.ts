import { ramp } from '../../../core/geometry/vector.ts';
import { gradientNoise } from '../../../core/noise/point-noise.ts';
import { mapOfCells } from '../../../generate/island/land/cells/rasterize.ts';
import { temperatureAt } from '../../../generate/island/land/climate/climate.ts';
import { mapValueAt, nearestValueAt } from '../../../generate/island/land/field-map.ts';
import { islandGround } from '../../../generate/island/land/ground/island-ground.ts';
import { BEACH_TOP_Y, DUNES_TOP_Y, LAKE_SHORE_M } from '../../../generate/island/land/ground/shore-lines.ts';
import type { NaturalUntil } from '../../../generate/island/land/natural-island.ts';
import { linearColor } from '../../../world/built/color.ts';
import { averageColor } from '../../materials/resolve-material.ts';
import type { WaterPainter } from '../mesher/land.ts';
import { blend, type LocalColors } from '../painter.ts';

const DESERT = linearColor('#b59f6e');
const STEPPE = linearColor('#98965a');
const MEADOW = linearColor('#6b8a3e');
const LUSH = linearColor('#4c7a35');
const WOODS = linearColor('#3f5a2c');
const HEATH = linearColor('#7c7650');
const SCREE = linearColor('#74776f');
const STONY_EARTH = linearColor('#5e664c');
const ROCK = linearColor('#676b66');

const SILT = linearColor('#a2966f');
const SHINGLE = linearColor('#77785f');
const WET_SHADE = 0.38;

const SHALLOWS = linearColor('#7fa08c');
const LAGOON = linearColor('#35858a');
const DEEP = linearColor('#1f4c66');
const POOL = linearColor('#2b5353');
const MARGIN = linearColor('#5f745c');
const FOAM = linearColor('#b9cccb');
const FOAM_NORMAL_Y = { first: 0.99, full: 0.8 };

const MAP_STEP_M = 16;
/** Ground by a river or a lake is as green as if it had this much more rain. */
const WATERSIDE = { rainMm: 450, reachM: 70 };
/** Each degree over this dries the ground by a share of its rain. */
const DRYING = { fromC: 12, perC: 0.04 };
const SNOW_C = { first: 2.6, full: 1.8 };
/** Sand is wet up to this far above its water. */
const WET_M = 0.55;
/** Between these heights a river's sand gives way to shingle. */
const SHINGLE_Y = { first: 1, full: 30 };

/** Colours by rain and warmth: from desert to lush grass, and up through heath and scree to snow. */
export function islandColors({ climate, cells, marks, channels }: NaturalUntil<'marks'>): LocalColors {
  const ground = islandGround(channels);
  const side = Math.ceil(cells.sizeM / MAP_STEP_M) + 1;
  const watered = marks.rainMm.map(
    (rainMm, cell) => rainMm + WATERSIDE.rainMm * ramp(marks.freshWaterDistanceM[cell], WATERSIDE.reachM, 0),
  );
  const [wateredMm, timber] = [watered, marks.timber].map((values) => mapOfCells(cells, values, side));
  const patchAt = (x: number, z: number) => gradientNoise(x / 70, z / 70, channels.seed);
  const warmthAt = (x: number, y: number, z: number) => temperatureAt(climate, x, y, z) + 0.6 * patchAt(x, z);
  const sand = averageColor('sand');
  return {
    earth: STONY_EARTH,
    rock: ROCK,
    paintGrowth({ x, y, z }, out) {
      const warmthC = warmthAt(x, y, z);
      const moistureMm = mapValueAt(wateredMm, x, z) / (1 + DRYING.perC * Math.max(0, warmthC - DRYING.fromC));
      out.set(DESERT);
      blend(out, STEPPE, ramp(moistureMm, 150, 450));
      blend(out, MEADOW, ramp(moistureMm, 450, 950));
      blend(out, LUSH, ramp(moistureMm, 950, 1800));
      blend(out, HEATH, ramp(warmthC, 9, 6));
      blend(out, SCREE, ramp(warmthC, 6, 3.8));
      blend(out, WOODS, 0.8 * ramp(mapValueAt(timber, x, z), 0.4, 0.62));
    },
    paintSand({ x, y, z, waterY = 0 }, out) {
      out.set(sand);
      blend(out, SILT, ramp(waterY, 0, SHINGLE_Y.first));
      blend(
        out,
        SHINGLE,
        ramp(waterY + 14 * patchAt(2 * x, 2 * z), SHINGLE_Y.first, SHINGLE_Y.full) * ramp(waterY, 0, 3),
      );
      const shade = 1 - WET_SHADE * ramp(y - waterY, WET_M, 0);
      for (let channel = 0; channel < 3; channel++) out[channel] *= shade;
    },
    sandAt({ x, y, z, waterY = 0 }) {
      const beach = ramp(y, DUNES_TOP_Y, BEACH_TOP_Y);
      const lakeY = nearestValueAt(channels.stillY, x, z);
      const shore = lakeY > 0 && waterY === lakeY ? ramp(y - lakeY, LAKE_SHORE_M, 0) : 0;
      return Math.max(beach, ground.bankAt(x, z), shore);
    },
    snowAt: ({ x, y, z }) => ramp(warmthAt(x, y, z), SNOW_C.first, SNOW_C.full),
  };
}

/** The bed shows through shallow water. The sea is then turquoise, inland water dark, and rapids white. */
export const paintWater: WaterPainter = (levelY, depthM, out, normalY = 1) => {
  const inland = ramp(levelY, 0, 1.5);
  out.set(LAGOON);
  blend(out, SHALLOWS, ramp(depthM, 1.6, -0.3));
  blend(out, POOL, inland);
  blend(out, MARGIN, inland * ramp(depthM, 0.7, -0.1));
  blend(out, DEEP, Math.sqrt(ramp(depthM, 1.5, 24)));
  blend(out, FOAM, ramp(normalY, FOAM_NORMAL_Y.first, FOAM_NORMAL_Y.full));
};
