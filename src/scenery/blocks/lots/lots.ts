import { areaOf, difference, type Loop, type Region } from '../../../core/geometry/polygons.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import type { Plot } from '../../buildings/plot.ts';
import { solidPieces } from '../../buildings/volumes.ts';
import { Claims } from '../../vicinity/claims.ts';
import { rectangleRound } from '../../vicinity/rectangle.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { detachedPlots } from './detached.ts';
import { type Frontage, frontagesOf, STATION_M } from './frontages.ts';
import type { Block } from './land.ts';
import { type Lot, levelsFor } from './lot.ts';
import { terracedPlots } from './terraced.ts';
import type { Zones } from './zones.ts';

/** In the order in which they take land, with the width of their lots. */
const LOT_WIDTHS_M: Record<District, [low: number, high: number]> = {
  centre: [15, 28],
  town: [8, 15],
  industry: [32, 55],
  homes: [16, 22],
};
const SMALLEST_BLOCK_M2 = 60;
const WHOLE_BLOCK_DENSITY = 0.6;

/** Buildings for the blocks and districts that ask for them, round those that the world already has. */
export function madeUpPlots(
  vicinity: Vicinity,
  footprint: Footprint,
  blocks: Block[],
  zones: Zones,
  given: Region[],
): Plot[] {
  if (blocks.length === 0 && !zones.exist) return [];
  const taken = new Claims();
  for (const region of given) taken.add(region);
  const whole = blocks.filter(({ settings, isOutside }) => settings.fill === 'whole' && !isOutside);
  const order = Object.keys(LOT_WIDTHS_M);
  const frontages = footprint.rings
    .flatMap((ring) => frontagesOf(vicinity.world, ring, blocks, zones))
    .sort((a, b) => order.indexOf(a.district) - order.indexOf(b.district) || b.stations.length - a.stations.length);
  return [
    ...whole.flatMap(({ region, settings }) => wholeBlock(region, settings, given.flat())),
    ...frontages.flatMap(lotsOf).flatMap((lot) => {
      const isTerraced = lot.frontage.district === 'town' || lot.frontage.district === 'centre';
      return isTerraced ? terracedPlots(vicinity, taken, lot) : detachedPlots(vicinity, taken, lot);
    }),
  ];
}

/** Lots of varied widths that add up to the frontage. */
function lotsOf(frontage: Frontage): Lot[] {
  const { stations, district, settings } = frontage;
  const seedAt = (i: number) => hashOf(Math.round(stations[i].x), Math.round(stations[i].z), settings.seed ?? 0);
  const random = new Random(seedAt(0));
  const [low, high] = LOT_WIDTHS_M[district];
  const last = stations.length - 1;
  const count = Math.max(1, Math.round((2 * last * STATION_M) / (low + high)));
  const ends = [0];
  for (let n = 0; n < count; n++) ends.push(ends[n] + random.range(low, high));
  const stops = ends.map((end) => Math.round((end * last) / ends[count]));
  return stops.slice(1).map((to, n) => ({ frontage, from: stops[n], to, seed: seedAt((stops[n] + to) >> 1) }));
}

function wholeBlock(block: Region, settings: BlockSettings, built: Loop[]): Plot[] {
  if (areaOf(block) < SMALLEST_BLOCK_M2) return [];
  return solidPieces(difference(block, built)).map((region) => {
    const { x, z } = rectangleRound(region[0]).centre;
    const seed = hashOf(Math.round(x), Math.round(z), settings.seed ?? 0);
    const { district = 'town' } = settings;
    const kind = district === 'industry' ? 'industrial' : district === 'homes' ? 'apartments' : 'shops';
    return {
      region,
      seed,
      kind,
      density: WHOLE_BLOCK_DENSITY,
      roof: 'flat',
      levels: levelsFor(district, settings, new Random(seed)),
    };
  });
}
