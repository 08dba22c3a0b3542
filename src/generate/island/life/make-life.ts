import { piecesOf, rectangleAt, simplifiedLoop } from '../../../core/geometry/loops.ts';
import { areaOf, difference, offset, type Region, signedArea, union } from '../../../core/geometry/polygons.ts';
import type { Pose } from '../../../core/geometry/vector.ts';
import { DEG, pairsOf, shifted } from '../../../core/geometry/vector.ts';
import { FARMSTEAD_M } from '../../../scenery/blocks/landmarks/farmstead.ts';
import { MARKET_SIDE_M } from '../../../scenery/blocks/landmarks/market.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { PlaceKind } from '../../../world/document/schema/level.ts';
import type { LandmarkKind } from '../../../world/document/schema/settlement.ts';
import { landmarkAt } from '../districts/plots.ts';
import { cellsWhere } from '../land/cells/walks.ts';
import { regionOf } from '../land/regions.ts';
import { LaidNetwork } from '../roads/network.ts';
import { smoothRegionOf } from '../shapes.ts';
import type { Districts, Island, Life } from '../types.ts';
import { layFields, placeFarmsteads } from './farms.ts';

type AreaShape = Pick<Area, 'outline' | 'holes'>;

/** The pieces of a region as a world file holds them, without those and the holes that are smaller than `leastM2`. */
function shapesOf(region: Region, leastM2: number, toleranceM = 1): AreaShape[] {
  return piecesOf(region).flatMap((piece) => {
    const loops = piece
      .map((loop) => simplifiedLoop(loop, toleranceM))
      .filter((loop, i) => i === 0 || -signedArea(loop) > leastM2 / 8);
    if (loops[0].length < 3 || areaOf(loops) < leastM2) return [];
    const [outline, ...holes] = loops.map(pairsOf);
    return { outline, ...(holes.length > 0 && { holes }) };
  });
}

/** A square reaches under the sidewalk before it. */
const SQUARE_OVERLAP_M = 3;
const QUAY = { widthM: 30, deepestM: 46, shallowestM: 12, stepM: 2, reachM: 5, easedM: 8 };

const posesOf = ({ landmarks }: Districts, wanted: LandmarkKind): Pose[] =>
  Object.values(landmarks).flatMap(({ kind, x, z, headingDeg = 0 }) =>
    kind === wanted ? { x, z, headingRad: headingDeg * DEG } : [],
  );

const squaresOf = (districts: Districts): Region =>
  union(
    posesOf(districts, 'market').map((pose) => rectangleAt(pose, MARKET_SIDE_M + 2 * SQUARE_OVERLAP_M, MARKET_SIDE_M)),
  );

/** The land between piers and the street behind them. */
function quaysOf(districts: Districts): Region {
  const roads = new LaidNetwork(districts.network);
  const paved = posesOf(districts, 'pier').flatMap((pose) => {
    let depthM = QUAY.shallowestM;
    while (depthM < QUAY.deepestM && !roads.nearest(shifted(pose, -depthM, 0), QUAY.reachM)) depthM += QUAY.stepM;
    depthM = depthM < QUAY.deepestM ? depthM + QUAY.reachM : 2 * QUAY.shallowestM;
    return [rectangleAt({ ...pose, ...shifted(pose, 1 - depthM / 2, 0) }, depthM, QUAY.widthM)];
  });
  return offset(offset(union(paved), QUAY.easedM, 'sharp'), -QUAY.easedM, 'sharp');
}

/** The room that the last gardens need, from a district's edge to the first field or forest. */
const GARDEN_M = 10;
const HEDGE_WIDTH_M = 3.5;
const HEDGE_PLANTS = { plants: ['bush', 'bush', 'bush', 'bush', 'oak'], spacingM: 6.5 };
const WILD_TOLERANCE_M = 7;
const SMALLEST_M2 = { paving: 100, field: 700, forest: 2500, wild: 6000 };
const CONIFERS_BELOW_C = 9.5;
const ROCKS = { spacingM: 24, plants: ['rock'] };
const MEADOW = { spacingM: 38, plants: ['bush', 'bush', 'bush', 'bush', 'oak', 'oak', 'rock'] };

const planted = (planting: typeof ROCKS, shapes: AreaShape[]) => shapes.map((shape) => ({ ...planting, ...shape }));
const numbered = <T>(name: string, items: T[]) =>
  Object.fromEntries(items.map((item, i) => [`${name}-${i + 1}`, item]));

/** Squares and quays, fields and farmsteads, forests, hedges and rocks, as parts of a world. The builder raises and plants them. */
export function makeLife(island: Omit<Island, 'life'>): Life {
  const { cells, marks, rivers, regions, districts } = island;
  const farmsteads = placeFarmsteads(island).map(({ pose }) => pose);
  const towns = districts.list.filter(({ kind }) => kind !== 'farms').map(({ outline }) => outline);
  const yards = farmsteads.map((pose) => rectangleAt(pose, FARMSTEAD_M.depth + 6, FARMSTEAD_M.width + 6));
  const [squares, quays] = [squaresOf(districts), quaysOf(districts)];
  const built = union([...squares, ...quays, ...offset(union(towns), GARDEN_M, 'sharp'), ...yards]);
  const fields = layFields(island, built);
  const tilled = union(fields.flatMap(({ region }) => region));
  const hedged = offset(tilled, HEDGE_WIDTH_M, 'sharp');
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
  ].map((shape): Area => ({ kind: 'forest', ...shape }));

  const paved = (kind: PlaceKind, region: Region) =>
    numbered(
      kind,
      shapesOf(region, SMALLEST_M2.paving).map((shape) => ({ kind, ...shape })),
    );
  const crops = fields.flatMap(({ region, crop }) => {
    const cover = crop ? { kind: 'farmland' as const, crop } : { kind: 'grass' as const };
    return shapesOf(region, SMALLEST_M2.field).map((shape): Area => ({ ...cover, ...shape }));
  });
  const hedges = shapesOf(difference(hedged, tilled), 100);
  const meadows = wild((cell) => rivers.y[cell] > 2.5 && !marks.mountain[cell], SMALLEST_M2.wild, built);
  const farms = farmsteads.map((pose) => landmarkAt('farmstead', pose));
  return {
    places: { ...paved('square', squares), ...paved('quay', quays) },
    areas: { ...numbered('field', crops), ...numbered('forest', forests) },
    scatters: {
      ...numbered('hedge', planted(HEDGE_PLANTS, hedges)),
      ...numbered('rocks', planted(ROCKS, wild(isRocky, SMALLEST_M2.wild))),
      ...numbered('meadow', planted(MEADOW, meadows)),
    },
    landmarks: numbered('farmstead', farms),
  };
}
