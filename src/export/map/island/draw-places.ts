import { boxOf } from '../../../core/geometry/loops.ts';
import { containing } from '../../../core/geometry/region-index.ts';
import { DEG, type Point, pointsOf, shifted } from '../../../core/geometry/vector.ts';
import { tag } from '../../../core/input/xml.ts';
import { hashCell, unitOf } from '../../../core/random/random.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { DistrictKind, LandmarkKind, SettlementKind } from '../../../world/document/schema/settlement.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { px } from '../svg.ts';
import type { MapView } from '../view.ts';
import { onPage } from '../view.ts';
import { FRESH_WATER, SEPIA } from './look.ts';
import { filled, linesData, stroked } from './shapes.ts';

export const AREA_COLORS: Partial<Record<NonNullable<Area['crop']> | Area['kind'], string>> = {
  forest: '#6f9c5a',
  wheat: '#ecd27f',
  maize: '#c9cd74',
  greens: '#a9c583',
  vines: '#c9a6a6',
  orchard: '#b0cf8d',
  hay: '#e3dd9a',
  ploughed: '#c8a57c',
  farmland: '#e3dd9a',
  park: '#a9c583',
  water: FRESH_WATER,
};
export const DISTRICT_COLORS: Record<DistrictKind, string> = {
  centre: '#c0503f',
  market: '#d9952b',
  keep: '#7a5aa6',
  docks: '#2f6386',
  homes: '#e0a08a',
  farms: '#c9cd74',
};
export const BUILT_UP = '#dcae98';
const TREE_SPACING_PX = 10;
const USUAL_PIER_M = 40;

/** Each sign stands round the origin, and reaches this far from it. */
export const SIGN_REACH_PX: Record<SettlementKind, number> = { capital: 10, town: 6.5, village: 4.5 };
const STAR = 'M0-6.6 1.6-2.1 6.3-2 2.5.8 3.9 5.3 0 2.7-3.9 5.3-2.5.8-6.3-2-1.6-2.1z';
export const LANDMARK_SIGNS: Partial<Record<LandmarkKind, string>> = {
  keep: 'M-4 4v-9h2v2h1v-2h2v2h1v-2h2v9z',
  church: 'M-.8 4v-4.5h-2.2v-1.6h2.2v-2.4h1.6v2.4h2.2v1.6h-2.2v4.5z',
  farmstead: 'M-2.5 2.5v-3l2.5-2.5 2.5 2.5v3z',
};

export const placed = ({ x, z }: Point, markup: string) =>
  tag('g', { transform: `translate(${px(x)} ${px(z)})` }, markup);

export function settlementSign(kind: SettlementKind): string {
  const ring = tag('circle', { r: SIGN_REACH_PX[kind] - 1, fill: '#fffdf4', stroke: SEPIA, 'stroke-width': 1.6 });
  if (kind === 'village') return ring;
  return ring + (kind === 'capital' ? filled(STAR, '#b5372a') : tag('circle', { r: 2.6, fill: SEPIA }));
}

export const treeData = ({ x, z }: Point) => `M${px(x)} ${px(z + 3.4)}v-1.8a2.4 2.6 0 1 1 .1 0z`;
export const drawTrees = (d: string) =>
  filled(d, '#86ad68', { stroke: '#44683a', 'stroke-width': 0.6, 'fill-opacity': 0.8, 'stroke-opacity': 0.8 });

/** Trees on a jittered grid of the page, so that their number does not depend on the size of the woods. */
function treesIn(view: MapView, loops: Point[][]): string {
  const region = loops.map((loop) => loop.map((point) => onPage(view, point)));
  const { minX, minZ, maxX, maxZ } = boxOf(region[0]);
  const holds = region.map((loop) => containing([loop]));
  const first = (least: number) => Math.max(0, Math.floor(least / TREE_SPACING_PX));
  let d = '';
  for (let row = first(minZ); row * TREE_SPACING_PX < Math.min(maxZ, view.heightPx); row++) {
    for (let column = first(minX); column * TREE_SPACING_PX < Math.min(maxX, view.widthPx); column++) {
      const x = (column + (row % 2) / 2 + 0.4 * unitOf(hashCell(1, column, row))) * TREE_SPACING_PX;
      const z = (row + 0.4 * unitOf(hashCell(2, column, row))) * TREE_SPACING_PX;
      if (holds.every((isIn, i) => isIn({ x, z }) === (i === 0))) d += treeData({ x, z });
    }
  }
  return d;
}

/** Forests and fields. */
export function drawAreas(view: MapView, { areas = {} }: World): string {
  const shapes = Object.values(areas).map(({ kind, crop, outline, holes = [] }) => {
    const color = AREA_COLORS[crop ?? kind];
    const loops = [outline, ...holes].map(pointsOf);
    const d = linesData(view, loops, 'z');
    if (!color) return '';
    if (kind === 'forest') return filled(d, color, { 'fill-opacity': 0.26 }) + drawTrees(treesIn(view, loops));
    return filled(d, color, { 'fill-opacity': 0.8, stroke: '#8a7a48', 'stroke-width': 0.4 });
  });
  return tag('g', { class: 'areas' }, shapes.join(''));
}

/** The districts for which `colorOf` has a colour. */
export function drawDistricts(
  view: MapView,
  world: World,
  colorOf: (kind: DistrictKind) => string | undefined,
): string {
  const districts = Object.values(world.settlements ?? {}).flatMap(({ districts = [] }) => districts);
  const shapes = districts.reverse().map(({ kind, outline }) => {
    const color = colorOf(kind);
    return color ? filled(linesData(view, [pointsOf(outline)], 'z'), color) : '';
  });
  return tag('g', { class: 'districts', 'fill-opacity': 0.75 }, shapes.join(''));
}

export const piersOf = ({ landmarks = {} }: World): Point[][] =>
  Object.values(landmarks).flatMap(({ kind, x, z, headingDeg = 0, lengthM = USUAL_PIER_M }) =>
    kind === 'pier' ? [[{ x, z }, shifted({ x, z, headingRad: headingDeg * DEG }, lengthM, 0)]] : [],
  );

export function drawLandmarks(view: MapView, world: World): string {
  const piers = stroked(linesData(view, piersOf(world)), SEPIA, 2);
  const signs = Object.values(world.landmarks ?? {}).map(({ kind, x, z }) => {
    const sign = LANDMARK_SIGNS[kind];
    return sign ? placed(onPage(view, { x, z }), filled(sign, SEPIA)) : '';
  });
  return tag('g', { class: 'landmarks' }, piers + signs.join(''));
}

export const drawSettlements = (view: MapView, { settlements = {} }: World) =>
  Object.values(settlements)
    .map((settlement) => placed(onPage(view, settlement), settlementSign(settlement.kind)))
    .join('');
