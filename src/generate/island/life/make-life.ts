import { difference, offset, type Region, union } from '../../../core/geometry/polygons.ts';
import { DEG, shifted } from '../../../core/geometry/vector.ts';
import { FARMSTEAD_M } from '../../../scenery/blocks/landmarks/farmstead.ts';
import { MARKET_SIDE_M } from '../../../scenery/blocks/landmarks/market.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import { landmarkAt } from '../districts/plots.ts';
import { cellsWhere } from '../land/cells/walks.ts';
import { regionOf } from '../land/regions.ts';
import { LaidNetwork } from '../roads/network.ts';
import { rectangleAt, smoothRegionOf } from '../shapes.ts';
import type { Districts, Island, Life } from '../types.ts';
import { layFields, placeFarmsteads } from './farms.ts';
import { type AreaShape, shapesOf } from './open-land.ts';

/** A square reaches under the sidewalk before it. */
const SQUARE_OVERLAP_M = 3;
const QUAY = { widthM: 30, deepestM: 46, shallowestM: 12, stepM: 2, reachM: 5, easedM: 8 };

/** Market squares, and the quays between piers and the street behind them. */
function pavingOf({ landmarks, network }: Districts): Region {
  const roads = new LaidNetwork(network);
  const paved = Object.values(landmarks).flatMap(({ kind, x, z, headingDeg = 0 }) => {
    const pose = { x, z, headingRad: headingDeg * DEG };
    if (kind === 'market') return [rectangleAt(pose, MARKET_SIDE_M + 2 * SQUARE_OVERLAP_M, MARKET_SIDE_M)];
    if (kind !== 'pier') return [];
    let depthM = QUAY.shallowestM;
    while (depthM < QUAY.deepestM && !roads.nearest(shifted(pose, -depthM, 0), QUAY.reachM)) depthM += QUAY.stepM;
    depthM = depthM < QUAY.deepestM ? depthM + QUAY.reachM : 2 * QUAY.shallowestM;
    return [rectangleAt({ ...pose, ...shifted(pose, 1 - depthM / 2, 0) }, depthM, QUAY.widthM)];
  });
  return offset(offset(union(paved), QUAY.easedM, 'sharp'), -QUAY.easedM, 'sharp');
}

/** The room that the last gardens need, from a district's edge to the first field or forest. */
const GARDEN_M = 10;
const HEDGE = { widthM: 3.5, spacingM: 6.5, plants: ['bush', 'bush', 'bush', 'bush', 'oak'] };
const WILD_TOLERANCE_M = 7;
const SMALLEST_M2 = { paving: 100, field: 700, forest: 2500, wild: 6000 };
const CONIFERS_BELOW_C = 9.5;
const ROCKS = { spacingM: 24, plants: ['rock'] };
const MEADOW = { spacingM: 38, plants: ['bush', 'bush', 'bush', 'bush', 'oak', 'oak', 'rock'] };

const numbered = <T>(name: string, items: T[]) =>
  Object.fromEntries(items.map((item, i) => [`${name}-${i + 1}`, item]));

/** Fields and farmsteads, forests, hedges and rocks, as parts of a world. The builder raises and plants them. */
export function makeLife(island: Omit<Island, 'life'>): Life {
  const { cells, marks, rivers, regions, districts } = island;
  const farmsteads = placeFarmsteads(island).map(({ pose }) => pose);
  const towns = districts.list.filter(({ kind }) => kind !== 'farms').map(({ outline }) => outline);
  const yards = farmsteads.map((pose) => rectangleAt(pose, FARMSTEAD_M.depth + 6, FARMSTEAD_M.width + 6));
  const paving = pavingOf(districts);
  const built = union([...paving, ...offset(union(towns), GARDEN_M, 'sharp'), ...yards]);
  const fields = layFields(island, built);
  const tilled = union(fields.flatMap(({ region }) => region));
  const hedged = offset(tilled, HEDGE.widthM, 'sharp');
  const settled = union([...built, ...hedged]);

  const wild = (holds: (cell: number) => unknown, leastM2: number, taken: Region = settled): AreaShape[] =>
    shapesOf(difference(smoothRegionOf(cells, cellsWhere(cells, holds), WILD_TOLERANCE_M), taken), leastM2, 3);
  const isWooded = (cell: number) => regionOf(regions, 'forest', cell) !== undefined;
  const isCold = (cell: number) => marks.temperatureC[cell] < CONIFERS_BELOW_C;
  const isRocky = (cell: number) => marks.cliff[cell] || (marks.mountain[cell] && !isWooded(cell));
  const forests = [
    ...wild((cell) => isWooded(cell) && !isCold(cell), SMALLEST_M2.forest),
    ...wild((cell) => isWooded(cell) && isCold(cell), SMALLEST_M2.forest).map((shape) => ({
      ...shape,
      plants: ['conifer'],
    })),
  ];

  return {
    areas: {
      ...numbered(
        'paving',
        shapesOf(paving, SMALLEST_M2.paving).map((shape): Area => ({ kind: 'paved', ...shape })),
      ),
      ...numbered(
        'field',
        fields.flatMap(({ region, crop }) =>
          shapesOf(region, SMALLEST_M2.field).map(
            (shape): Area => ({ ...(crop ? { kind: 'farmland', crop } : { kind: 'grass' }), ...shape }),
          ),
        ),
      ),
      ...numbered(
        'forest',
        forests.map((shape): Area => ({ kind: 'forest', ...shape })),
      ),
    },
    scatters: {
      ...numbered(
        'hedge',
        shapesOf(difference(hedged, tilled), 100).map((shape) => ({
          plants: HEDGE.plants,
          spacingM: HEDGE.spacingM,
          ...shape,
        })),
      ),
      ...numbered(
        'rocks',
        wild(isRocky, SMALLEST_M2.wild).map((shape) => ({ ...ROCKS, ...shape })),
      ),
      ...numbered(
        'meadow',
        wild((cell) => rivers.y[cell] > 2.5 && !marks.mountain[cell], SMALLEST_M2.wild, built).map((shape) => ({
          ...MEADOW,
          ...shape,
        })),
      ),
    },
    landmarks: numbered(
      'farmstead',
      farmsteads.map((pose) => landmarkAt('farmstead', pose)),
    ),
  };
}
