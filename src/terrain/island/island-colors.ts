import { gradientNoise } from '../../geometry/noise.ts';
import { mapOfCells } from '../../island/cells/rasterize.ts';
import { temperatureAt } from '../../island/climate/climate.ts';
import { mapValueAt } from '../../island/field-map.ts';
import { islandGround } from '../../island/ground/island-ground.ts';
import { BEACH_TOP_Y } from '../../island/ground/shore-lines.ts';
import type { IslandUntil } from '../../island/make-island.ts';
import { linearColor } from '../../model/color.ts';
import type { WaterPainter } from '../mesher/land.ts';
import { blend, type LocalColors, ramp } from '../painter.ts';

const DESERT = linearColor('#b59f6e');
const STEPPE = linearColor('#98965a');
const MEADOW = linearColor('#6b8a3e');
const LUSH = linearColor('#4c7a35');
const WOODS = linearColor('#3f5a2c');
const HEATH = linearColor('#7c7650');
const SCREE = linearColor('#88837a');

const SHALLOWS = linearColor('#7fa08c');
const LAGOON = linearColor('#35858a');
const DEEP = linearColor('#1f4c66');
const POOL = linearColor('#2f5d62');

const MAP_STEP_M = 16;
/** Ground by a river or a lake is as green as if it had this much more rain. */
const WATERSIDE = { rainMm: 450, reachM: 70 };
/** Each degree over this dries the ground by a share of its rain. */
const DRYING = { fromC: 12, perC: 0.04 };
const SNOW_C = { first: 2.6, full: 1.8 };
/** Sand thins out up to this far above the beach, and lies this far above a lake. */
const DUNES_M = 1.1;
const LAKE_SHORE_M = 0.45;

/** Colours by rain and warmth: from desert to lush grass, and up through heath and scree to snow. */
export function islandColors({ climate, cells, marks, channels }: IslandUntil<'marks'>): LocalColors {
  const ground = islandGround(channels);
  const side = Math.ceil(cells.sizeM / MAP_STEP_M) + 1;
  const watered = marks.rainMm.map(
    (rainMm, cell) => rainMm + WATERSIDE.rainMm * ramp(marks.freshWaterDistanceM[cell], WATERSIDE.reachM, 0),
  );
  const [wateredMm, timber] = [watered, marks.timber].map((values) => mapOfCells(cells, values, side));
  const patchAt = (x: number, z: number) => gradientNoise(x / 70, z / 70, channels.seed);
  const warmthAt = (x: number, y: number, z: number) => temperatureAt(climate, x, y, z) + 0.6 * patchAt(x, z);
  return {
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
    sandAt({ x, y, z, waterY = 0 }) {
      const beach = ramp(y + 0.4 * patchAt(x, z) * (y - BEACH_TOP_Y), BEACH_TOP_Y + DUNES_M, BEACH_TOP_Y);
      const isByLake = waterY > 0 && ground.riverDistanceAt(x, z) === Infinity;
      return Math.max(beach, ground.bankAt(x, z), isByLake ? ramp(y - waterY, LAKE_SHORE_M, 0) : 0);
    },
    snowAt: ({ x, y, z }) => ramp(warmthAt(x, y, z), SNOW_C.first, SNOW_C.full),
  };
}

/** The bed shows through shallow water. The sea is then turquoise, and inland water dark. */
export const paintWater: WaterPainter = (levelY, depthM, out) => {
  const inland = ramp(levelY, 0, 1.5);
  out.set(LAGOON);
  blend(out, POOL, inland * ramp(depthM, 0, 1.4));
  blend(out, SHALLOWS, ramp(depthM, 1.6 - inland, -0.3));
  blend(out, DEEP, Math.sqrt(ramp(depthM, 1.5, 24)));
};
