import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { closed, segmentsOf } from '../../../core/geometry/segments.ts';
import { ramp } from '../../../core/geometry/vector.ts';
import { hashInt, unitOf } from '../../../core/random/random.ts';
import type { Landscape } from '../../../generate/node-graph/landscape.ts';
import type { Colors } from '../../../generate/node-graph/ports.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { Ground } from '../../../world/built/footprint.ts';
import { USUAL_CELL_M } from '../../../world/document/schema/graph.ts';
import type { GroundPainter, Land, WaterPainter } from '../mesher/land.ts';
import type { Grading, Worksite } from '../mesher/site.ts';
import { blend, groundPainter, type LocalColors } from '../painter.ts';
import { shoreLinesIn } from './shore-lines.ts';

/** What the builder needs of a landscape. All of it depends on the place alone. */
export interface Scenery {
  /** What roads follow. */
  ground: Ground;
  grading: Grading;
  /** With the lines of the shores and fields that a tile within the box needs. */
  landIn(box: Box): Required<Omit<Land, 'screens'>>;
  colors: LocalColors;
  /** Beside the roads of the site, fields give way to a verge. */
  painterOn(site: Worksite, plain?: GroundPainter): GroundPainter;
  paintWater: WaterPainter;
}

const GRADING = { cutSlope: 0.75, fillSlope: 0.6, shoulderM: 1.5 };
const EARTHWORKS = { maxCutM: 14, maxFillM: 10 };
/** An embankment may be this many times as far above the water as the ground under it, so none spills in. */
const EMBANKMENT_FACTOR = 8;
const SHORE_M = { top: 0.8, foot: 0 };
const SHORE_SAND = 0.45;
const VERGE_M = { grass: 2.5, field: 7 };
/** Each field is up to this much lighter or darker than others of its crop. */
const FIELD_SHADE = 0.16;
const WATER = { shallow: linearColor('#66795c'), usual: linearColor('#2b4d4a'), deep: linearColor('#1f3d4a') };

/** The bed shows through the shallows. */
const paintWater: WaterPainter = (_, depthM, out) => {
  out.set(WATER.shallow);
  blend(out, WATER.usual, ramp(depthM, -0.3, 1.5));
  blend(out, WATER.deep, ramp(depthM, 2, 6));
};

export const localColorsOf = (colors: Colors | undefined): LocalColors => ({
  paintGrowth: ({ x, z }, out) => colors?.paint(x, z, out),
  sandAt: ({ y, waterY = -Infinity }) => SHORE_SAND * ramp(y - waterY, SHORE_M.top, SHORE_M.foot),
  snowAt: () => 0,
});

export function sceneryOf({ height, water, colors, graph }: Landscape): Scenery {
  const parcels = colors?.parcels;
  const heightAt = (x: number, z: number) => height.at(x, z);
  const aboveWaterAt = (x: number, z: number) => (water ? height.at(x, z) - water.at(x, z) : Infinity);
  const local = localColorsOf(colors);
  const verge = new Float32Array(3);
  return {
    ground: { heightAt, waterAt: (x, z) => (aboveWaterAt(x, z) < 0 ? water?.at(x, z) : undefined), ...EARTHWORKS },
    grading: { ...GRADING, cellM: Math.min(graph.cellM ?? USUAL_CELL_M, USUAL_CELL_M) },
    landIn: (box) => ({
      heightAt,
      waterAt: (x, z) => water?.at(x, z),
      ceilingAt: (x, z) => height.at(x, z) + (EMBANKMENT_FACTOR - 1) * Math.max(0, aboveWaterAt(x, z)),
      coverAt: (x, z) => parcels?.at(x, z)?.cover,
      breakLines: [
        ...(water ? shoreLinesIn(grown(box, 1), aboveWaterAt) : []),
        ...(parcels?.within(grown(box, 1)) ?? []).flatMap(({ outline }) => segmentsOf(closed(outline))),
      ],
    }),
    colors: local,
    painterOn:
      ({ roads }, plain = groundPainter({}, { local })) =>
      (sample, out) => {
        plain(sample, out);
        const parcel = sample.cover && parcels?.at(sample.x, sample.z);
        if (!parcel || parcel.cover !== sample.cover) return;
        const shade = 1 + FIELD_SHADE * (2 * unitOf(hashInt(parcel.hash, 2)) - 1);
        for (let channel = 0; channel < 3; channel++) out[channel] *= shade;
        const share = ramp(roads().distanceWithin(sample.x, sample.z, VERGE_M.field), VERGE_M.field, VERGE_M.grass);
        if (share === 0) return;
        plain({ ...sample, cover: undefined }, verge);
        blend(out, [verge[0], verge[1], verge[2]], share);
      },
    paintWater,
  };
}
