import { boxOf, rectangleAt } from '../../core/geometry/loops.ts';
import { contains, offset, windingRound } from '../../core/geometry/polygons.ts';
import { between, distancesAlong, distanceToSegment } from '../../core/geometry/polyline.ts';
import {
  bearing,
  DEG,
  distance,
  type Pose,
  pairsOf,
  positiveAngle,
  shifted,
  TURN,
  toDecimals,
} from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import type { Area, Block, Outline, Tree } from '../../world/document/schema/land-use.ts';
import type { Landmark } from '../../world/document/schema/settlement.ts';
import { type StreetBlock, streetBlocks } from '../streets/blocks.ts';
import type { StreetPlan } from '../streets/street-plan.ts';
import type { Businesses } from './businesses.ts';
import { businessesIn } from './businesses.ts';
import type { TownLayout } from './layout.ts';
import { BUILT_UP, isMain } from './road-kinds.ts';

/** A block, with the point that lies deepest inside it. */
interface TownBlock extends StreetBlock {
  heart: Pose;
  /** The distance from the block's deepest point to the middle of the nearest street, whose heading the point takes. */
  depthM: number;
  urbanity: number;
  isTaken?: boolean;
}

interface TownLandUse extends Businesses {
  blocks: Record<string, Block>;
  areas: Record<string, Area>;
  landmarks: Record<string, Landmark>;
  trees: Tree[];
}

const SEARCH_STEPS = 9;
/** The distance from a street's middle to the back of its sidewalk, and a little more. */
const STREET_HALF_M = 11;
/** Houses and their gardens reach this far from a street's middle. */
const LOT_DEPTH_M = 40;
const LANDMARK_DEPTH_M = 27;
const CENTRE_GAP_M = 900;
const LARGEST_SQUARE_M2 = 7000;
const TREE_ROW = { insetM: 3, everyM: 13 };
const PARK_GAP_M = 480;
const WORKS_GAP_M = 1500;
const WORKS_RADIUS_M = 150;

const tenths = (valueM: number) => toDecimals(valueM, 1);

function siteOf(block: StreetBlock, town: TownLayout): TownBlock {
  const { outline } = block;
  const { minX, minZ, maxX, maxZ } = boxOf(outline);
  let [heart, depthM] = [{ ...outline[0], headingRad: 0 }, 0];
  for (let i = 0; i < SEARCH_STEPS ** 2; i++) {
    const [u, v] = [i % SEARCH_STEPS, Math.floor(i / SEARCH_STEPS)].map((step) => (step + 0.5) / SEARCH_STEPS);
    const point = { x: minX + u * (maxX - minX), z: minZ + v * (maxZ - minZ) };
    if (windingRound(outline, point) === 0) continue;
    const gapsM = outline.map((corner, n) => distanceToSegment(corner, outline[(n + 1) % outline.length], point));
    const nearestM = Math.min(...gapsM);
    if (nearestM <= depthM) continue;
    const n = gapsM.indexOf(nearestM);
    [heart, depthM] = [{ ...point, headingRad: bearing(outline[n], outline[(n + 1) % outline.length]) }, nearestM];
  }
  return { ...block, heart, depthM, urbanity: town.urbanity(heart) };
}

const hasNoDeadEnd = ({ streets }: TownBlock) => new Set(streets).size === streets.length;

/** Takes blocks in their order, and skips those near one that it has taken. */
function takeSpread(sites: TownBlock[], gapM: number): TownBlock[] {
  const taken: TownBlock[] = [];
  for (const site of sites) {
    if (site.isTaken || taken.some(({ heart }) => distance(heart, site.heart) < gapM)) continue;
    site.isTaken = true;
    taken.push(site);
  }
  return taken;
}

function landmark(kind: Landmark['kind'], { heart }: TownBlock): Landmark {
  return { kind, x: tenths(heart.x), z: tenths(heart.z), headingDeg: tenths(positiveAngle(heart.headingRad) / DEG) };
}

/** A row of trees just inside a block's sidewalks. */
function treesRound({ outline }: TownBlock): Tree[] {
  return offset([outline], -STREET_HALF_M - TREE_ROW.insetM).flatMap((loop) => {
    const line = [...loop, loop[0]];
    const alongM = distancesAlong(line);
    const lengthM = alongM[loop.length];
    const count = Math.round(lengthM / TREE_ROW.everyM);
    return Array.from({ length: count }, (_, n) => {
      const atM = (lengthM * n) / count;
      const i = alongM.findLastIndex((fromM) => fromM <= atM);
      const { x, z } = between(line[i], line[i + 1], (atM - alongM[i]) / (alongM[i + 1] - alongM[i]));
      return { x: tenths(x), z: tenths(z), model: 'tree' };
    });
  });
}

function blob({ heart }: TownBlock, radiusM: number, random: Random): Outline {
  const [first, second] = [random.range(0, TURN), random.range(0, TURN)];
  const corners = Array.from({ length: 20 }, (_, i) => {
    const headingRad = (TURN * i) / 20;
    const share = 0.76 + 0.16 * Math.sin(2 * headingRad + first) + 0.08 * Math.sin(3 * headingRad + second);
    return shifted({ ...heart, headingRad }, share * radiusM, 0);
  });
  return pairsOf(corners);
}

/** What stands in the blocks besides homes and shops: churches, markets, parks, works, businesses, and trees behind deep gardens. */
export function landUse(plan: StreetPlan, town: TownLayout, random: Random): TownLandUse {
  const use: TownLandUse = { blocks: {}, areas: {}, landmarks: {}, trees: [], buildings: {}, places: {}, objects: {} };
  const sites = streetBlocks(plan)
    .map((block) => siteOf(block, town))
    .filter(({ depthM }) => depthM > STREET_HALF_M);
  const fill = (id: string, { heart }: TownBlock, settings: Omit<Block, 'x' | 'z'>) => {
    use.blocks[id] = { x: tenths(heart.x), z: tenths(heart.z), ...settings };
  };

  const central = sites
    .filter(
      (site) => site.urbanity > 0.6 && site.depthM > LANDMARK_DEPTH_M && site.areaM2 < 12_000 && hasNoDeadEnd(site),
    )
    .sort((a, b) => b.urbanity - a.urbanity);
  for (const [i, site] of takeSpread(central, CENTRE_GAP_M).entries()) {
    fill(`churchyard-${i + 1}`, site, { fill: 'park' });
    use.landmarks[`church-${i + 1}`] = landmark('church', site);
  }
  const squares = central.filter(({ urbanity, areaM2 }) => urbanity > BUILT_UP && areaM2 < LARGEST_SQUARE_M2);
  for (const [i, site] of takeSpread(squares, CENTRE_GAP_M).entries()) {
    fill(`square-${i + 1}`, site, { fill: 'none' });
    use.places[`square-${i + 1}`] = { kind: 'square', outline: pairsOf(site.outline) };
    const sideM = tenths(Math.SQRT2 * (site.depthM - STREET_HALF_M));
    use.landmarks[`market-${i + 1}`] = { ...landmark('market', site), lengthM: sideM };
    const stalls = [rectangleAt(site.heart, sideM + TREE_ROW.everyM, sideM + TREE_ROW.everyM)];
    use.trees.push(...treesRound(site).filter((tree) => !contains(stalls, tree)));
  }

  const outer = random.shuffle(sites.filter(({ urbanity, streets }) => urbanity < 0.45 && streets.some(isMain)));
  const suitsWorks = (site: TownBlock) =>
    site.urbanity < 0.5 && site.streets.every(({ line }) => line.kind !== 'close');
  const works = takeSpread(outer.filter(suitsWorks), WORKS_GAP_M).flatMap((first) => [
    first,
    ...takeSpread(
      sites.filter((site) => distance(site.heart, first.heart) < WORKS_RADIUS_M && suitsWorks(site)),
      0,
    ),
  ]);
  for (const [i, site] of works.entries()) fill(`works-${i + 1}`, site, { district: 'industry' });

  const greens = sites.filter(
    (site) => site.urbanity < BUILT_UP && site.depthM > 30 && site.areaM2 < 40_000 && hasNoDeadEnd(site),
  );
  for (const [i, site] of takeSpread(random.shuffle(greens), PARK_GAP_M).entries()) {
    fill(`park-${i + 1}`, site, { fill: 'park' });
    if (site.depthM > 36) use.areas[`pond-${i + 1}`] = { kind: 'water', outline: blob(site, site.depthM - 18, random) };
  }

  const roadside = sites.filter(({ urbanity }) => urbanity < BUILT_UP).sort((a, b) => b.urbanity - a.urbanity);
  const { places, ...businesses } = businessesIn(roadside);
  Object.assign(use, businesses);
  Object.assign(use.places, places);

  const deep = sites.filter(({ isTaken, depthM }) => !isTaken && depthM > LOT_DEPTH_M + 12);
  for (const [i, site] of deep.entries()) {
    use.areas[`copse-${i + 1}`] = { kind: 'forest', outline: blob(site, site.depthM - LOT_DEPTH_M + 4, random) };
  }
  return use;
}
